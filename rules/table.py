"""The table as a procedure sees it: who sits where, and what the ledger holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.ledger import Key, Ledger, V
from rules.steps import Keep, Procedure

GM = 0
SEATS = (1, 2, 3, 4, 5, 6, 7, 8, 9, GM)


@dataclass(frozen=True)
class Character:
    """Scores and texts are held by group, and then by name.

    The `id` never changes. `holder` is what their sheet in this game is kept under.
    """

    name: str
    seat: int | None = None  # An NPC has none of their own, and is seated from the menu.
    scores: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    id: str = ""
    holder: str = ""

    def numbered(self, number: int) -> "Character":
        """Another NPC of this kind, who has the same scores and a sheet of their own."""
        mark = f" #{number}"
        return replace(self, name=f"{self.name} {number}", id=self.id + mark, holder=self.holder + mark)


@dataclass(frozen=True)
class Cast:
    """The campaign's characters, and the table's own lists and texts. Without them play goes by seat."""

    characters: tuple[Character, ...] = ()
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    away: tuple[Character, ...] = ()  # They are absent or retired, and their sheets wait for them.


@dataclass(frozen=True)
class Sheet(Ledger):
    """One character's part of the ledger. `holder` stands for them in a stored value: a name may change."""

    holder: str = ""
    name: str = ""
    character: Character | None = None  # It is None for a seat that has no named character.

    @property
    def blank(self) -> bool:
        return not any(name.endswith(self.suffix) for name in self.stored)

    def scores(self, group: str) -> Mapping[str, int]:
        return self.character.scores.get(group, {}) if self.character else {}


SECONDS = Key[Sequence[tuple[str, int]]]("seconds", ())  # Each is the id of an NPC, and another's number.


def seated(seat: int) -> Key[str | None]:
    """The id of the NPC who is in a seat."""
    return Key(f"seated/{seat}", None)


@dataclass(frozen=True)
class Table(Ledger):
    """Reading and writing it reaches what belongs to the whole table. `sheet` gives a character's part."""

    cast: Cast = field(default_factory=Cast)

    def player(self, seat: int) -> Character | None:
        return next((each for each in self.cast.characters if each.seat == seat), None)

    def npcs(self) -> list[Character]:
        npcs = {each.id: each for each in self.cast.characters if each.seat is None}
        return [*npcs.values(), *(npcs[id].numbered(n) for id, n in self.read(SECONDS) if id in npcs)]

    def character(self, seat: int) -> Character | None:
        if (player := self.player(seat)) or (id := self.read(seated(seat))) is None:
            return player
        return next((each for each in self.npcs() if each.id == id), None)

    def name(self, seat: int) -> str:
        character = self.character(seat)
        return character.name if character else _unnamed(seat)

    def scores(self, seat: int, group: str) -> Mapping[str, int]:
        character = self.character(seat)
        return character.scores.get(group, {}) if character else {}

    def sheet(self, seat: int) -> Sheet:
        character = self.character(seat)
        return self.sheet_of(character) if character else self._seat_sheet(seat)

    def sheet_of(self, character: Character) -> Sheet:
        return Sheet(self.stored, f"@{character.holder}", character.holder, character.name, character)

    def _seat_sheet(self, seat: int) -> Sheet:
        """A seat's first named player takes its sheet with them, and the seat then has a spare one."""
        holder = f"seat {seat}"
        if any(each.holder == holder for each in (*self.cast.characters, *self.cast.away)):
            holder = f"spare {seat}"
        return Sheet(self.stored, f"@{holder}", holder, _unnamed(seat))

    def sheets(self) -> list[Sheet]:
        """The seats' sheets in order, and then those of the NPCs who have no seat."""
        found = (*map(self.sheet, SEATS), *map(self.sheet_of, self.npcs()))
        return list({sheet.holder: sheet for sheet in found}.values())

    def away_sheets(self) -> list[Sheet]:
        return list(map(self.sheet_of, self.cast.away))

    def name_of(self, holder: str) -> str:
        """The present name of a sheet's holder. Where format 1 stored a name instead, that is now an id."""
        for each in (*self.cast.characters, *self.cast.away, *self.npcs()):
            if holder in (each.holder, each.id):
                return each.name
        return next((_unnamed(seat) for seat in SEATS if holder in (f"seat {seat}", f"spare {seat}")), holder)

    def erase_from_all(self, key: Key[V]) -> Procedure[None]:
        """Take something off every sheet."""
        for name in [name for name in self.stored if name.startswith(f"{key.name}@")]:
            yield Keep(name, None)

    def clear(self, seat: int) -> Procedure[None]:
        """Empty a seat: the sheet of the NPC who is in it, and the seat's own. A second of a kind is gone."""
        holders, npc = {self.sheet(seat).holder, self._seat_sheet(seat).holder}, self.read(seated(seat))
        yield from self.erase(seated(seat))
        if seconds := self.read(SECONDS):
            yield from self.write(SECONDS, [(id, n) for id, n in seconds if f"{id} #{n}" != npc])
        for name in [name for name in self.stored if name.partition("@")[2] in holders]:
            yield Keep(name, None)


def _unnamed(seat: int) -> str:
    return "GM" if seat == GM else f"Seat {seat}"
