"""What the campaign's page adds up."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from firmware_py.export.plays import Outcome, Plays
from firmware_py.export.span import Span
from firmware_py.old_formats import ledger_of
from firmware_py.record.entry import Entry, Kind, whole
from firmware_py.record.snapshot import Snapshot, counted_as
from firmware_py.runner.runner import FUDGE_AS_D6
from rules import catalogue
from rules.table import Table

_UNSETTLED = 100  # This is far more plays than the box can go back over to put one right.

Scored = tuple[str, str, str, str | None]  # These are a game, a tally's label, a name and its holder.


@dataclass
class Evening:
    """`first` and `last` are entries. `best` has the most that one roll gave, and that roll's slip."""

    number: int
    first: int
    last: int = 0
    date: str = ""
    counts: Counter[str] = field(default_factory=Counter)
    rollers: dict[Scored, None] = field(default_factory=dict)
    tallies: Counter[Scored] = field(default_factory=Counter)
    best: dict[Scored, tuple[int, int]] = field(default_factory=dict)

    def add(self, play: Outcome) -> None:
        self.rollers |= {(play.game, "", *roller): None for roller in play.rollers}
        for label, name, amount, *holder in () if play.incidental else play.tallies:
            scored = (play.game, label, name, next(iter(holder), None))
            self.tallies[scored] += amount
            if play.seats and (scored not in self.best or amount > self.best[scored][0]):
                self.best[scored] = amount, play.slip


class Totals:
    """`snapshot` and `games` cover everything up to the span's end. The rest is of the span alone."""

    def __init__(self, span: Span) -> None:
        self.snapshot, self.plays, self._reader = Snapshot(), Plays(), span.reader
        self.games: set[str] = set()
        self.evenings: dict[int, Evening] = {}
        self.closing: Entry = {}
        # These go by source and sides. The dice of a voided play were still rolled, so they count here.
        self.faces: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        self._ledger: dict[str, Any] | None = None
        for entry in map(whole, replace(span, first=1)):
            self.snapshot.fold(entry)
            self.games.update(self.snapshot.games)
            if entry["n"] >= span.first:
                self._count(entry)
                self._follow_plays(entry)
        self._settle(keep=0)
        self._ledger = None

    def table(self, game: str) -> Table:
        if self._ledger is None:
            self._ledger = ledger_of(replace(self.snapshot, history=[]), self._reader)
        return catalogue.table(game, self._ledger)

    def played(self) -> list[Evening]:
        """Switching on opens an evening, so one with no play joins the one before, or else the first."""
        evenings = [*self.evenings.values()]
        played = [each for each in evenings if each.counts["Rolls"] or each.tallies] or evenings[:1]
        starts = [evenings[0].first, *(each.first for each in played[1:]), evenings[-1].last + 1]
        return [replace(each, first=starts[at], last=starts[at + 1] - 1) for at, each in enumerate(played)]

    def _count(self, entry: Entry) -> None:
        evening = self.evenings.setdefault(entry["evening"], Evening(entry["evening"], entry["n"]))
        evening.last = entry["n"]
        # The box may have been on for a save on an earlier day, or have learnt the date late.
        if not (evening.date and evening.counts["Rolls"]):
            evening.date = entry["data"].get("date") or evening.date
        evening.counts.update(counted_as(entry))
        evening.counts[Kind.MISSING] += entry["kind"] == Kind.MISSING
        if entry["kind"] == Kind.CLOSING:
            self.closing = entry
        if entry["kind"] == Kind.THROW and entry["faces"]:
            if entry["sides"] not in range(2, 257):
                raise ValueError("no such die")
            if FUDGE_AS_D6 in entry["data"]["hands"][0]["label"]:
                self.faces["fudge", 3].update((face + 1) // 2 for face in entry["faces"])
            else:
                self.faces[entry.get("typed", "box"), entry["sides"]].update(entry["faces"])

    def _follow_plays(self, entry: Entry) -> None:
        self.plays.fold(entry)
        play = self.plays.outcomes.get(entry.get("play", 0))
        if play and play.seats and "progress" in entry:
            table, holders = self.table(play.game), entry["progress"].get("seated")
            sheets = map(table.sheet_of, holders) if holders else map(table.sheet, play.seats)
            play.rollers = [(sheet.name, sheet.holder) for sheet in sheets]
        elif "ledger" in entry:
            self._ledger = None  # No roll changes who sits where, but anything else may.
        self._settle(keep=_UNSETTLED)

    def _settle(self, keep: int) -> None:
        outcomes = self.plays.outcomes
        for id in list(islice(outcomes, max(0, len(outcomes) - keep))):
            self.evenings[outcomes[id].evening].add(outcomes.pop(id))
