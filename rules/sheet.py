"""A character's one sheet, and the one kind of edit that changes it.

A sheet is groups of named values. Each group is stored as a list of pairs, which keeps its order, under
`group@holder`. The holder is the character's id, which never changes, so no name or seat is stored with it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from rules.ledger import Ledger, LedgerKey, V
from rules.steps import Keep, Procedure

GM = 0
SEATS = (1, 2, 3, 4, 5, 6, 7, 8, 9, GM)
MAX_CHARACTERS = 200  # This many may be here at once.
TABLE = ""  # This holds the table's own sheet.

# This group says who a character is. Only a player has a seat, and only a second of a kind is `like` one.
WHO = "who"
NAME, NUMBER, SEAT, AWAY, MET, LIKE = "name", "number", "seat", "away", "met", "like"
SHOWN = "shown"  # This group names the values of an NPC that play has shown.

_UNNAMED = {
    f"{word} {seat}": "GM" if seat == GM else f"Seat {seat}" for word in ("seat", "spare") for seat in SEATS
} | {TABLE: "The table"}


class Edit(NamedTuple):
    """Values are plain JSON, and None is no value."""

    who: str
    group: str
    name: str
    old: Any
    new: Any


@dataclass(frozen=True)
class Sheet(Ledger):
    """Reading and writing it by key reaches what one game remembers of the character between rolls."""

    game: str
    holder: str
    keeps_secrets: bool = False

    def place(self, key: LedgerKey[V]) -> str:
        return f"{self.game}/{key.name}@{self.holder}"

    def group(self, key: str) -> dict[str, Any]:
        values = dict(self.stored.get(f"{key}@{self.holder}", ()))
        if self.keeps_secrets and key != WHO:
            return {name: value for name, value in values.items() if not self.is_secret(key, name)}
        return values

    def get(self, group: str, name: str = "", default: Any = None) -> Any:
        return self.group(group).get(name, default)

    def number(self, group: str, name: str) -> int:
        return int(self.get(group, name, 0))

    def edit(self, group: str, name: str, new: Any) -> Edit:
        """The edit that would set this value."""
        return Edit(self.holder, group, name, self.get(group, name), new)

    def set(self, group: str, name: str, new: Any, *, printed: bool = True) -> Procedure[Edit]:
        edit = self.edit(group, name, new)
        yield self._keep(group, name, new)
        if (group, name) == (WHO, SEAT) and new is None and edit.old is not None:
            yield self._keep(WHO, MET, True)  # Everybody knows an NPC who was once a player.
        if self.is_npc and group not in (WHO, SHOWN):
            yield self._keep(SHOWN, f"{group}/{name}", (printed and new is not None) or None)
        return edit

    def _keep(self, group: str, name: str, value: Any) -> Keep:
        place = f"{group}@{self.holder}"
        values = dict(self.stored.get(place, ())) | {name: value}
        return Keep(place, [[*pair] for pair in values.items() if pair[1] is not None] or None)

    def show(self, group: str, name: str) -> Procedure[None]:
        """Play has put this value on paper, so it is a secret no longer."""
        if self.is_npc and name in self.group(group):
            yield self._keep(SHOWN, f"{group}/{name}", True)

    def is_secret(self, group: str, name: str) -> bool:
        shown = dict(self.stored.get(f"{SHOWN}@{self.holder}", ()))
        return self.is_npc and f"{group}/{name}" not in shown

    @property
    def public(self) -> "Sheet":
        """The view for the paper and the players' page, which lacks what play has yet to show of an NPC."""
        return replace(self, keeps_secrets=True)

    @property
    def named(self) -> bool:
        """Otherwise it is the table's, or that of a seat which plays by its number."""
        return f"{WHO}@{self.holder}" in self.stored

    @property
    def name(self) -> str:
        return str(self.get(WHO, NAME) or _UNNAMED.get(self.holder, self.holder))

    @property
    def away(self) -> bool:
        """They are absent or retired, and their sheet waits for them."""
        return bool(self.get(WHO, AWAY))

    @property
    def seat(self) -> int | None:
        """A player's seat, in every game."""
        seat: int | None = None if self.away else self.get(WHO, SEAT)
        return seat

    @property
    def is_npc(self) -> bool:
        return self.named and SEAT not in self.group(WHO)

    @property
    def met(self) -> bool:
        """Whether the players know the name."""
        return not self.is_npc or bool(self.get(WHO, MET))

    @property
    def places(self) -> list[str]:
        """Everything that is stored of the character, in any game."""
        return [place for place in self.stored if place.partition("@")[1:] == ("@", self.holder)]

    @property
    def blank(self) -> bool:
        return set(self.places) <= {f"{WHO}@{self.holder}"}


def edited(stored: Mapping[str, Any], edits: Iterable[Edit]) -> dict[str, Any]:
    """The ledger after edits that no play has made, and that therefore show no secret."""
    after = dict(stored)
    for edit in edits:
        sheet = Sheet(after, "", edit.who)
        same = sheet.get(edit.group, edit.name) == edit.new
        for keep in () if same else sheet.set(edit.group, edit.name, edit.new, printed=False):
            assert isinstance(keep, Keep)
            after[keep.key] = keep.value
            if keep.value is None:
                del after[keep.key]
    return after


def edits_between(was: Mapping[str, Any], now: Mapping[str, Any]) -> list[Edit]:
    """What turns the sheets of one ledger into those of another. From an empty one, it is every value."""
    edits = []
    for place in {**now, **was}:
        group, mark, holder = place.partition("@")
        if mark and "/" not in group and group != SHOWN and was.get(place) != now.get(place):
            old, new = dict(was.get(place, ())), dict(now.get(place, ()))
            changed = (name for name in {**new, **old} if old.get(name) != new.get(name))
            edits += [Edit(holder, group, name, old.get(name), new.get(name)) for name in changed]
    return edits
