"""What is typed in InfoWar: levels on the ladder."""

from collections.abc import Sequence

from rules.fields import often_right
from rules.infowar import ledger
from rules.infowar.book import TERRIBLE, Attempt
from rules.infowar.wording import LADDER, level_name
from rules.seating import seat_field
from rules.steps import Field, Procedure
from rules.table import Table
from rules.words import Text

_LEVELS = range(-9, 10)
_NAMES = {
    label: {level: (label, level_name(level)) for level in _LEVELS} for label in ("Trait", "Difficulty")
}


def _on_the_ladder(key: str, label: str, default: int, allowed: range, name: str) -> Field:
    key, words = f"{key} {label.lower()}", _NAMES[label]
    return Field(key, label, default, allowed, correctable=True, caption=name, options=LADDER, words=words)


def attempt(table: Table, seat: int, key: str) -> Procedure[Attempt]:
    sheet = table.sheet(seat)
    trait = yield _on_the_ladder(key, "Trait", sheet.read(ledger.TRAIT), range(TERRIBLE, 10), sheet.name)
    modifier = yield often_right(
        Field(f"{key} modifier", "Modifier", 0, _LEVELS, correctable=True, caption=sheet.name)
    )
    difficulty = yield _on_the_ladder(key, "Difficulty", 0, _LEVELS, sheet.name)
    return Attempt(seat, sheet.name, trait, modifier, difficulty)


def two_attempts(table: Table) -> Procedure[list[Attempt]]:
    first = yield from attempt(table, (yield seat_field("first seat", ask="Who acts?")), "first")
    seat = yield seat_field("second seat", taken=[first.seat], ask="Against whom?")
    return [first, (yield from attempt(table, seat, "second"))]


def confirm_extremes(attempts: Sequence[Attempt]) -> Procedure[None]:
    extremes = [f"Modifier {each.modifier:+d}" for each in attempts if each.extreme_modifier]
    extremes += [f"Difficulty {level_name(each.difficulty)}" for each in attempts if each.extreme_difficulty]
    if extremes:
        yield Field(
            "sure",
            "Sure",
            None,
            (1,),
            new_row=True,
            ask="Are you sure?",
            options={1: "Yes, I mean it"},
            shows=(Text(f"{extremes[0]} is for extreme cases."),),
        )
