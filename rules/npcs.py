"""Seating NPCs and clearing their seats: the same in every game."""

from itertools import count

from rules.game import Action
from rules.seating import enter_seats, npc_seats, seat_list
from rules.steps import Choice, Field, Pick, Procedure, Ready, Show, announce
from rules.table import SEATS, SECONDS, Character, Table, seated
from rules.words import Banner, Row, Text


def _seat_of(table: Table, npc: Character) -> int | None:
    return next((seat for seat in SEATS if table.character(seat) == npc), None)


def _another(table: Table, npc: Character) -> Procedure[Character]:
    """A second of a kind takes the lowest number that gives a new name."""
    first = next(
        each for each in table.cast.characters if each.id == npc.id.partition(" #")[0] or each == npc
    )
    names = {each.name for each in (*table.cast.characters, *table.cast.away, *table.npcs())}
    number = next(number for number in count(2) if first.numbered(number).name not in names)
    yield from table.write(SECONDS, [*table.read(SECONDS), (first.id, number)])
    return first.numbered(number)


def _seat_npc(table: Table) -> Procedure[None]:
    npcs = table.npcs()
    if not npcs or not npc_seats(table):
        yield Show(
            (Text("Every seat has a player." if npcs else "There are no NPCs yet. # 0 0 1 makes one."),)
        )
        return
    npc = npcs[(yield Pick("npc", "Seat which NPC?", tuple(each.name for each in npcs)))]
    seat = yield Field("seat", "Seat", None, npc_seats(table), caption=npc.name, ask="which seat?", seat=True)
    yield Ready("Seat an NPC", review=(Row(npc.name, f"takes seat {seat}"),), confirm="Seat")
    if (old := _seat_of(table, npc)) not in (None, seat):
        shows = (
            Row(npc.name, f"has seat {old}", bold=True),
            Text(f"Move to seat {seat}, or seat a second one?"),
        )
        second, _ = yield Choice("second", None, shows, no="Move", yes="Second")
        if second:
            npc = yield from _another(table, npc)
        elif old is not None:
            yield from table.erase(seated(old))
    leaving = table.character(seat)
    yield from table.write(seated(seat), npc.id)
    left = [Text(f"{leaving.name} leaves it, and keeps their sheet.")] if leaving and leaving != npc else []
    yield from announce(
        "seated", (Banner(npc.name), Text(f"takes seat {seat}."), *left), name=npc.name, seat=seat
    )


def _clear_seats(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Clear", npc_seats(table), ask="which?")
    yield Ready("Clear seats", notes=(Text("Their sheets are emptied."),), confirm="Clear")
    if not seats:
        yield Show((Text("No seat is cleared."),))
        return
    for seat in seats:
        yield from table.clear(seat)
    yield from announce("cleared", (Text("Seats cleared:"), Text(seat_list(seats))), seats=seats)


SEAT_NPC = Action("seat an npc", "Seat an NPC", _seat_npc)
CLEAR_SEATS = Action("clear seats", "Clear seats", _clear_seats)
