"""Keeping a campaign open. It opens whatever is wrong, and outlives the box's own faults."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from firmware_py.campaign.campaign import Campaign
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer, GivenDiceError
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.result import NoticePage
from firmware_py.pages.stack import PageStack
from firmware_py.printing.marks import MarksFile
from firmware_py.printing.spool import Spool
from firmware_py.record.notices import LOST
from firmware_py.record.reader import Damaged, RecordError
from firmware_py.record.record import Record
from firmware_py.record.store import InUse
from firmware_py.record.witness import Printed
from firmware_py.runner import repairs

log = logging.getLogger(__name__)

T = TypeVar("T")


class Keeper:
    def __init__(self, setup: Setup, dealer: Dealer, spool: Spool, stack: PageStack) -> None:
        self.navigator: Navigator | None = None
        self.refusal: RecordError | None = None  # This says why no campaign is open.
        self._setup, self._dealer, self._spool, self._stack = setup, dealer, spool, stack
        self._complaints = list(setup.complaints)
        self._folder = setup.data
        self._record: Record | None = None
        self._announced = 0

    def open(self, folder: Path) -> None:
        """Open the campaign in a folder, in place of any other. Raises only if another box has it."""
        self._folder = folder
        self._reopen()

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
        if self._record and self._record.journal.snapshot.n > self._announced:
            self.guard(self._record.tidy)
        if self._record and self._record.journal.snapshot.n > self._announced:
            self._announced = self._record.journal.snapshot.n
            self._spool.announce(self._announced)

    def _reopen(self) -> bool:
        self.close()
        self.refusal = None
        try:
            self._record = Record(self._folder, _printed(self._folder))
            self.navigator = self._begin(self._record)
        except InUse:
            raise
        except RecordError as error:
            log.error("%s", error)
            self.refusal = error
            page = NoticePage("Cannot roll", error.sentence, lambda key: self._reopen(), "try again")
            self._stack.reset(page)
        return self.navigator is not None

    def _begin(self, record: Record) -> Navigator:
        journal = record.journal
        self._announced = journal.snapshot.n
        self._spool.attach(self._folder, journal.snapshot.n, journal.snapshot.first_hash)
        campaign = Campaign(journal, self._dealer, self._setup, self._complaints)
        notices = record.tell()
        navigator = Navigator(campaign, self._stack)
        if play := campaign.resume():
            navigator.show(play)
        else:
            navigator.go_home()
        for title, message in campaign.complaints:
            log.warning("%s: %s", title, message)
        if campaign.complaints:
            navigator.notify(*campaign.complaints[0])
        if lost := [notice for notice in notices if notice.title == LOST]:
            navigator.notify(*lost[-1])
        self._complaints = []
        return navigator

    def _recover(self, error: Exception) -> None:
        navigator = self.navigator
        if navigator is None or isinstance(error, Damaged):
            self._reopen()
        elif isinstance(error, RecordError):
            log.error("%s", error)
            navigator.notify("Not recorded", f"{error.sentence} The box will not roll what it cannot record.")
        else:
            log.error("A fault stopped the play", exc_info=error)
            try:
                if voided := navigator.campaign.mid_play:
                    repairs.void(navigator.campaign.journal, "A fault in the box stopped it.")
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
