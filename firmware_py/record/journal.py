"""Adding to the record: numbering entries, chaining them and grouping them into slips."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from firmware_py.paper import slip
from firmware_py.record.entry import Entry, Kind, canonical, hash_of, sealed
from firmware_py.record.reader import Damaged
from firmware_py.record.snapshot import Snapshot
from firmware_py.record.store import Store
from hw.printed_line import PrintedLine

# Start-up reads this many entries, or up to twice as many, however long the record is.
_SNAPSHOT_EVERY = 32


@dataclass
class Draft:
    """An entry that has not been written, and so has no number yet. One with a title starts a slip."""

    kind: str
    lines: Sequence[PrintedLine]
    data: Mapping[str, Any] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)  # The entry's other fields, such as its `play`.
    title: str = ""
    corner: str = ""
    feed: bool = False  # Its slip may end here, so the paper feeds if the table pauses.
    tear: bool = False  # It is to be read or torn off now, so the paper feeds at once.


class Journal:
    """Writes drafts to the record, and keeps the `snapshot` up to date with them.

    Making one folds what the stored snapshot has not seen, and checks the end of the chain on the way.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self.salt: Callable[[], str] = lambda: secrets.token_hex(16)
        self.reader = store.open()
        self.snapshot = Snapshot.load(self.reader.note("snapshot"))
        self._saved_at = self.snapshot.n
        last = self.reader.count()
        first_to_check = max(1, min(self._saved_at, last - _SNAPSHOT_EVERY))
        for entry in self.reader.entries(first_to_check, last):
            if entry["n"] > self._saved_at:
                self.snapshot.fold(entry)
        if self.snapshot.n != last:
            raise Damaged("The record is damaged: its last entries are missing")

    def write(self, drafts: Sequence[Draft]) -> None:
        """Commit the drafts as entries in one transaction, which is on disk when this returns."""
        now = self.snapshot
        entries: list[Entry] = []
        previous, slip_start, evening = now.hash, now.slip, now.evening
        for n, draft in enumerate(drafts, now.n + 1):
            lines = list(draft.lines)
            if draft.title:
                slip_start = n
                lines = [slip.header(n, draft.title, draft.corner), *lines]
            if draft.kind == Kind.OPENING and now.closed:
                evening += 1
            entry = {"n": n, "kind": draft.kind, "evening": evening, "slip": slip_start, "previous": previous}
            entry |= {"lines": lines, "data": draft.data, **draft.fields}
            if draft.feed:
                entry["feed"] = True
            if draft.tear:
                entry["tear"] = True
            # It goes through JSON, so that the running box sees exactly what a restarted one will.
            entry = sealed(json.loads(canonical(entry)), self.salt())
            entry["hash"] = previous = hash_of(entry)
            entries.append(entry)
        self._store.append(entries, {})
        for entry in entries:
            now.fold(entry)

    def keep_snapshot_if_due(self) -> None:
        """Store the snapshot if enough entries are new. That waits for the card, so do it between presses."""
        if self.snapshot.n - self._saved_at >= _SNAPSHOT_EVERY:
            # A checkpoint keeps SQLite's log short enough to write over, which is quicker than growing it.
            self._store.checkpoint()
            # The commit that follows a checkpoint is slow, so let it be this one and not a roll's.
            self._store.append([], {"snapshot": self.snapshot.dump()})
            self._saved_at = self.snapshot.n
