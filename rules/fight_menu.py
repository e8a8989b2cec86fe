"""What the table does about a fight besides rolling: passing a turn, dropping out, and ending it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules import fight
from rules.board import Columns, counter_columns, on_paper
from rules.game import Action
from rules.seating import seat_list, seat_names
from rules.steps import Button, Fact, Gist, Heading, Procedure, Ready, Show, Toggle, Who
from rules.table import SEATS, Table
from rules.words import Banner, Lines, Row, Text, texts

NO_FIGHT = Show(texts("No fight is on."))


def whose_turn(table: Table) -> Lines:
    now = fight.current(table)
    if now is None or now.next is None:
        return ()
    return texts(f"Next: {table.name(now.next)}")


def who_is_left(table: Table, before: fight.Round, actors: Sequence[int]) -> Fact:
    """What the slip says once the `actors` have had a turn in this round."""
    twice = [seat for seat in actors if seat in before.acted]
    lines = texts(f"{seat_names(table, twice)} had acted already.") if twice else ()
    left = [seat for seat in before.to_act if seat not in actors and not fight.is_down(table, seat)]
    all_done = f"All have acted. Declare for round {before.number + 1}."
    lines += texts(f"Yet to act: {seat_names(table, left)}" if left else all_done)
    return Fact("turn", lines, {"to_act": left})


def acts_with_no_roll(table: Table, seat: int, deed: str = "acts with no roll") -> Procedure[None]:
    """End a form, and count this as the seat's turn."""
    line = Row(table.name(seat), deed)
    yield Ready("No roll", review=(line,), confirm="Note it")
    yield Heading("No roll")
    yield Fact("automatic", (line,), {"seat": seat})
    if now := fight.current(table):
        yield from fight.act(table, now, [seat])
        yield who_is_left(table, now, [seat])
    yield Gist(table.name(seat), deed)
    yield Show((Banner(table.name(seat)), Text(f"{deed}."), *whose_turn(table)))


def _no_roll(table: Table) -> Procedure[None]:
    seat = yield fight.actor_field(table, "Who acts?")
    yield from acts_with_no_roll(table, seat)


def _end(table: Table, columns: Columns) -> Procedure[None]:
    """End the fight, and print the board as the fight has left it."""
    edits = fight.end(table)
    if not edits:
        yield NO_FIGHT
        return
    yield from edits
    yield Fact("turn", (Banner("FIGHT OVER"), *on_paper(table, columns)), {"to_act": []})
    yield Show((Banner("FIGHT OVER"), Text("The board is printing.")))


def ending(columns: Columns = counter_columns) -> Action:
    return Action("end conflict", "End fight", partial(_end, columns=columns))


def _enter_leavers(table: Table) -> Procedure[list[int]]:
    """Ask which seats drop out. With none typed, they are those of the NPCs who are down."""
    down = [seat for seat in SEATS if table.sheet(seat).is_npc and fight.is_down(table, seat)]
    seats: list[int] = []
    while free := tuple(seat for seat in SEATS if seat not in seats):
        legend = f"Or those down: {seat_list(down)}" if down and not seats else ""
        ask = "0-9 adds a seat" if seats else "who?"
        field = Who(f"seat{len(seats)}", "Seat", None, free, anyone=False, optional=bool(seats or down))
        seat = yield replace(field, new_row=bool(seats), ask=ask, legend=legend)
        if seat is None:
            break
        seats.append(seat)
    return seats or down


def drop_out(table: Table) -> Procedure[None]:
    seats = yield from _enter_leavers(table)
    has_fled = yield Toggle("fled", Button.GIVE, ("Or fled", "Or dead"))
    fate = "fled" if has_fled else "dead"
    rows = tuple(Row(table.name(seat), "has fled" if has_fled else "is dead") for seat in seats)
    yield Ready("Out", review=rows, confirm=fate.capitalize())
    yield Heading("Out of the fight")
    yield Gist(seat_names(table, seats), fate)
    for seat in seats:
        yield from fight.drop(table, seat, fate)
    yield Fact("dropped", rows, {"seats": seats, "fate": fate})
    yield Show((Banner("OUT OF THE FIGHT"), *rows))


NO_ROLL = Action("automatic", "No roll", _no_roll)
DROP_OUT = Action("drop out", "Out", drop_out, label="Dead or fled")
