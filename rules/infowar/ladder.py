"""Levels on the ladder: their names, and how they are typed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import everyone
from rules.groups import Scores
from rules.infowar.book import ENHANCED, TERRIBLE, USUAL_MODIFIERS, Attempt
from rules.ledger import LedgerKey
from rules.reading import Unreadable, name_key, suggestion
from rules.steps import Button, Fix, Listed, Mode, Number, Procedure
from rules.table import Table

# These are the level that a character last rolled, and its name if it was one of their traits.
TRAIT = LedgerKey("trait", 0)
TRAIT_NAME = LedgerKey("trait name", "")

_RUNGS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Enhanced")
LADDER = {**dict(enumerate(_RUNGS, TERRIBLE)), 6: "Transhuman"}
_LEVELS = range(-9, 10)
_DIFFICULTIES = range(_LEVELS.start, ENHANCED)


def level_name(level: int) -> str:
    rung = max((rung for rung in LADDER if rung <= level), default=TERRIBLE)
    return LADDER[rung] + (f" {level - rung:+d}" if level != rung else "")


_NAMES = {level: level_name(level) for level in _LEVELS}


@dataclass(frozen=True)
class Traits(Scores):
    """A level is written as its number, or as the ladder names it."""

    def parse(self, name: str, given: object) -> int:
        if not (isinstance(given, str) and given.strip()[:1].isalpha()):
            return super().parse(name, given)
        levels = {name_key(_NAMES[level]): level for level in self.allowed}
        if name_key(given) not in levels:
            known = [each.lower() for each in LADDER.values()]
            raise Unreadable("{} is no level. " + suggestion(given.lower(), known), given)
        return levels[name_key(given)]


TRAITS = Traits("traits", (), range(TERRIBLE, 10), house=True)


def _on_the_ladder(key: str, label: str, default: int, usual: range, name: str) -> Listed:
    """Levels above the `usual` ones may be typed, but none below."""
    key, levels = f"{key} {label.lower()}", range(usual.start, _LEVELS.stop)
    field = Listed(key, label, default, LADDER, levels, usual=usual)
    return replace(field, fix=Fix.NUMBER, caption=name, words={n: (label, _NAMES[n]) for n in levels})


def _traits(table: Table, seats: Sequence[int], key: str) -> Procedure[list[tuple[int, str]]]:
    """Each one's level and its name. Traits that they all have are listed, and PUSH types levels instead."""
    sheets = [table.sheet(seat) for seat in seats]
    owned = [sheet.with_secrets.values(TRAITS) for sheet in sheets]
    names = dict(enumerate((name for name in owned[0] if all(name in each for each in owned)), 1))
    tabs = ("Type level", "By name") if names else ("",)
    if not (yield Mode(f"{key} typed", Button.PUSH, tabs)) and names:
        words = {n: (name, "" if seats[1:] else _NAMES[owned[0][name]]) for n, name in names.items()}
        options = {n: name if sheets[0].hides(TRAITS, name) else words[n] for n, name in names.items()}
        last = next((n for n, name in names.items() if name == sheets[0].read(TRAIT_NAME)), None)
        field = Listed(
            f"{key} named", "Trait", last, options, fix=Fix.NUMBER, ask="which trait?", words=words
        )
        name = names[(yield replace(field, caption=everyone.TITLE if seats[1:] else sheets[0].name))]
        return [(each[name], name) for each in owned]
    levels = []
    for place, sheet in enumerate(sheets):
        own, last = f"{key} {place}" if place else key, sheet.read(TRAIT)
        levels.append(((yield _on_the_ladder(own, "Trait", last, TRAITS.allowed, sheet.name)), ""))
    return levels


def enter_attempt(table: Table, seat: int, key: str) -> Procedure[Attempt]:
    name = table.name(seat)
    [(trait, trait_name)] = yield from _traits(table, [seat], key)
    field = Number(f"{key} modifier", "Modifier", 0, _LEVELS, usual=USUAL_MODIFIERS, fix=Fix.NUMBER)
    modifier = yield replace(field, caption=name, ask="Minus is harder, 0 for none", bonus=True)
    difficulty = yield _on_the_ladder(key, "Difficulty", 0, _DIFFICULTIES, name)
    return Attempt(seat, name, trait, modifier, difficulty, trait_name)


def enter_party_attempts(table: Table, seats: Sequence[int]) -> Procedure[list[Attempt]]:
    traits = zip(seats, (yield from _traits(table, seats, "party")), strict=True)
    field = _on_the_ladder("party", "Difficulty", 0, _DIFFICULTIES, everyone.TITLE)
    difficulty = yield replace(field, new_row=True)
    return [Attempt(seat, table.name(seat), level, 0, difficulty, name) for seat, (level, name) in traits]
