"""The table files that wait to be taken in, and the base that each is compared with.

A file that has been taken in is its own next base. That is kept in the entry that has its edits, so neither a
power cut nor a catch-up can part the two.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from firmware_py.campaign.campaign import Campaign
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.table_file import NO_FILE, TableFile
from firmware_py.record.keys import BOX, CARD_FILE, GAME, STICK_FILES
from firmware_py.roster.difference import Difference, Doubt

_STICK_FILES_KEPT = 4


class Intake:
    """`remember` gives the settings that make the file, with its characters identified, the next base."""

    def __init__(
        self,
        campaign: Campaign,
        file: TableFile,
        base: TableFile,
        remember: Callable[[TableFile], dict[str, Any]],
    ) -> None:
        self.difference = Difference(campaign.table, file, base.sheets)
        self._campaign, self._file, self._remember = campaign, file, remember
        self._game = {} if file.game in (None, base.game) else {GAME.name: file.game}

    def take(self, same: Collection[Doubt]) -> None:
        edits, picture = self.difference.resolved(same)
        settings = self._game | self._remember(self._file._replace(sheets=picture))
        self._campaign.edit(edits, settings, otherwise="The table file is taken in.")


class CardFile(NamedTuple):
    file: TableFile
    shelf: Shelf

    def intake(self, campaign: Campaign) -> Intake | None:
        """One that was written for another campaign counts only if it names none, and upsets nobody here."""
        file, shelf = self
        settings, key = campaign.journal.snapshot.ledger(BOX), shelf.file_key
        bases = {name: TableFile(*each) for name, each in settings.items() if name.startswith(CARD_FILE)}
        base = bases.get(key) or shelf.slots[shelf.in_use].first_base
        if (base and base.says == file.says) or (file.campaign and not shelf.file_is_for_this):
            return None
        # Another box's base serves if this is its very file, or if this box may have forgotten its own id.
        if base is None or base.blank:
            base = next((each for each in bases.values() if base is None or each.says == file.says), NO_FILE)
        intake = Intake(campaign, file, base, lambda taken: {key: list(taken)})
        return intake if shelf.file_is_for_this or intake.difference.harmless else None


class StickFile(NamedTuple):
    """`saved` is what it said when a box saved it. Any other file has no base, and so removes nothing."""

    file: TableFile
    saved: TableFile | None = None
    identity: str = ""  # It stays the same however the file is edited.
    digest: str = ""
    written: float = 0

    @property
    def edited(self) -> bool:
        return self.saved is None or self.file.says != self.saved.says

    def intake(self, campaign: Campaign) -> Intake | None:
        if self.saved is None:
            return Intake(campaign, self.file, NO_FILE, lambda taken: {})
        taken = campaign.journal.snapshot.settings.read(STICK_FILES)
        last = next((each for each in taken if each["identity"] == self.identity), None)
        # An untouched copy of a save undoes nothing, but a file that was edited back since does.
        edited = self.edited or (last and self.written > last["written"])
        if not edited or (last and last["digest"] == self.digest):
            return None
        kept = [each for each in taken if each is not last][1 - _STICK_FILES_KEPT :]
        facts = {"identity": self.identity, "digest": self.digest, "written": self.written}
        base = TableFile(*last["file"]) if last else self.saved
        return Intake(
            campaign, self.file, base, lambda file: {STICK_FILES.name: [*kept, facts | {"file": list(file)}]}
        )
