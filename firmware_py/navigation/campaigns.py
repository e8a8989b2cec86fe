"""Keeping a campaign open: opening it, switching to another, and recovering from the box's own faults."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from firmware_py.campaign.campaign import Campaign, game_of
from firmware_py.campaign.intake import CardFile
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.setup import Setup
from firmware_py.config.table_file import NO_FILE, TableFile, parse_table, read_table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.dice.dealer import Dealer, GivenDiceError
from firmware_py.navigation.navigator import Navigator
from firmware_py.navigation.stack import PageStack
from firmware_py.navigation.table_files import TableFiles
from firmware_py.pages.file_questions import bad_table_file
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pages.page import Item
from firmware_py.paper import slip
from firmware_py.printing.spool import Spool
from firmware_py.record.gaps import LOST
from firmware_py.record.reader import Damaged, RecordError, explained
from firmware_py.record.record import Record
from firmware_py.record.store import InUse
from firmware_py.runner import voids
from hw.keys import Key
from rules.words import Banner, Lines, Text

log = logging.getLogger(__name__)

T = TypeVar("T")
_CANNOT_OPEN = "A fault stops this campaign from opening. For another: # 0 0 2"


class Campaigns:
    """Holds the open campaign's record and its navigator. With none open, a page says why."""

    def __init__(self, setup: Setup, dealer: Dealer, spool: Spool, stack: PageStack) -> None:
        self.navigator: Navigator | None = None
        self.refusal: RecordError | None = None  # This says why no campaign is open.
        self._setup, self._dealer, self.spool, self.stack = setup, dealer, spool, stack
        self.table_files = TableFiles(self, stack)
        self._complaints = list(setup.settings_store.complaints)  # The next opening prints and shows these.
        self._card_file: TableFile | None = None  # It is read once, at the first opening.
        self._record: Record | None = None
        self._announced = 0  # The spool knows of the entries up to this one.

    @cached_property
    def shelf(self) -> Shelf:
        """The box's campaigns. Making it may read whole records, so that waits until the watchdog is fed."""
        return Shelf(self._setup.data)

    def open(self, news: Lines = (), damage: Damaged | None = None, first_game: str | None = None) -> None:
        """Open the campaign in use, in place of any that is open. Raises only if another box has it.

        A campaign that has no record yet begins in `first_game`, if that is given.
        """
        self.refusal = None
        try:
            record = self._open_record(damage)
            if self._card_file is None:
                record = self._follow_card_file(record)
            self.shelf.save()
            with explained():
                self._setup.settings_store.keep({})
            self._begin(record, news, first_game)
        except (GivenDiceError, InUse):
            raise
        except Exception as error:  # A record from a stick may hold anything, and must not stop the box.
            self.navigator = None
            self.refusal = error if isinstance(error, RecordError) else RecordError(_CANNOT_OPEN)
            log.error("%s", self.refusal, exc_info=self.refusal is not error)
            message = f"{self.refusal.sentence} # has the menu."
            self.stack.reset(NoticePage("Cannot roll", message, lambda: {Key.ROLL: Item("Retry", self.open)}))

    def switch(self, number: int, news: Lines = (), first_game: str | None = None) -> None:
        """Put this campaign in use, and say so. If it has to be opened, `news` heads its opening slip."""
        if number != self.shelf.in_use or not self.navigator:
            self.shelf.in_use = number
            self.open(news, first_game=first_game)
        else:
            name = self.shelf.name(number)  # A table file from a stick may have just named it.
            if name and name != self.navigator.campaign.name:
                self.shelf.save()
                self.navigator.campaign.rename(name)
        if self.navigator:
            self.notify(self.shelf.title(number), "This campaign is now in use.")

    def say(self, title: str, *paragraphs: str) -> None:
        """Print something that is in no record."""
        self.spool.say(slip.lay_out([Banner(title.upper()), *map(Text, paragraphs)]))

    def notify(self, title: str, message: str) -> None:
        """Put up a notice, even with no campaign open, but never over a question about a table file."""
        if not self.navigator:
            self.stack.cover(NoticePage(title, message, to_close(self.stack.uncover)))
        elif not self.stack.top.modal:
            self.navigator.notify(title, message)

    def let_go(self, number: int) -> None:
        """Close all that is open in a campaign's folder. If it was in use, the caller must then `switch`."""
        if number == self.shelf.in_use:
            self.close()
        self.spool.release(self.shelf.folder(number))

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
        self.guard(self.table_files.take_waiting)
        if self._record and self.navigator:
            self.guard(self._record.tidy)
        # Until a campaign has begun, the spool is still following the one before.
        if not (self._record and self.navigator):
            return
        snapshot = self._record.journal.snapshot
        if snapshot.n > self._announced:
            self._announced = snapshot.n
            self.spool.announce(snapshot.n)
            if snapshot.closed:
                self.compare_copies()

    def compare_copies(self) -> None:
        if self._record and self.navigator:
            self.guard(self._record.compare_copies)

    def _open_record(self, damage: Damaged | None = None) -> Record:
        self.close()
        self._record = Record(self.shelf.folder(self.shelf.in_use), damage)
        return self._record

    def _follow_card_file(self, record: Record) -> Record:
        """Read the card's table file, and return the record of the campaign that it calls for.

        A record is opened before this, for its lock, and so that only the game in play is loaded.
        """
        self._card_file = NO_FILE
        opened = self.shelf.in_use
        try:
            if self._setup.table:
                words = read_table_text(self._setup.table)
                self._card_file = parse_table(words, game_of(record.journal.snapshot))
        except Mistake as mistake:
            self._complaints.append(bad_table_file(mistake))
        # A blank file is the sample, or a save that failed, and is no reason to change campaigns.
        if not self._card_file.blank:
            self.shelf.follow(self._card_file)
        return record if self.shelf.in_use == opened else self._open_record()

    def _begin(self, record: Record, news: Lines, first_game: str | None) -> None:
        """Write the opening slip, put up the first page, and show the worst of any complaints."""
        shelf, snapshot = self.shelf, record.journal.snapshot
        slot = shelf.slots[shelf.in_use]
        self._announced = snapshot.n
        self.spool.attach(shelf.folder(shelf.in_use), snapshot.n, snapshot.first_hash)
        campaign = Campaign(record.journal, self._dealer, self._setup.today)

        def named(recorded: str | None) -> str | None:
            if recorded and not slot.name:
                slot.name = shelf.free_name(recorded)
            return slot.name

        file = self._card_file or NO_FILE
        if file.campaign and not shelf.file_is_for_this:
            file = NO_FILE
        campaign.begin(named, file, first_game or file.game, news, [*self._complaints, *record.unannounced])
        losses = [(title, text) for title, text in record.unannounced if title == LOST]
        self.navigator = Navigator(campaign, self.stack)
        self.navigator.resume()
        self.table_files.card = None if file.blank else CardFile(file)
        self.table_files.take_waiting()
        for title, message in self._complaints:
            log.warning("%s: %s", title, message)
        if losses:
            self.navigator.notify(*losses[-1])
        elif self._complaints:
            self.navigator.notify(*self._complaints[0])
        self._complaints = []

    def _recover(self, error: Exception) -> None:
        """Leave the box usable after an error, and say what happened. A fault voids the open roll."""
        navigator = self.navigator
        if navigator is None:
            self.open()
        elif isinstance(error, Damaged):
            self.open(damage=error)
        elif isinstance(error, RecordError):
            log.error("%s", error)
            navigator.notify("Not recorded", f"{error.sentence} The box will not roll what it cannot record.")
        else:
            log.error("A fault stopped the play", exc_info=error)
            try:
                journal = navigator.campaign.journal
                message = "A fault in the box stopped that."
                if stopped := journal.snapshot.history.open_play:
                    voids.void(journal, stopped, "A fault in the box stopped it.")
                    message += " The roll is void."
                navigator.go_home()
                if navigator.at_home:
                    navigator.notify("Fault", message)
            except RecordError as further:
                self._recover(further)
