"""What earlier releases kept beside a record: the index of campaigns, and the files on a stick."""

import hashlib
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.config.toml_file import parse, read_text
from firmware_py.memory import Memory
from firmware_py.old_formats import format_3, format_4
from firmware_py.old_formats.ledgers import BOX, OldRecord
from firmware_py.record.entry import CAMPAIGN, GAME, Entry
from firmware_py.record.reader import FILE_NAME, Reader
from rules import catalogue
from rules.edits import TABLE
from rules.sheet import AWAY, WHO

FILES_BESIDE_A_RECORD = ("lists.*",)
# Formats 3 and 4 saved these beside the GM's files. Format 3 saved no other record, and this one had secrets.
RECORD_OF_A_FLAT_SAVE = "record.jsonl"
FILES_OF_A_FLAT_SAVE = (RECORD_OF_A_FLAT_SAVE, "campaign.html", "check.html")
_LISTS = ("troubles", "triggered")
_STAMP = "# Edit this and load it with # 0 0 5. The box knows an edited file by this number: "


def shelf_index(index: dict[str, Any]) -> dict[str, Any]:
    """0.2.0 kept only the campaigns' names, and the table file's `campaign` line and digest."""
    if "names" in index:
        sheets = {TABLE: {"unknown": {"": index["digest"]}}} if index.get("digest") else {}
        return index | {"slots": index["names"], "file": (sheets, None, index.get("line"))}
    if "slots" not in index:
        return index
    return index | {
        "slots": [slot[:3] for slot in index["slots"]],
        "file": format_4.table_file(index["file"]),
    }


def kept_of_index(index: dict[str, Any]) -> dict[str, Any]:
    """What a campaign that has yet to be converted will need."""
    return {"box": index["box"]} if index.get("box") else {}


def box_id(folder: Path) -> str:
    """That of the box that has this campaign's folder. Format 4 kept each box's table file under it."""
    data = folder.parent.parent if folder.parent.name == "campaigns" else folder
    return str((Memory(data / "campaigns.json").load() or {}).get("box", ""))


def forewarning(entries: Iterable[Entry]) -> str:
    """What a load of an export cannot do, if it is of format 1, whose scores were only in the table file."""
    lacks_scores = False
    for entry in entries:
        if "sealed" in entry:
            return ""
        is_format_1_play = "progress" in entry and "title" not in entry["progress"]
        lacks_scores = (lacks_scores or is_format_1_play) and format_3.ROSTER not in entry.get("ledger", ())
    return "This old record has no scores. Load its table file next." if lacks_scores else ""


def is_untouched(text: str) -> bool:
    """Whether this is a stick's table file just as format 3 saved it."""
    first, *rest = text.splitlines() or [""]
    return first == _STAMP + hashlib.sha256("\n".join(rest).rstrip().encode()).hexdigest()[:8]


def _before_format_4(folder: Path) -> OldRecord | None:
    """The record in a folder, unless it has an entry with a private part, as every later one does."""
    old = OldRecord()
    with closing(Reader(folder / FILE_NAME)) as reader:
        for entry in reader.entries():
            if "sealed" in entry:
                return None
            old.fold(entry)
    return old


def keep_lists(folder: Path, table_file: Path | None) -> None:
    """An old stick has the GM's lists in its table file alone, and a hint's words are among them."""
    if table_file and _before_format_4(folder):
        found = {key.lower(): each for key, each in parse(read_text(table_file)).items()}
        lists = {key: [*map(str, found[key])] for key in _LISTS if type(found.get(key)) is list}
        Memory(folder / format_3.LISTS_FILE).save(lists)


def saved_file(folder: Path, text: str) -> TableFile | None:
    """What the table file beside an old record said when it was saved. If it is edited, so are its lists."""
    if not (old := _before_format_4(folder)):
        return None
    stored, box = old.ledgers.get(format_3.ROSTER, {}), old.ledgers.get(BOX, {})
    sheets = {each.id: each.said for each in format_3.roster(stored) if AWAY not in each.said[WHO]}
    lists = format_3.lists_in(parse_table(text)) if is_untouched(text) else {}
    sheets[TABLE] = format_3.table_said(stored, lists)
    return TableFile(sheets, box.get(GAME.name) or catalogue.DEFAULT, box.get(CAMPAIGN.name))
