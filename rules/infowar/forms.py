"""What is typed in InfoWar: levels on the ladder."""

from dataclasses import replace

from rules.fields import often_right
from rules.infowar import ledger
from rules.infowar.book import ENHANCED, TERRIBLE, USUAL_MODIFIERS, Attempt
from rules.infowar.wording import LADDER, level_name
from rules.seating import seat_field
from rules.steps import Fix, Listed, Number, Procedure
from rules.table import Table

_LEVELS = range(-9, 10)
_TRAITS = range(TERRIBLE, _LEVELS.stop)
_NAMES = {
    label: {level: (label, level_name(level)) for level in _LEVELS} for label in ("Trait", "Difficulty")
}


def _on_the_ladder(key: str, label: str, default: int, usual: range, name: str) -> Listed:
    """Levels above the `usual` ones may be typed, but none below."""
    key, levels = f"{key} {label.lower()}", range(usual.start, _LEVELS.stop)
    field = Listed(key, label, default, LADDER, levels, usual=usual)
    return replace(field, fix=Fix.NUMBER, caption=name, words=_NAMES[label])


def attempt(table: Table, seat: int, key: str) -> Procedure[Attempt]:
    sheet = table.sheet(seat)
    trait = yield _on_the_ladder(key, "Trait", sheet.read(ledger.TRAIT), _TRAITS, sheet.name)
    field = Number(f"{key} modifier", "Modifier", 0, _LEVELS, usual=USUAL_MODIFIERS, fix=Fix.NUMBER)
    modifier = yield often_right(replace(field, caption=sheet.name))
    difficulty = yield _on_the_ladder(key, "Difficulty", 0, range(_LEVELS.start, ENHANCED), sheet.name)
    return Attempt(seat, sheet.name, trait, modifier, difficulty)


def two_attempts(table: Table) -> Procedure[list[Attempt]]:
    first = yield from attempt(table, (yield seat_field("first seat", ask="Who acts?")), "first")
    seat = yield seat_field("second seat", taken=[first.seat], ask="Against whom?")
    return [first, (yield from attempt(table, seat, "second"))]
