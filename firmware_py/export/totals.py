"""What the document adds up."""

from collections import Counter, defaultdict
from typing import Any

from firmware_py.export.span import Span
from firmware_py.record.entry import Entry, Kind, whole
from firmware_py.record.snapshot import Snapshot, counted_as

_UNSETTLED = 100  # This is far more plays than the box can go back over to put one right.


class Totals:
    """`snapshot` and `games` cover everything up to the span's end. The rest is of the span alone."""

    def __init__(self, span: Span) -> None:
        self.snapshot = Snapshot()
        self.games: set[str] = set()
        self.opening: Entry = {}
        self.counts: Counter[str] = Counter()
        self.missing = 0
        self.dates: dict[int, str] = {}  # The box may learn the date only after an evening has opened.
        # These go by source and sides. The dice of a voided play were still rolled, so they count here.
        self.faces: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        # These go by game and label, and then by holder. `names` has what each holder was last called.
        self.tallies: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.names: dict[str, str] = {}
        self._unsettled: dict[int, tuple[str, list[Any]]] = {}  # Each play has its game and its tallies.
        for entry in map(whole, span.from_the_start()):
            self.snapshot.fold(entry)
            self.games.update(self.snapshot.games)
            if entry["n"] >= span.first:
                self._count(entry)
                self._follow_plays(entry)
        self._settle(keep=0)

    def _count(self, entry: Entry) -> None:
        self.opening = self.opening or entry
        self.counts.update(counted_as(entry))
        self.missing += entry["kind"] == Kind.MISSING
        if date := entry["data"].get("date"):
            self.dates.setdefault(entry["evening"], date)
        if entry["kind"] == Kind.THROW and entry["faces"]:
            self.faces[entry.get("typed", "box"), entry["sides"]].update(entry["faces"])

    def _follow_plays(self, entry: Entry) -> None:
        """A play's latest tallies take the place of its earlier ones."""
        if entry["kind"] == Kind.VOID:
            self._unsettled.pop(entry["play"], None)
        elif progress := entry.get("progress"):
            self._replace(entry["play"], progress["game"], progress["tallies"])
        for replayed in entry.get("replayed", ()):
            if play := self.snapshot.held(replayed["id"]):
                self._replace(play.id, play.game, replayed["tallies"])
        self._settle(keep=_UNSETTLED)

    def _replace(self, play: int, game: str, tallies: list[Any]) -> None:
        self._unsettled.pop(play, None)
        if tallies:
            self._unsettled[play] = game, tallies

    def _settle(self, keep: int) -> None:
        while len(self._unsettled) > keep:
            game, tallies = self._unsettled.pop(next(iter(self._unsettled)))
            for label, name, amount, *rest in tallies:
                # Format 1 stored no holder. Its characters' ids are their names in lower case.
                holder = next(filter(None, rest), name.casefold())
                self.tallies[game, label][holder] += amount
                self.names[holder] = name
