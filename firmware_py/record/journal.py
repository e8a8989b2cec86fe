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
    """An entry that has no number yet. One with a title starts a slip."""

    kind: str
    lines: Sequence[PrintedLine]
    data: Mapping[str, Any] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    corner: str = ""
    feed: bool = False  # Its slip may end here, so the paper feeds if the table pauses.
    tear: bool = False  # It is to be read or torn off now, so the paper feeds at once.


class Journal:
    """Making one folds what the stored snapshot has not seen, and checks the end of the chain on the way."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.salt: Callable[[], str] = lambda: secrets.token_hex(16)
        self.reader = store.open()
        self.snapshot = Snapshot.load(self.reader.note("snapshot"))
        self._saved_at = self.snapshot.n
        last = self.reader.count()
        for entry in self.reader.entries(max(1, min(self._saved_at, last - _SNAPSHOT_EVERY)), last):
            if entry["n"] > self._saved_at:
                self.snapshot.fold(entry)
        if self.snapshot.n != last:
            raise Damaged("The record is damaged: its last entries are missing")

    def write(self, drafts: Sequence[Draft]) -> None:
        """One transaction, which is on disk when this returns."""
        now = self.snapshot
        entries: list[Entry] = []
        n, previous, first, evening = now.n, now.hash, now.slip, now.evening
        for draft in drafts:
            n += 1
            lines = list(draft.lines)
            if draft.title:
                first = n
                lines = [slip.header(n, draft.title, draft.corner), *lines]
            if draft.kind == Kind.OPENING and now.closed:
                evening += 1
            entry = {"n": n, "kind": draft.kind, "evening": evening, "slip": first, "previous": previous}
            entry |= {"lines": lines, "data": draft.data, **draft.fields}
            entry |= {name: True for name, wanted in (("feed", draft.feed), ("tear", draft.tear)) if wanted}
            # It goes through JSON, so that the running box sees exactly what a restarted one will.
            entries.append(sealed(json.loads(canonical(entry)), self.salt()))
            entries[-1]["hash"] = previous = hash_of(entries[-1])
        self._store.append(entries, {})
        for entry in entries:
            now.fold(entry)

    def keep_snapshot_if_due(self) -> None:
        """This waits for the card, so it belongs between presses."""
        if self.snapshot.n - self._saved_at >= _SNAPSHOT_EVERY:
            # This keeps the log short enough to be written over, which is quicker than growing it.
            self._store.checkpoint()
            # The commit that follows a checkpoint is slow, so let it be this one and not a roll's.
            self._store.append([], {"snapshot": self.snapshot.dump()})
            self._saved_at = self.snapshot.n
