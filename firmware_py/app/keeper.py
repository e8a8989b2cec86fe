"""Keeping a campaign open. It opens whatever is wrong, and outlives the box's own faults."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from firmware_py.campaign.campaign import Campaign, Intake, game_of
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.setup import Setup
from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.config.toml_file import read_text
from firmware_py.dice.dealer import Dealer, GivenDiceError
from firmware_py.errors import UserError
from firmware_py.menus.file_questions import ask_about, has_questions
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from firmware_py.printing.marks import MarksFile
from firmware_py.printing.spool import Spool
from firmware_py.record.notices import LOST
from firmware_py.record.reader import Damaged, RecordError, explained
from firmware_py.record.record import Record
from firmware_py.record.store import InUse
from firmware_py.record.witness import Printed
from firmware_py.roster.file_edit import Doubt, StickFile
from firmware_py.runner import repairs

log = logging.getLogger(__name__)

T = TypeVar("T")
Refuse = Callable[[str], Page]  # Given why no campaign can be opened, it makes the page that says so.


class Keeper:
    def __init__(self, setup: Setup, dealer: Dealer, spool: Spool, stack: PageStack, refuse: Refuse) -> None:
        self.shelf = Shelf(setup.data)
        self.navigator: Navigator | None = None
        self.refusal: RecordError | None = None  # This says why no campaign is open.
        self._setup, self._dealer, self._spool, self._stack = setup, dealer, spool, stack
        self._refuse = refuse
        self._complaints = list(setup.complaints)
        self._file: TableFile | None = None
        self._file_read = False
        self._record: Record | None = None
        self._announced = 0

    def open(self, from_stick: StickFile | None = None) -> None:
        """Open the campaign in use, in place of any that is open. Raises only if another box has it."""
        self.refusal = None
        try:
            record = self._open_record()
            if not self._file_read:
                record = self._follow_file(record)
            self.shelf.save()
            with explained():
                self._setup.settings_store.save()
            self._begin(record, from_stick)
        except (GivenDiceError, InUse):
            raise
        except RecordError as error:
            log.error("%s", error)
            self._give_up(error)
        except Exception as error:  # A record from a stick may hold anything, and must not stop the box.
            log.error("A fault stops the campaign from opening", exc_info=error)
            self._give_up(RecordError("A fault stops this campaign from opening. For another: # 0 0 2"))

    def _give_up(self, error: RecordError) -> None:
        self.navigator, self.refusal = None, error
        self._stack.reset(self._refuse(error.sentence))

    def switch(self, number: int, from_stick: StickFile | None = None) -> None:
        if number == self.shelf.in_use and self.navigator:
            self._stack.uncover()
        else:
            self.shelf.in_use = number
            self.open(from_stick)
        if self.navigator and not self._stack.covers and not self._stack.top.modal:
            self.navigator.notify(self.shelf.title(number), "This campaign is now in use.")

    def take_table_file(self, from_stick: StickFile, number: int | None = None) -> None:
        """A stick's table file edits the campaign that it names, or else this one or the one in use."""
        file = from_stick.file
        number = self.shelf.named_in(file.campaign, file) if file.campaign else number or self.shelf.in_use
        if self.navigator is None or number != self.shelf.in_use:
            self.switch(number, from_stick)
            return
        campaign, name = self.navigator.campaign, self.shelf.name(number)
        self.shelf.save()
        if name and name != campaign.name:
            campaign.rename(name)
        self._ask(self.navigator, campaign.stick_intake(from_stick), from_stick)

    def close(self) -> None:
        if self._record:
            self._record.close()
        self._record = self.navigator = None

    def guard(self, work: Callable[[], T]) -> T | None:
        """Do some work. If it fails, put up a page that says so, and return None."""
        try:
            return work()
        except (GivenDiceError, InUse):
            raise
        except Exception as error:
            self._recover(error)
            return None

    def catch_up(self) -> None:
        """Do the card work that follows new entries, and then tell the spool of them."""
        if self._record and self.navigator:
            self.guard(self._record.tidy)
        if self._record and self._record.journal.snapshot.n > self._announced:
            self._announced = self._record.journal.snapshot.n
            self._spool.announce(self._announced)

    def _open_record(self) -> Record:
        self.close()
        folder = self.shelf.folder(self.shelf.in_use)
        self._record = Record(folder, _printed(folder))
        return self._record

    def _follow_file(self, record: Record) -> Record:
        """The record is open first, for its lock, and so that only the game in play is loaded."""
        self._file_read, opened = True, self.shelf.in_use
        if self._setup.table:
            try:
                file = parse_table(read_text(self._setup.table), game_of(record.journal.snapshot))
            except UserError as error:
                self._complaints.append(
                    ("Bad table file", f"{error.sentence} The characters stay as they were.")
                )
            else:
                # A blank file is the sample, or a save that failed. It does not send everybody away.
                if file != TableFile():
                    self._file = file
                    self.shelf.follow(file)
        return record if self.shelf.in_use == opened else self._open_record()

    def _begin(self, record: Record, from_stick: StickFile | None) -> None:
        shelf, snapshot = self.shelf, record.journal.snapshot
        self._announced = snapshot.n
        self._spool.attach(shelf.folder(shelf.in_use), snapshot.n, snapshot.first_hash)
        campaign = Campaign(record.journal, self._dealer, self._setup.today)
        campaign.begin(shelf.name(shelf.in_use), self._complaints, self._file)
        intake = campaign.stick_intake(from_stick) if from_stick else None
        if self._file and not intake:
            intake = campaign.boot_intake(self._file, meant_for_this=shelf.file_is_for_this)
        doubtful = intake if intake and has_questions(intake.edit) else None
        if intake and not doubtful:
            campaign.take_in(intake)
        notices = record.tell()
        navigator = Navigator(campaign, self._stack)
        if doubtful:
            self._ask(navigator, doubtful, from_stick)
        else:
            navigator.resume()
        for title, message in self._complaints:
            log.warning("%s: %s", title, message)
        if shown := [notice for notice in notices if notice.title == LOST][-1:] or self._complaints:
            navigator.notify(*shown[0])
        self.navigator, self._complaints = navigator, []

    def _ask(self, navigator: Navigator, intake: Intake, from_stick: StickFile | None) -> None:
        def new_campaign() -> None:
            number = self.shelf.add()
            if not from_stick:
                self.shelf.give_file_to(number)
            self.switch(number, from_stick)

        def take_in(same: Sequence[Doubt]) -> None:
            navigator.campaign.take_in(intake, same)
            navigator.resume()

        ask_about(intake.edit, self._stack, new_campaign, take_in)

    def _recover(self, error: Exception) -> None:
        navigator = self.navigator
        if navigator is None or isinstance(error, Damaged):
            self.open()
        elif isinstance(error, RecordError):
            log.error("%s", error)
            navigator.notify("Not recorded", f"{error.sentence} The box will not roll what it cannot record.")
        else:
            log.error("A fault stopped the play", exc_info=error)
            try:
                journal = navigator.campaign.journal
                if (voided := journal.snapshot.unfinished) and journal.snapshot.play:
                    repairs.void(journal, journal.snapshot.play, "A fault in the box stopped it.")
                navigator.go_home()
                if navigator.at_home:
                    navigator.notify(
                        "Fault", "A fault in the box stopped that." + " The roll is void." * voided
                    )
            except RecordError as further:
                self._recover(further)


def _printed(folder: Path) -> Printed:
    """A number that may be on paper must never be used again, even if both copies have lost its entry."""
    marks = MarksFile(folder).load()
    return Printed(marks.record, max(marks.begun, marks.assumed_entry - 1)) if marks else Printed()
