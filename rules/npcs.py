"""Seating NPCs and clearing their seats: the same in every game."""

from itertools import count

from rules.game import Action
from rules.groups import COUNTERS, Count, Scores
from rules.seating import enter_seats, npc_seats, seat_list
from rules.sheet import LIKE, MET, NAME, NUMBER, WHO
from rules.steps import Choice, Pick, Procedure, Ready, Show, Who, announce
from rules.table import Sheet, Table, seated
from rules.words import Banner, Row, Text


def _another(table: Table, npc: Sheet) -> Procedure[Sheet]:
    """A second of a kind starts unhurt with the first one's scores, under the lowest number that is free."""
    first, everyone = table.sheet_of(npc.get(WHO, LIKE, npc.holder)), table.characters()
    taken = {word for each in everyone for word in (each.name.casefold(), each.holder)}
    number = next(
        n for n in count(2) if taken.isdisjoint((f"{first.name} {n}".casefold(), f"{first.holder} #{n}"))
    )
    second = table.sheet_of(f"{first.holder} #{number}")
    who = {NAME: f"{first.name} {number}", NUMBER: everyone[-1].number(WHO, NUMBER) + 1, LIKE: first.holder}
    for name, value in who.items():
        yield from second.set(WHO, name, value)
    for group in table.groups:
        for name, value in {} if isinstance(group, Scores) and group.harm else first.group(group.key).items():
            if group is COUNTERS and (most := Count.load(value).most) is not None:
                value = Count(most, most).dump()
            yield from second.set(group.key, name, value, printed=False)
    return second


def _seat_npc(table: Table) -> Procedure[None]:
    npcs = table.npcs()
    if not npcs or not npc_seats(table):
        yield Show(
            (Text("Every seat has a player." if npcs else "There are no NPCs yet. # 0 0 1 makes one."),)
        )
        return
    npc = npcs[(yield Pick("npc", "Seat which NPC?", tuple(each.name for each in npcs)))]
    seat = yield Who("seat", "Seat", None, npc_seats(table), caption=npc.name, ask="which seat?")
    yield Ready("Seat an NPC", review=(Row(npc.name, f"takes seat {seat}"),), confirm="Seat")
    if (old := table.seat_of(npc.holder)) not in (None, seat):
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
    yield from table.write(seated(seat), npc.holder)
    yield from npc.set(WHO, MET, True)
    left = [Text(f"{leaving.name} leaves it, and keeps their sheet.")] if leaving and leaving != npc else []
    yield from announce(
        "seated", (Banner(npc.name), Text(f"takes seat {seat}."), *left), name=npc.name, seat=seat
    )


def _clear_seats(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Clear", npc_seats(table), ask="which?")
    yield Ready("Clear seats", notes=(Text("A named NPC keeps their sheet."),), confirm="Clear")
    if not seats:
        yield Show((Text("No seat is cleared."),))
        return
    for seat in seats:
        yield from table.clear(seat)
    yield from announce("cleared", (Text("Seats cleared:"), Text(seat_list(seats))), seats=seats)


SEAT_NPC = Action("seat an npc", "Seat an NPC", _seat_npc)
CLEAR_SEATS = Action("clear seats", "Clear seats", _clear_seats)
