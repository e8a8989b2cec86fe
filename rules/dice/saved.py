"""A saved roll as it is written: its dice alone, or its dice with a target or with named results."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rules.dice.book import D66, LARGEST_NUMBER, Adding, Result, Roll, Target, Term
from rules.dice.notation import TYPESET, Refusal, parse
from rules.dice.spelling import spell_target, spell_to_wrap
from rules.groups import Group
from rules.reading import Unreadable
from rules.steps import MOST_ADDED
from rules.table import Sheet, Table
from rules.words import Lines, Text

MOST_RESULTS = 100
LONGEST_RESULT = 200
_ENDLESS = 10**12  # No total comes near it.
_TOTALS = re.compile(r"(-?[0-9]{1,9}) ?(?:- ?(-?[0-9]{1,9})|([+-]))?")
_SHAPES = 'write "2d6", { dice = "d%", under = 45 }, or the same with over or results'
_RESULTS = 'write results = { "6-" = "Miss", "7-9" = "Weak hit", "10+" = "Strong hit" }'

_parsed = lru_cache(maxsize=256)(parse)  # The home screen reads a roll again at every key.


class Saved(NamedTuple):
    """It has at most one of a target and results, which are words under their totals as written."""

    dice: str
    over: int | None = None
    under: int | None = None
    results: Mapping[str, str] | None = None


@dataclass(frozen=True)
class SavedRolls(Group[Saved]):
    """The table may have them too."""

    for_table = True

    def load(self, stored: Any) -> Saved:
        return Saved(*stored)

    def parse(self, name: str, given: object) -> Saved:
        try:
            return _understood(given)
        except Refusal as refusal:
            raise Unreadable(refusal.cause, given, str(refusal).removeprefix(refusal.cause)) from refusal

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
        return ",  ".join(filter(None, (spell_to_wrap(roll), more)))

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
    rolls = numbered(table, sheet).items()
    return tuple(Text(f"{number} {title}:  {ROLLS.words(value)}") for number, (title, value) in rolls)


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
    for key, written in keys.items():
        if not re.fullmatch(r"[+-]?[0-9]{1,4}(\.0)?", digits := str(written).strip()):
            raise Refusal("its target is not a whole number", f"write {key} = 15, or up to {LARGEST_NUMBER}")
        number = int(float(digits))
        return saved._replace(under=number) if key == "under" else saved._replace(over=number)
    return saved


def _keys(value: object) -> dict[str, Any]:
    given = value if isinstance(value, Mapping) else {"dice": value}
    keys = {key.strip().lower(): each for key, each in given.items()}
    if not isinstance(keys.get("dice"), str):
        raise Refusal("it has no dice in quotes", _SHAPES)
    if len(keys) < len(given) or keys.keys() - {"dice"} not in (set(), {"under"}, {"over"}, {"results"}):
        raise Refusal("beside dice it may have one of under, over and results", _SHAPES)
    return keys


def _results(roll: Roll, given: object) -> tuple[Result, ...]:
    if not isinstance(given, Mapping) or not 1 <= len(given) <= MOST_RESULTS:
        raise Refusal(f"its results must name 1 to {MOST_RESULTS} runs of totals", _RESULTS)
    results = sorted(_result(key, words) for key, words in given.items())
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
    least, most = (sum(ends) for ends in zip(*map(_extremes, roll.terms), strict=True))
    amount = max(least, roll.least_sum(start) - roll.modifier)
    first, *others = roll.terms
    if first.sides == D66 and first.kept(first.count) == 1 and not (others or first.counting):
        while amount <= most and abs(amount) not in first.faces:
            amount += 1
    return roll.scaled(amount + roll.modifier) if amount <= most else _ENDLESS + 1


def _extremes(term: Term) -> list[int]:
    """The least and the most that a term could give, with its sign."""
    top = term.sides * (1 + MOST_ADDED) if term.adding is Adding.INTO else term.value(term.sides)
    least, most = sorted(map(term.score, (term.value(term.faces[0]), top)))
    dice = term.count + MOST_ADDED * (term.adding is Adding.APART)
    return sorted((term.sign * least * term.kept(term.count), term.sign * most * term.kept(dice)))


def _result(key: str, words: object) -> Result:
    if not (totals := _TOTALS.fullmatch(" ".join(key.translate(TYPESET).split()))):
        raise Refusal("a result is not for a total or a run of them", f'for "{key[:40]}", {_RESULTS}')
    high = 100 if (last := totals[2] or totals[1]) == "00" else int(last)  # As percentile tables write it.
    low = int(totals[1]) if totals[2] else high
    if high < low:
        raise Refusal("a result's totals run backwards", f'write "{high}-{low}"')
    key = f"{low}{totals[3] or ''}" if low == high else f"{low}-{high}"
    text = " ".join(unicodedata.normalize("NFC", str(words)).split()) if type(words) in (str, int) else ""
    if not (text := "".join(filter(str.isprintable, text)).strip()) or len(text) > LONGEST_RESULT:
        raise Refusal(
            f"a result needs words, of up to {LONGEST_RESULT} characters", f'write "{key}" = "Miss"'
        )
    return Result(-_ENDLESS if totals[3] == "-" else low, _ENDLESS if totals[3] == "+" else high, key, text)
