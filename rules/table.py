"""The table as a procedure sees it: who sits where, and what the ledger holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rules.ledger import Key, Ledger, V
from rules.steps import Keep, Procedure

GM = 0
SEATS = (1, 2, 3, 4, 5, 6, 7, 8, 9, GM)


@dataclass(frozen=True)
class Character:
    name: str
    seat: int | None = None  # None for an NPC, whom the menu seats
    scores: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by group, then by name


@dataclass(frozen=True)
class Cast:
    """What the table file says. With no file it is empty, and play goes by seat number."""

    characters: tuple[Character, ...] = ()
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    game: str | None = None


@dataclass(frozen=True)
class Sheet(Ledger):
    """One character's part of the ledger. `holder` stands for them in a stored value: a name may change."""

    holder: str = ""
    name: str = ""
    character: Character | None = None  # It is None for a seat that has no named character.
    claim: Keep | None = None

    def scores(self, group: str) -> Mapping[str, int]:
        return self.character.scores.get(group, {}) if self.character else {}

    def write(self, key: Key[V], value: V) -> Procedure[None]:
        if self.claim:
            yield self.claim
        yield from super().write(key, value)


def seated(seat: int) -> Key[str | None]:
    """Which NPC is in a seat."""
    return Key(f"seated/{seat}", None)


@dataclass(frozen=True)
class Table(Ledger):
    """Reading and writing it reaches what belongs to the whole table. `sheet` gives a character's part."""

    cast: Cast = field(default_factory=Cast)

    def player(self, seat: int) -> Character | None:
        return next((each for each in self.cast.characters if each.seat == seat), None)

    def character(self, seat: int) -> Character | None:
        npc = self.read(seated(seat))
        return self.player(seat) or next(
            (each for each in self.cast.characters if each.seat is None and each.name == npc), None
        )

    def name(self, seat: int) -> str:
        character = self.character(seat)
        return character.name if character else "GM" if seat == GM else f"Seat {seat}"

    def scores(self, seat: int, group: str) -> Mapping[str, int]:
        character = self.character(seat)
        return character.scores.get(group, {}) if character else {}

    def _holder(self, seat: int) -> str:
        """Whose sheet a seat uses.

        A sheet follows its character's name from seat to seat. A player who is named for the first time takes
        over their seat's sheet, and on an evening without the file each seat uses its last player's sheet.
        """
        holders: dict[str, list[Any]] = self.stored.get("holders", {})
        character = self.character(seat)
        name = character.name.casefold() if character else None
        if name in holders:
            return str(holders[name][0])
        if not self.cast.characters:
            for holder, last_seat in holders.values():
                if last_seat == seat:
                    return str(holder)
        own = f"seat {seat}"
        taken = any(holder == own for holder, _ in holders.values())
        if character:
            return f"name {name}" if taken or character.seat is None else own
        return f"spare {seat}" if taken else own

    def sheet(self, seat: int) -> Sheet:
        holder, claim = self._holder(seat), None
        if character := self.character(seat):
            holders = self.stored.get("holders", {})
            others = {name: [held, None if last == seat else last] for name, (held, last) in holders.items()}
            if (now := {**others, character.name.casefold(): [holder, character.seat]}) != holders:
                claim = Keep("holders", now)
        return Sheet(self.stored, f"@{holder}", holder, self.name(seat), character, claim)

    def sheets(self) -> list[Sheet]:
        """The seats' sheets in order, and then those of the NPCs who have left theirs."""
        names = {self._holder(seat): self.name(seat) for seat in SEATS}
        holders = self.stored.get("holders", {})
        for each in self.cast.characters:
            if each.name.casefold() in holders:
                names.setdefault(holders[each.name.casefold()][0], each.name)
        named = {each.name: each for each in self.cast.characters}
        return [Sheet(self.stored, f"@{held}", held, name, named.get(name)) for held, name in names.items()]

    def name_of(self, holder: str) -> str:
        """The present name of a sheet's holder. Format 1 stored some names in place of holders."""
        return next((sheet.name for sheet in self.sheets() if sheet.holder == holder), holder)

    def erase_from_all(self, key: Key[V]) -> Procedure[None]:
        """Take something off every sheet."""
        for name in [name for name in self.stored if name.startswith(f"{key.name}@")]:
            yield Keep(name, None)

    def clear(self, seat: int) -> Procedure[None]:
        """Empty a seat: the sheet of the NPC who is in it, and the seat's own."""
        holders = {self._holder(seat)}
        yield from self.erase(seated(seat))
        holders.add(self._holder(seat))
        for name in [name for name in self.stored if name.partition("@")[2] in holders]:
            yield Keep(name, None)
