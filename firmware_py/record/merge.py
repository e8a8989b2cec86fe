"""The one rule that mends either copy: keep each sound entry, from either, that fits the chain."""

import heapq
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import chain, groupby, pairwise
from operator import itemgetter
from pathlib import Path

from firmware_py.long_work import heartbeat
from firmware_py.record.entry import NO_HASH, Entry, Kind, is_players_copy, sound_entry
from firmware_py.record.gaps import Bridge
from firmware_py.record.reader import Damaged, Reader, copy_of, log_of
from firmware_py.record.second_copy import CopyUnreadable, last_copied, lines_in
from firmware_py.record.store import write_record

_SHORTEST_ENTRY = 128  # In bytes. It bounds the search for rows when their count cannot be trusted.


class Merge:
    """Writes both copies of the best record that can be had into another folder. The old are only read."""

    def __init__(self, record: Path, into: Path) -> None:
        self.bridge = Bridge()
        self.notes: dict[str, str] = {}
        self.copy_was_read = False
        with ExitStack() as stack:
            rows: Iterator[Entry] = iter(())
            with suppress(Damaged):
                if record.exists():
                    reader = stack.enter_context(closing(Reader(record)))
                    rows = _in_file(reader)
                    self.notes = reader.notes()
            found = heapq.merge(rows, self._in_copy(copy_of(record)), key=itemgetter("n"))
            write_record(into, self.bridge.over(_one_chain(found)), self.notes)

    def _in_copy(self, copy: Path) -> Iterator[Entry]:
        """A block in the wrong place may hold sound lines, but they are out of order."""
        with suppress(CopyUnreadable):
            before, last = 0, last_copied(copy)
            for entry in map(sound_entry, lines_in(copy)):
                if entry and before < entry["n"] <= last and not is_players_copy(entry):
                    before = entry["n"]
                    yield entry
            self.copy_was_read = True


def _in_file(reader: Reader) -> Iterator[Entry]:
    before = 0
    for n, body in _rows(reader):
        if (entry := sound_entry(body)) and entry["n"] == n:
            yield entry
        elif n == before + 1:  # A row that cannot be read still shows that its number was used.
            yield {"n": n, "kind": Kind.MISSING, "hash": None, "previous": None}
        before = n


def _rows(reader: Reader) -> Iterator[tuple[int, bytes]]:
    """A bad block fails every read that reaches it, so after one the rows are read singly."""
    n = 0
    try:
        for n, body in reader.rows(1):
            yield n, body
    except Damaged:
        size = sum(path.stat().st_size for path in (reader.path, log_of(reader.path)) if path.exists())
        for each in range(n + 1, size // _SHORTEST_ENTRY):
            heartbeat()
            with suppress(Damaged):
                yield from reader.rows(each, each)


def _one_chain(found: Iterator[Entry]) -> Iterator[Entry]:
    """Where the copies differ, the entry that the next one names is kept, or else the first copy's."""
    last_n, last_hash = 0, NO_HASH
    strays: set[str] = set()  # These are the last number's entries that belong to some other chain.
    numbered = ((n, list(group)) for n, group in groupby(found, itemgetter("n")))
    for (n, here), (next_n, after) in pairwise(chain(numbered, [(0, [])])):
        yield from (each for each in here if each["kind"] == Kind.MISSING)
        fitting = [
            each
            for each in here
            if each["kind"] != Kind.MISSING
            and each["previous"] not in strays
            and (n > last_n + 1 or (n, each["previous"]) == (last_n + 1, last_hash))
        ]
        unfit = {each["hash"] for each in here if each not in fitting}
        named = {each["previous"] for each in after if next_n == n + 1} - unfit - {None}
        chosen = next((each for each in fitting if each["hash"] in named or not named), None)
        strays = {each["hash"] for each in here if each != chosen and each["kind"] != Kind.MISSING}
        if chosen:
            last_n, last_hash = n, chosen["hash"]
            yield chosen
