"""Adding to the record: numbering entries, chaining them and grouping them into slips."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from firmware_py import slip
from firmware_py.record.entry import NO_HASH, Entry, Kind, canonical, hash_of
from firmware_py.record.reader import Damaged
from firmware_py.record.snapshot import Snapshot
from firmware_py.record.store import Store
from hw.printed_line import PrintedLine, Style

# Start-up reads this many entries, or up to twice as many, however long the record is.
_SNAPSHOT_EVERY = 32


@dataclass
class Draft:
    """An entry that has no number yet. One with a title starts a slip."""

    kind: str
    lines: Sequence[PrintedLine]
    data: Mapping[str, Any] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    corner: str = ""
    feed: bool = False


class Journal:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.reader = store.open()
        self.snapshot = Snapshot.load(self.reader.note("snapshot"))
        self._saved_at = self.snapshot.n
        self._catch_up()
        store.open_for_writing()

    def _catch_up(self) -> None:
        """Fold what the stored snapshot has not seen, and check the end of the chain on the way."""
        last = self.reader.count()
        expected = max(1, min(self._saved_at, last - _SNAPSHOT_EVERY))
        previous = NO_HASH if expected == 1 else None
        for entry in self.reader.entries(expected, last):
            linked = previous in (None, entry.get("previous"))
            if entry.get("n") != expected or not linked or entry.get("hash") != hash_of(entry):
                raise Damaged(f"The record is damaged at entry {expected}")
            if expected > self._saved_at:
                self.snapshot.fold(entry)
            previous, expected = entry["hash"], expected + 1
        if self.snapshot.n != last:
            raise Damaged("The record is damaged: its last entries are missing")

    def write(self, drafts: Sequence[Draft], notes: Mapping[str, str] | None = None) -> None:
        """One transaction, which is on disk when this returns."""
        now = self.snapshot
        entries: list[Entry] = []
        n, previous, first, evening = now.n, now.hash, now.slip, now.evening
        unfed = now.slip_owner is not None
        for draft in drafts:
            n += 1
            lines = list(draft.lines)
            if draft.title:
                first = n
                gap = [PrintedLine(Style.PLAIN, "")] if unfed else []
                lines = [*gap, slip.header(n, draft.title, draft.corner), *lines]
            if draft.kind == Kind.OPENING and now.closed:
                evening += 1
            entry = {"n": n, "kind": draft.kind, "evening": evening, "slip": first, "previous": previous}
            entry |= {"lines": lines, "data": draft.data, **draft.fields}
            if draft.feed:
                entry["feed"] = True
            # It goes through JSON, so that the running box sees exactly what a restarted one will.
            entries.append(json.loads(canonical(entry)))
            entries[-1]["hash"] = previous = hash_of(entries[-1])
            unfed = not draft.feed
        due = now.n - self._saved_at >= _SNAPSHOT_EVERY
        self._store.append(entries, {**(notes or {}), **({"snapshot": now.dump()} if due else {})})
        if due:
            self._saved_at = now.n
        for entry in entries:
            now.fold(entry)
