"""The table files that wait to be taken in, and the base that each is compared with.

A file that has been taken in is its own next base. That is kept in the entry that has its edits, so a power
cut cannot part the two.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

from firmware_py.config.table_file import TableFile
from firmware_py.record.entry import CARD_FILE, LAST_LOADED, WAITING_FILES, Settings
from firmware_py.record.reader import explained
from firmware_py.roster.merge import Base
from firmware_py.state_files.pair import FilePair

NOTES = "files.json"
KEPT = "table-edited-"  # A save keeps an edited file under a name that starts so.


class FileNotes:
    """What this box knows of a campaign's files. It is outside the record, so as to outlast a catch-up."""

    def __init__(self, folder: Path) -> None:
        self._memory = FilePair(folder / NOTES)
        stored = self._memory.load() or {}
        self.loaded: int = stored.get("loaded", -1)  # A stick brought the record up to this entry.
        self.turned_away: str = stored.get("turned away", "")  # The card's file had this digest then.
        # By the file's source and then by value, each is an edit's digest and the entry that took it, or 0.
        self._answers: dict[str, dict[str, list[Any]]] = stored.get("answers", {})

    def answered(self, source: str) -> dict[str, str]:
        return {key: edit for key, (edit, _) in self._answers.get(source, {}).items()}

    def keep_answers(self, source: str, answers: dict[str, tuple[str, bool] | None], entry: int) -> None:
        own = self._answers.setdefault(source, {})
        before = dict(own)
        for key, answer in answers.items():
            own.pop(key, None)
            if answer:
                edit, taken = answer
                own[key] = [edit, entry if taken else 0]
        if own != before:
            self.save()

    def carry_over(self, folder: Path, loaded: int, common: int) -> None:
        """Into the `folder` of a record from a stick. An edit that is set aside must be asked about again."""
        self._memory, self.loaded = FilePair(folder / NOTES), loaded
        for source, answers in self._answers.items():
            self._answers[source] = {key: each for key, each in answers.items() if each[1] <= common}
        self.save()

    def save(self) -> None:
        with explained():
            self._memory.save(
                {"loaded": self.loaded, "turned away": self.turned_away, "answers": self._answers}
            )


class CardFile(NamedTuple):
    file: TableFile

    @property
    def source(self) -> str:
        return "card"

    def base(self, settings: Settings, notes: FileNotes) -> Base | None:
        """One that came in a record from a stick may be of another box's file."""
        taken = settings.read(CARD_FILE)
        return Base(TableFile(*taken["file"])) if taken and taken["entry"] > notes.loaded else None

    def is_new(self, base: Base | None) -> bool:
        return base is None or base.file.says != self.file.says

    def as_next_base(self, taken: TableFile, settings: Settings, entry: int) -> dict[str, Any]:
        return {CARD_FILE.name: {"entry": entry, "file": list(taken)}}

    def set_aside(self, settings: Settings) -> dict[str, Any]:
        return {}


class StickFile(NamedTuple):
    """`saved` is what it said when a box saved it, in the save that `stamp` names. Any other has no base."""

    file: TableFile
    saved: TableFile | None
    stamp: str
    name: str
    digest: str

    @property
    def source(self) -> str:
        return self.stamp if self.saved else "stick"

    @property
    def edited(self) -> bool:
        """One that was kept may have been edited back to what was saved."""
        return self.saved is None or self.file.says != self.saved.says or KEPT in self.name

    def base(self, settings: Settings, notes: FileNotes | None = None) -> Base | None:
        if not (self.saved and (last := settings.get(LAST_LOADED + self.stamp))):
            return self.saved and Base(self.saved)
        sheets = {who: said for who, said in (self.saved.sheets | last["sheets"]).items() if said is not None}
        loaded = TableFile(sheets, last["game"])
        return Base(loaded, None if last["name"] == self.name else self.saved)

    def is_new(self, base: Base | None) -> bool:
        """An untouched copy of a save has nothing to say against one that was edited."""
        return base is None or (base.file.says != self.file.says and (self.edited or not base.as_saved))

    def as_next_base(self, taken: TableFile, settings: Settings, entry: int) -> dict[str, Any]:
        """Only the sheets that differ from the save are kept, so that every save's last load can be."""
        if self.saved is None:
            return self.set_aside(settings)
        was, now = self.saved.sheets, taken.sheets
        sheets = {who: now.get(who) for who in {**was, **now} if was.get(who) != now.get(who)}
        last = {"name": self.name, "digest": self.digest, "game": taken.game, "sheets": sheets}
        return self.set_aside(settings) | {LAST_LOADED + self.stamp: last}

    def held(self, settings: Settings) -> dict[str, Any]:
        """The settings with which it waits. It is stored as text, since the record would sort its keys."""
        return {WAITING_FILES.name: [*settings.read(WAITING_FILES), json.dumps(self)]}

    def set_aside(self, settings: Settings) -> dict[str, Any]:
        """The settings with which it no longer waits."""
        return {WAITING_FILES.name: settings.read(WAITING_FILES)[1:] or None}


def first_waiting(settings: Settings) -> StickFile | None:
    for stored in settings.read(WAITING_FILES)[:1]:
        file, saved, *rest = json.loads(stored)
        return StickFile(TableFile(*file), saved and TableFile(*saved), *rest)
    return None


def last_loads(settings: Settings) -> dict[str, Any]:
    """What was last taken in of each save, by its stamp."""
    loads = ((key, each) for key, each in settings.items() if key.startswith(LAST_LOADED))
    return {key.removeprefix(LAST_LOADED): each for key, each in loads}
