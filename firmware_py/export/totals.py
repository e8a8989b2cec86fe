"""What the campaign's page adds up."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from firmware_py import old_formats
from firmware_py.export.span import Span
from firmware_py.record.entry import Entry, Kind, whole
from firmware_py.record.history import MOST_PLAYS
from firmware_py.record.outcomes import Outcome
from firmware_py.record.snapshot import Snapshot, counted_as
from firmware_py.runner.runner import FUDGE_AS_D6
from rules import catalogue
from rules.table import Table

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
        for label, name, amount, holder in () if play.incidental else play.tallies:
            scored = (play.game, label, name, holder)
            self.tallies[scored] += amount
            if play.rolled and (scored not in self.best or amount > self.best[scored][0]):
                self.best[scored] = amount, play.slip


class Totals:
    """`snapshot` and `games` cover everything up to the span's end. The rest is of the span alone."""

    def __init__(self, span: Span) -> None:
        self.snapshot, self.plays = Snapshot(), old_formats.OutcomesOfAnyFormat(span.reader, span.first)
        self.evenings: dict[int, Evening] = {}
        self.closing: Entry = {}
        # These go by source and sides. The dice of a voided play were still rolled, so they count here.
        self.faces: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        for entry in map(whole, replace(span, first=1)):
            self.snapshot.fold(entry)
            self.plays.fold(entry)
            if entry["n"] >= span.first:
                self._count(entry)
                self._settle()
        for outcome in self.plays.outcomes.values():
            self.evenings[outcome.evening].add(outcome)
        self.games = self.plays.games
        old_formats.bring_up_to_date(self.snapshot, span.reader)

    def table(self, game: str) -> Table:
        return catalogue.table(game, self.snapshot.history.sheets)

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

    def _settle(self) -> None:
        """Add up the plays that are past repair, so that a long record needs no more memory."""
        outcomes = self.plays.outcomes
        while len(outcomes) > MOST_PLAYS and not self.snapshot.history.held(id := next(iter(outcomes))):
            self.evenings[outcomes[id].evening].add(outcomes.pop(id))
