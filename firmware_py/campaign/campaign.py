"""An open record, and what the box itself writes in it: openings, cuts, settings, edits and closings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from firmware_py import slip
from firmware_py.config.settings import Complaint
from firmware_py.config.table_file import TableFile
from firmware_py.dice import scheme
from firmware_py.dice.dealer import Dealer
from firmware_py.old_formats import conversion
from firmware_py.record.entry import BOX, CAMPAIGN, GAME, REAL_DICE, SHEETS, Entry, Kind
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.snapshot import COUNTED, Snapshot, changes_between
from firmware_py.runner import history, repairs
from firmware_py.runner.play import Play
from firmware_py.runner.runner import Runner
from rules import catalogue
from rules.edits import told
from rules.game import Game
from rules.ledger import LedgerKey, V
from rules.seating import seats_in_brief
from rules.sheet import Edit, edited, edits_between
from rules.steps import Bids
from rules.table import Table
from rules.words import Banner, Line, Lines, Row, Text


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
        self._dealer.commit(partial(self._open_chain, fields, news, faults))

    def edit(self, edits: Sequence[Edit], from_file: Mapping[str, Any] | None = None) -> None:
        """Record edits that no play makes in one entry, with the settings that come `from_file`, if any."""
        was, box = self.table, self.journal.snapshot.ledger(BOX)
        now = catalogue.table(was.game, edited(was.stored, edits))
        ledgers = {
            BOX: changes_between(box, {**box, **(from_file or {})}),
            SHEETS: changes_between(was.stored, now.stored),
        }
        edits = edits_between(was.stored, now.stored)
        game = ledgers[BOX].get(GAME.name) or was.game
        lines: list[Line] = [Text(f"The game is now {catalogue.TITLES[game]}.")] * (game != was.game)
        lines += told(edits, was, now)
        untold = "Something of the GM's has changed." if from_file is None else "The table file is taken in."
        if any(ledgers.values()):
            laid_out, fields = slip.lay_out(lines or [Text(untold)]), {"ledger": ledgers, "edits": edits}
            self.journal.write([Draft(Kind.CHARACTERS, laid_out, {}, fields, "Characters", feed=True)])

    def cut(self, digits: str) -> None:
        lines = slip.lay_out([Banner(f"CUT {digits}")])
        corner = f"from key {self.journal.snapshot.position + 1} on"
        self.journal.write([Draft(Kind.CUT, lines, {"cut": digits}, title="Cut", corner=corner, feed=True)])

    def _set(self, key: LedgerKey[V], value: V, lines: Lines) -> None:
        fields = {"ledger": {BOX: {key.name: key.dump(value)}}}
        self.journal.write([Draft(Kind.SETTING, slip.lay_out(lines), {}, fields, title=key.name, feed=True)])

    def use_real_dice(self, seats: list[int]) -> Lines:
        lines = (Text("Real dice are rolled by:"), Text(seats_in_brief(self.table, seats) or "nobody"))
        self._set(REAL_DICE, seats, lines)
        return lines

    def rename(self, name: str) -> None:
        self._set(CAMPAIGN, name, (Text("It is now called:"), Banner(name)))

    def change_game(self, name: str, cause: str = "") -> None:
        self._set(GAME, name, (Banner(catalogue.TITLES[name]), Text(cause)))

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
            repairs.void_bids(self.journal, stored.id, "Any sealed bids were lost. Bid again.")
        return play

    def _open_chain(self, fields: Entry, news: Lines, faults: Sequence[Complaint], key: bytes) -> None:
        """Publish key 0. Only a start has `fields`. Its faults are in the same commit, to outlast a cut."""
        snapshot, date = self.journal.snapshot, self._today()
        self._undated = date is None
        settings = snapshot.ledger(BOX) | fields.get("ledger", {}).get(BOX, {})
        game = catalogue.TITLES.get(settings.get(GAME.name), catalogue.TITLES[catalogue.DEFAULT])
        cause = "evening" if snapshot.closed else "restart" if fields else "spent"
        lines: list[Line] = [Banner("RESTART")] if cause == "restart" else []
        lines += [*news, Row(game, date or "")]
        lines += [Text(f"Campaign: {name}")] if (name := settings.get(CAMPAIGN.name)) else []
        lines += _so_far(snapshot)
        lines += [Text("The dice are sealed. Key 0:"), Text(scheme.key_line(0, key))]
        lines += [Text("The last cut is gone.")] if snapshot.cut else []
        lines.append(Text("You may cut: # 0 1, digits, ROLL"))
        data = {"cause": cause, "commitment": key.hex(), "date": date}
        corner = f"evening {snapshot.evening + snapshot.closed}"
        opening = Draft(Kind.OPENING, slip.lay_out(lines), data, fields, "Rollbox", corner, feed=True)
        notices = [
            Draft(Kind.NOTICE, slip.lay_out([Text(text)]), title=title, feed=True) for title, text in faults
        ]
        self.journal.write([opening, *notices])

    def need_dice(self) -> None:
        """After the evening has ended, the next one opens only when somebody goes on playing."""
        if not self._dealer.committed:
            self._dealer.commit(partial(self._open_chain, {}, (), ()))

    def date_late(self) -> None:
        """The network may set the clock only after the evening has opened."""
        if self._undated and not (self.mid_play or self.journal.snapshot.closed) and (date := self._today()):
            self.journal.write([Draft(Kind.NOTICE, [], {"date": date}, title="Date", corner=date, feed=True)])
            self._undated = False

    def renew_spent_dice(self) -> None:
        if self._dealer.spent(self.journal.snapshot.position) and not self.mid_play:
            self._dealer.commit(partial(self._open_chain, {}, (), ()))

    def end_evening(self) -> None:
        self.date_late()
        played = dict.fromkeys((*self.journal.snapshot.games, self.game_name))
        for name in played:
            if name in catalogue.TITLES and (closing := catalogue.load(name).closing):
                self.runner.start(name, closing)
        snapshot = self.journal.snapshot
        counted = (label for label in COUNTED if snapshot.counts.get(label))
        lines: list[Line] = [Row(COUNTED[label], str(snapshot.counts[label])) for label in counted]
        lines += [
            Row(f"Voids with seat {seat}", str(count)) for seat, count in sorted(snapshot.voids.items())
        ]
        for sides, tally in sorted(snapshot.faces.items(), key=lambda each: int(each[0])):
            lines.append(Text(f"The box's d{sides}, face x times:"))
            lines.append(Text("  ".join(_face_counts(tally))))
        data = {"counts": snapshot.counts, "voids": snapshot.voids, "tally": snapshot.faces}
        laid_out, corner = slip.lay_out([*lines, *_so_far(snapshot)]), f"evening {snapshot.evening}"
        self.journal.write([Draft(Kind.CLOSING, laid_out, data, {}, "Closing", corner, feed=True, tear=True)])
        self._dealer.discard()


def _so_far(snapshot: Snapshot) -> list[Line]:
    if not snapshot.n:
        return [Text("A new record.")]
    return [Text(f"Entries {snapshot.n}, last hash:"), Text(snapshot.hash[:32]), Text(snapshot.hash[32:])]


def _face_counts(tally: list[int]) -> list[str]:
    """A die above d20 is counted in ten ranges or fewer. The entry's data still has every face."""
    step = 1 if len(tally) <= 20 else -(-len(tally) // 10)
    counts = []
    for start in range(0, len(tally), step):
        times = tally[start : start + step]
        faces = f"{start + 1}-{start + len(times)}" if len(times) > 1 else start + 1
        counts += [f"{faces}x{sum(times)}"] if any(times) else []
    return counts
