"""An open record, with its characters, the game that is on, and the chain of keys that its dice come from."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from firmware_py.campaign import evening
from firmware_py.config.setup import Complaint
from firmware_py.config.table_file import TableFile
from firmware_py.dice.dealer import Dealer
from firmware_py.record.journal import Journal
from firmware_py.record.keys import BOX, CAMPAIGN, CHARACTERS, FILE_DIGEST, FILE_GAME, GAME
from firmware_py.record.snapshot import Snapshot, changes_between
from firmware_py.record.stored_play import StoredPlay
from firmware_py.roster import wording
from firmware_py.roster.file_edit import Doubt, FileEdit, StickFile
from firmware_py.roster.lists import Lists, keep_lists, lists_were_kept
from firmware_py.roster.roster import Member, Roster
from firmware_py.roster.stored import roster_of
from firmware_py.runner import history, repairs
from firmware_py.runner.play import Play
from firmware_py.runner.runner import Runner
from rules import catalogue
from rules.game import Game
from rules.npcs import SEAT_NPC
from rules.steps import Bids
from rules.table import Cast
from rules.words import Banner, Line, Row, Text

log = logging.getLogger(__name__)


class Intake(NamedTuple):
    """A table file that has yet to be taken in, with the settings that go with it."""

    file: TableFile
    edit: FileEdit
    settings: Mapping[str, Any]


def game_of(snapshot: Snapshot) -> str:
    name = snapshot.settings.read(GAME)
    return name if name and name in catalogue.TITLES else catalogue.DEFAULT


class Campaign:
    def __init__(self, journal: Journal, dealer: Dealer, today: Callable[[], str | None]) -> None:
        self.journal, self.runner = journal, Runner(journal, dealer)
        self._dealer, self._today = dealer, today
        journal.salt = dealer.salt
        self._undated = False  # The clock had not been set when the dice were last committed.

    @property
    def name(self) -> str | None:
        return self.journal.snapshot.settings.read(CAMPAIGN)

    @property
    def game_name(self) -> str:
        return game_of(self.journal.snapshot)

    @property
    def game(self) -> Game:
        return catalogue.load(self.game_name)

    @property
    def roster(self) -> Roster:
        return roster_of(self.journal.snapshot.ledgers, self.journal.reader.note("table"))

    @property
    def mid_play(self) -> bool:
        """Dice are down, and nothing else may start until they are settled or voided."""
        return self.journal.snapshot.unfinished

    def as_table_file(self) -> TableFile:
        cast = self.runner.table(self.game_name).cast
        return TableFile(Cast(cast.characters, cast.lists, cast.texts), self.game_name, self.name)

    def boot_intake(self, file: TableFile, *, meant_for_this: bool) -> Intake | None:
        """The box's own table file counts when it has changed, so that the panel's changes stand till then.

        One that was written for another campaign counts only if it names none, and would upset nobody here.
        """
        settings = self.journal.snapshot.settings
        if file.digest == settings.read(FILE_DIGEST):
            if not lists_were_kept(self.journal.reader):  # A record that was copied alone has none.
                self._keep_lists(file.cast.lists)
            return None
        edit = FileEdit(self.roster, file.cast)
        if not meant_for_this and (file.campaign or not edit.harmless):
            return None
        changed = {FILE_DIGEST.name: file.digest, FILE_GAME.name: file.game}
        if file.game and file.game != settings.read(FILE_GAME):
            changed[GAME.name] = file.game
        return Intake(file, edit, changed)

    def stick_intake(self, from_stick: StickFile) -> Intake:
        file, saved = from_stick
        edit = FileEdit(self.roster, file.cast, saved)
        return Intake(file, edit, {GAME.name: file.game} if file.game else {})

    def begin(self, name: str | None, intake: Intake | None, complaints: Sequence[Complaint]) -> None:
        """Commit to new dice. The same entry takes the file in, and gives a format 1 record its roster."""
        was = self.roster
        roster = intake.edit.applied() if intake else was
        self._keep_lists(intake.file.cast.lists if intake else self.runner.lists)
        settings = {CAMPAIGN.name: name} if name else {}
        change = self._change(was, roster, {**settings, **(intake.settings if intake else {})})
        self._commit_dice(change if was.members else change._replace(lines=()), complaints)

    def take_in(self, intake: Intake, same: Collection[Doubt] = ()) -> None:
        self._keep_lists(intake.file.cast.lists)
        self._write_characters(self._change(self.roster, intake.edit.applied(same), intake.settings))

    def _keep_lists(self, lists: Lists) -> None:
        keep_lists(self.journal.reader, lists)
        self.runner.lists = lists

    def change_roster(self, roster: Roster) -> None:
        self._write_characters(self._change(self.roster, roster, {}, at_panel=True))

    def _change(
        self, was: Roster, roster: Roster, settings: Mapping[str, Any], *, at_panel: bool = False
    ) -> evening.Change:
        snapshot = self.journal.snapshot
        ledgers = {
            BOX: changes_between(snapshot.ledger(BOX), {**snapshot.ledger(BOX), **settings}),
            CHARACTERS: changes_between(snapshot.ledger(CHARACTERS), roster.dump()),
        }
        return evening.Change(
            {name: each for name, each in ledgers.items() if each},
            wording.changes(was, roster, npcs=at_panel),
        )

    def _write_characters(self, change: evening.Change) -> None:
        if change.ledgers:
            evening.change_characters(self.journal, change)

    def seating(self, npc: Member) -> Play:
        """The play that seats this NPC, at its question of which seat."""
        place = [each.id for each in self.runner.table(self.game_name).npcs()].index(npc.id)
        return self.runner.answer(self.runner.start(self.game_name, SEAT_NPC), "npc", place)

    def rename(self, name: str) -> None:
        evening.change_setting(self.journal, CAMPAIGN, name, (Text("It is now called:"), Banner(name)))

    def change_game(self, name: str, cause: str = "") -> None:
        title = Banner(catalogue.TITLES[name])
        evening.change_setting(self.journal, GAME, name, (title, Text(cause)) if cause else (title,))

    def resume(self) -> Play | None:
        """The play whose question or offer was open when the box stopped, if there is one."""
        if (stored := self.journal.snapshot.play) is None:
            return None
        play = self.load(stored)
        if play is None and not stored.done:
            repairs.void(self.journal, stored, "This version of the box cannot resume it.")
        if play is None or play.run.waiting is None or (play.run.done and play.game != self.game_name):
            return None
        if isinstance(play.run.waiting, Bids):
            evening.void_bids(self.journal, stored.id, "Any sealed bids were lost. Bid again.")
        return play

    def load(self, stored: StoredPlay) -> Play | None:
        try:
            return history.load(self.journal, stored)
        except Exception as error:  # Whatever stops an old play from running, the rest of the box is sound.
            log.warning("%s cannot be run again: %r", stored.name, error)
            return None

    def _commit_dice(
        self, change: evening.Change, complaints: Sequence[Complaint] = (), *, spent: bool = False
    ) -> None:
        settings = {**self.journal.snapshot.ledger(BOX), **change.ledgers.get(BOX, {})}
        game = catalogue.TITLES.get(settings.get(GAME.name, ""), catalogue.TITLES[catalogue.DEFAULT])
        date, name = self._today(), settings.get(CAMPAIGN.name)
        self._undated = date is None
        heading: list[Line] = [Row(game, date or "")]
        heading += [Text(f"Campaign: {name}")] if name else []
        opening = change._replace(lines=(*heading, *change.lines))
        self._dealer.commit(
            lambda key: evening.open_chain(self.journal, key, opening, complaints, date, spent=spent)
        )

    def need_dice(self) -> None:
        """After the evening has ended, the next one opens only when somebody goes on playing."""
        if not self._dealer.committed:
            self._commit_dice(evening.Change({}, ()), spent=True)

    def date_late(self) -> None:
        """The network may set the clock only after the evening has opened."""
        if self._undated and not (self.mid_play or self.journal.snapshot.closed) and (date := self._today()):
            evening.give_date(self.journal, date)
            self._undated = False

    def renew_spent_dice(self) -> None:
        if self._dealer.spent(self.journal.snapshot.position) and not self.mid_play:
            self._commit_dice(evening.Change({}, ()), spent=True)

    def end_evening(self) -> None:
        self.date_late()
        played = dict.fromkeys((*self.journal.snapshot.games, self.game_name))
        for name in played:
            if name in catalogue.TITLES and (closing := catalogue.load(name).closing):
                self.runner.start(name, closing)
        evening.close_evening(self.journal)
        self._dealer.discard()
