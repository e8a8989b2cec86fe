"""All that the box needs to know of its record, got by folding the entries in order.

It knows no game, so it can be rebuilt from any record by any later release.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import BOX, NO_HASH, SHEETS, Entry, Kind, canonical, is_players_copy, whole
from rules.ledger import Ledger

_VERSION = 3  # A stored snapshot is rebuilt if this, or the list of fields, has changed.
_HELD = 20  # A roll can be put right until more than this many other things have been done after it.


class StoredHand(NamedTuple):
    """`place` is among all the play's hands. A second hand at the same place holds dice that were forgotten.

    `shape` is the place of its throw's first hand, how many dice were asked for, and how many of those were
    special.
    """

    place: int
    seat: int
    label: str
    sides: int
    faces: Sequence[int]
    shape: Sequence[int] | None


@dataclass
class StoredPlay:
    """`before` holds the values that it replaced in the ledger.

    Edits from the panel or a file are held as a play that has nothing else, so that a repair can pass them.
    """

    id: int
    game: str = ""
    action: str = ""
    title: str = ""
    done: bool = False
    incidental: bool = False
    digest: str = ""
    secret: str = ""  # It has shown this, and a void cannot hide it again.
    picked: list[str] = field(default_factory=list)
    seated: list[str] | None = None  # These are whom its seats meant.
    answers: list[Any] = field(default_factory=list)
    hands: list[StoredHand] = field(default_factory=list)
    before: dict[str, Any] = field(default_factory=dict)
    edits: list[Any] = field(default_factory=list)
    lapsed: bool = False

    def __post_init__(self) -> None:
        self.hands = [StoredHand(*hand) for hand in self.hands]  # JSON gives them back as lists.

    @property
    def name(self) -> str:
        return f"{self.title} #{self.id:04d}"

    @property
    def is_roll(self) -> bool:
        """Whether it is one of the game's own rolls, after which nothing earlier can be put right."""
        return bool(self.hands and self.action) and not self.incidental

    def fold(self, entry: Entry) -> None:
        if entry["kind"] == Kind.THROW:
            faces = iter(entry["faces"])
            for hand in entry["data"]["hands"]:
                thrown = [next(faces) for _ in range(hand["count"])]
                whose = hand["index"], hand["seat"], hand["label"]
                self.hands.append(StoredHand(*whose, entry["sides"], thrown, hand.get("shape")))
        if progress := entry.get("progress"):
            self.action, self.title = progress["action"], progress.get("title", "")
            self.game, self.done, self.digest = progress["game"], progress["done"], progress["digest"]
            self.incidental, self.picked = progress.get("incidental", False), progress.get("picked", [])
            self.secret, self.seated = progress.get("secret", self.secret), progress.get("seated")
            self.answers = self.answers[: progress["kept"]] + progress["answers"]


