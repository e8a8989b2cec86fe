"""The edits that a sheet is the sum of, and what holds that sum.

An edit names one value and says what was done to it. It carries whatever limits it needs, so it means the
same whenever the sum is done again. Its fields are plain JSON, since the record stores them.

Only `put` changes `Sheets`, and it replaces all that it touches below the top. A shallow copy therefore
keeps the sheets as they were.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

GM = 0
SEATS = (1, 2, 3, 4, 5, 6, 7, 8, 9, GM)
TABLE = ""  # This holds the table's own sheet.
# These sheets are always there. A seat's first named player takes its own, and it then uses the spare.
UNNAMED = {
    f"{word} {seat}": "GM" if seat == GM else f"Seat {seat}" for word in ("seat", "spare") for seat in SEATS
} | {TABLE: "The table"}
SEATED = "seated"  # This group of the table's sheet has the NPC who is in each seat of each game.


class Address(NamedTuple):
    """A character, a group on their sheet, and an item of that. None of them changes with a new name."""

    who: str
    group: str
    item: str


class Held(NamedTuple):
    """One value, as plain JSON. Its group turns that into its type."""

    value: Any
    label: str = ""  # This is its name. With none, its item's identity serves.
    shown: bool = False  # Play has put it on paper. This matters only for an NPC.
    rank: int = 0  # A group is listed in this order.


Sheets = dict[str, dict[str, dict[str, Held]]]


def items_of(sheets: Sheets, who: str, group: str) -> dict[str, Held]:
    return sheets.get(who, {}).get(group, {})


def find(sheets: Sheets, at: Address) -> Held | None:
    return items_of(sheets, at.who, at.group).get(at.item)


def put(sheets: Sheets, at: Address, held: Held | None) -> None:
    """None removes the value. Nothing is left empty, so sheets that say the same are equal."""
    items = _with(items_of(sheets, at.who, at.group), at.item, held)
    if groups := _with(sheets.get(at.who, {}), at.group, items):
        sheets[at.who] = groups
    else:
        sheets.pop(at.who, None)


def _with(old: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
    new = {**old, key: value}
    if not value:
        del new[key]
    return new


def differing(was: Sheets, now: Sheets) -> Iterator[Address]:
    """Where two sets of sheets hold anything different."""
    for who in {**now, **was}:
        old_groups, new_groups = was.get(who, {}), now.get(who, {})
        if old_groups is new_groups:
            continue
        for group in {**new_groups, **old_groups}:
            old, new = old_groups.get(group, {}), new_groups.get(group, {})
            if old is not new:
                changed = (item for item in {**new, **old} if old.get(item) != new.get(item))
                yield from (Address(who, group, item) for item in changed)


@dataclass(frozen=True)
class Edit:
    """Most edits change one value that is there, and say how in `changed`."""

    at: Address

    def apply(self, sheets: Sheets) -> bool:
        """Do it, unless its character has gone. Returns whether it found anything to act on."""
        return (self.at.who in sheets or self.at.who in UNNAMED) and self.act(sheets)

    def act(self, sheets: Sheets) -> bool:
        if held := find(sheets, self.at):
            put(sheets, self.at, self.changed(held))
        return held is not None

    def changed(self, held: Held) -> Held | None:
        raise NotImplementedError

    def make(self, sheets: Sheets, value: Any, label: str, *, shown: bool) -> None:
        """Put a new value at the end of its group."""
        ranks = (each.rank for each in items_of(sheets, self.at.who, self.at.group).values())
        put(sheets, self.at, Held(value, label, shown, max(ranks, default=0) + 1))


def _as_json(value: Any) -> Any:
    """A procedure reads back just what the record will hold."""
    if isinstance(value, list | tuple):
        return [_as_json(each) for each in value]
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    return value


def summed(sheets: Sheets, edits: Iterable[Edit]) -> Sheets:
    after = dict(sheets)
    for edit in edits:
        edit.apply(after)
    return after


@dataclass(frozen=True)
class Set(Edit):
    """Set a value. If it is not there, it is made only if this has a `label` for it."""

    value: Any
    label: str | None = ""
    shown: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", _as_json(self.value))

    def act(self, sheets: Sheets) -> bool:
        if held := find(sheets, self.at):
            put(sheets, self.at, held._replace(value=self.value, shown=self.shown))
        elif self.label is not None:
            self.make(sheets, self.value, self.label, shown=self.shown)
        return held is not None or self.label is not None


@dataclass(frozen=True)
class Create(Set):
    """Bring a character into being, by giving them their first value."""

    def apply(self, sheets: Sheets) -> bool:
        return self.act(sheets)


@dataclass(frozen=True)
class Add(Edit):
    """Add to a number, which stops at its limits, and is gone if it comes to its `blank`.

    If it is not there, it starts from that blank only if this has a `label` for it.
    """

    amount: int
    lowest: int
    highest: int
    blank: int | None = None
    label: str | None = None
    shown: bool = False

    def act(self, sheets: Sheets) -> bool:
        if super().act(sheets):
            return True
        if self.label is None or self.blank is None or self._from(self.blank) == self.blank:
            return False
        self.make(sheets, self._from(self.blank), self.label, shown=self.shown)
        return True

    def changed(self, held: Held) -> Held | None:
        now = self._from(held.value)
        return None if now == self.blank else held._replace(value=now)

    def _from(self, start: int) -> int:
        return max(self.lowest, min(self.highest, start + self.amount))


@dataclass(frozen=True)
class Remove(Edit):
    def changed(self, held: Held) -> None:
        return None


@dataclass(frozen=True)
class Rename(Edit):
    label: str

    def changed(self, held: Held) -> Held:
        return held._replace(label=self.label)


@dataclass(frozen=True)
class Reveal(Edit):
    """Play has printed this `value`. If a repair leaves another there, that one is still a secret."""

    value: Any

    def changed(self, held: Held) -> Held:
        return held._replace(shown=held.shown or held.value == self.value)


@dataclass(frozen=True)
class Clear(Edit):
    """Remove a whole group from a sheet. With no group named, the character is gone."""

    def act(self, sheets: Sheets) -> bool:
        who, group, _ = self.at
        if not group:
            sheets.pop(who, None)
        for item in items_of(sheets, who, group):
            put(sheets, Address(who, group, item), None)
        return True


@dataclass(frozen=True)
class ClearAll(Edit):
    """Remove an item from every sheet. With no item named, it is the whole group."""

    def act(self, sheets: Sheets) -> bool:
        for who in [who for who, groups in sheets.items() if self.at.group in groups]:
            at = self.at._replace(who=who)
            (Remove(at) if at.item else Clear(at)).act(sheets)
        return True


def seat_address(game: str, seat: int) -> Address:
    return Address(TABLE, SEATED, f"{game} {seat}")


@dataclass(frozen=True)
class Sit(Edit):
    """An NPC leaves any seat that they have in a game, and takes this one, if it is not None."""

    game: str
    seat: int | None

    def act(self, sheets: Sheets) -> bool:
        for at in (seat_address(self.game, seat) for seat in SEATS):
            if (held := find(sheets, at)) and held.value == self.at.who:
                put(sheets, at, None)
        if self.seat is not None:
            put(sheets, seat_address(self.game, self.seat), Held(self.at.who))
        return True
