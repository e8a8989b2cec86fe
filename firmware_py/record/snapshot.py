"""All that the box needs to know of its record, got by folding the entries in order."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from firmware_py.record.entry import NO_HASH, Entry, Kind, Settings, is_players_copy, whole
from firmware_py.record.history import History

_VERSION = 4  # A stored snapshot is rebuilt if this, or the list of fields, has changed.


@dataclass
class Snapshot:
    """The state of a campaign after entry `n`."""

    n: int = 0
    hash: str = NO_HASH
    first_hash: str = ""
    evening: int = 0
    closed: bool = True
    slip: int = 0  # The number of the last slip's first entry.
    slip_owner: int | None = None  # The play whose next lines may join the last slip.
    last_slip: int = 0  # The last slip that is not a reprint.
    position: int = 0  # The position of the last dice key that was used.
    cut: str = ""
    cut_lost_at: int = 0  # The opening that cleared a cut which the table has not made again.
    # The settings and the history count from the entry that has their `start`. Until then they are empty.
    started: bool = False
    settings: Settings = field(default_factory=Settings)
    history: History = field(default_factory=History)
    # The rest are for the closing slip.
    games: list[str] = field(default_factory=list)
    faces: dict[str, list[int]] = field(default_factory=dict)
    voids: dict[str, int] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)

    @property
    def unfinished(self) -> bool:
        """Whether a play is on record and waiting for an answer."""
        return self.history.open_play is not None

    def fold(self, entry: Entry) -> None:
        """Take in the record's next entry."""
        entry = whole(entry)
        self.n, self.hash, self.slip = entry["n"], entry["hash"], entry["slip"]
        self.first_hash = self.first_hash or self.hash
        self.slip_owner = None if entry.get("tear") else entry.get("play")
        if entry["kind"] != Kind.REPRINT:
            self.last_slip = self.slip
        if entry["evening"] != self.evening:
            self.evening = entry["evening"]
            self.closed = False
            self.games, self.faces, self.voids, self.counts = [], {}, {}, {}
        if "start" in entry:
            self.start(entry["start"])
        if self.started:
            self._fold_private_part(entry)
        for label in counted_as(entry):
            self.counts[label] = self.counts.get(label, 0) + 1
        self._fold_kind(entry)

    def _fold_kind(self, entry: Entry) -> None:
        """Take in what the box's own kinds of entry say of the dice and the evening."""
        match entry["kind"]:
            case Kind.OPENING:
                self.cut_lost_at = self.n if self.cut or self.cut_lost_at else 0
                self.position = 0
                self.cut = ""
            case Kind.CUT:
                self.cut = entry["data"]["cut"]
                self.cut_lost_at = 0
            case Kind.THROW if "key" in entry:
                self.position = entry["position"]
                tally = self.faces.setdefault(str(entry["sides"]), [0] * entry["sides"])
                for face in entry["faces"]:
                    tally[face - 1] += 1
            case Kind.VOID:
                for seat in map(str, entry["data"]["seats"]):
                    self.voids[seat] = self.voids.get(seat, 0) + 1
            case Kind.CLOSING:
                self.closed = True
                self.cut = ""
                self.cut_lost_at = 0

    def start(self, start: dict[str, Any]) -> None:
        """Take the settings and the sheets from the `start` of the entry that begins or converts a record."""
        self.settings = Settings(start["settings"])
        self.history = History.begun(start)
        self.started = True
        self.games = [] if self.closed else list(start["games"])

    def _fold_private_part(self, entry: Entry) -> None:
        self.settings.change(entry.get("settings", {}))
        self.history.fold(entry)
        if "move" in entry and entry["move"]["game"] not in self.games:
            self.games.append(entry["move"]["game"])
        if entry["kind"] == Kind.MISSING or is_players_copy(entry):
            self.history.last_missing = self.n

    def dump(self) -> str:
        body = json.dumps(vars(self) | {"history": self.history.dump()}, separators=(",", ":"))
        return f"{_seal(body)} {body}"

    @classmethod
    def load(cls, stored: str | None) -> "Snapshot":
        """The snapshot that `dump` stored. If that is missing, damaged or another version's, an empty one."""
        seal, _, body = (stored or "").partition(" ")
        if seal != _seal(body):
            return cls()
        fields = json.loads(body)
        typed = {"history": History.load(fields["history"]), "settings": Settings(fields["settings"])}
        return cls(**fields | typed)


def _seal(body: str) -> str:
    return hashlib.sha256(f"{_VERSION} {list(Snapshot.__annotations__)} {body}".encode()).hexdigest()


# What a suspicious table wants counted: each count's name in the record, and the words that people read.
COUNTED = {
    "Rolls": "Rolls",
    "Typed-in rolls": "Rolls of real dice",
    "Uncut rolls": "Rolls with no cut by players",
    **{name: name for name in ("Voids", "Corrections", "Take-backs", "Restarts")},
}


def counted_as(entry: Entry) -> tuple[str, ...]:
    """The names in `COUNTED` that an entry adds one to."""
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