@dataclass
class Snapshot:
    n: int = 0
    hash: str = NO_HASH
    first_hash: str = ""
    evening: int = 0
    closed: bool = True
    slip: int = 0
    slip_owner: int | None = None  # This play's slip is the last, and its next lines join it.
    last_slip: int = 0  # This is the last that is not a reprint.
    position: int = 0
    cut: str = ""
    cut_lost_at: int = 0  # This opening cleared a cut that the table has not made again.
    ledgers: dict[str, dict[str, Any]] = field(default_factory=dict)
    history: list[StoredPlay] = field(default_factory=list)  # A repair runs these again.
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
    def plays(self) -> list[StoredPlay]:
        """These can still be resumed or put right."""
        return [each for each in self.history if not each.edits]

    @property
    def play(self) -> StoredPlay | None:
        """The play that is waiting for an answer, or else the last."""
        plays = self.plays
        return next((each for each in plays if not each.done), plays[-1] if plays else None)

    @property
    def unfinished(self) -> bool:
        return not all(each.done for each in self.history)

    def fold(self, entry: Entry) -> None:
        entry = whole(entry)
        self.n, self.hash, self.slip = entry["n"], entry["hash"], entry["slip"]
        self.first_hash = self.first_hash or self.hash
        self.slip_owner = None if entry.get("tear") else entry.get("play")
        if entry["kind"] != Kind.REPRINT:
            self.last_slip = self.slip
        if entry["evening"] != self.evening:
            self.evening, self.closed = entry["evening"], False
            self.games, self.faces, self.voids, self.counts = [], {}, {}, {}
        play = self._fold_play(entry) if entry.get("play", 0) > self.last_missing else None
        if entry.get("edits") and self.history:
            self.history.append(play := StoredPlay(self.n, done=True, edits=entry["edits"]))
        self._fold_ledgers(entry, play)
        for label in counted_as(entry):
            self.counts[label] = self.counts.get(label, 0) + 1
        match entry["kind"]:
            case Kind.OPENING:
                self.cut_lost_at = self.n if self.cut or self.cut_lost_at else 0
                self.position, self.cut = 0, ""
            case Kind.CUT:
                self.cut, self.cut_lost_at = entry["data"]["cut"], 0
            case Kind.THROW if "key" in entry:
                self.position = entry["position"]
                tally = self.faces.setdefault(str(entry["sides"]), [0] * entry["sides"])
                for face in entry["faces"]:
                    tally[face - 1] += 1
            case Kind.VOID:
                self.history = [each for each in self.history if each is not play]
                for seat in map(str, entry["data"]["seats"]):
                    self.voids[seat] = self.voids.get(seat, 0) + 1
            case Kind.CLOSING:
                self.history, self.closed, self.cut, self.cut_lost_at = [], True, "", 0
        if entry["kind"] == Kind.MISSING or is_players_copy(entry):
            self.history, self.last_missing = [], self.n

    def held(self, id: int) -> StoredPlay | None:
        return next((each for each in self.history if each.id == id), None)

    def _fold_play(self, entry: Entry) -> StoredPlay:
        if (play := self.held(entry["play"])) is None:
            play = StoredPlay(entry["play"])
            oldest = next(iter(self.plays[-_HELD:]), play)
            self.history = [*(each for each in self.history if each.id >= oldest.id), play]
        play.fold(entry)
        if play.is_roll:
            self.history = [each for each in self.history if each.id >= play.id]
        if play.game and play.game not in self.games:
            self.games.append(play.game)
        return play

    def _fold_ledgers(self, entry: Entry, play: StoredPlay | None) -> None:
        for name, changes in entry.get("ledger", {}).items():
            ledger = self.ledgers.setdefault(name, {})
            if play and name != BOX:
                play.before = {key: ledger.get(key) for key in changes} | play.before
            elif changes and name == SHEETS:
                # The ledger has moved on by itself, so only a play that is still open can be wound back.
                self.history = [each for each in self.history if not each.done]
            apply_changes(ledger, changes)
        for replayed in entry.get("replayed", ()):
            if held := self.held(replayed["id"]):
                held.before, held.digest = replayed["before"], replayed["digest"]
                held.lapsed = replayed.get("lapsed", False)
        if "plays" in entry:
            self.history = [StoredPlay(**each) for each in entry["plays"]]

    def dump(self) -> str:
        body = canonical(vars(self) | {"history": list(map(vars, self.history))})
        return f"{_seal(body)} {body}"

    @classmethod
    def load(cls, stored: str | None) -> "Snapshot":
        """An empty snapshot, to rebuild from, unless `stored` is whole."""
        seal, _, body = (stored or "").partition(" ")
        if seal != _seal(body):
            return cls()
        fields = json.loads(body)
        return cls(**fields | {"history": [StoredPlay(**each) for each in fields["history"]]})


def _seal(body: str) -> str:
    return hashlib.sha256(f"{_VERSION} {list(Snapshot.__annotations__)} {body}".encode()).hexdigest()


def changes_between(was: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Any]:
    return {key: now.get(key) for key in was.keys() | now.keys() if was.get(key) != now.get(key)}


def apply_changes(ledger: dict[str, Any], changes: dict[str, Any]) -> None:
    for key, value in changes.items():
        if value is None:
            ledger.pop(key, None)
        else:
            ledger[key] = value


# What a suspicious table wants counted: each count's name in the record, and the words that people read.
COUNTED = {
    "Rolls": "Rolls",
    "Typed-in rolls": "Rolls of real dice",
    "Uncut rolls": "Rolls with no cut by players",
    **{name: name for name in ("Voids", "Corrections", "Take-backs", "Restarts")},
}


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
