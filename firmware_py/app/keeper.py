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
from firmware_py.printing.spool import Spool
from firmware_py.record.journal import Journal
from firmware_py.record.reader import Damaged, RecordError
from firmware_py.record.store import InUse, Store
from firmware_py.runner import repairs

log = logging.getLogger(__name__)

T = TypeVar("T")

_CHECKPOINT_EVERY = 64  # This is a number of entries.


class Keeper:
    def __init__(self, setup: Setup, dealer: Dealer, spool: Spool, stack: PageStack) -> None:
        self.navigator: Navigator | None = None
        self.refusal: RecordError | None = None  # This says why no campaign is open.
        self._setup, self._dealer, self._spool, self._stack = setup, dealer, spool, stack
        self._complaints = list(setup.complaints)
        self._folder = setup.data
        self._store: Store | None = None
        self._announced = self._checkpointed = 0

    def open(self, folder: Path) -> None:
        """Open the campaign in a folder, in place of any other. Raises only if another box has it."""
        self.close()
        self._folder = folder
        self._reopen()

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._store = self.navigator = None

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
        """Tell the spool of new entries, and do card work that SQLite would otherwise do during a press.

        A checkpoint also keeps the log short enough to be written over, which is quicker than growing it.
        """
        count = self.navigator.campaign.journal.snapshot.n if self.navigator else 0
        if self._store and count > self._announced:
            self._announced = count
            self._spool.announce(count)
            if count - self._checkpointed >= _CHECKPOINT_EVERY:
                self._checkpointed = count
                self._store.checkpoint()

    def _reopen(self, damage: Damaged | None = None) -> bool:
        self.navigator = self.refusal = None
        try:
            store = self._store = self._store or Store(self._folder)
            if damage is None:
                try:
                    self.navigator = self._begin(store)
                except Damaged as found:
                    damage = found
            if damage:
                store.set_aside()
                self.navigator = self._begin(store, damage.sentence)
        except InUse:
            raise
        except RecordError as error:
            log.error("%s", error)
            self.refusal = error
            page = NoticePage("Cannot roll", error.sentence, lambda key: self._reopen(), "try again")
            self._stack.reset(page)
        return self.navigator is not None

    def _begin(self, store: Store, damage: str = "") -> Navigator:
        journal = Journal(store)
        self._announced = journal.snapshot.n
        self._spool.attach(journal.snapshot.n, journal.snapshot.first_hash)
        complaints = list(self._complaints)
        # The name is read from the card, since the power may have gone after the record was set aside.
        if not journal.snapshot.n and (name := store.last_set_aside()):
            kept = f"It is kept as {name}. A new record and ledger begin. {damage}".rstrip()
            complaints.insert(0, ("Damaged record", kept))
        campaign = Campaign(journal, self._dealer, self._setup, complaints)
        navigator = Navigator(campaign, self._stack)
        if play := campaign.resume():
            navigator.show(play)
        else:
            navigator.go_home()
        for title, message in campaign.complaints:
            log.warning("%s: %s", title, message)
        if campaign.complaints:
            navigator.notify(*campaign.complaints[0])
        self._complaints, self._checkpointed = [], journal.snapshot.n
        return navigator

    def _recover(self, error: Exception) -> None:
        navigator = self.navigator
        if navigator is None or isinstance(error, Damaged):
            self._reopen(error if isinstance(error, Damaged) else None)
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
