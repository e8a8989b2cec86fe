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
TABLE = ""  # The holder of the table's own sheet.
# The holders whose sheets are always there, and what each is called. A seat's first named player takes over
# the seat's own sheet, and the seat then uses its spare.
UNNAMED = {
    f"{word} {seat}": "GM" if seat == GM else f"Seat {seat}" for word in ("seat", "spare") for seat in SEATS
} | {TABLE: "The table"}
SEATED = "seated"  # This group of the table's sheet has the NPC who is in each seat of each game.


class Address(NamedTuple):
    """Where a value is: its holder, its group and its item in that group. A new name changes none of them."""

    who: str
    group: str
    item: str


class Held(NamedTuple):
    """One value, as plain JSON. Its group turns that into its type."""

    value: Any
    label: str = ""  # The value's name. If it is empty, the item of its address serves as the name.
    shown: bool = False  # Play has put the value on paper, which matters only for an NPC.
    rank: int = 0  # A group is listed in this order.


Sheets = dict[str, dict[str, dict[str, Held]]]  # By holder, then by group, then by item.


def items_of(sheets: Sheets, who: str, group: str) -> dict[str, Held]:
    return sheets.get(who, {}).get(group, {})


def find(sheets: Sheets, at: Address) -> Held | None:
    return items_of(sheets, at.who, at.group).get(at.item)


def put(sheets: Sheets, at: Address, held: Held | None) -> None:
    """Store a value, or with None remove it. Nothing is left empty, so sheets that say the same are equal."""
    items = _with(items_of(sheets, at.who, at.group), at.item, held)
    if groups := _with(sheets.get(at.who, {}), at.group, items):
        sheets[at.who] = groups
    else:
        sheets.pop(at.who, None)


def _with(old: dict[str, Any], name: str, value: Any) -> dict[str, Any]:
    """A copy of a dictionary with `value` under `name`, or without `name` if the value is empty."""
    new = {**old, name: value}
    if not value:
        del new[name]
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
    """One change to the value `at` an address.

    A kind of edit that only alters an existing value overrides `changed`. Any other kind overrides `act`.
    """

    at: Address

    def apply(self, sheets: Sheets) -> bool:
        """Make the edit, unless its character has gone. Returns whether it found anything to act on."""
        return (self.at.who in sheets or self.at.who in UNNAMED) and self.act(sheets)

    def act(self, sheets: Sheets) -> bool:
        if held := find(sheets, self.at):
            put(sheets, self.at, self.changed(held))
        return held is not None

    def changed(self, held: Held) -> Held | None:
        """What an existing value becomes. None removes it."""
        raise NotImplementedError

    def make(self, sheets: Sheets, value: Any, label: str, *, shown: bool) -> None:
        """Put a new value at the end of its group."""
        ranks = (each.rank for each in items_of(sheets, self.at.who, self.at.group).values())
        put(sheets, self.at, Held(value, label, shown, max(ranks, default=0) + 1))


def _as_json(value: Any) -> Any:
    """A value with its tuples made into lists, so that a procedure reads back just what the record holds."""
    if isinstance(value, list | tuple):
        return [_as_json(each) for each in value]
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    return value


def summed(sheets: Sheets, edits: Iterable[Edit]) -> Sheets:
    """A copy of the sheets with these edits made."""
    after = dict(sheets)
    for edit in edits:
        edit.apply(after)
    return after


@dataclass(frozen=True)
class Set(Edit):
    """Set a value. A missing value is made under `label`, or is left missing if that is None."""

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


class Create(Set):
    """Bring a character into being, by giving them their first value."""

    def apply(self, sheets: Sheets) -> bool:
        return self.act(sheets)


@dataclass(frozen=True)
class Add(Edit):
    """Add to a number, which stops at its limits, and is removed if it comes to its `blank`.

    A missing number starts from `blank` and is made under `label`. It is left missing if either is None.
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
        if self.label is None or self.blank is None:
            return False
        number = self._added_to(self.blank)
        if number == self.blank:
            return False
        self.make(sheets, number, self.label, shown=self.shown)
        return True

    def changed(self, held: Held) -> Held | None:
        now = self._added_to(held.value)
        return None if now == self.blank else held._replace(value=now)

    def _added_to(self, start: int) -> int:
        return max(self.lowest, min(self.highest, start + self.amount))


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
    """Mark `value` as shown, since play has printed it. Any other that a repair puts there stays secret."""

    value: Any

    def changed(self, held: Held) -> Held:
        return held._replace(shown=held.shown or held.value == self.value)


class Clear(Edit):
    """Remove a whole group from a sheet. With no group named, the character is gone."""

    def act(self, sheets: Sheets) -> bool:
        who, group, _ = self.at
        if not group:
            sheets.pop(who, None)
        for item in items_of(sheets, who, group):
            put(sheets, Address(who, group, item), None)
        return True


class ClearAll(Edit):
    """Remove an item from every sheet. With no item named, it is the whole group."""

    def act(self, sheets: Sheets) -> bool:
        holders = [who for who, groups in sheets.items() if self.at.group in groups]
        for who in holders:
            at = self.at._replace(who=who)
            edit = Remove(at) if at.item else Clear(at)
            edit.act(sheets)
        return True


def seat_address(game: str, seat: int) -> Address:
    return Address(TABLE, SEATED, f"{game} {seat}")


@dataclass(frozen=True)
class Sit(Edit):
    """Move an NPC to this seat of a game, out of any that they have. With None, they only leave."""

    game: str
    seat: int | None

    def act(self, sheets: Sheets) -> bool:
        for seat in SEATS:
            at = seat_address(self.game, seat)
            held = find(sheets, at)
            if held and held.value == self.at.who:
                put(sheets, at, None)
        if self.seat is not None:
            put(sheets, seat_address(self.game, self.seat), Held(self.at.who))
        return True
