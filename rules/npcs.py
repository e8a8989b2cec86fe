"""Seating NPCs and clearing their seats: the same in every game."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from rules import fight
from rules.counters import COUNTERS
from rules.game import Action
from rules.groups import Scores
from rules.reading import name_key, numbered
from rules.seating import enter_seats, npc_seats, seat_list
from rules.sheet import MAX_CHARACTERS
from rules.steps import Button, Choice, Fact, Gist, Given, Pick, Procedure, Ready, Show, Toggle, Who, announce
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Line, Row, Text, texts


def _another(table: Table, npc: Sheet) -> Procedure[Sheet]:
    """A second of a kind starts as the first one was made, under the lowest number that is free."""
    first = table.sheet_of(npc.like or npc.holder)
    first = (first if first.named else npc).with_secrets  # The making of the first may have been voided.
    taken = {name_key(each.with_secrets.name) for each in table.characters()}
    name = next(each for number in count(2) if name_key(each := numbered(first.name, number)) not in taken)
    second, order = next(table.newcomers())
    yield from second.create(name, order, like=first.holder)
    for group in table.groups:
        for name, value in first.values(group).items():
            yield from second.set(group, name, group.for_a_copy(name, value), shown=False)
    return second


def _left_hurt(table: Table, npc: Sheet) -> bool:
    if not npc.met or table.seat_of(npc.holder) is not None:
        return False
    sheet = npc.with_secrets
    counts = sheet.values(COUNTERS).items()
    is_worn = any(count.now < COUNTERS.for_a_copy(name, count).now for name, count in counts)
    kinds = (group for group in table.groups if isinstance(group, Scores) and not group.running_totals)
    is_harmed = any(
        value and group.for_a_copy(name, value) is None
        for group in kinds
        for name, value in sheet.values(group).items()
    )
    return is_worn or is_harmed or sheet.read(fight.FATE) == "dead"


def same_or_fresh(table: Table, npc: Sheet) -> Choice | None:
    """The question to ask before seating an NPC who left hurt. Its yes is for a fresh one."""
    if not _left_hurt(table, npc) or not _room(table):
        return None
    shows = (Row(f"{npc.name} left hurt", bold=True), Text("Is this the same one,  or a fresh one?"))
    return Choice("fresh", None, shows, no="The same", yes="Fresh")


def _room(table: Table) -> int:
    """How many more characters there can be."""
    return MAX_CHARACTERS - sum(not each.away for each in table.characters())


def free_seats(table: Table) -> list[int]:
    """Players fill the seats from 1, so NPCs get them from 9. One that has played unnamed is not free."""
    return [n for n in reversed(SEATS) if n != GM and not table.character(n) and table.sheet(n).blank]


def _seat_given(table: Table, given: Mapping[str, Any]) -> Procedure[None]:
    """For an NPC who was picked at a form's "who?"."""
    if "name" in given:  # A newcomer is made here, so that one slip says it all.
        npc, order = next(table.newcomers())
        yield from npc.create(given["name"], order)
    elif given.get("fresh"):
        npc = yield from _another(table, table.sheet_of(given["npc"]))
    else:
        npc = table.sheet_of(given["npc"])
        yield from npc.come_back()
    yield from _seat(table, npc, [given["seat"]])


def _seat_npc(table: Table) -> Procedure[None]:
    if given := (yield Given()):
        return (yield from _seat_given(table, given))
    npcs, free = [each.with_secrets for each in table.npcs()], free_seats(table)
    if not npcs or not npc_seats(table):
        yield Show(texts("Every seat has a player." if npcs else "There are no NPCs yet. # GIVE makes one."))
        return
    npc = npcs[(yield Pick("npc", "Seat which NPC?", tuple(each.name for each in npcs)))]
    field = Who("seat", "Seat", next(iter(free), None), npc_seats(table), anyone=False)
    seat = yield replace(field, caption=npc.name, ask="which seat?")
    room, old, question = _room(table), table.seat_of(npc.holder), same_or_fresh(table, npc)
    may_all_be_copies = old is not None or question is not None
    spare = [each for each in free if each != seat][: max(0, room - may_all_be_copies)]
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
    if question and (yield question).yes:
        npc = yield from _another(table, npc)
    yield from _seat(table, npc, seats)


def _seat(table: Table, kind: Sheet, seats: Sequence[int]) -> Procedure[None]:
    """Once an NPC has a seat, each further one goes to another of their kind."""
    lines: list[Line] = []
    for seat in seats:
        npc = kind if table.seat_of(kind.holder) is None else (yield from _another(table, kind))
        before = table.character(seat)
        yield from table.sit(npc, seat)
        yield from npc.meet()
        yield from fight.join(table, seat, fight.scores(table).get(npc.like or ""))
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
