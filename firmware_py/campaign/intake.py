"""The table files that wait to be taken in, and the base that each is compared with.

A file that has been taken in is its own next base. That is kept in the entry that has its edits, so a power
cut cannot part the two. `CardFile` and `StickFile` have the same methods, so a load treats both alike.
`roster/__init__.py` explains a load from end to end.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

from firmware_py.config.table_file import TableFile
from firmware_py.record.entry import CARD_FILE, LAST_LOADED, WAITING_FILES, Settings
from firmware_py.record.reader import explained
from firmware_py.roster.picture import Base
from firmware_py.state_files.pair import FilePair

NOTES = "files.json"
KEPT = "table-edited-"  # A save keeps an edited file under a name that starts so.


class FileNotes:
    """What this box knows of a campaign's files. It is outside the record, so as to outlast a catch-up."""

    def __init__(self, folder: Path) -> None:
        self._memory = FilePair(folder / NOTES)
        stored = self._memory.load() or {}
        self.loaded: int = stored.get("loaded", -1)  # A stick brought the record up to this entry.
        # The digest of a card's file that the table said was not for this campaign.
        self.turned_away: str = stored.get("turned away", "")
        # The answers to conflicts, by the file's `source` and then by value. Each is a digest of the file's
        # side, and the entry that took that side, or 0 if the box's was kept.
        self._answers: dict[str, dict[str, list[Any]]] = stored.get("answers", {})

    def answered(self, source: str) -> dict[str, str]:
        """What has been asked about in the files from this source, for `Merge.answered`."""
        return {name: digest for name, (digest, _) in self._answers.get(source, {}).items()}

    def keep_answers(self, source: str, answers: dict[str, tuple[str, bool] | None], entry: int) -> None:
        """Store `Merge.answers`, for a load that was recorded in this entry."""
        kept = self._answers.setdefault(source, {})
        before = dict(kept)
        for name, answer in answers.items():
            kept.pop(name, None)
            if answer:
                digest, taken = answer
                kept[name] = [digest, entry if taken else 0]
        if kept != before:
            self.save()

    def carry_over(self, folder: Path, loaded: int, common: int) -> None:
        """Save these notes beside a record from a stick, which has `loaded` entries.

        The box's own entries after number `common` are set aside, so what they took is asked about again.
        """
        self._memory = FilePair(folder / NOTES)
        self.loaded = loaded
        for source, answers in self._answers.items():
            self._answers[source] = {
                name: [digest, entry] for name, (digest, entry) in answers.items() if entry <= common
            }
        self.save()

    def save(self) -> None:
        with explained():
            self._memory.save(
                {"loaded": self.loaded, "turned away": self.turned_away, "answers": self._answers}
            )


class CardFile(NamedTuple):
    """The table file on the box's own card."""

    file: TableFile

    @property
    def source(self) -> str:
        """The name under which `FileNotes` keeps the answers about this file."""
        return "card"

    def base(self, settings: Settings, notes: FileNotes) -> Base | None:
        """The file as this box last took it in, or None if it has not done so since the last catch-up.

        A base that came in a record from a stick may be of another box's file, and so does not count.
        """
        taken = settings.read(CARD_FILE)
        return Base(TableFile(*taken["file"])) if taken and taken["entry"] > notes.loaded else None

    def is_new(self, base: Base | None) -> bool:
        """Whether the file has anything to take in."""
        return base is None or base.file.says != self.file.says

    def as_next_base(self, taken: TableFile, settings: Settings, entry: int) -> dict[str, Any]:
        """The changes to the settings that make the file its own next base, once it is `taken` by holder."""
        return {CARD_FILE.name: {"entry": entry, "file": list(taken)}}

    def set_aside(self, settings: Settings) -> dict[str, Any]:
        """The changes to the settings that end a file's wait. The card's file never waits in the record."""
        return {}


class StickFile(NamedTuple):
    """A table file from a stick."""

    file: TableFile
    saved: TableFile | None  # What it said when a box saved it. Without this, it has no base.
    stamp: str  # The name of that save.
    name: str  # Where it is on the stick, which tells one copy of a save from another.
    digest: str

    @property
    def source(self) -> str:
        return self.stamp if self.saved else "stick"

    @property
    def edited(self) -> bool:
        """Whether someone has changed it. One that a save kept counts, even if it has been changed back."""
        return self.saved is None or self.file.says != self.saved.says or KEPT in self.name

    def base(self, settings: Settings, notes: FileNotes | None = None) -> Base | None:
        """The copy of this save that was last loaded, or else the save itself."""
        if self.saved is None:
            return None
        last = settings.get(LAST_LOADED + self.stamp)
        if not last:
            return Base(self.saved)
        merged = self.saved.sheets | last["sheets"]  # A sheet that was taken out of that copy is None.
        sheets = {holder: said for holder, said in merged.items() if said is not None}
        is_same_copy = last["name"] == self.name
        return Base(TableFile(sheets, last["game"]), None if is_same_copy else self.saved)

    def is_new(self, base: Base | None) -> bool:
        """Whether the file has anything to take in. An untouched copy never undoes an edited one."""
        if base is None:
            return True
        return base.file.says != self.file.says and (self.edited or not base.as_saved)

    def as_next_base(self, taken: TableFile, settings: Settings, entry: int) -> dict[str, Any]:
        """The changes to the settings that end the file's wait, and make it the next base for its save.

        Only the sheets that differ from the save are stored, since every save's last load is kept for good.
        """
        if self.saved is None:
            return self.set_aside(settings)
        was, now = self.saved.sheets, taken.sheets
        sheets = {holder: now.get(holder) for holder in was | now if was.get(holder) != now.get(holder)}
        last = {"name": self.name, "digest": self.digest, "game": taken.game, "sheets": sheets}
        return self.set_aside(settings) | {LAST_LOADED + self.stamp: last}

    def held(self, settings: Settings) -> dict[str, Any]:
        """The changes to the settings that add the file to those that wait."""
        # It is stored as text, since the record would sort its characters and values by name.
        return {WAITING_FILES.name: [*settings.read(WAITING_FILES), json.dumps(self)]}

    def set_aside(self, settings: Settings) -> dict[str, Any]:
        """The changes to the settings that end the wait of this file, which is the first in line."""
        return {WAITING_FILES.name: settings.read(WAITING_FILES)[1:] or None}


def first_waiting(settings: Settings) -> StickFile | None:
    """The stick's file that is next to be taken in, if any is waiting."""
    waiting = settings.read(WAITING_FILES)
    if not waiting:
        return None
    file, saved, *rest = json.loads(waiting[0])
    return StickFile(TableFile(*file), TableFile(*saved) if saved else None, *rest)


def last_loads(settings: Settings) -> dict[str, Any]:
    """What was last taken in of each save, by its stamp."""
    return {
        name.removeprefix(LAST_LOADED): load
        for name, load in settings.items()
        if name.startswith(LAST_LOADED)
    }
