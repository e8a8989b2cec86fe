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
from rules.words import Lines, Row, Text, texts


def _make_copy(table: Table, npc: Sheet) -> Procedure[Sheet]:
    """Make another NPC of this kind, as the first one was made, and under the lowest number that is free."""
    first = table.sheet_of(npc.like or npc.holder).with_secrets
    if not first.named:  # The making of the first has been voided.
        first = npc.with_secrets
    taken = {name_key(each.with_secrets.name) for each in table.characters()}
    names = (numbered(first.name, number) for number in count(2))
    free_name = next(each for each in names if name_key(each) not in taken)
    copy, order = next(table.newcomers())
    yield from copy.create(free_name, order, like=first.holder)
    for group in table.groups:
        for name, value in first.values(group).items():
            yield from copy.set(group, name, group.for_a_copy(name, value), shown=False)
    return copy


def _left_hurt(table: Table, npc: Sheet) -> bool:
    """Whether an NPC has been met and has left their seat dead, or worse off than a fresh copy would be."""
    if not npc.met or table.seat_of(npc.holder) is not None:
        return False
    sheet = npc.with_secrets
    counts = sheet.values(COUNTERS).items()
    is_worn = any(count.now < COUNTERS.for_a_copy(name, count).now for name, count in counts)
    score_groups = (group for group in table.groups if isinstance(group, Scores) and not group.running_totals)
    is_harmed = any(
        value and group.for_a_copy(name, value) is None
        for group in score_groups
        for name, value in sheet.values(group).items()
    )
    return is_worn or is_harmed or sheet.read(fight.FATE) == "dead"


def same_or_fresh(table: Table, npc: Sheet) -> Choice | None:
    """The question to ask before seating an NPC who left hurt, or else None. Yes means a fresh one."""
    if not _left_hurt(table, npc) or not _room(table):
        return None
    shows = (Row(f"{npc.name} left hurt", bold=True), Text("Is this the same one,  or a fresh one?"))
    return Choice("fresh", None, shows, no="The same", yes="Fresh")


def _room(table: Table) -> int:
    """How many more characters there can be."""
    return MAX_CHARACTERS - sum(not each.away for each in table.characters())


def free_seats(table: Table) -> list[int]:
    """The seats that are free for NPCs, from 9 down, since players fill them from 1 up.

    A seat that has played with no name is not free.
    """
    empty = (seat for seat in reversed(SEATS) if seat != GM and not table.character(seat))
    return [seat for seat in empty if table.sheet(seat).blank]


def _seat_given(table: Table, given: Mapping[str, Any]) -> Procedure[None]:
    """Seat an NPC who was picked at a form's "who?", with no more questions."""
    if "name" in given:  # A newcomer is made here, so that one slip says it all.
        npc, order = next(table.newcomers())
        yield from npc.create(given["name"], order)
    elif given.get("fresh"):
        npc = yield from _make_copy(table, table.sheet_of(given["npc"]))
    else:
        npc = table.sheet_of(given["npc"])
        yield from npc.come_back()
    yield from _seat(table, npc, [given["seat"]])


def _seat_npc(table: Table) -> Procedure[None]:
    if given := (yield Given()):
        return (yield from _seat_given(table, given))
    npcs = [each.with_secrets for each in table.npcs()]
    if not npcs or not npc_seats(table):
        yield Show(texts("Every seat has a player." if npcs else "There are no NPCs yet. # GIVE makes one."))
        return
    index = yield Pick("npc", "Seat which NPC?", tuple(each.name for each in npcs))
    npc = npcs[index]
    old_seat = table.seat_of(npc.holder)
    ask_if_fresh = same_or_fresh(table, npc)
    seats = yield from _enter_new_seats(
        table, npc, may_all_be_copies=old_seat is not None or bool(ask_if_fresh)
    )
    if old_seat is not None and len(seats) == 1:
        yield from _move_or_stay(table, npc, old_seat, seats[0])
    if ask_if_fresh and (yield ask_if_fresh).yes:
        npc = yield from _make_copy(table, npc)
    yield from _seat(table, npc, seats)


def _enter_new_seats(table: Table, npc: Sheet, *, may_all_be_copies: bool) -> Procedure[list[int]]:
    """Ask for an NPC's seat. Each press of PUSH adds a free seat, while there is room for another copy."""
    free = free_seats(table)
    field = Who("seat", "Seat", next(iter(free), None), npc_seats(table), anyone=False)
    seat = yield replace(field, caption=npc.name, ask="which seat?")
    room = _room(table)
    if may_all_be_copies:
        room -= 1
    spare = [each for each in free if each != seat][: max(0, room)]
    tabs = [f"{number + 2} of them" for number in range(len(spare))]
    more = yield Toggle("more", Button.PUSH, (*tabs, "Just 1" if tabs else ""))
    seats = [seat, *spare[:more]]
    review = (Row(npc.name, f"takes seat {seat}"),)
    if len(seats) > 1:
        review = (Row(f"{len(seats)} of {npc.name}", f"seats {seat_list(seats)}"),)
    yield Ready("Seat an NPC", review=review, prompt=review, confirm="Seat")
    return seats


def _move_or_stay(table: Table, npc: Sheet, old_seat: int, seat: int) -> Procedure[None]:
    """Take an NPC out of their old seat, unless the GM wants them to stay and a copy to have the new seat."""
    shows = (Row(npc.name, f"has seat {old_seat}", bold=True), Text(f"Move to seat {seat}, or seat another?"))
    may_copy = seat != old_seat and _room(table) > 0
    if may_copy and (yield Choice("second", None, shows, no="Move", yes="Another")).yes:
        return
    yield from table.sit(npc, None)


def _seat(table: Table, kind: Sheet, seats: Sequence[int]) -> Procedure[None]:
    """Fill these seats with NPCs of one kind: that NPC if they have no seat yet, and after that copies."""
    shown: Lines = ()
    for seat in seats:
        npc = kind
        if table.seat_of(kind.holder) is not None:
            npc = yield from _make_copy(table, kind)
        before = table.character(seat)
        yield from table.sit(npc, seat)
        yield from npc.meet()
        # A copy has the same place in a fight as the first of their kind.
        yield from fight.join(table, seat, fight.scores(table).get(npc.like or ""))
        lines: Lines = (Row(npc.name, f"takes seat {seat}"),)
        if before:
            lines += texts(f"{before.name} leaves it, and keeps their sheet.")
        yield Fact("seated", lines, {"name": npc.name, "seat": seat})
        shown += lines
    yield Gist(f"{kind.name} is seated", f"seat {seat_list(seats)}")
    yield Show(shown)


def leaving(table: Table, seat: int) -> Text:
    """The sentence for a seat that is being cleared."""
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
