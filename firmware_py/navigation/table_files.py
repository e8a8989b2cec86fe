"""The table files that wait to be taken into the open campaign: the card's, and any from a stick.

Each waits until no roll is open and the file before it has had its answers. `file_intake.py` takes one in.
"""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from firmware_py.campaign.intake import CardFile, FileNotes, StickFile, first_waiting
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.toml_file import Mistake
from firmware_py.navigation.navigator import Navigator
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.file_questions import about_campaign, bad_table_file
from firmware_py.pages.result import ResultPage
from firmware_py.record.entry import digest_of
from rules.words import Lines

if TYPE_CHECKING:
    from firmware_py.navigation.file_intake import FileIntake

Report = Callable[[Lines | None], None]  # It gets what a stick's file changed, or None if that was refused.


class _Campaigns(Protocol):
    """What is needed here of `Campaigns`, which imports this module."""

    navigator: Navigator | None

    @property
    def shelf(self) -> Shelf: ...
    def switch(self, number: int, *, first_game: str | None) -> None: ...
    def say(self, title: str, *paragraphs: str) -> None: ...
    def notify(self, title: str, message: str) -> None: ...


class TableFiles:
    """Takes each file in when its turn comes. A file may start a new campaign, so this outlives any one."""

    def __init__(self, campaigns: _Campaigns, stack: PageStack) -> None:
        self._campaigns, self._stack = campaigns, stack
        self.card: CardFile | None = None  # The card's file, until it has been compared with the campaign.
        self._report: Report | None = None
        self._changed: Lines | None = ()  # The report will be given this.

    def load(self, file: StickFile | None, report: Report) -> None:
        """Take in any table file from a stick, and then call `report`.

        The report comes once there are no questions left, even if the file still waits for an open roll.
        """
        if not self._campaigns.navigator:
            return
        self._report, self._changed = report, ()
        campaign = self._campaigns.navigator.campaign
        settings = campaign.journal.snapshot.settings
        if file and (file.is_new(file.base(settings)) or first_waiting(settings)):
            campaign.hold(file.held(settings))
        self.take_waiting()

    def take_waiting(self) -> None:
        """Take in the files that wait, the card's first, until one has a question."""
        while navigator := self._campaigns.navigator:
            if navigator.campaign.mid_play or self._stack.top.modal:
                break
            if card := self.card:
                self.card = None
                self._take_card_file(navigator, card)
            elif waiting := first_waiting(navigator.campaign.journal.snapshot.settings):
                self._intake(navigator, waiting).begin()
            else:
                break
        if self._report and self._campaigns.navigator and not self._stack.top.modal:
            report, self._report = self._report, None
            report(self._changed)

    def _take_card_file(self, navigator: Navigator, card: CardFile) -> None:
        """Take in the card's file if it has changed. If it was last used for another campaign, ask first."""
        shelf = self._campaigns.shelf
        intake = self._intake(navigator, card)
        notes = intake.notes
        if not card.is_new(card.base(navigator.campaign.journal.snapshot.settings, notes)):
            return
        digest = digest_of(json.dumps(card.file, sort_keys=True))

        def answer(yes: bool) -> None:
            if yes:
                shelf.described = shelf.in_use
                shelf.save()
                intake.begin()
            else:
                notes.turned_away = digest
                notes.save()
                intake.done(())

        if shelf.file_is_for_this:
            intake.begin()
        elif notes.turned_away != digest:
            self._stack.reset(about_campaign(shelf.title(shelf.in_use), answer))

    def _intake(self, navigator: Navigator, source: CardFile | StickFile) -> "FileIntake":
        """The intake of one file, which ends by putting back the pages that are up now."""
        # Most starts have no new file, and are quicker without the code that merges one.
        from firmware_py.navigation.file_intake import FileIntake

        campaigns, shelf, stack = self._campaigns, self._campaigns.shelf, self._stack
        page, covers = stack.bottom, stack.covers

        def new_campaign() -> None:
            number = shelf.add()
            if isinstance(source, CardFile):
                shelf.described = number
            campaigns.switch(number, first_game=source.file.game)
            if isinstance(source, StickFile) and campaigns.navigator:
                new = campaigns.navigator.campaign
                new.hold(source._replace(saved=None).held(new.journal.snapshot.settings))

        def done(changed: Lines) -> None:
            if isinstance(source, StickFile):
                self._changed = changed
            # The page that was up has the old sheets in it, but a result that offers nothing can stay.
            navigator.resume()
            if navigator.at_home and isinstance(page, ResultPage):
                stack.reset(page)
            stack.cover(*covers)

        def refused(mistake: Mistake) -> None:
            done(())
            self._changed = None
            campaigns.say(*bad_table_file(mistake))
            campaigns.notify(*bad_table_file(mistake))

        notes = FileNotes(shelf.folder(shelf.in_use))
        return FileIntake(navigator.campaign, source, notes, stack.reset, done, refused, new_campaign)
