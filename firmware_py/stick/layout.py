"""Where things are on a stick, what they are called, and how a saved table file is known again."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from firmware_py import old_formats
from firmware_py.config.table_file import STAMP
from firmware_py.config.toml_file import Mistake, parse, read_text

HOME = "rollbox"
RECORD, GM_RECORD = "record.jsonl", "record-gm.jsonl"
DOCUMENT, TABLE, CHECKER = "campaign.html", "table.toml", "check.html"

_LONGEST_NAME = 40
_RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", re.IGNORECASE)
_ADVICE = "# Edit this and load it with # 0 0 5."


def folders_for(root: Path, title: str) -> Iterator[Path]:
    """The folders that a campaign may have, best first. No name can lead outside the box's own folder."""
    name = " ".join(re.findall(r"[A-Za-z0-9-]+", anyascii(title).replace("'", "")))[:_LONGEST_NAME].strip()
    if not name or _RESERVED_BY_WINDOWS.fullmatch(name):
        name = f"Campaign {name}".strip()
    yield root / HOME / name
    for number in count(2):
        yield root / HOME / f"{name} ({number})"


def record_in(folder: Path) -> Path | None:
    return next(filter(Path.is_file, (folder / GM_RECORD, folder / RECORD)), None)


class Stamp(NamedTuple):
    """The entry at which a table file was saved, and the digests of what it said then and says now."""

    n: int
    hash: str
    then: str
    now: str


def stamped(text: str, n: int, hash: str) -> str:
    return f'{_ADVICE} Leave the next line as it is.\n{STAMP} = "{n} {hash[:8]} {_digest(text)}"\n{text}'


def unstamped(text: str) -> str:
    return re.sub(rf"(?m)^({re.escape(_ADVICE)}|{STAMP} *=).*\n", "", text)


def stamp_of(text: str) -> Stamp:
    """Its `n` is 0 unless this release saved the file."""
    stamps = [str(value).split() for key, value in parse(text).items() if key.lower() == STAMP]
    match stamps:
        case []:
            return Stamp(0, "", _digest(text) if old_formats.is_untouched(text) else "", _digest(text))
        case [[n, hash, digest]] if n.isdecimal() and len(n) < 10:
            return Stamp(int(n), hash, digest, _digest(text))
    raise Mistake("", f'its "{STAMP}" line has been changed. Put that back, or save again')


def is_edited(table: Path, taken: Sequence[str] = ()) -> bool:
    """Whether it says anything but what was saved, or what one of the digests that were `taken` in says."""
    try:
        stamp = stamp_of(read_text(table))
    except Mistake:
        return table.is_file()
    return stamp.now not in (stamp.then, *taken)


def _digest(text: str) -> str:
    """Comments and layout make no difference."""
    said = {key: value for key, value in parse(text).items() if key.lower() != STAMP}
    return hashlib.sha256(json.dumps(said, sort_keys=True, default=str).encode()).hexdigest()[:8]
