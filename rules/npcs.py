"""Seating NPCs and clearing their seats: the same in every game."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from rules.counters import COUNTERS, Count
from rules.game import Action
from rules.reading import name_key, numbered
from rules.seating import enter_seats, npc_seats, seat_list
from rules.sheet import MAX_CHARACTERS
from rules.steps import Button, Choice, Fact, Gist, Given, Pick, Procedure, Ready, Show, Toggle, Who, announce
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Line, Row, Text, texts


def _another(table: Table, npc: Sheet) -> Procedure[Sheet]:
    """A second of a kind starts unhurt with the first one's scores, under the lowest number that is free."""
    first = table.sheet_of(npc.like or npc.holder)
    first = (first if first.named else npc).with_secrets  # The making of the first may have been voided.
    taken = {name_key(each.with_secrets.name) for each in table.characters()}
    name = next(each for number in count(2) if name_key(each := numbered(first.name, number)) not in taken)
    second, order = next(table.newcomers())
    yield from second.create(name, order, like=first.holder)
    for group in (each for each in table.groups if not each.harm):
        for name, value in first.values(group).items():
            fresh = Count(value.most, value.most) if group is COUNTERS and value.most else value
            yield from second.set(group, name, fresh, shown=False)
    return second


def free_seats(table: Table) -> list[int]:
    """Players fill the seats from 1, so NPCs get them from 9. One that has played unnamed is not free."""
    return [n for n in reversed(SEATS) if n != GM and not table.character(n) and table.sheet(n).blank]


def _seat_npc(table: Table) -> Procedure[None]:
    if given := (yield Given()):
        if "name" in given:  # A newcomer is made here, so that one slip says it all.
            npc, order = next(table.newcomers())
            yield from npc.create(given["name"], order)
        else:
            npc = table.sheet_of(given["npc"])
            yield from npc.come_back()
        yield from _seat(table, npc, [given["seat"]])
        return
    npcs, free = [each.with_secrets for each in table.npcs()], free_seats(table)
    if not npcs or not npc_seats(table):
        yield Show(texts("Every seat has a player." if npcs else "There are no NPCs yet. # GIVE makes one."))
        return
    npc = npcs[(yield Pick("npc", "Seat which NPC?", tuple(each.name for each in npcs)))]
    field = Who("seat", "Seat", next(iter(free), None), npc_seats(table), anyone=False)
    seat = yield replace(field, caption=npc.name, ask="which seat?")
    room = MAX_CHARACTERS - sum(not each.away for each in table.characters())
    old = table.seat_of(npc.holder)
    spare = [each for each in free if each != seat][: max(0, room - (old is not None))]
    tabs = [f"{number + 2} of them" for number in range(len(spare))]
    seats = [seat, *spare[: (yield Toggle("more", Button.PUSH, (*tabs, "Just 1" if tabs else "")))]]
    review = (Row(npc.name, f"takes seat {seat}"),)
    if seats[1:]:
        review = (Row(f"{len(seats)} of {npc.name}", f"seats {seat_list(seats)}"),)
    yield Ready("Seat an NPC", review=review, prompt=review, confirm="Seat")
    if old is not None and not seats[1:]:
        shows = (Row(npc.name, f"has seat {old}", bold=True), Text(f"Move to seat {seat}, or seat another?"))
        choice = Choice("second", None, shows, no="Move", yes="Another")
        if old == seat or room < 1 or not (yield choice).yes:
            yield from table.sit(npc, None)
    yield from _seat(table, npc, seats)


def _seat(table: Table, kind: Sheet, seats: Sequence[int]) -> Procedure[None]:
    """Once an NPC has a seat, each further one goes to another of their kind."""
    lines: list[Line] = []
    for seat in seats:
        npc = kind if table.seat_of(kind.holder) is None else (yield from _another(table, kind))
        before = table.character(seat)
        yield from table.sit(npc, seat)
        yield from npc.meet()
        said: list[Line] = [Row(npc.name, f"takes seat {seat}")]
        said += [Text(f"{before.name} leaves it, and keeps their sheet.")] if before else []
        yield Fact("seated", tuple(said), {"name": npc.name, "seat": seat})
        lines += said
    yield Gist(f"{kind.name} is seated", f"seat {seat_list(seats)}")
    yield Show(tuple(lines))


def leaving(table: Table, seat: int) -> Text:
    npc = table.character(seat)
    return Text(f"{npc.name} leaves seat {seat}." if npc else f"Seat {seat} starts afresh.")


def _clear_seats(table: Table) -> Procedure[None]:
    seats = yield from enter_seats("Leaves", npc_seats(table), ask="who leaves?", anyone=False)
    yield Ready("NPCs leave", notes=(Text("A named NPC keeps their sheet."),), confirm="Done")
    if not seats:
        yield Show((Text("Nobody leaves."),))
        return
    lines = tuple(leaving(table, seat) for seat in seats)
    for seat in seats:
        yield from table.clear(seat)
    yield from announce("cleared", lines, seats=seats)


SEAT_NPC = Action("seat an npc", "Seat an NPC", _seat_npc)
CLEAR_SEATS = Action("clear seats", "NPCs leave", _clear_seats)
