"""Carrying a record on over entries that are gone. docs/record.md gives the form of a gap."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from firmware_py import slip
from firmware_py.record.entry import Entry, Kind, hash_of, sealed, whole
from firmware_py.record.snapshot import Snapshot, apply_changes, changes_between
from firmware_py.record.witness import Seen
from rules.words import Text

_RUNS_NAMED = 20


def which_are_missing(gaps: Sequence[Sequence[Any]]) -> str:
    """Each gap begins with its first and last numbers."""
    runs = [str(first) if first == last else f"{first} to {last}" for first, last, *_ in gaps]
    if len(gaps) == 1 and gaps[0][0] == gaps[0][1]:
        return f"entry {runs[0]} is missing"
    more = f" and {len(runs) - _RUNS_NAMED} more runs" if len(runs) > _RUNS_NAMED else ""
    return f"entries {', '.join(runs[:_RUNS_NAMED])}{more} are missing"


class Bridge:
    """Makes a whole record of the entries that survive. `seen` may know ledgers that they do not."""

    def __init__(self, seen: Seen) -> None:
        self.snapshot = Snapshot()
        self.gaps: list[list[Any]] = []  # Each is its first and last numbers, and its last stand-in's hash.
        self.new_gaps: list[list[Any]] = []
        self.cut_a_play = False
        self._seen = seen
        self._ledgers: dict[str, dict[str, Any]] = {}  # These are the best that are known.
        self._owned: list[list[Any]] = []

    def over(self, survivors: Iterable[Entry]) -> Iterator[Entry]:
        for entry in survivors:
            yield from self._stand_ins(entry["n"] - 1, entry["evening"])
            yield self._fold(entry)

    def finish(self, highest: int) -> Iterator[Entry]:
        """`highest` is the last number that is known to have been used."""
        yield from self._stand_ins(highest, self.snapshot.evening + 1)
        if self.gaps != self._owned:
            self.new_gaps = [gap for gap in self.gaps if gap[:2] not in [each[:2] for each in self._owned]]
            changes = {
                name: changed
                for name, best in self._ledgers.items()
                if (changed := changes_between(self.snapshot.ledger(name), best))
            }
            fields = {"data": {"gaps": deepcopy(self.gaps)}} | ({"ledger": changes} if changes else {})
            yield self._next(Kind.CARRIED_ON, self.snapshot.n + 1, self.snapshot.evening, **fields)

    def _stand_ins(self, last: int, next_evening: int) -> Iterator[Entry]:
        first = self.snapshot.n + 1
        if first > last:
            return
        evening = next_evening if self.snapshot.closed else self.snapshot.evening
        self.cut_a_play = self.snapshot.unfinished
        words = Text(f"{which_are_missing([(first, last)]).capitalize()}.")
        lines = [slip.header(first, "Missing"), *slip.lay_out([words])]
        yield self._next(Kind.MISSING, first, evening, lines=lines, feed=True)
        while self.snapshot.n < last:
            yield self._next(Kind.MISSING, first, evening)
        self.gaps.append([first, last, self.snapshot.hash])

    def _next(self, kind: Kind, first_on_slip: int, evening: int, **fields: Any) -> Entry:
        entry = {"n": self.snapshot.n + 1, "kind": kind, "evening": evening, "slip": first_on_slip}
        entry |= {"previous": self.snapshot.hash, "lines": [], "data": {}, **fields}
        entry = sealed(entry, secrets.token_hex(16))
        return self._fold(entry | {"hash": hash_of(entry)})

    def _fold(self, entry: Entry) -> Entry:
        self.snapshot.fold(entry)
        for name, changes in whole(entry).get("ledger", {}).items():
            apply_changes(self._ledgers.setdefault(name, {}), changes)
        if entry["n"] == self._seen.n and (entry["kind"] == Kind.MISSING or entry["hash"] == self._seen.hash):
            self._ledgers = deepcopy(self._seen.ledgers)
        if entry["kind"] == Kind.CARRIED_ON:
            self._owned = entry["data"]["gaps"]
        if "progress" in whole(entry) or entry["kind"] in (Kind.VOID, Kind.CLOSING):
            done = whole(entry).get("progress", {}).get("done", True)
            self.cut_a_play = not done and self.snapshot.play is None
        return entry
