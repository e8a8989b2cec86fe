"""An open record, and what the box itself writes in it: openings, cuts, settings, edits and closings."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

from firmware_py import old_formats
from firmware_py.config.settings import Complaint
from firmware_py.config.table_file import TableFile
from firmware_py.dice import scheme
from firmware_py.dice.dealer import Dealer
from firmware_py.paper import slip
from firmware_py.record import codec
from firmware_py.record.entry import CAMPAIGN, GAME, REAL_DICE, VOUCHES, Entry, Kind
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.snapshot import COUNTED, Snapshot
from firmware_py.runner import repairs, voids
from firmware_py.runner.play import Play
from firmware_py.runner.runner import Runner
from rules import catalogue
from rules.differences import differences, in_sentences
from rules.edits import Edit
from rules.game import Game
from rules.ledger import LedgerKey, V
from rules.seating import seat_names
from rules.steps import Bids
from rules.table import Table
from rules.words import Banner, Line, Lines, Row, Text, texts


def game_of(snapshot: Snapshot) -> str:
    """The game that a campaign is playing, or the default if it names none that this release has."""
    name = snapshot.settings.read(GAME)
    return name if name and name in catalogue.TITLES else catalogue.DEFAULT


class Campaign:
    """The campaign that is open. Its `runner` writes the entries of plays, and it writes the rest."""

    def __init__(self, journal: Journal, dealer: Dealer, today: Callable[[], str | None]) -> None:
        self.journal = journal
        self.runner = Runner(journal, dealer)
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
        """Whether dice are down. Nothing else may start until they are settled or voided."""
        return self.journal.snapshot.unfinished

    def begin(
        self,
        named: Callable[[str | None], str | None],
        file: TableFile,
        first_game: str | None,
        news: Lines,
        faults: Sequence[Complaint],
    ) -> None:
        """Commit to new dice, with any `news` heading the slip. The same entry converts an old record.

        `named` is given the name that the record has, and returns the one that it is to have.
        `first_game` counts only if the record is new.
        """
        snapshot = self.journal.snapshot
        fields: Entry = {}
        settings = snapshot.settings
        if not snapshot.started:
            fields["start"] = old_formats.start_of(self.journal.reader, snapshot.n, file)
            settings = fields["start"]["settings"]
        changes = {GAME.name: first_game} if first_game and not snapshot.n else {}
        recorded_name = settings.get(CAMPAIGN.name)
        name = named(recorded_name)
        if name and name != recorded_name:
            changes[CAMPAIGN.name] = name
        if changes:
            fields["settings"] = changes
        self._dealer.commit(partial(self._open_chain, "restart", fields, news, faults))

    def edit(self, edits: Sequence[Edit], from_file: Mapping[str, Any] | None = None) -> Lines:
        """Record edits that no play makes, and return what the paper says of them.

        `from_file` has any changes to the settings that come with a table file. They share the edits' entry.
        """
        was = self.table
        now = was.after(edits)
        settings = self.journal.snapshot.settings
        changes = {key: value for key, value in (from_file or {}).items() if value != settings.get(key)}
        lines: list[Line] = []
        game = changes.get(GAME.name, was.game)
        if game != was.game:
            lines.append(Text(f"The game is now {catalogue.TITLES[game]}."))
        found = differences(was, now, partial(catalogue.group_called, game))
        lines += in_sentences(was, now, found)
        fields: Entry = {"settings": changes} if changes else {}
        if now.stored != was.stored:
            fields["edits"] = codec.dump_edits(edits)
            # No edit goes unannounced, even where the paper may not say what it was.
            if not lines or any(each.secret and was.sheet_of(each.at.who).met for each in found):
                lines.append(Text("Something of the GM's has changed."))
        if fields:
            title = "Characters" if lines else ""
            self.journal.write([Draft(Kind.CHARACTERS, slip.lay_out(lines), {}, fields, title, feed=True)])
        return tuple(lines)

    def hold(self, settings: Mapping[str, Any]) -> None:
        """Keep a stick's table file in the record until it is taken in, so that no restart loses it."""
        draft = Draft(Kind.SETTING, [], {"waits": self.mid_play}, {"settings": settings}, feed=True)
        self.journal.write([draft])

    def cut(self, digits: str) -> None:
        """Record the players' cut, which goes into every throw from the next dice key on."""
        lines = slip.lay_out([Banner(f"CUT {digits}")])
        corner = f"from key {self.journal.snapshot.position + 1} on"
        self.journal.write([Draft(Kind.CUT, lines, {"cut": digits}, title="Cut", corner=corner, feed=True)])

    def _set(self, key: LedgerKey[V], value: V, lines: Lines) -> None:
        fields = {"settings": {key.name: key.dump(value)}}
        self.journal.write([Draft(Kind.SETTING, slip.lay_out(lines), {}, fields, title=key.name, feed=True)])

    def use_real_dice(self, seats: list[int]) -> Lines:
        lines = (Text("Real dice are rolled by:"), Text(seat_names(self.table, seats) or "nobody"))
        self._set(REAL_DICE, seats, lines)
        return lines

    def rename(self, name: str) -> None:
        self._set(CAMPAIGN, name, (Text("It is now called:"), Banner(name)))

    def change_game(self, name: str, cause: str = "") -> None:
        self._set(GAME, name, (Banner(catalogue.TITLES[name]), Text(cause)))

    def resume(self) -> Play | None:
        """The play whose question or offer was open when the box stopped, if there is one."""
        history = self.journal.snapshot.history
        stored = history.repairable(history.last_moved)
        if stored is None:
            return None
        play = Play.load(history, stored)
        if play is None:
            if not stored.done:
                voids.void(self.journal, stored, "This version of the box cannot resume it.")
            return None
        if play.run.waiting is None or (play.run.done and play.game != self.game_name):
            return None
        if isinstance(play.run.waiting, Bids):
            repairs.void_bids(self.journal, stored.id, "Any sealed bids were lost. Bid again.")
        return self.runner.brought_forward(play) if play.run.done else play

    def _open_chain(
        self, cause: str, fields: Entry, news: Lines, faults: Sequence[Complaint], dice_key: bytes
    ) -> None:
        """Write the opening that publishes a new chain's dice key 0, and a notice of each of the `faults`.

        The `cause` is recorded only if an evening is under way. Otherwise this opening begins the next one.
        """
        snapshot = self.journal.snapshot
        date = self._today()
        self._undated = date is None
        evening = snapshot.evening
        if snapshot.closed:
            cause = "evening"
            evening += 1
        # The slip goes by the settings as they will be once this entry is written.
        settings = fields["start"]["settings"] if "start" in fields else snapshot.settings
        settings = settings | fields.get("settings", {})
        game = catalogue.TITLES.get(settings.get(GAME.name), catalogue.TITLES[catalogue.DEFAULT])
        lines: list[Line] = [Banner("RESTART")] if cause == "restart" else []
        lines += [*news, Row(game, date or "")]
        if name := settings.get(CAMPAIGN.name):
            lines.append(Text(f"Campaign: {name}"))
        lines += _so_far(snapshot)
        lines += texts("The dice are sealed. Key 0:", scheme.key_line(0, dice_key))
        if snapshot.cut:
            lines.append(Text("The last cut is gone."))
        lines.append(Text("You may cut: # 0 1, digits, ROLL"))
        data = {"cause": cause, "commitment": dice_key.hex(), "date": date}
        if "start" in fields:
            data[VOUCHES] = old_formats.voucher(self.journal.reader, snapshot.n)
        corner = f"evening {evening}"
        opening = Draft(Kind.OPENING, slip.lay_out(lines), data, fields, "Rollbox", corner, feed=True)
        notices = [
            Draft(Kind.NOTICE, slip.lay_out([Text(text)]), title=title, feed=True) for title, text in faults
        ]
        self.journal.write([opening, *notices])

    def _renew_dice(self) -> None:
        self._dealer.commit(partial(self._open_chain, "spent", {}, (), ()))

    def need_dice(self) -> None:
        """Open the next evening if the last has ended. That waits until somebody goes on playing."""
        if not self._dealer.committed:
            self._renew_dice()

    def date_late(self) -> None:
        """Print the date if the opening had none, since the network may set the clock only afterwards."""
        if not self._undated or self.mid_play or self.journal.snapshot.closed:
            return
        if date := self._today():
            self.journal.write([Draft(Kind.NOTICE, [], {"date": date}, title="Date", corner=date, feed=True)])
            self._undated = False

    def renew_spent_dice(self) -> None:
        """Start a new chain of dice keys between plays, if this one is near its end."""
        if self._dealer.spent(self.journal.snapshot.position) and not self.mid_play:
            self._renew_dice()

    def end_evening(self) -> None:
        """Print a summary of each game that was played, and the closing slip. The dice keys are dropped."""
        self.date_late()
        played = dict.fromkeys((*self.journal.snapshot.games, self.game_name))
        for name in played:
            if name in catalogue.TITLES:
                self.runner.start(name, catalogue.closing(name))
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
        laid_out = slip.lay_out([*lines, *_so_far(snapshot)])
        corner = f"evening {snapshot.evening}"
        self.journal.write([Draft(Kind.CLOSING, laid_out, data, {}, "Closing", corner, feed=True, tear=True)])
        self._dealer.discard()


def _so_far(snapshot: Snapshot) -> list[Line]:
    """The lines that put the record's length and last hash on paper."""
    if not snapshot.n:
        return [Text("A new record.")]
    return [Text(f"Entries {snapshot.n}, last hash:"), Text(snapshot.hash[:32]), Text(snapshot.hash[32:])]


def _face_counts(tally: list[int]) -> list[str]:
    """How often each face came up, as in "6x3". A die above d20 is counted in ten ranges or fewer."""
    width = 1 if len(tally) <= 20 else ceil(len(tally) / 10)
    counts = []
    for start in range(0, len(tally), width):
        times = tally[start : start + width]
        faces = f"{start + 1}-{start + len(times)}" if len(times) > 1 else start + 1
        if any(times):
            counts.append(f"{faces}x{sum(times)}")
    return counts
