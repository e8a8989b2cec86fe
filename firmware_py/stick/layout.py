"""Where things are on a stick, and which of them could be loaded."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii

from firmware_py.config.names import visible
from firmware_py.old_formats import RECORD_OF_A_FLAT_SAVE
from firmware_py.reporting.heartbeat import heartbeat

HOME = "rollbox"
# These names are within a campaign's folder.
GM_RECORD, TABLE, EDITOR, PLAYERS = "record-gm.jsonl", "table.toml", "sheets-gm.html", "players"
RECORD, DOCUMENT, CHECKER = f"{PLAYERS}/record.jsonl", f"{PLAYERS}/campaign.html", f"{PLAYERS}/check.html"
_RECORDS = (GM_RECORD, RECORD_OF_A_FLAT_SAVE, RECORD)
MOST_FINDS = 100

_LONGEST_NAME = 40
_RESERVED_BY_WINDOWS = re.compile(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", re.IGNORECASE)
_TABLE_ENDINGS = (".toml", ".toml.txt")  # Notepad adds the second unasked.


class Find(NamedTuple):
    """Something on a stick that could be loaded: a record, a table file, or both."""

    label: str
    record: Path | None = None
    table: Path | None = None


def folders_for(root: Path, title: str) -> Iterator[Path]:
    """The folders that a campaign may have, best first. No name can lead outside the box's own folder."""
    words = re.findall(r"[A-Za-z0-9-]+", anyascii(title).replace("'", ""))
    name = " ".join(words)[:_LONGEST_NAME].strip()
    if not name or _RESERVED_BY_WINDOWS.fullmatch(name):
        name = f"Campaign {name}".strip()
    yield root / HOME / name
    for number in count(2):
        yield root / HOME / f"{name} ({number})"


def records_in(folder: Path) -> list[Path]:
    """The records in a saved campaign's folder, the fullest first."""
    return [folder / name for name in _RECORDS if (folder / name).is_file()]


def look_over(root: Path) -> list[Find]:
    """All that could be loaded: saved campaigns first, and then any players' folder, export or table file."""
    folders = [each for each in _listed(root / HOME) if each.is_dir()]
    saves = (_saved_in(each) for each in folders if records_in(each))
    sent = [Find(PLAYERS, root / RECORD)] if (root / RECORD).is_file() else []
    loose = chain(_loose(root), _loose(root / HOME), *(_loose(each, f", {each.name}") for each in folders))
    return list(islice(chain(saves, sent, loose), MOST_FINDS))


def _saved_in(folder: Path) -> Find:
    record = records_in(folder)[0]
    label = visible(str(record.parent.relative_to(folder.parent)), "?")
    return Find(label, record, folder / TABLE if (folder / TABLE).is_file() else None)


def _listed(folder: Path) -> list[Path]:
    """What is in a folder, sorted by name, without the hidden files that a Mac leaves there."""
    heartbeat()
    if not folder.is_dir():
        return []
    shown = (each for each in folder.iterdir() if not each.name.startswith("."))
    return sorted(shown, key=lambda each: each.name.casefold())


def _loose(folder: Path, in_folder: str = "") -> Iterator[Find]:
    """The exports and table files in a folder that are no part of a save. `in_folder` ends their labels."""
    part_of_a_save = (*_RECORDS, TABLE) if in_folder and records_in(folder) else ()
    for path in _listed(folder):
        if path.name in part_of_a_save or not path.is_file():
            continue
        name = path.name.lower()
        label = visible(path.name + in_folder, "?")
        if name.endswith(".jsonl"):
            yield Find(label, record=path)
        elif name.endswith(_TABLE_ENDINGS) and not name.startswith("hardware."):
            yield Find(label, table=path)
