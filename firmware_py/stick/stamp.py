"""A saved table file is known again by its stamp: the entry that it was saved at, and its digest.

Random digits follow the digest, so that two saves of one entry are not taken for one file.
"""

import json
import re
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from firmware_py import old_formats
from firmware_py.config.table_file import STAMP, read_table_text
from firmware_py.config.toml_file import Mistake, parse
from firmware_py.record.entry import digest_of

_ADVICE = "# Edit this and load it with # 0 0 5."
_DIGEST_DIGITS = 8


class Stamp(NamedTuple):
    """What a table file's stamp says: the number and the start of the hash of the entry that it was saved at.

    The digests are of what the file said when it was saved, and of what it says.
    """

    n: int
    hash: str
    digest_as_saved: str
    digest_now: str
    save: str = ""  # The whole stamp, which tells the file's save from every other.


def stamped(text: str, n: int, hash: str) -> str:
    """A table file's text, under a stamp for the entry with this number and hash."""
    advice = f"{_ADVICE} Leave the next line, and each id, as it is."
    return f'{advice}\n{STAMP} = "{n} {hash[:8]} {stamp_of(text).digest_now}{secrets.token_hex(4)}"\n{text}'


def unstamped(text: str) -> str:
    return re.sub(rf"(?m)^({re.escape(_ADVICE)}|{STAMP} *=).*\n", "", text)


def stamp_of(text: str) -> Stamp:
    """Read a file's stamp, whose `n` is 0 if it has none. Comments and layout do not affect the digests."""
    said = parse(text)
    stamps = [str(said.pop(key)).split() for key in list(said) if key.lower() == STAMP]
    now = digest_of(json.dumps(said, sort_keys=True, default=str))[:_DIGEST_DIGITS]
    match stamps:
        case []:
            return Stamp(0, "", now if old_formats.is_untouched(text) else "", now)
        case [[n, hash, then]] if n.isdecimal() and len(n) < 10:
            return Stamp(int(n), hash, then[:_DIGEST_DIGITS], now, f"{n} {hash} {then}")
    raise Mistake("", f'its "{STAMP}" line has been changed. Put that back, or save again')


def short_path(table: Path) -> str:
    """A file's folder and name, which tell it from a copy elsewhere on the stick."""
    return f"{table.parent.name}/{table.name}"


def is_edited(table: Path, last_loads: Mapping[str, Any] | None = None) -> bool:
    """Whether a table file says anything new since it was saved, or since it was last loaded.

    `last_loads` has the digest and the short path of the file that was last loaded from each save.
    """
    try:
        stamp = stamp_of(read_table_text(table))
    except Mistake:
        return table.is_file()
    last = last_loads.get(stamp.save) if last_loads else None
    if last is None:
        return stamp.digest_now != stamp.digest_as_saved
    is_untouched_copy = stamp.digest_now == stamp.digest_as_saved and last["name"] != short_path(table)
    return stamp.digest_now != last["digest"] and not is_untouched_copy
