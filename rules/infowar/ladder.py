"""Levels on the ladder: their names, and how they are typed."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.groups import Scores
from rules.infowar.book import ENHANCED, TERRIBLE, USUAL_MODIFIERS, Attempt
from rules.inputs import Input, Inputs
from rules.ledger import LedgerKey
from rules.reading import Unreadable, name_key, suggestion
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Procedure
from rules.table import Sheet, Table

# These are the level that a character last rolled, and its name if it was one of their traits.
TRAIT = LedgerKey("trait", 0)
TRAIT_NAME = LedgerKey("trait name", "")

_RUNGS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Enhanced")
LADDER = {**dict(enumerate(_RUNGS, TERRIBLE)), 6: "Transhuman"}
_LEVELS = range(-9, 10)
_DIFFICULTIES = range(_LEVELS.start, ENHANCED)


def level_name(level: int) -> str:
    """A level in words. One with no name of its own is counted from the rung below, or down from Terrible."""
    if level in LADDER:
        return LADDER[level]
    rung = max((rung for rung in LADDER if rung < level), default=TERRIBLE)
    return f"{LADDER[rung]} {level - rung:+d}"


_NAMES = {level: level_name(level) for level in _LEVELS}


class Traits(Scores):
    """A character's levels. The box shows each by its name, and a table file may give its name or number."""

    def words(self, value: int) -> str:
        return level_name(value)

    def contrast(self, name: str, spelt: Sequence[int | None]) -> list[str]:
        return ["none" if level is None else level_name(level) for level in spelt]

    def parse(self, name: str, given: object) -> int:
        if not (isinstance(given, str) and given.strip()[:1].isalpha()):
            return super().parse(name, given)
        levels = {name_key(_NAMES[level]): level for level in self.allowed}
        if name_key(given) not in levels:
            known = [each.lower() for each in LADDER.values()]
            raise Unreadable("{} is no level. " + suggestion(given.lower(), known), given)
        return levels[name_key(given)]

    def inputs(self) -> Inputs:
        level = Input("Level", choices=tuple((level, _NAMES[level]) for level in self.allowed))
        return super().inputs()._replace(parts=(level,))


TRAITS = Traits("traits", (), range(TERRIBLE, 10), house=True)


def _on_the_ladder(prefix: str, label: str, default: int, usual: range, name: str) -> Listed:
    """A field that lists the ladder. Levels above the `usual` ones may be typed, but none below."""
    levels = range(usual.start, _LEVELS.stop)
    field = Listed(f"{prefix} {label.lower()}", label, default, LADDER, levels, usual=usual)
    return replace(field, fix=Fix.NUMBER, caption=name, words={n: (label, _NAMES[n]) for n in levels})


def _traits(table: Table, seats: Sequence[int], prefix: str) -> Procedure[list[tuple[int, str]]]:
    """Ask for each seat's level and its trait's name. Traits that they all have are listed.

    After PUSH, or if they share no trait, each level is typed instead and has no name.
    """
    sheets = [table.sheet(seat) for seat in seats]
    owned = [sheet.with_secrets.values(TRAITS) for sheet in sheets]
    shared = [name for name in owned[0] if all(name in traits for traits in owned)]
    tabs = ("Type level", "By name") if shared else ("",)
    types_levels = yield Mode(f"{prefix} typed", Button.PUSH, tabs)
    if shared and not types_levels:
        number = yield _list_of_traits(sheets, shared, prefix)
        name = shared[number - 1]
        return [(traits[name], name) for traits in owned]
    levels = []
    for index, sheet in enumerate(sheets):
        own_prefix = f"{prefix} {index}" if index else prefix
        level = yield _on_the_ladder(own_prefix, "Trait", sheet.read(TRAIT), TRAITS.allowed, sheet.name)
        levels.append((level, ""))
    return levels


def _list_of_traits(sheets: Sequence[Sheet], names: Sequence[str], prefix: str) -> Listed:
    """The traits, numbered from 1. A lone roller's levels are beside them, unless they are secret."""
    first = sheets[0]
    is_alone = len(sheets) == 1
    words: dict[int, tuple[str, str]] = {}
    options: dict[int, Label] = {}
    for number, name in enumerate(names, 1):
        level = level_name(first.with_secrets.number(TRAITS, name)) if is_alone else ""
        words[number] = (name, level)
        options[number] = name if first.hides(TRAITS, name) else (name, level)
    last = first.read(TRAIT_NAME)
    lit = names.index(last) + 1 if last in names else None
    field = Listed(f"{prefix} named", "Trait", lit, options, fix=Fix.NUMBER, ask="which trait?", words=words)
    return replace(field, caption=first.name if is_alone else everyone.TITLE)


def enter_attempt(table: Table, seat: int, prefix: str) -> Procedure[Attempt]:
    name = table.name(seat)
    [(trait, trait_name)] = yield from _traits(table, [seat], prefix)
    field = Number(f"{prefix} modifier", "Modifier", 0, _LEVELS, usual=USUAL_MODIFIERS, fix=Fix.NUMBER)
    modifier = yield replace(field, caption=name, ask="Minus is harder, 0 for none", bonus=True)
    difficulty = yield _on_the_ladder(prefix, "Difficulty", 0, _DIFFICULTIES, name)
    return Attempt(seat, name, trait, modifier, difficulty, trait_name)


def enter_party_attempts(table: Table, seats: Sequence[int]) -> Procedure[list[Attempt]]:
    traits = yield from _traits(table, seats, "party")
    field = _on_the_ladder("party", "Difficulty", 0, _DIFFICULTIES, everyone.TITLE)
    difficulty = yield replace(field, new_row=True)
    return [
        Attempt(seat, table.name(seat), level, 0, difficulty, trait_name)
        for seat, (level, trait_name) in zip(seats, traits, strict=True)
    ]
