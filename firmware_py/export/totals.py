"""What the page adds up."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from firmware_py.record.entry import NO_HASH, Entry
from firmware_py.record.snapshot import counted_as


class Totals:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.first: Entry = {}
        self.last: Entry = {"n": 0, "hash": NO_HASH}
        self.counts: Counter[str] = Counter()
        # By source and sides. The dice of a voided play were still rolled, so they count here.
        self.faces: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        # By game and label, and then by name.
        self.tallies: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        # A play can be put right until the next one starts, and each progress replaces the one before.
        play, progress = None, None
        for entry in entries:
            self.first, self.last = self.first or entry, entry
            self.counts.update(counted_as(entry))
            if entry["kind"] == "throw" and entry["faces"]:
                self.faces[entry.get("typed", "box"), entry["sides"]].update(entry["faces"])
            if entry.get("play", play) != play:
                self._settle(progress)
                play, progress = entry["play"], None
            progress = None if entry["kind"] == "void" else entry.get("progress", progress)
        self._settle(progress)

    def _settle(self, progress: Entry | None) -> None:
        if progress:
            for label, name, amount, *_ in progress["tallies"]:
                self.tallies[progress["game"], label][name] += amount
