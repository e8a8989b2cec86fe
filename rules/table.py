"""The table as a procedure sees it: who sits where, their sheets, and what its game remembers."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.groups import Group
from rules.ledger import Ledger, LedgerKey, V
from rules.sheet import GM as GM
from rules.sheet import LIKE, NUMBER, TABLE, WHO
from rules.sheet import SEATS as SEATS
from rules.sheet import Sheet as Sheet
from rules.steps import Keep, Procedure


def seated(seat: int) -> LedgerKey[str | None]:
    """The id of the NPC who is in a seat."""
    return LedgerKey(f"seated/{seat}", None)


@dataclass(frozen=True)
class Table(Ledger):
    """A campaign has one ledger for all its games. Reading and writing by key reaches this game's part."""

    game: str = ""
    groups: tuple[Group, ...] = ()

    def place(self, key: LedgerKey[V]) -> str:
        return f"{self.game}/{key.name}"

    def sheet_of(self, holder: str) -> Sheet:
        return Sheet(self.stored, self.game, holder)

    @property
    def own(self) -> Sheet:
        """The table's own sheet, with its counters, its shared rolls and the GM's lists."""
        return self.sheet_of(TABLE)

    def characters(self) -> list[Sheet]:
        """Everyone who has a name, here or away, in the order that they were made."""
        holders = (place.partition("@")[2] for place in self.stored if place.startswith(f"{WHO}@"))
        return sorted(map(self.sheet_of, holders), key=lambda each: (each.get(WHO, NUMBER, 0), each.holder))

    @cached_property
    def _players(self) -> dict[int, Sheet]:
        """No play moves a player, and every key asks for these many times over."""
        return {each.seat: each for each in self.characters() if each.seat is not None}

    def player(self, seat: int) -> Sheet | None:
        return self._players.get(seat)

    def npcs(self) -> list[Sheet]:
        return [each for each in self.characters() if each.is_npc and not each.away]

    def character(self, seat: int) -> Sheet | None:
        if (player := self.player(seat)) or (holder := self.read(seated(seat))) is None:
            return player
        npc = self.sheet_of(holder)
        return npc if npc.is_npc and not npc.away else None

    def sheet(self, seat: int) -> Sheet:
        return self.character(seat) or self._seat_sheet(seat)

    def _seat_sheet(self, seat: int) -> Sheet:
        """A seat's first named player takes its sheet with them, and the seat then has a spare one."""
        own = self.sheet_of(f"seat {seat}")
        return self.sheet_of(f"spare {seat}") if own.named else own

    def name(self, seat: int) -> str:
        return self.sheet(seat).name

    def name_of(self, holder: str) -> str:
        return self.sheet_of(holder).name

    def holders_of(self, seats: Iterable[int]) -> list[str]:
        """What outlasts a roll is kept by holder, which follows a character through a new name or seat."""
        return [self.sheet(seat).holder for seat in seats]

    def seats_of(self, holders: Iterable[str]) -> list[int]:
        """Where they sit now. Anyone who has no seat is left out."""
        seats = dict(zip(self.holders_of(SEATS), SEATS, strict=True))
        return [seats[holder] for holder in holders if holder in seats]

    def seat_of(self, holder: str) -> int | None:
        return next(iter(self.seats_of([holder])), None)

    def sheets(self) -> list[Sheet]:
        """The seats' sheets in order, and then those of the NPCs who have no seat."""
        return list({sheet.holder: sheet for sheet in (*map(self.sheet, SEATS), *self.npcs())}.values())

    def everybody(self) -> list[Sheet]:
        """Those too who are away."""
        return list({sheet.holder: sheet for sheet in (*self.sheets(), *self.characters())}.values())

    def erase_from_all(self, key: LedgerKey[V]) -> Procedure[None]:
        """Forget something about every character."""
        for place in [place for place in self.stored if place.startswith(f"{self.place(key)}@")]:
            yield Keep(place, None)

    def clear(self, seat: int) -> Procedure[None]:
        """Empty a seat. A named NPC keeps their sheet, but a second of a kind is gone.

        The seat's own sheet loses all that it has in this game.
        """
        npc, own = self.character(seat), self._seat_sheet(seat)
        yield from self.erase(seated(seat))
        heads = (f"{self.game}/", *(f"{group.key}@" for group in self.groups))
        places = [place for place in own.places if place.startswith(heads)]
        for place in places + (npc.places if npc and npc.is_npc and npc.get(WHO, LIKE) else []):
            yield Keep(place, None)
