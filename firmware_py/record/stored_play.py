"""A play as the record has it, which is enough to run it again or to void it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import Entry, Kind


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
