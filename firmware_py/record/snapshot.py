"""All that the box needs to know of its record, got by folding the entries in order.

It knows no game, so it can be rebuilt from any record by any later release.
"""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from firmware_py.record.entry import NO_HASH, Entry, Kind, canonical
from firmware_py.record.keys import BOX
from firmware_py.record.stored_play import StoredPlay
from rules.ledger import Ledger

_VERSION = 2  # A stored snapshot is rebuilt if this, or the list of fields, has changed.


@dataclass
class Snapshot:
    n: int = 0
    hash: str = NO_HASH
    first_hash: str = ""
    evening: int = 0
    closed: bool = True
    slip: int = 0
    slip_owner: int | None = None  # This play's slip is still in the printer, unfed.
    last_slip: list[int] = field(default_factory=list)  # These are its first and last entries.
    position: int = 0
    cut: str = ""
    ledgers: dict[str, dict[str, Any]] = field(default_factory=dict)
    play: StoredPlay | None = None  # The last play is kept while it can be resumed or put right.
    last_missing: int = 0  # A play that began by this entry may have lost a part, and cannot go on.
    # The rest are for the closing slip.
    games: list[str] = field(default_factory=list)
    faces: dict[str, list[int]] = field(default_factory=dict)
    voids: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)

    def ledger(self, name: str) -> dict[str, Any]:
        return self.ledgers.get(name, {})

    @property
    def settings(self) -> Ledger:
        return Ledger(self.ledger(BOX))

    @property
    def unfinished(self) -> bool:
        return self.play is not None and not self.play.done

    def fold(self, entry: Entry) -> None:
        self.n, self.hash, self.slip = entry["n"], entry["hash"], entry["slip"]
        self.first_hash = self.first_hash or self.hash
        self.slip_owner = None if entry.get("feed") else entry.get("play")
        if entry["kind"] != Kind.REPRINT:
            self.last_slip = [self.slip, self.n]
        if entry["evening"] != self.evening:
            self.evening, self.closed = entry["evening"], False
            self.games, self.faces, self.voids, self.counts = [], {}, {}, {}
        if entry.get("play", 0) > self.last_missing:
            self._fold_play(entry)
        self._fold_ledgers(entry)
        for label in counted_as(entry):
            self.counts[label] = self.counts.get(label, 0) + 1
        match entry["kind"]:
            case Kind.OPENING:
                self.position, self.cut = 0, ""
            case Kind.CUT:
                self.cut = entry["data"]["cut"]
            case Kind.THROW if "key" in entry:
                self.position = entry["position"]
                tally = self.faces.setdefault(str(entry["sides"]), [0] * entry["sides"])
                for face in entry["faces"]:
                    tally[face - 1] += 1
            case Kind.VOID:
                self.play = None
                for seat in map(str, entry["data"]["seats"]):
                    self.voids[seat] = self.voids.get(seat, 0) + 1
            case Kind.CLOSING:
                self.play, self.closed = None, True
            case Kind.MISSING:
                self.play, self.last_missing = None, self.n

    def _fold_play(self, entry: Entry) -> None:
        if self.play is None or self.play.id != entry["play"]:
            self.play = StoredPlay(entry["play"])
        self.play.fold(entry)
        if self.play.game and self.play.game not in self.games:
            self.games.append(self.play.game)

    def _fold_ledgers(self, entry: Entry) -> None:
        for name, changes in entry.get("ledger", {}).items():
            ledger = self.ledgers.setdefault(name, {})
            if self.play and self.play.game == name:
                if "play" in entry:
                    self.play.before = {key: ledger.get(key) for key in changes} | self.play.before
                elif self.play.done or entry["kind"] != Kind.CARRIED_ON:
                    # The ledger has moved on, so the play can no longer be wound back.
                    self.play = None
            apply_changes(ledger, changes)

    def dump(self) -> str:
        body = canonical(vars(self) | {"play": self.play and vars(self.play)})
        return f"{_seal(body)} {body}"

    @classmethod
    def load(cls, stored: str | None) -> "Snapshot":
        """An empty snapshot, to rebuild from, unless `stored` is whole."""
        seal, _, body = (stored or "").partition(" ")
        if seal != _seal(body):
            return cls()
        fields = json.loads(body)
        return cls(**fields | {"play": fields["play"] and StoredPlay(**fields["play"])})


def _seal(body: str) -> str:
    return hashlib.sha256(f"{_VERSION} {list(Snapshot.__annotations__)} {body}".encode()).hexdigest()


def apply_changes(ledger: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if value is None:
            ledger.pop(key, None)
        else:
            ledger[key] = value


# What a suspicious table wants counted, in the order that it is shown.
COUNTED = ("Rolls", "Typed-in rolls", "Uncut rolls", "Voids", "Corrections", "Take-backs", "Restarts")


def counted_as(entry: Entry) -> tuple[str, ...]:
    match entry["kind"]:
        case Kind.THROW if "key" not in entry:
            return ("Rolls", "Typed-in rolls")
        case Kind.THROW:
            return ("Rolls",) if entry["cut"] else ("Rolls", "Uncut rolls")
        case Kind.VOID | Kind.VOID_BIDS:
            return ("Voids",)
        case Kind.CORRECTION:
            return ("Corrections",)
        case Kind.TAKE_BACK:
            return ("Take-backs",)
        case Kind.OPENING if entry["data"]["cause"] == "restart":
            return ("Restarts",)
    return ()
