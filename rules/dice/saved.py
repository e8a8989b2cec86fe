"""A saved roll as it is written: its dice, and any target, named results or attack that goes with them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rules.counters import HP
from rules.dice import plain
from rules.dice.book import D66, LARGEST_NUMBER, Adding, Result, Roll, Target, Term, outdone
from rules.dice.notation import TYPESET, Refusal, parse
from rules.dice.shapes import shapes
from rules.dice.spelling import spell, spell_target, spell_to_wrap
from rules.groups import ANY_NAME, Gear
from rules.hand import MOST_ADDED
from rules.inputs import Input, Inputs, Shape
from rules.reading import MAX_NAME, Unreadable, words
from rules.steps import Choice, Procedure, Ready
from rules.table import Sheet, Table
from rules.words import Lines, Row, Text

MOST_RESULTS = 100
LONGEST_RESULT = 200
_ENDLESS = 10**12  # No total comes near it.
_TOTALS = re.compile(r"(-?[0-9]{1,9}) ?(?:- ?(-?[0-9]{1,9})|([+-]))?")
_SHAPES = 'write "2d6", { dice = "d%", under = 45 }, or the same with over or results'
_ATTACK = 'write { dice = "1d20+5", against = "ac", damage = "1d8+3" }'
_USUAL_ARMOUR = "ac"
_RESULTS = 'write results = { "6-" = "Miss", "7-9" = "Weak hit", "10+" = "Strong hit" }'

_parsed = lru_cache(maxsize=256)(parse)  # The home screen reads a roll again at every key.


class Saved(NamedTuple):
    """It has at most one of `over`, `under`, `against` and `results`, which are words under their totals."""

    dice: str
    over: int | None = None
    under: int | None = None
    results: Mapping[str, str] | None = None
    against: str | None = None  # Its target is the foe's counter of this name.
    damage: str | None = None
    off: str | None = None  # The damage comes off this counter, and not hit points.

    @property
    def is_attack(self) -> bool:
        return bool(self.against or self.damage)


@dataclass(frozen=True)
class SavedRolls(Gear[Saved]):
    """The table may have them too."""

    for_table = in_every_game = True

    def load(self, stored: Any) -> Saved:
        return Saved(*stored)

    def parse(self, name: str, given: object) -> Saved:
        try:
            return _understood(given)
        except Refusal as refusal:
            raise Unreadable(refusal.cause, given, str(refusal).removeprefix(refusal.cause)) from refusal

    def inputs(self) -> Inputs:
        """Results have no field, so a roll that has them is kept as it is."""
        target = Input(numbers=range(-LARGEST_NUMBER, LARGEST_NUMBER + 1), optional=True)
        no_number = Shape(r"(?![+-]*\p{Nd}+$).*", "Type the name of a counter here, and not a number.")
        counter = Input(longest=MAX_NAME, shapes=(no_number,), optional=True)
        parts = (
            Input("Dice", "1d20+5", shapes=shapes(may_be_a_number=False), part="dice"),
            counter._replace(label="Against the foe's", example=f"such as {_USUAL_ARMOUR}", part="against"),
            Input("Damage", shapes=shapes(may_be_a_number=True), optional=True, part="damage"),
            counter._replace(label="Comes off their", example=HP, part="off", needs="damage"),
            target._replace(label="At least", part="over", excludes=("against",)),
            target._replace(label="At most", part="under", excludes=("against", "over")),
        )
        return Inputs({}, ANY_NAME, parts, "Attack or target", "Saved rolls, such as 2d6, 1d20+5 or 4d6kh3.")

    def spelt(self, value: Saved) -> str | dict[str, Any]:
        with suppress(Refusal):  # The record sorts results by their spelling, and this by sense.
            value = value._replace(results={each.key: each.words for each in read(value)[2]} or None)
        keys = {key: each for key, each in value._asdict().items() if each is not None}
        return keys if len(keys) > 1 else value.dice

    def words(self, value: Saved) -> str:
        """This leaves out the words of its results, which are a secret."""
        try:
            roll, target, results = read(value)
        except Refusal as refusal:  # An earlier release may have stored it.
            return f"cannot be rolled, as {refusal.cause}"
        more = spell_target(target) if target else f"{len(results)} results" if results else ""
        against = value.against and f"against {value.against}"
        damage = value.damage and f"for {spell_to_wrap(damage_roll(value.damage))}"
        off = value.off and f"off {value.off}"
        return ",  ".join(filter(None, (spell_to_wrap(roll), more, against, damage, off)))

    def enter(self, name: str, was: Saved | None) -> Procedure[Saved]:
        """The panel gives one kind of dice and a bonus, and then the same for an attack's damage."""
        if was and was.results:
            yield Ready(
                name, review=(Text("Change a roll that has results in the table file."),), confirm="OK"
            )
            return was
        roll = yield from plain.one_kind(name or "New roll")
        yield Ready(name or "New roll", notes=(Text(spell(roll)),), confirm="Next")
        old = (was or Saved(""))._replace(dice=spell(roll))
        has_target = old.over is not None or old.under is not None
        against = None if has_target else old.against or _USUAL_ARMOUR
        about = f"It takes a foe, and a hit deals damage off their {old.off or HP}."
        shows = (Row(f"Is {spell(roll)} an attack?", bold=True), Text(about))
        if not (yield Choice("attack", None, shows, no="No", yes="Attack")).yes:
            return Saved(old.dice, old.over, old.under)
        damage = yield from plain.one_kind("Damage")
        attack = old._replace(against=against, damage=spell(damage))
        yield Ready("Damage", notes=(Text(self.words(attack)),), confirm="Save" if name else "Name it")
        return attack

    def contrast(self, name: str, spelt: Sequence[Any]) -> list[str]:
        """The words of results stay a secret."""
        return [each["dice"] + ", ..." if isinstance(each, dict) else each or "none" for each in spelt]

    def old_and_new(self, name: str, old: Saved | None, new: Saved | None) -> str:
        if old == new:
            return ""
        if any(each and each != Saved(each.dice) for each in (old, new)):
            return f"{name} roll {'removed' if new is None else 'saved'}"
        return f"{name} {old.dice if old else 'none'} -> {new.dice if new else 'none'}"


