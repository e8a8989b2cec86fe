"""Adding to the record: numbering entries, chaining them and grouping them into slips."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from firmware_py import slip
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


def _give_up(damage: Damaged) -> None:
    raise damage


class Journal:
    """If a write meets damage, it is tried again after `mend`."""

    def __init__(self, store: Store, mend: Callable[[Damaged], None] = _give_up) -> None:
        self._store, self._mend = store, mend
        self.salt: Callable[[], str] = lambda: secrets.token_hex(16)
        self.reader = store.open()
        self.snapshot = Snapshot.load(self.reader.note("snapshot"))
        self._saved_at = self.snapshot.n
        self._catch_up()

    def _catch_up(self) -> None:
        """Fold what the stored snapshot has not seen, and check the end of the chain on the way."""
        last = self.reader.count()
        for entry in self.reader.chain(max(1, min(self._saved_at, last - _SNAPSHOT_EVERY)), last):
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
        try:
            self._store.append(entries, {})
        except Damaged as damage:
            self._mend(damage)
            self._store.append(entries, {})
        for entry in entries:
            now.fold(entry)

    @property
    def snapshot_due(self) -> bool:
        return self.snapshot.n - self._saved_at >= _SNAPSHOT_EVERY

    def keep_snapshot(self) -> None:
        """This waits for the card, so it belongs between presses."""
        self._store.append([], {"snapshot": self.snapshot.dump()})
        self._saved_at = self.snapshot.n
