"""Choosing one chain from all the entries that were found. They wait in a scratch file, not in memory."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from firmware_py.long_work import heartbeat
from firmware_py.record.entry import NO_HASH, Entry, Kind
from firmware_py.record.scraps import Found


class _Candidate(NamedTuple):
    n: int
    hash: str
    previous: str
    firm: bool
    body: bytes


class Survivors:
    def __init__(self, scratch: Path) -> None:
        self._added = 0
        self._db = sqlite3.connect(scratch)
        self._db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
            "CREATE TABLE found (n, hash, previous, firm, body, source, UNIQUE (n, hash))"
        )
        self.highest = 0  # This is the highest number that a stand-in has already taken.

    def add(self, found: Iterable[Found], *, firm: bool) -> None:
        """Where two chains are equally good, the one that was added first is chosen.

        An entry that is not `firm` may be from a commit that never finished. It can fill a hole, but it
        cannot count against another entry.
        """
        self._added += 1
        for entry, body in found:
            heartbeat()
            if entry.get("kind") == Kind.MISSING:  # Stand-ins are made afresh, since a gap may have grown.
                self.highest = max(self.highest, entry["n"])
            elif 0 < entry["n"] < 2**63:
                row = (entry["n"], entry["hash"], str(entry.get("previous")), firm, body, self._added)
                self._db.execute("INSERT OR IGNORE INTO found VALUES (?, ?, ?, ?, ?, ?)", row)

    def chain(self) -> Iterator[Entry]:
        """The chosen entries in order. Each follows the one before, unless there is a gap between them."""
        last_n, last_hash = 0, NO_HASH
        strays: set[str] = set()  # These are the last number's entries that belong to some other chain.
        for here, after in self._with_successors():
            heartbeat()
            adjacent = here[0].n == last_n + 1
            fitting = [each for each in here if each.previous not in strays]
            fitting = [each for each in fitting if each.previous == last_hash or not adjacent]
            strays = {each.hash for each in here if each not in fitting}
            # An entry that was changed and given a new hash shows, because the next one names the old hash.
            vouched = {each.previous for each in after if each.firm and each.previous not in strays}
            chosen = next((each for each in fitting if each.hash in vouched or not vouched), None)
            strays = {each.hash for each in here if each is not chosen}
            if chosen:
                last_n, last_hash = chosen.n, chosen.hash
                yield json.loads(chosen.body)

    def _with_successors(self) -> Iterator[tuple[list[_Candidate], list[_Candidate]]]:
        rows = self._db.execute("SELECT n, hash, previous, firm, body FROM found ORDER BY n, source")
        here: list[_Candidate] = []
        for n, group in groupby(map(_Candidate._make, rows), key=lambda each: each.n):
            after = list(group)
            if here:
                yield here, after if n == here[0].n + 1 else []
            here = after
        if here:
            yield here, []

    def close(self) -> None:
        self._db.close()
