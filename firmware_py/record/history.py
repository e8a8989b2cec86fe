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

MOST_PLAYS = 100  # This many of an evening's latest plays can be put right.


# Names that were once in use, as `name_key`s, by holder and then by group: those of values that were removed
# or renamed, and under `WHO` the character's own.
Former = dict[str, dict[str, list[str]]]


class StoredHand(NamedTuple):
    """One roller's dice, as the record has them."""

    hand_index: int  # Among all the play's hands. A second hand with the same index holds forgotten dice.
    seat: int
    label: str
    sides: int
    faces: Sequence[int]
    shape: Sequence[int] | None  # A `Shape` of `runner/piles.py`. Forgotten dice have none.


@dataclass
class StoredPlay:
    """A play as the record has it: enough to add up its edits, to list it and to run it again.

    One whose `id` is 0 holds edits that no play made, such as a table file's, and cannot be put right.
    """

    id: int = 0
    game: str = ""
    action: str = ""
    title: str = ""
    who: str = ""
    result: str = ""
    secret: str = ""  # What it has given away, which a void cannot hide again.
    done: bool = True
    incidental: bool = False
    voided: bool = False
    pinned: bool = False  # It was repaired after later plays, so it is never brought forward past them.
    answers: list[Any] = field(default_factory=list)
    hands: list[StoredHand] = field(default_factory=list)
    serials: dict[str, list[int]] = field(default_factory=dict)
    stored_edits: list[Any] = field(default_factory=list)
    # The address and old value of all that changed between this play's start and the next one's, even by the
    # repair of an earlier play. `History.as_found` winds the sheets back with these.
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
        """Add the hands of a throw's entry."""
        faces = iter(throw["faces"])
        for hand in throw["data"]["hands"]:
            thrown = [next(faces) for _ in range(hand["count"])]
            whose = hand["index"], hand["seat"], hand["label"]
            self.hands.append(StoredHand(*whose, throw["sides"], thrown, hand["shape"]))

    def take_move(self, move: dict[str, Any]) -> None:
        """Take in all of a move but its edits. `stored_move` in `runner/drafts.py` writes what this reads."""
        self.game = move["game"]
        self.action = move["action"]
        self.title = move["title"]
        self.done = move["done"]
        self.who, self.result = move["gist"]
        self.incidental = move.get("incidental", False)
        self.secret = move.get("secret", self.secret)
        self.answers = self.answers[: move["kept"]] + move["answers"]
        self.serials = move.get("serials", {})
        for index, seat, label in move.get("hands", ()):
            self.hands = [
                hand._replace(seat=seat, label=label) if hand.hand_index == index else hand
                for hand in self.hands
            ]

    def set_edits(self, stored: list[Any]) -> None:
        self.stored_edits = stored
        vars(self).pop("edits", None)  # The cached property is now stale.


