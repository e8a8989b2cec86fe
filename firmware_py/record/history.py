"""The sheets, as the sum of the edits that stand, and the plays that can still change theirs.

`firmware_py/runner/__init__.py` explains plays, edits and repairs. This is the part of that which is folded
from the record.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from firmware_py.record import codec
from firmware_py.record.entry import REDOING, Entry, Kind
from rules.edits import Address, Edit, Sheets, differing, find, put, summed
from rules.reading import name_key
from rules.sheet import MEMORY, NAME, WHO, is_identity

MOST_PLAYS = 100  # So many of an evening's latest can be put right.


# By character and group, these are the `name_key`s of values that have gone, and their own earlier names.
Former = dict[str, dict[str, list[str]]]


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
    """With no `id` it is edits that no play made, such as a table file's, and cannot be put right."""

    id: int = 0
    game: str = ""
    action: str = ""
    title: str = ""
    who: str = ""
    result: str = ""
    secret: str = ""  # It has shown this, and a void cannot hide it again.
    done: bool = True
    incidental: bool = False
    voided: bool = False
    pinned: bool = False  # It was repaired after later plays, so it keeps its place among them.
    answers: list[Any] = field(default_factory=list)
    hands: list[StoredHand] = field(default_factory=list)
    serials: dict[str, list[int]] = field(default_factory=dict)
    stored_edits: list[Any] = field(default_factory=list)
    # These are the addresses and old values of all that changed from its start until the next one's.
    undo: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.hands = [StoredHand(*hand) for hand in self.hands]  # JSON gives them back as lists.

    @cached_property
    def edits(self) -> list[Edit]:
        return codec.load_edits(self.stored_edits, self.game)

    @property
    def name(self) -> str:
        return f"{self.who or self.title} #{self.id:04d}" if self.id else "A later edit"

    def dump(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def take_dice(self, throw: Entry) -> None:
        faces = iter(throw["faces"])
        for hand in throw["data"]["hands"]:
            thrown = [next(faces) for _ in range(hand["count"])]
            whose = hand["index"], hand["seat"], hand["label"]
            self.hands.append(StoredHand(*whose, throw["sides"], thrown, hand["shape"]))

    def take_move(self, move: dict[str, Any]) -> None:
        """Everything but its edits."""
        self.game, self.action, self.title, self.done = (move[k] for k in ("game", "action", "title", "done"))
        self.who, self.result = move["gist"]
        self.incidental, self.secret = move.get("incidental", False), move.get("secret", self.secret)
        self.answers = self.answers[: move["kept"]] + move["answers"]
        self.serials = move.get("serials", {})
        for place, seat, label in move.get("hands", ()):
            self.hands = [h._replace(seat=seat, label=label) if h.place == place else h for h in self.hands]

    def set_edits(self, stored: list[Any]) -> None:
        self.stored_edits = stored
        vars(self).pop("edits", None)


@dataclass
class History:
    """`sheets` is always `base` with the edits of each of `items` made on it, in order."""

    base: Sheets = field(default_factory=dict)
    sheets: Sheets = field(default_factory=dict)
    items: list[StoredPlay] = field(default_factory=list)
    serials: dict[str, int] = field(default_factory=dict)  # Each series has given numbers up to this.
    former: Former = field(default_factory=dict)
    last_thrower: int = 0  # This is the latest play to have had dice, even if it is void.
    last_moved: int = 0
    last_missing: int = 0  # A play that began by this entry may have lost a part, and cannot go on.

    @property
    def plays(self) -> list[StoredPlay]:
        """These can still be resumed or put right."""
        return [each for each in self.items if each.id > self.last_missing and not each.voided]

    @property
    def open_play(self) -> StoredPlay | None:
        """The play that is waiting for an answer. Nothing else moves until it has one."""
        return play if (play := self.held(self.last_moved)) and not play.done else None

    def held(self, id: int | None) -> StoredPlay | None:
        play = next((each for each in reversed(self.items) if each.id == id), None)
        return play if play and play.id > self.last_missing and not play.voided else None

    def after(self, play: StoredPlay) -> list[StoredPlay]:
        return self.items[self._place(play) + 1 :]

    def before(self, play: StoredPlay) -> Sheets:
        """The sum of the edits that now stand ahead of this play's."""
        return summed(self.base, edits_of(self.items[: self._place(play)]))

    def as_found(self, play: StoredPlay) -> Sheets:
        """The sheets as they were when it began, whatever has been repaired since."""
        sheets = dict(self.sheets)
        for item in reversed(self.items[self._place(play) :]):
            for who, group, name, held in reversed(item.undo):
                put(sheets, Address(who, group, name), codec.load_held(held))
        return sheets

    def _place(self, play: StoredPlay) -> int:
        return next(place for place, each in enumerate(self.items) if each is play)

    def fold(self, entry: Entry) -> None:
        if "edits" in entry:
            self.add(StoredPlay(stored_edits=entry["edits"]))
        if "play" in entry:
            self._fold_play(entry)
        if entry["kind"] == Kind.CLOSING:
            self.base, self.items = self.sheets, []

    def add(self, item: StoredPlay) -> None:
        """Put it at the end. What is then past repair goes into the base."""
        self.items.append(item)
        if item.stored_edits:
            self._become(summed(self.sheets, item.edits))
        excess = sum(each.id > 0 for each in self.items) - MOST_PLAYS
        while self.items and (excess > 0 or not self.items[0].id):
            oldest = self.items.pop(0)
            excess -= oldest.id > 0
            self.base = summed(self.base, oldest.edits) if self.items else self.sheets

    def _fold_play(self, entry: Entry) -> None:
        id = self.last_moved = entry["play"]
        if (play := next((each for each in reversed(self.items) if each.id == id), None)) is None:
            self.add(play := StoredPlay(id))
        if entry["kind"] == Kind.THROW:
            play.take_dice(entry)
            self.last_thrower = max(id, self.last_thrower)
        elif entry["kind"] == Kind.VOID:
            play.voided = True
            self._replace_edits(play, 0, [])
        elif entry["kind"] in REDOING and play is not self.items[-1]:
            play.pinned = True
        if move := entry.get("move"):
            play.take_move(move)
            for series, numbers in play.serials.items():
                self.serials[series] = max(self.serials.get(series, 0), *numbers)
            if move.get("forward"):
                self._bring_forward(play)
            self._replace_edits(play, move["edits kept"], move["edits"])

    def _bring_forward(self, play: StoredPlay) -> None:
        """It begins again at the end, and what it left to undo stays in its old place."""
        edits = play.stored_edits
        self._replace_edits(play, 0, [])
        self.items[self._place(play)] = StoredPlay(undo=play.undo)
        play.undo = []
        play.set_edits(edits)
        self.add(play)

    def _replace_edits(self, play: StoredPlay, kept: int, new: list[Any]) -> None:
        only_adds = play is self.items[-1] and kept == len(play.stored_edits)
        play.set_edits(play.stored_edits[:kept] + new)
        if only_adds:
            self._become(summed(self.sheets, play.edits[kept:]))
        else:
            self._become(summed(self.base, edits_of(self.items)))

    def _become(self, sheets: Sheets) -> None:
        for at in differing(self.sheets, sheets):
            old, new = find(self.sheets, at), find(sheets, at)
            self.items[-1].undo.append([*at, codec.dump_held(old)])
            if old and at[1:] == (WHO, NAME):
                self._keep_former(at, old.value)
            elif old and at.group != MEMORY and (new is None or new.label != old.label):
                self._keep_former(at, old.label or at.item)
        self.sheets = sheets

    def _keep_former(self, at: Address, name: str) -> None:
        """A table file with no base must not bring it back unasked."""
        if not is_identity(name):
            names = self.former.setdefault(at.who, {}).setdefault(at.group, [])
            names += {name_key(name)} - set(names)

    def dump(self) -> dict[str, Any]:
        return vars(self) | {"items": [each.dump() for each in self.items]}

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "History":
        history = cls(**stored)
        history.base, history.sheets = codec.load_sheets(stored["base"]), codec.load_sheets(stored["sheets"])
        history.items = [StoredPlay(**each) for each in stored["items"]]
        return history

    @classmethod
    def begun(cls, start: dict[str, Any]) -> "History":
        """From the entry that begins a record, or converts one: its sheets, and any play that is open."""
        sheets = codec.load_sheets(start["sheets"])
        history = cls(sheets, sheets, serials=dict(start["serials"]), former=deepcopy(start["former"]))
        for item in (StoredPlay(**each | {"undo": []}) for each in start["items"]):
            history.add(item)
            history.last_moved = history.last_thrower = item.id or history.last_moved
        return history


def edits_of(items: Iterable[StoredPlay]) -> Iterable[Edit]:
    return (edit for item in items for edit in item.edits)
