"""What is typed for a check: who rolls, their goals and the modifier."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules import everyone
from rules.astro_inferno import odds, verses
from rules.astro_inferno.ledger import GOALS
from rules.odds import percent
from rules.seating import LAST_SEAT, again, seat_field
from rules.steps import Fix, Number, Procedure, Ready, Who
from rules.table import Table
from rules.words import texts

_GOAL = Number("goal", "Goal", None, range(1, 40), usual=range(1, 26), fix=Fix.NUMBER)
_MODIFIER = Number(
    "modifier", "Modifier", 0, range(-9, 10), fix=Fix.NUMBER, ask="Minus is harder", bonus=True
)


class Entered(NamedTuple):
    goals: dict[int, int]  # Each roller's goal, under their seat.
    modifier: int


def who_acts(table: Table) -> Who:
    """The field for the seat that acts. In a verse, the next to act is lit."""
    waiting = verses.to_act(table)
    lit = waiting[0] if waiting else table.read(LAST_SEAT)
    return seat_field(default=lit, ask="Who acts?", legend=verses.home_legend(table))


def who_checks(table: Table, ask: str) -> Who:
    return seat_field(default=table.read(LAST_SEAT), ask=ask, legend=verses.legend(table))


def who_defends(table: Table) -> Who:
    """The field for the seat that defends.

    Only the GM knows who is in danger, so once all have acted no seat is lit, and none need be typed.
    """
    if not verses.all_have_acted(table):
        return who_checks(table, "Who defends?")
    field = seat_field(optional=True, ask="Who defends?", legend="Nobody left? ROLL resolves")
    done = {seat: "done" for seat in verses.party(table) if verses.has_defended(table, seat)}
    return replace(field, notes=done)


def enter_check(table: Table, kind: str, who: Who) -> Procedure[Entered]:
    """Ask the whole form of a check of this kind. There are no goals if nobody defends."""
    if party := (yield from everyone.party(table)):
        return (yield from _enter_party(table, kind, party))
    seat = yield who
    if seat is None:
        yield Ready(kind.capitalize(), confirm="Resolve")
        return Entered({}, 0)
    goal = yield _goal(table, kind, seat)
    modifier = yield _MODIFIER
    yield _ready(table, kind, seat, goal + modifier)
    return Entered({seat: goal}, modifier)


def _enter_party(table: Table, kind: str, party: Sequence[int]) -> Procedure[Entered]:
    goals = {}
    for seat, field in everyone.field_for_each(table, party, partial(_goal, table, kind)).items():
        goals[seat] = yield field
    modifier = yield replace(_MODIFIER, new_row=True, caption=everyone.TITLE)
    if len(party) > 1:
        yield Ready(everyone.TITLE)
    else:
        yield _ready(table, kind, party[0], goals[party[0]] + modifier)
    return Entered(goals, modifier)


def _goal(table: Table, kind: str, seat: int) -> Number:
    """The goal's field. It starts with the character's last goal for this kind of check."""
    sheet = table.sheet(seat)
    return replace(_GOAL, default=sheet.read(GOALS[kind]), caption=sheet.name, ask="Roll this or under")


def _ready(table: Table, kind: str, seat: int, goal: int) -> Ready:
    passes = percent(odds.chance(goal, lambda check: check.passed))
    earns = percent(odds.chance(goal, lambda check: check.plus))
    notes = texts(f"{earns} to earn a [+] too")
    tab = again(table.sheet(seat), GOALS[kind])
    ready = Ready(kind.capitalize(), f"{passes} to pass", notes=notes, again=tab)
    if kind == "action" and verses.in_verse(table) and seat not in verses.to_act(table):
        return replace(ready, prompt=texts("No action left this verse"), notes=())
    return ready
