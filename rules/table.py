"""The table as a procedure sees it: who sits where, their sheets, and what its game remembers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

from rules.edits import GM as GM
from rules.edits import SEATS as SEATS
from rules.edits import TABLE, Address, Clear, ClearAll, Edit, Sheets, Sit, find, seat_address, summed
from rules.groups import Group
from rules.ledger import LedgerKey, V
from rules.sheet import MEMORY, WHO, Edits, identities
from rules.sheet import Sheet as Sheet


@dataclass(frozen=True)
class Table:
    """A campaign's `stored` sheets, as one game sees them. `play` is the number of the play in hand."""

    stored: Sheets
    game: str = ""
    groups: tuple[Group[Any], ...] = ()
    play: int = 0
    is_down: Callable[[Sheet], bool] = lambda sheet: False  # The game's test of who cannot act.

    def after(self, edits: Iterable[Edit] = ()) -> "Table":
        """A copy with these edits made, which no later change to this table reaches."""
        return replace(self, stored=summed(self.stored, edits))

    def sheet_of(self, holder: str) -> Sheet:
        return Sheet(self.stored, self.game, holder, self.play)

    @cached_property
    def own(self) -> Sheet:
        """The table's own sheet, with its counters, its shared rolls and the GM's lists."""
        return self.sheet_of(TABLE)

    def read(self, key: LedgerKey[V]) -> V:
        return self.own.read(key)

    def has(self, key: LedgerKey[V]) -> bool:
        return self.own.has(key)

    def write(self, key: LedgerKey[V], value: V) -> Edits:
        return self.own.write(key, value)

    def erase(self, key: LedgerKey[V]) -> Edits:
        return self.own.erase(key)

    def characters(self) -> list[Sheet]:
        """Everyone who has a name, here or away, in the order that they were made."""
        named = (self.sheet_of(holder) for holder, groups in self.stored.items() if WHO in groups)
        return sorted(named, key=lambda each: (each.order, each.holder))

    def newcomers(self) -> Iterator[tuple[Sheet, int]]:
        """Blank sheets that nobody has had, each with the `order` that its new character is to have."""
        last = max((each.order for each in self.characters()), default=0)
        unused = (holder for holder in identities(self.play) if holder not in self.stored)
        return zip(map(self.sheet_of, unused), count(last + 1), strict=False)

    @cached_property
    def _players(self) -> dict[int, Sheet]:
        """The players by seat, cached since every key asks for them often and no play moves a player."""
        return {each.seat: each for each in self.characters() if each.seat is not None}

    def player(self, seat: int) -> Sheet | None:
        return self._players.get(seat)

    def npcs(self) -> list[Sheet]:
        return [each for each in self.characters() if each.is_npc and not each.away]

    def character(self, seat: int) -> Sheet | None:
        """The player or the NPC who is in a seat, if anyone is."""
        if player := self.player(seat):
            return player
        seated = find(self.stored, seat_address(self.game, seat))
        if not seated:
            return None
        npc = self.sheet_of(seated.value)
        return npc if npc.is_npc and not npc.away else None

    def sheet(self, seat: int) -> Sheet:
        """The sheet that a seat plays with: its character's, or with nobody there the seat's own."""
        return self.character(seat) or self._seat_sheet(seat)

    def _seat_sheet(self, seat: int) -> Sheet:
        """A seat's own sheet. Its first named player takes that over, and the seat then has a spare one."""
        own = self.sheet_of(f"seat {seat}")
        return self.sheet_of(f"spare {seat}") if own.named else own

    def name(self, seat: int) -> str:
        return self.sheet(seat).name

    def name_of(self, holder: str) -> str:
        return self.sheet_of(holder).name

    def holders_of(self, seats: Iterable[int]) -> list[str]:
        """The holder in each seat. Store these and not seats, as a holder outlasts a new name or seat."""
        return [self.sheet(seat).holder for seat in seats]

    def seats_of(self, holders: Iterable[str]) -> list[int]:
        """The seats that these holders have now. Anyone who has no seat is left out."""
        seats = dict(zip(self.holders_of(SEATS), SEATS, strict=True))
        return [seats[holder] for holder in holders if holder in seats]

    def seat_of(self, holder: str) -> int | None:
        return next(iter(self.seats_of([holder])), None)

    def sheets(self) -> list[Sheet]:
        """The seats' sheets in order, and then those of the NPCs who have no seat."""
        return list({sheet.holder: sheet for sheet in (*map(self.sheet, SEATS), *self.npcs())}.values())

    def everybody(self) -> list[Sheet]:
        """All of `sheets`, and then the sheets of the characters who are away."""
        return list({sheet.holder: sheet for sheet in (*self.sheets(), *self.characters())}.values())

    def erase_from_all(self, key: LedgerKey[V]) -> Edits:
        """Forget something about every character."""
        return [ClearAll(self.own.remembered_at(key))]

    def remove_from_all(self, group: Group[V], name: str = "") -> Edits:
        """The edits that take one of a group's own names off every sheet, or with no name the whole group."""
        return [ClearAll(Address(TABLE, group.key, name))]

    def sit(self, npc: Sheet, seat: int | None) -> Edits:
        """The edits that move an NPC to a seat, or with None only out of the seat that they have."""
        return [Sit(Address(npc.holder, "", ""), self.game, seat)]

    def clear(self, seat: int) -> Edits:
        """Empty a seat. A named NPC keeps their sheet, but a copy of one is gone.

        The seat's own sheet loses all that it has in this game.
        """
        own = self._seat_sheet(seat).holder
        groups = (MEMORY, *(group.key for group in self.groups))
        edits: Edits = [Clear(Address(own, group, "")) for group in groups]
        npc = self.character(seat)
        if npc and npc.is_npc:
            edits += self.sit(npc, None)
            if npc.like:
                edits += npc.vanish()
        return edits