@dataclass
class History:
    """The sheets, and the evening's latest plays in the order that their edits are added up.

    `sheets` is always `base` with the edits of each of `items` made on it, in order.
    """

    base: Sheets = field(default_factory=dict)
    sheets: Sheets = field(default_factory=dict)
    items: list[StoredPlay] = field(default_factory=list)
    serials: dict[str, int] = field(default_factory=dict)  # Each series has given numbers up to this.
    former: Former = field(default_factory=dict)
    last_thrower: int = 0  # The id of the latest play to have had dice, even if it is void.
    last_moved: int = 0  # The id of the play that last had an entry.
    last_missing: int = 0  # A play that began by this entry may have lost a part, and cannot go on.

    @property
    def plays(self) -> list[StoredPlay]:
        """The plays that can still be resumed or put right."""
        return [each for each in self.items if each.id > self.last_missing and not each.voided]

    @property
    def open_play(self) -> StoredPlay | None:
        """The play that is waiting for an answer. Nothing else moves until it has one."""
        play = self.repairable(self.last_moved)
        return play if play and not play.done else None

    def repairable(self, id: int | None) -> StoredPlay | None:
        """The play with this id, if it is one of `plays`."""
        play = self._find(id)
        return play if play and play.id > self.last_missing and not play.voided else None

    def _find(self, id: int | None) -> StoredPlay | None:
        return next((each for each in reversed(self.items) if each.id == id), None)

    def after(self, play: StoredPlay) -> list[StoredPlay]:
        """The items whose edits are made after this play's."""
        return self.items[self._index_of(play) + 1 :]

    def before(self, play: StoredPlay) -> Sheets:
        """The sum of the edits that now stand ahead of this play's."""
        return summed(self.base, edits_of(self.items[: self._index_of(play)]))

    def as_found(self, play: StoredPlay) -> Sheets:
        """The sheets as they were when the play began, whatever has been repaired since."""
        sheets = dict(self.sheets)
        for item in reversed(self.items[self._index_of(play) :]):
            for who, group, name, held in reversed(item.undo):
                put(sheets, Address(who, group, name), codec.load_held(held))
        return sheets

    def _index_of(self, play: StoredPlay) -> int:
        return next(index for index, each in enumerate(self.items) if each is play)

    def fold(self, entry: Entry) -> None:
        """Take in the record's next entry, which must be `whole`."""
        if "edits" in entry:
            self.add(StoredPlay(stored_edits=entry["edits"]))
        if "play" in entry:
            self._fold_play(entry)
        if entry["kind"] == Kind.CLOSING:
            self.base = self.sheets  # No play of an evening that has ended can be put right.
            self.items = []

    def add(self, item: StoredPlay) -> None:
        """Put an item at the end. Whatever at the front is then past repair goes into the base."""
        self.items.append(item)
        if item.stored_edits:
            self._set_sheets(summed(self.sheets, item.edits))
        excess = sum(each.id > 0 for each in self.items) - MOST_PLAYS
        while self.items and (excess > 0 or not self.items[0].id):
            oldest = self.items.pop(0)
            if oldest.id:
                excess -= 1
            self.base = summed(self.base, oldest.edits) if self.items else self.sheets

    def _fold_play(self, entry: Entry) -> None:
        id = self.last_moved = entry["play"]
        play = self._find(id)
        if play is None:
            play = StoredPlay(id)
            self.add(play)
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
        """Move a play to the end of the order. An empty item stays behind, with what the play had to undo."""
        edits = play.stored_edits
        self._replace_edits(play, 0, [])
        self.items[self._index_of(play)] = StoredPlay(undo=play.undo)
        play.undo = []
        play.set_edits(edits)
        self.add(play)

    def _replace_edits(self, play: StoredPlay, kept: int, new: list[Any]) -> None:
        """Keep a play's first `kept` edits, follow them with the `new` ones, and add up the sheets.

        Every repair comes down to this. A void keeps none and adds none.
        """
        only_adds = play is self.items[-1] and kept == len(play.stored_edits)
        play.set_edits(play.stored_edits[:kept] + new)
        if only_adds:  # The usual move need not do the whole sum again.
            self._set_sheets(summed(self.sheets, play.edits[kept:]))
        else:
            self._set_sheets(summed(self.base, edits_of(self.items)))

    def _set_sheets(self, sheets: Sheets) -> None:
        """Take these as the sheets, noting how to undo each change and which names have gone."""
        for at in differing(self.sheets, sheets):
            old, new = find(self.sheets, at), find(sheets, at)
            self.items[-1].undo.append([*at, codec.dump_held(old)])
            if old and at.group == WHO and at.item == NAME:
                self._keep_former(at, old.value)
            elif old and at.group != MEMORY and (new is None or new.label != old.label):
                self._keep_former(at, old.label or at.item)
        self.sheets = sheets

    def _keep_former(self, at: Address, name: str) -> None:
        """Remember a name that has gone, so that a file with no base cannot bring it back unasked."""
        if not is_identity(name):
            names = self.former.setdefault(at.who, {}).setdefault(at.group, [])
            if name_key(name) not in names:
                names.append(name_key(name))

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
        """The history at the entry that begins or converts a record: its sheets, and any open play."""
        sheets = codec.load_sheets(start["sheets"])
        history = cls(sheets, sheets, serials=dict(start["serials"]), former=deepcopy(start["former"]))
        for stored in start["items"]:
            item = StoredPlay(**stored | {"undo": []})
            history.add(item)
            history.last_moved = history.last_thrower = item.id or history.last_moved
        return history


def edits_of(items: Iterable[StoredPlay]) -> Iterable[Edit]:
    return (edit for item in items for edit in item.edits)
