"""What is typed in InfoWar: levels on the ladder."""

from collections.abc import Sequence
from functools import partial

from rules.infowar import ledger
from rules.infowar.book import TERRIBLE, Attempt
from rules.infowar.wording import level_name
from rules.seating import seat_field
from rules.steps import Field, Procedure
from rules.table import Table


def attempt(table: Table, seat: int, key: str) -> Procedure[Attempt]:
    sheet = table.sheet(seat)
    level = partial(Field, allowed=range(-9, 10), correctable=True, caption=sheet.name)
    trait = yield level(f"{key} trait", "Trait", sheet.read(ledger.TRAIT), allowed=range(TERRIBLE, 10))
    modifier = yield level(f"{key} modifier", "Modifier", 0, short="Mod")
    difficulty = yield level(f"{key} difficulty", "Difficulty", 0, short="Diff")
    return Attempt(seat, sheet.name, trait, modifier, difficulty)


def two_attempts(table: Table) -> Procedure[list[Attempt]]:
    first = yield from attempt(table, (yield seat_field("first seat", caption="First")), "first")
    seat = yield seat_field("second seat", taken=[first.seat], caption="Second")
    return [first, (yield from attempt(table, seat, "second"))]


def confirm_extremes(attempts: Sequence[Attempt]) -> Procedure[None]:
    extremes = [f"Modifier {each.modifier:+d}" for each in attempts if each.extreme_modifier]
    extremes += [level_name(each.difficulty) for each in attempts if each.extreme_difficulty]
    if extremes:
        legend = f"{extremes[0]} is for extreme cases. 1 confirms."
        yield Field("sure", "Sure?", None, (1,), new_row=True, legend=legend, words={1: ("Sure?", "yes")})
