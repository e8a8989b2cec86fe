"""What earlier releases kept beside a record: the list of campaigns, and the files on a stick."""

import hashlib
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.config.toml_file import parse, read_text
from firmware_py.old_formats import format_3, format_4
from firmware_py.old_formats.ledgers import BOX, OldRecord
from firmware_py.record.entry import CAMPAIGN, GAME, Entry
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.state_files.pair import FilePair
from rules import catalogue
from rules.edits import TABLE
from rules.sheet import AWAY, WHO

FILES_BESIDE_A_RECORD = ("lists.*",)
# Formats 3 and 4 saved these beside the GM's files. Format 3 saved no other record, and this one had secrets.
RECORD_OF_A_FLAT_SAVE = "record.jsonl"
FILES_OF_A_FLAT_SAVE = (RECORD_OF_A_FLAT_SAVE, "campaign.html", "check.html")
_LISTS = ("troubles", "triggered")
_STAMP = "# Edit this and load it with # 0 0 5. The box knows an edited file by this number: "


def shelf_index(stored: dict[str, Any]) -> dict[str, Any]:
    """The contents of any release's `campaigns.json`, in today's shape."""
    if "names" in stored:  # 0.2.0 kept only the names, and the table file's `campaign` line and digest.
        sheets = {TABLE: {"unknown": {"": stored["digest"]}}} if stored.get("digest") else {}
        return stored | {"slots": stored["names"], "file": (sheets, None, stored.get("line"))}
    if "slots" not in stored:
        return stored
    return stored | {
        "slots": [slot[:3] for slot in stored["slots"]],
        "file": format_4.table_file(stored["file"]),
    }


def kept_of_index(stored: dict[str, Any]) -> dict[str, Any]:
    """The part of an older `campaigns.json` that a campaign will need if it has yet to be converted."""
    return {"box": stored["box"]} if stored.get("box") else {}


def box_id(folder: Path) -> str:
    """The id of the box that has this campaign's folder. Format 4 kept each box's table file under that."""
    data = folder.parent.parent if folder.parent.name == "campaigns" else folder
    return str((FilePair(data / "campaigns.json").load() or {}).get("box", ""))


def forewarning(entries: Iterable[Entry]) -> str:
    """What to say before loading these entries. It is empty unless they are format 1's, with no scores."""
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
    """Copy the GM's lists from an old stick's table file to beside its record, which lacks their words."""
    if table_file and _before_format_4(folder):
        found = {key.lower(): each for key, each in parse(read_text(table_file)).items()}
        lists = {key: [*map(str, found[key])] for key in _LISTS if type(found.get(key)) is list}
        FilePair(folder / format_3.LISTS_FILE).save(lists)


def as_it_was_saved(file: TableFile) -> TableFile:
    """The picture of an older record, less what its release did not put in a table file."""
    own = {key: values for key, values in file.sheets[TABLE].items() if key not in ("rust", "effects")}
    return file._replace(sheets=file.sheets | {TABLE: own})


def saved_file(folder: Path, text: str) -> TableFile | None:
    """What the table file beside a record of format 1 or 3 said when it was saved. None for a later format.

    The record lacks the GM's lists, so those are known only if the file's `text` is untouched.
    """
    old = _before_format_4(folder)
    if not old:
        return None
    stored, box = old.ledgers.get(format_3.ROSTER, {}), old.ledgers.get(BOX, {})
    sheets = {each.id: each.said for each in format_3.roster(stored) if AWAY not in each.said[WHO]}
    lists = format_3.lists_in(parse_table(text)) if is_untouched(text) else {}
    sheets[TABLE] = format_3.table_said(stored, lists)
    return TableFile(sheets, box.get(GAME.name) or catalogue.DEFAULT, box.get(CAMPAIGN.name))
