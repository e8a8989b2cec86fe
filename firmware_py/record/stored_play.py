"""A play as the record has it, which is enough to run it again or to void it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import Entry, Kind, Progress


class StoredHand(NamedTuple):
    place: int  # This is its place among all the play's hands.
    seat: int
    label: str
    faces: list[int]


@dataclass
class StoredPlay:
    id: int
    game: str = ""
    action: str = ""
    title: str = ""
    done: bool = False
    digest: str = ""
    answers: list[Any] = field(default_factory=list)
    hands: list[StoredHand] = field(default_factory=list)
    before: dict[str, Any] = field(default_factory=dict)  # These ledger values are the ones it replaced.
    taken_back: list[int | None] = field(default_factory=list)  # This holds whose answer was just undone.

    def __post_init__(self) -> None:
        self.hands = [StoredHand(*hand) for hand in self.hands]  # JSON gives them back as lists.

    def fold(self, entry: Entry) -> None:
        if entry["kind"] == Kind.THROW:
            faces = iter(entry["faces"])
            for hand in entry["data"]["hands"]:
                thrown = [next(faces) for _ in range(hand["count"])]
                self.hands.append(StoredHand(hand["index"], hand["seat"], hand["label"], thrown))
        progress: Progress | None = entry.get("progress")
        if progress:
            # Format 1 stored only an action's title, which is its id but for the capitals.
            self.action, self.title = progress["action"].lower(), progress.get("title", progress["action"])
            self.game, self.done, self.digest = progress["game"], progress["done"], progress["digest"]
            self.answers = self.answers[: progress["kept"]] + progress["answers"]
            self.taken_back = [entry["data"]["seat"]] if entry["kind"] == Kind.TAKE_BACK else []
