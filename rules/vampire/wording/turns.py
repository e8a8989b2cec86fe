"""The conflict turn, and who has yet to act in it."""

from collections.abc import Sequence

from rules.seating import seat_names, seats_in_brief
from rules.steps import Fact, Procedure, Ready, Show, announce
from rules.table import Table
from rules.vampire import ledger
from rules.vampire.book import Turn
from rules.words import Banner, Lines, Text

NO_TURN = Show((Text("No turn is running."),))


def corner(table: Table) -> str:
    return f"turn {turn.number}" if (turn := ledger.turn(table)) else ""


def yet_to_act(table: Table) -> str:
    turn = ledger.turn(table)
    return seats_in_brief(table, turn.to_act, f"Turn {turn.number}, to act: ") if turn else ""


def show(table: Table, lines: Lines) -> Show:
    return Show((*lines, Text(waiting, small=True)) if (waiting := yet_to_act(table)) else lines)


def acted(table: Table, actors: Sequence[int], before: Turn, after: Turn) -> Fact:
    twice = [seat for seat in actors if seat in before.party and seat not in before.to_act]
    lines = [Text(f"{seat_names(table, twice)} had acted already.")] if twice else []
    left = after.to_act if after.number == before.number else []
    if left:
        lines.append(Text(f"Yet to act: {seat_names(table, left)}"))
    else:
        lines.append(Text(f"All have acted. Declare for turn {after.number}."))
    return Fact("turn", tuple(lines), {"to_act": left})


def turn_started(table: Table, turn: Turn) -> Procedure[None]:
    party, order = Text(seat_names(table, turn.party)), Text("Players declare, then the Storyteller.")
    return announce("turn", (Banner(f"TURN {turn.number}"), party, order), to_act=turn.party)


def automatic(name: str, seat: int) -> Procedure[Lines]:
    yield Ready("Automatic", review=(Text(f"{name} acts with no roll."),), confirm="Note it")
    lines = (Banner(name), Text("succeeds with no roll."))
    yield Fact("automatic", lines, {"seat": seat})
    return lines


def conflict_over() -> Procedure[None]:
    return announce("turn", (Banner("CONFLICT OVER"),), to_act=[])
