"""The table files that wait to be taken in, and the base that each is compared with.

A file that has been taken in is its own next base. That is kept in the entry that has its edits, so neither a
power cut nor a catch-up can part the two. Each kind has no `base` while there is nothing in it to take.
"""

from typing import Any, NamedTuple

from firmware_py.campaign.shelf import Shelf
from firmware_py.config.table_file import NO_FILE, TableFile
from firmware_py.record.keys import CARD_FILE, STICK_FILES
from rules.ledger import Ledger

_STICK_FILES_KEPT = 4


class CardFile(NamedTuple):
    file: TableFile
    shelf: Shelf

    def base(self, settings: Ledger) -> TableFile | None:
        own = settings.stored.get(self.shelf.file_key) or self.shelf.slots[self.shelf.in_use].first_base
        if own and not (base := TableFile(*own)).blank:
            return None if base.says == self.file.says else base
        # Another box's base serves if this is its very file, or if this box may have forgotten its own id.
        bases = [TableFile(*each) for key, each in settings.stored.items() if key.startswith(CARD_FILE)]
        twins = (each for each in bases if each.says == self.file.says)
        return next(twins, bases[-1] if bases and own is None else NO_FILE)

    def as_next_base(self, taken: TableFile, settings: Ledger) -> dict[str, Any]:
        return {self.shelf.file_key: list(taken)}


class StickFile(NamedTuple):
    """`saved` is what it said when a box saved it. Any other file has no base, and so removes nothing."""

    file: TableFile
    saved: TableFile | None
    identity: str  # It stays the same however the file is edited.
    digest: str
    written: float

    @property
    def edited(self) -> bool:
        return self.saved is None or self.file.says != self.saved.says

    def base(self, settings: Ledger) -> TableFile | None:
        if self.saved is None:
            return NO_FILE
        for last in (each for each in settings.read(STICK_FILES) if each["identity"] == self.identity):
            # An untouched copy of a save undoes nothing, but a file that was edited back since does.
            is_new = last["digest"] != self.digest and (self.edited or self.written > last["written"])
            return TableFile(*last["file"]) if is_new else None
        return self.saved if self.edited else None

    def as_next_base(self, taken: TableFile, settings: Ledger) -> dict[str, Any]:
        others = [each for each in settings.read(STICK_FILES) if each["identity"] != self.identity]
        own = {"identity": self.identity, "digest": self.digest, "written": self.written, "file": list(taken)}
        return {STICK_FILES.name: [*others, own][-_STICK_FILES_KEPT:]} if self.saved else {}