ROLLS = SavedRolls("rolls")


def numbered(table: Table, sheet: Sheet) -> dict[int, tuple[str, Saved]]:
    """Each one's name and value, by number: the character's own, and then those of the whole table."""
    return dict(enumerate([*sheet.values(ROLLS).items(), *table.own.values(ROLLS).items()], 1))


def on_sheet(table: Table, sheet: Sheet) -> Lines:
    """An NPC's attack may have been seen only to miss, so the paper leaves out its damage."""
    lines = []
    for number, (title, value) in numbered(table, sheet).items():
        if sheet.is_npc and not sheet.sees_secrets:
            value = value._replace(damage=None, off=None)
        lines.append(Text(f"{number} {title}:  {ROLLS.words(value)}"))
    return tuple(lines)


def damage_roll(written: str) -> Roll:
    """Damage alone may be a number with no dice."""
    return Roll((), int(written)) if re.fullmatch("[0-9]{1,4}", written) else _parsed(written)


def read(saved: Saved) -> tuple[Roll, Target | None, tuple[Result, ...]]:
    roll, target = _parsed(saved.dice), None
    if saved.under is not None:
        target = Target(saved.under, under=True)
    elif saved.over is not None:
        target = Target(saved.over)
    return roll, target, _results(roll, saved.results) if saved.results else ()


def _understood(given: object) -> Saved:
    """A saved roll from a table file. Raises `Refusal` if it will not do."""
    keys = _keys(given)
    roll, saved = _parsed(keys["dice"]), Saved(" ".join(keys.pop("dice").split()))
    if "results" in keys:
        return saved._replace(results={each.key: each.words for each in _results(roll, keys["results"])})
    saved = saved._replace(
        against=_counter_name(keys.pop("against", None)),
        damage=_damage(keys.pop("damage", None)),
        off=_counter_name(keys.pop("off", None)),
    )
    for key, written in keys.items():
        if not re.fullmatch(r"[+-]?[0-9]{1,4}(\.0)?", digits := str(written).strip()):
            raise Refusal("its target is not a whole number", f"write {key} = 15, or up to {LARGEST_NUMBER}")
        number = int(float(digits))
        return saved._replace(under=number) if key == "under" else saved._replace(over=number)
    return saved


def _counter_name(given: object) -> str | None:
    if given is None:
        return None
    with suppress(Unreadable):
        if not (name := words(given, MAX_NAME)).lstrip("+-").isdecimal():
            return name
    raise Refusal("against and off each name a counter", f"{_ATTACK}, or over = 15 for a fixed number")


