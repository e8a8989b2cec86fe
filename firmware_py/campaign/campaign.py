"""An open record, with its characters, the game that is on, and the chain of keys that its dice come from."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from firmware_py.campaign import evening
from firmware_py.config.setup import Complaint
from firmware_py.config.table_file import TableFile
from firmware_py.dice.dealer import Dealer
from firmware_py.old_formats import conversion
from firmware_py.record.journal import Journal
from firmware_py.record.keys import BOX, CAMPAIGN, GAME, SHEETS
from firmware_py.record.snapshot import Snapshot, changes_between
from firmware_py.runner import history, repairs
from firmware_py.runner.play import Play
from firmware_py.runner.runner import Runner
from rules import catalogue
from rules.edits import told
from rules.game import Game
from rules.npcs import SEAT_NPC
from rules.sheet import Edit, edited, edits_between
from rules.steps import Bids
from rules.table import Table
from rules.words import Banner, Line, Lines, Text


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
    def table(self) -> Table:
        return self.runner.table(self.game_name)

    @property
    def mid_play(self) -> bool:
        """Dice are down, and nothing else may start until they are settled or voided."""
        return self.journal.snapshot.unfinished

    def begin(self, name: str | None, file: TableFile, news: Lines, faults: Sequence[Complaint]) -> None:
        """Commit to new dice, with any `news` heading the slip. The same entry converts an old record."""
        fields = conversion(self.journal.snapshot, self.journal.reader, file)
        settings = fields["ledger"].setdefault(BOX, {})
        settings |= {CAMPAIGN.name: name} if name else {}
        if file.game and not self.journal.snapshot.n:
            settings[GAME.name] = file.game
        self._commit_dice(fields, news, faults)

    def edit(self, edits: Sequence[Edit], from_file: Mapping[str, Any] | None = None) -> None:
        """Record edits that no play makes in one entry, with the settings that come `from_file`, if any."""
        was, box = self.table, self.journal.snapshot.ledger(BOX)
        now = catalogue.table(was.game, edited(was.stored, edits))
        ledgers = {
            BOX: changes_between(box, {**box, **(from_file or {})}),
            SHEETS: changes_between(was.stored, now.stored),
        }
        edits = edits_between(was.stored, now.stored)
        game = ledgers[BOX].get(GAME.name)
        lines: list[Line] = [Text(f"The game is now {catalogue.TITLES[game]}.")] if game else []
        lines += told(edits, was, now)
        untold = "Something of the GM's has changed." if from_file is None else "The table file is taken in."
        if any(ledgers.values()):
            evening.edit_sheets(self.journal, edits, ledgers, lines or [Text(untold)])

    def seating(self, npc: str) -> Play:
        """The play that seats this NPC, at its question of which seat."""
        place = [each.holder for each in self.table.npcs()].index(npc)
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
        play = history.load(self.journal.snapshot, stored)
        if play is None and not stored.done:
            repairs.void(self.journal, stored, "This version of the box cannot resume it.")
        if play is None or play.run.waiting is None or (play.run.done and play.game != self.game_name):
            return None
        if isinstance(play.run.waiting, Bids):
            evening.void_bids(self.journal, stored.id, "Any sealed bids were lost. Bid again.")
        return play

    def _commit_dice(
        self, fields: dict[str, Any], news: Lines = (), faults: Sequence[Complaint] = ()
    ) -> None:
        date = self._today()
        self._undated = date is None
        self._dealer.commit(lambda key: evening.open_chain(self.journal, key, date, fields, news, faults))

    def need_dice(self) -> None:
        """After the evening has ended, the next one opens only when somebody goes on playing."""
        if not self._dealer.committed:
            self._commit_dice({})

    def date_late(self) -> None:
        """The network may set the clock only after the evening has opened."""
        if self._undated and not (self.mid_play or self.journal.snapshot.closed) and (date := self._today()):
            evening.give_date(self.journal, date)
            self._undated = False

    def renew_spent_dice(self) -> None:
        if self._dealer.spent(self.journal.snapshot.position) and not self.mid_play:
            self._commit_dice({})

    def end_evening(self) -> None:
        self.date_late()
        played = dict.fromkeys((*self.journal.snapshot.games, self.game_name))
        for name in played:
            if name in catalogue.TITLES and (closing := catalogue.load(name).closing):
                self.runner.start(name, closing)
        evening.close_evening(self.journal)
        self._dealer.discard()
