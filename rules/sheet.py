"""A character's one sheet: its values by type, and the edits that would change them.

A sheet shows only what the players may know. For an NPC's secrets, ask for it `with_secrets`.
Nothing here changes a sheet. A procedure yields the edits, and the sheet shows each as soon as it has.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, TypeVar

from rules import edits
from rules.edits import UNNAMED, Address, Create, Edit, Held, Remove, Rename, Reveal, Set, Sheets
from rules.groups import Group, Scores
from rules.ledger import LedgerKey
from rules.reading import name_key, numbered

V = TypeVar("V")
Edits = list[Edit]

MAX_CHARACTERS = 200  # The limit leaves out those who are away.
UNMET = "An NPC"  # The players know an NPC by no other name until they meet.
MEMORY = "memory"  # This group has what each game remembers, under its `LedgerKey`s.

# This group says who a character is. Only a player has a SEAT, and only a copy of an NPC is LIKE another.
WHO = "who"
NAME, NUMBER, SEAT, AWAY, MET, LIKE = "name", "number", "seat", "away", "met", "like"


@dataclass(frozen=True)
class Sheet:
    """One holder's part of the `sheets`, as one game sees it.

    A value that is made now takes its identity from `play`, the number of the play in hand.
    """

    sheets: Sheets
    game: str
    holder: str
    play: int = 0
    sees_secrets: bool = False

    @property
    def with_secrets(self) -> "Sheet":
        return Sheet(self.sheets, self.game, self.holder, self.play, True)

    @property
    def without_secrets(self) -> "Sheet":
        return replace(self, sees_secrets=False)

    def after(self, made: Edits) -> "Sheet":
        """The sheet as it would be with these edits."""
        return replace(self, sheets=edits.summed(self.sheets, made))

    def _held(self, group: str) -> dict[str, Held]:
        return edits.items_of(self.sheets, self.holder, group)

    def items(self, group: Group[V]) -> dict[str, str]:
        """Each value's identity under its name, in order, with secrets included.

        A repair may leave two values with one label, and then the later name gets a number.
        """
        held = self._held(group.key)
        named: dict[str, str] = {}
        may_clash = len({name_key(each.label or item) for item, each in held.items()}) < len(held)
        for item in sorted(held, key=lambda item: held[item].rank):
            name = held[item].label or item
            if may_clash:
                taken = {name_key(each) for each in named}
                names = (numbered(name, number) if number > 1 else name for number in count(1))
                name = next(each for each in names if name_key(each) not in taken)
            named[name] = item
        return named

    def _hides(self, group: Group[V], held: Held) -> bool:
        return group.secret or (not held.shown and self.is_npc)

    def values(self, group: Group[V]) -> dict[str, V]:
        """A group's values by name, in order, without any that this view hides."""
        held = self._held(group.key)
        if not held:
            return {}
        return {
            name: group.load(held[item].value)
            for name, item in self.items(group).items()
            if self.sees_secrets or not self._hides(group, held[item])
        }

    def get(self, group: Group[V], name: str = "") -> V | None:
        return self.values(group).get(name, group.blank_of(name))

    def number(self, group: Scores, name: str) -> int:
        return self.get(group, name) or 0

    def is_secret(self, group: Group[V], name: str = "") -> bool:
        """Whether a value is kept from the players. For a missing value, whether a new one would be."""
        if held := edits.find(self.sheets, self.address(group, name)):
            return self._hides(group, held)
        is_open_harm = group.harm and self.met
        return group.secret or (self.is_npc and not is_open_harm)

    def hides(self, group: Group[V], name: str = "") -> bool:
        """Whether there is a value that this view leaves out."""
        return name in self.items(group) and name not in self.values(group)

    def address(self, group: Group[V], name: str) -> Address:
        """Where the value of this name is, or where a new one would go."""
        item = self.items(group).get(name)
        if item is None:
            keeps_name = not group.come_and_go and name not in self._held(group.key)
            item = name if keeps_name else self.new_item(group)
        return Address(self.holder, group.key, item)

    def new_item(self, group: Group[V]) -> str:
        """An identity for a new value of this group."""
        return next(item for item in identities(self.play) if item not in self._held(group.key))

    def set(self, group: Group[V], name: str, value: V | None, *, shown: bool | None = None) -> Edits:
        """The edits that set a value, or with None remove it.

        `shown` says whether the paper gives an NPC's value. By default it does, unless the value is a secret.
        """
        at = self.address(group, name)
        held = edits.find(self.sheets, at)
        if value is None or group.is_nothing(name, value):
            return [Remove(at)] if held else []
        if not self.is_npc:
            shown = False
        elif shown is None:
            shown = not self.is_secret(group, name)
        if held is None:
            label = "" if name == at.item else name
            return [Set(at, value, label, shown)]
        if self.is_npc and held.shown != shown:
            return [Set(at, value, None, shown)]
        return group.setting(at, group.load(held.value), value, shown=shown)

    def add(self, group: Group[V], name: str, amount: int) -> Edits:
        if not amount:
            return []
        at = self.address(group, name)
        shown = self.is_npc and not self.is_secret(group, name)
        return [group.adding(at, name, amount, is_new=not edits.find(self.sheets, at), shown=shown)]

    def make(self, group: Group[V], value: V) -> Edits:
        """The edits that add a value with no name to a group, such as an Effect."""
        return [Set(Address(self.holder, group.key, self.new_item(group)), value, "", self.is_npc)]

    def remove(self, group: Group[V], name: str) -> Edits:
        return self.set(group, name, None)

    def rename(self, group: Group[V], name: str, new_name: str) -> Edits:
        return [Rename(self.address(group, name), new_name)]

    def show(self, group: Group[V], name: str) -> Edits:
        """The edits that make an NPC's value a secret no longer, once play has put it on paper."""
        if not self.is_npc:
            return []
        at = self.address(group, name)
        held = edits.find(self.sheets, at)
        return [Reveal(at, held.value)] if held else []

    def remembered_at(self, key: LedgerKey[V]) -> Address:
        return Address(self.holder, MEMORY, f"{self.game}/{key.name}")

    def read(self, key: LedgerKey[V]) -> V:
        held = edits.find(self.sheets, self.remembered_at(key))
        return key.load(held.value) if held else key.default

    def has(self, key: LedgerKey[V]) -> bool:
        return edits.find(self.sheets, self.remembered_at(key)) is not None

    def write(self, key: LedgerKey[V], value: V) -> Edits:
        return self.erase(key) if value is None else [Set(self.remembered_at(key), key.dump(value))]

    def erase(self, key: LedgerKey[V]) -> Edits:
        return [Remove(self.remembered_at(key))]

    def _who(self, what: str) -> Any:
        held = self._held(WHO).get(what)
        return held.value if held else None

    def _set_who(self, what: str, value: str | int | None) -> Edits:
        at = Address(self.holder, WHO, what)
        return [Remove(at) if value is None else Set(at, value)]

    @property
    def named(self) -> bool:
        """Whether this is a character's sheet, and not the table's, an unnamed seat's or nobody's."""
        return bool(self._held(WHO))

    @property
    def name(self) -> str:
        if not self.named:
            return UNNAMED.get(self.holder, "Someone who has gone")
        return str(self._who(NAME)) if self.sees_secrets or self.met else UNMET

    @property
    def order(self) -> int:
        """The character's number in the order that they were made, by which they are listed."""
        return self._who(NUMBER) or 0

    @property
    def away(self) -> bool:
        """Whether they are absent or retired. Their sheet waits for them."""
        return bool(self._who(AWAY))

    @property
    def own_seat(self) -> int | None:
        """A player's seat, in every game, which they keep while they are away."""
        seat: int | None = self._who(SEAT)
        return seat

    @property
    def seat(self) -> int | None:
        """A player's seat while they are here. For an NPC's seat, ask `Table.seat_of`."""
        return None if self.away else self.own_seat

    @property
    def is_npc(self) -> bool:
        who = self._held(WHO)
        return bool(who) and SEAT not in who

    @property
    def met(self) -> bool:
        """Whether the players know the name."""
        return not self.is_npc or bool(self._who(MET))

    @property
    def like(self) -> str | None:
        """For a copy of an NPC, the holder of the first of their kind."""
        first: str | None = self._who(LIKE)
        return first

    @property
    def blank(self) -> bool:
        """Whether the sheet has nothing but who its character is."""
        return self.sheets.get(self.holder, {}).keys() <= {WHO}

    def create(self, name: str, order: int, like: str | None = None) -> Edits:
        made: Edits = [Create(Address(self.holder, WHO, NAME), name), *self._set_who(NUMBER, order)]
        if like:
            made += self._set_who(LIKE, like)
        return made

    def vanish(self) -> Edits:
        """The edits that remove the character and their sheet."""
        return [edits.Clear(Address(self.holder, "", ""))]

    def call(self, name: str) -> Edits:
        return self._set_who(NAME, name)

    def move_to(self, seat: int | None) -> Edits:
        """The edits that give a player this seat, or with None make them an NPC whom everybody has met."""
        made = self._set_who(SEAT, seat)
        if seat is None and self.own_seat is not None:
            made += self.meet()
        return made

    def meet(self) -> Edits:
        return self._set_who(MET, True)

    def leave(self) -> Edits:
        return self._set_who(AWAY, True)

    def come_back(self) -> Edits:
        return self._set_who(AWAY, None) if self.away else []


def is_identity(name: str) -> bool:
    """Whether a name is one that `identities` made, and not one that somebody gave."""
    return name.startswith("#")


def identities(play: int) -> Iterator[str]:
    """Identities for what one play makes. No other play has its number, so none is ever used again."""
    return (f"#{play}.{number}" for number in count(1))