def _damage(given: object) -> str | None:
    if given is None:
        return None
    if type(given) not in (str, int):
        raise Refusal("its damage is not dice in quotes", _ATTACK)
    damage_roll(written := " ".join(str(given).split()))
    return written


def _keys(value: object) -> dict[str, Any]:
    given = value if isinstance(value, Mapping) else {"dice": value}
    keys = {key.strip().lower(): each for key, each in given.items()}
    if not isinstance(keys.get("dice"), str):
        raise Refusal("it has no dice in quotes", _SHAPES)
    readings = keys.keys() - {"dice", "damage", "off"}
    if len(keys) < len(given) or readings not in (set(), {"under"}, {"over"}, {"results"}, {"against"}):
        cause = "beside dice it may have one of under, over, results and against, and an attack's damage"
        raise Refusal(cause, _SHAPES)
    if "results" in keys and len(keys) > 2:
        raise Refusal("a roll with results deals no damage", "leave out one or the other")
    if "off" in keys and "damage" not in keys:
        raise Refusal("it has no damage to take off a counter", _ATTACK)
    return keys


def _results(roll: Roll, given: object) -> tuple[Result, ...]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= MOST_RESULTS:
        raise Refusal(f"its results must name 1 to {MOST_RESULTS} runs of totals", _RESULTS)
    results = sorted(_result(key, each) for key, each in given.items())
    covered = -_ENDLESS - 1
    for low, high, key, _ in (*results, Result(_ENDLESS + 1, 0, "", "")):
        if low <= covered:
            raise Refusal("two of its results overlap", f'change "{key}" or the one before it')
        if low > covered + 1 and (total := _next_total(roll, covered + 1)) < low:
            raise Refusal("its results leave a total out", f'write one for "{total}", or for "{total}+"')
        covered = high
    return tuple(results)


def _next_total(roll: Roll, start: int) -> int:
    """The lowest total from `start` up that the roll could make. With none, it is past every result."""
    least, most = (_counted(roll, ends) for ends in zip(*map(_extremes, roll.terms), strict=True))
    amount = max(least, roll.least_sum(start) - roll.modifier)
    first, *others = roll.terms
    if first.sides == D66 and first.kept(first.count) == 1 and not (others or first.counting):
        while amount <= most and abs(amount) not in first.faces:
            amount += 1
    return roll.scaled(amount + roll.modifier) if amount <= most else _ENDLESS + 1


def _counted(roll: Roll, signed: Sequence[int]) -> int:
    """The sum of the terms that count, if each came to this with its sign."""
    losers = outdone(roll, [term.sign * each for term, each in zip(roll.terms, signed, strict=True)])
    return sum(each for place, each in enumerate(signed) if place not in losers)


def _extremes(term: Term) -> list[int]:
    """The least and the most that a term could give, with its sign."""
    top = term.sides * (1 + MOST_ADDED) if term.adding is Adding.INTO else term.value(term.sides)
    least, most = sorted(map(term.score, (term.value(term.faces[0]), top)))
    dice = term.count + MOST_ADDED * (term.adding is Adding.APART)
    return sorted((term.sign * least * term.kept(term.count), term.sign * most * term.kept(dice)))


def _result(key: str, given: object) -> Result:
    if not (totals := _TOTALS.fullmatch(" ".join(key.translate(TYPESET).split()))):
        raise Refusal("a result is not for a total or a run of them", f'for "{key[:40]}", {_RESULTS}')
    high = 100 if (last := totals[2] or totals[1]) == "00" else int(last)  # As percentile tables write it.
    low = int(totals[1]) if totals[2] else high
    if high < low:
        raise Refusal("a result's totals run backwards", f'write "{high}-{low}"')
    key = f"{low}{totals[3] or ''}" if low == high else f"{low}-{high}"
    text = " ".join(unicodedata.normalize("NFC", str(given)).split()) if type(given) in (str, int) else ""
    if not (text := "".join(filter(str.isprintable, text)).strip()) or len(text) > LONGEST_RESULT:
        raise Refusal(
            f"a result needs words, of up to {LONGEST_RESULT} characters", f'write "{key}" = "Miss"'
        )
    return Result(-_ENDLESS if totals[3] == "-" else low, _ENDLESS if totals[3] == "+" else high, key, text)
