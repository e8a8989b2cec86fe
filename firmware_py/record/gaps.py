"""Carrying a record on over entries that are gone. docs/develop/record.md gives the form of a gap."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from firmware_py.paper import slip
from firmware_py.record.entry import Entry, Kind, hash_of
from firmware_py.record.snapshot import Snapshot
from rules.words import Text

LOST = "Entries lost"
_MOST_GAPS_NAMED = 20


def which_are_missing(gaps: Sequence[Sequence[Any]]) -> str:
    """Words such as "entries 4 to 6, 9 are missing". Each gap begins with its first and last numbers."""
    ranges = [str(first) if first == last else f"{first} to {last}" for first, last, *_ in gaps]
    if len(gaps) == 1 and gaps[0][0] == gaps[0][1]:
        return f"entry {ranges[0]} is missing"
    unnamed = len(ranges) - _MOST_GAPS_NAMED
    more = f" and {unnamed} more runs" if unnamed > 0 else ""
    return f"entries {', '.join(ranges[:_MOST_GAPS_NAMED])}{more} are missing"


class Bridge:
    """Makes an unbroken record of the entries that are left."""

    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self.gaps: list[list[Any]] = []  # Each is its first and last numbers, and its last stand-in's hash.
        self.new_gaps: list[list[Any]] = []  # The gaps that no earlier mend has announced.

    def over(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries with a stand-in for each missing one, and last an entry that lists any new gaps.

        Stand-ins are made afresh, since a gap may have grown. One among `entries` only keeps its number used.
        """
        announced: list[list[Any]] = []
        highest = 0
        for entry in entries:
            highest = max(highest, entry["n"])
            if entry["kind"] != Kind.MISSING:
                yield from self._stand_ins(entry["n"] - 1, entry["evening"])
                self.snapshot.fold(entry)
                yield entry
            if entry["kind"] == Kind.CARRIED_ON:
                announced = entry["data"]["gaps"]
        yield from self._stand_ins(highest, self.snapshot.evening + 1)
        if self.gaps != announced:
            old_ranges = [gap[:2] for gap in announced]
            self.new_gaps = [gap for gap in self.gaps if gap[:2] not in old_ranges]
            now = self.snapshot
            yield self._next(Kind.CARRIED_ON, now.n + 1, now.evening, data={"gaps": self.gaps})

    def _stand_ins(self, last: int, next_evening: int) -> Iterator[Entry]:
        """Yield a stand-in for each number up to `last` that has had no entry. They share one slip."""
        first = self.snapshot.n + 1
        if first > last:
            return
        evening = next_evening if self.snapshot.closed else self.snapshot.evening
        words = Text(f"{which_are_missing([(first, last)]).capitalize()}.")
        lines = [slip.header(first, "Missing"), *slip.lay_out([words])]
        yield self._next(Kind.MISSING, first, evening, lines=lines, feed=True)
        while self.snapshot.n < last:
            yield self._next(Kind.MISSING, first, evening)
        self.gaps.append([first, last, self.snapshot.hash])

    def _next(self, kind: Kind, first_on_slip: int, evening: int, **fields: Any) -> Entry:
        """Make the next entry of the chain, and fold it in."""
        entry: Entry = {"n": self.snapshot.n + 1, "kind": kind, "evening": evening, "slip": first_on_slip}
        entry |= {"previous": self.snapshot.hash, "lines": [], "data": {}, **fields}
        entry["hash"] = hash_of(entry)
        self.snapshot.fold(entry)
        return entry
