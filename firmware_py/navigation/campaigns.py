"""Keeping a campaign open. It opens whatever is wrong, and outlives the box's own faults."""

import json
import logging
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from firmware_py.campaign.campaign import Campaign, game_of
from firmware_py.campaign.intake import CardFile, FileNotes, StickFile, first_waiting
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.setup import Setup
from firmware_py.config.table_file import NO_FILE, TableFile, parse_table, read_table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.dice.dealer import Dealer, GivenDiceError
from firmware_py.navigation.file_intake import FileIntake
from firmware_py.navigation.navigator import Navigator
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.file_questions import about_campaign, bad_table_file
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pages.page import Item
from firmware_py.pages.result import ResultPage
from firmware_py.paper import slip
from firmware_py.printing.spool import Spool
from firmware_py.record.entry import digest_of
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
    def __init__(self, setup: Setup, dealer: Dealer, spool: Spool, stack: PageStack) -> None:
        self.navigator: Navigator | None = None
        self.refusal: RecordError | None = None  # This says why no campaign is open.
        self._setup, self._dealer, self.spool, self.stack = setup, dealer, spool, stack
        self._complaints = list(setup.settings_store.complaints)
        self._file: TableFile | None = None  # The card's table file is read once, at the first opening.
        self._card_is_due = False  # It has yet to be compared with the campaign that is open.
        self._after_files: Callable[[Lines | None], None] | None = None
        self._changed: Lines | None = ()  # A stick's file has done this. None is a refusal.
        self._record: Record | None = None
        self._announced = 0

    @cached_property
    def shelf(self) -> Shelf:
        """It reads any record that its index lacks, so it is made once somebody feeds the watchdog."""
        return Shelf(self._setup.data)

    def open(self, news: Lines = (), damage: Damaged | None = None) -> None:
        """Open the campaign in use, in place of any that is open. Raises only if another box has it."""
        self.refusal = None
        try:
            record = self._open_record(damage)
            if self._file is None:
                record = self._follow_file(record)
            self.shelf.save()
            with explained():
                self._setup.settings_store.keep({})
            self._begin(record, news)
        except (GivenDiceError, InUse):
            raise
        except Exception as error:  # A record from a stick may hold anything, and must not stop the box.
            self.navigator = None
            self.refusal = error if isinstance(error, RecordError) else RecordError(_CANNOT_OPEN)
            log.error("%s", self.refusal, exc_info=self.refusal is not error)
            message = f"{self.refusal.sentence} # has the menu."
            self.stack.reset(NoticePage("Cannot roll", message, lambda: {Key.ROLL: Item("Retry", self.open)}))

    def switch(self, number: int, news: Lines = ()) -> None:
        """`news` heads the campaign's opening slip, if it was not open already."""
        if number != self.shelf.in_use or not self.navigator:
            self.shelf.in_use = number
            self.open(news)
        elif (name := self.shelf.name(number)) and name != self.navigator.campaign.name:
            self.shelf.save()
            self.navigator.campaign.rename(name)
        if self.navigator:
            self.notify(self.shelf.title(number), "This campaign is now in use.")

    def load_file(self, file: StickFile | None, then: Callable[[Lines | None], None]) -> None:
        """Take in any table file from a stick, and `then` give what it changed, or None for a refusal.

        That is called once there are no questions left, even if the file still waits for an open roll.
        """
        if not self.navigator:
            return
        self._after_files, self._changed, campaign = then, (), self.navigator.campaign
        settings = campaign.journal.snapshot.settings
        if file and (file.is_new(file.base(settings)) or first_waiting(settings)):
            campaign.hold(file.held(settings))
        self._take_files()

    def say(self, title: str, *paragraphs: str) -> None:
        """Print something that is in no record."""
        self.spool.say(slip.lay_out([Banner(title.upper()), *map(Text, paragraphs)]))

    def notify(self, title: str, message: str) -> None:
        """It works with no campaign open too. A question about a table file comes first."""
        if not self.navigator:
            self.stack.cover(NoticePage(title, message, to_close(self.stack.uncover)))
        elif not self.stack.top.modal:
            self.navigator.notify(title, message)

    def let_go(self, number: int) -> None:
        """Leave nothing of this campaign's folder open. If it was in use, switch to one afterwards."""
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
        self.guard(self._take_files)
        if self._record and self.navigator:
            self.guard(self._record.tidy)
        # Until a campaign has begun, the spool is still following the one before.
        if self._record and self.navigator and (now := self._record.journal.snapshot).n > self._announced:
            self._announced = now.n
            self.spool.announce(now.n)
            if now.closed:
                self.compare_copies()

    def compare_copies(self) -> None:
        if self._record and self.navigator:
            self.guard(self._record.compare_copies)

    def _open_record(self, damage: Damaged | None = None) -> Record:
        self.close()
        self._record = Record(self.shelf.folder(self.shelf.in_use), damage)
        return self._record

    def _follow_file(self, record: Record) -> Record:
        """The record is open first, for its lock, and so that only the game in play is loaded."""
        self._file, opened = NO_FILE, self.shelf.in_use
        try:
            if self._setup.table:
                self._file = parse_table(read_table_text(self._setup.table), game_of(record.journal.snapshot))
        except Mistake as mistake:
            self._complaints.append(bad_table_file(mistake))
        if not self._file.blank:  # That is the sample, or a save that failed, and sends nobody away.
            self.shelf.follow(self._file)
        return record if self.shelf.in_use == opened else self._open_record()

    def _begin(self, record: Record, news: Lines) -> None:
        shelf, slot, snapshot = self.shelf, self.shelf.slots[self.shelf.in_use], record.journal.snapshot
        self._announced = snapshot.n
        self.spool.attach(shelf.folder(shelf.in_use), snapshot.n, snapshot.first_hash)
        campaign = Campaign(record.journal, self._dealer, self._setup.today)

        def named(recorded: str | None) -> str | None:
            slot.name = slot.name or (recorded and shelf.free_name(recorded))
            return slot.name

        file = self._file or NO_FILE
        file = file if shelf.file_is_for_this or not file.campaign else NO_FILE
        campaign.begin(named, file, news, [*self._complaints, *record.unannounced])
        losses = [(title, text) for title, text in record.unannounced if title == LOST]
        self.navigator = Navigator(campaign, self.stack)
        self.navigator.resume()
        self._card_is_due = not file.blank
        self._take_files()
        for title, message in self._complaints:
            log.warning("%s: %s", title, message)
        if shown := losses[-1:] or self._complaints:
            self.navigator.notify(*shown[0])
        self._complaints = []

    def _take_files(self) -> None:
        """They wait for an open roll, and for one another's questions."""
        while (navigator := self.navigator) and not (navigator.campaign.mid_play or self.stack.top.modal):
            if self._card_is_due:
                self._card_is_due = False
                self._take_card_file(navigator, CardFile(self._file or NO_FILE))
            elif waiting := first_waiting(navigator.campaign.journal.snapshot.settings):
                self._intake(navigator, waiting).begin()
            else:
                break
        if self._after_files and self.navigator and not self.stack.top.modal:
            then, self._after_files = self._after_files, None
            then(self._changed)

    def _take_card_file(self, navigator: Navigator, card: CardFile) -> None:
        shelf, intake = self.shelf, self._intake(navigator, card)
        notes, digest = intake.notes, digest_of(json.dumps(card.file, sort_keys=True))
        if not card.is_new(card.base(navigator.campaign.journal.snapshot.settings, notes)):
            return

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
            self.stack.reset(about_campaign(shelf.title(shelf.in_use), answer))

    def _intake(self, navigator: Navigator, source: CardFile | StickFile) -> FileIntake:
        page, covers = self.stack.bottom, self.stack.covers

        def new_campaign() -> None:
            number = self.shelf.add()
            if isinstance(source, CardFile):
                self.shelf.described = number
            self.switch(number)
            if isinstance(source, StickFile) and (new := self.navigator):
                new.campaign.hold(source._replace(saved=None).held(new.campaign.journal.snapshot.settings))

        def done(changed: Lines) -> None:
            if isinstance(source, StickFile):
                self._changed = changed
            # The page that was up has the old sheets in it, but a result that offers nothing can stay.
            navigator.resume()
            if navigator.at_home and isinstance(page, ResultPage):
                self.stack.reset(page)
            self.stack.cover(*covers)

        def refused(mistake: Mistake) -> None:
            done(())
            self._changed = None
            self.say(*bad_table_file(mistake))
            self.notify(*bad_table_file(mistake))

        notes = FileNotes(self.shelf.folder(self.shelf.in_use))
        return FileIntake(navigator.campaign, source, notes, self.stack.reset, done, refused, new_campaign)

    def _recover(self, error: Exception) -> None:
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
                if stopped := journal.snapshot.history.open_play:
                    voids.void(journal, stopped, "A fault in the box stopped it.")
                navigator.go_home()
                message = "A fault in the box stopped that." + (" The roll is void." if stopped else "")
                if navigator.at_home:
                    navigator.notify("Fault", message)
            except RecordError as further:
                self._recover(further)
