"""A saved roll as it is written: its dice, and any target, named results or attack that goes with them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from rules.dice.book import LARGEST_NUMBER, Result, Roll, Target
from rules.dice.named_results import read_results
from rules.dice.notation import Refusal, parse
from rules.reading import MAX_NAME, Unreadable, words

_ROLL_EXAMPLES = 'write "2d6", { dice = "d%", under = 45 }, or the same with over or results'
_ATTACK_EXAMPLE = 'write { dice = "1d20+5", against = "ac", damage = "1d8+3" }'

_parsed = lru_cache(maxsize=256)(parse)  # The home screen reads a roll again at every key.


class Saved(NamedTuple):
    """A saved roll as a sheet holds it. It has at most one of `over`, `under`, `results` and `against`."""

    dice: str
    over: int | None = None
    under: int | None = None
    results: Mapping[str, str] | None = None  # The words of each result, under its totals.
    against: str | None = None  # The target is the foe's counter of this name.
    damage: str | None = None
    off: str | None = None  # The damage comes off this counter, and not hit points.

    @property
    def is_attack(self) -> bool:
        return bool(self.against or self.damage)


def damage_roll(written: str) -> Roll:
    """The roll for an attack's damage, which unlike any other may be a number with no dice."""
    return Roll((), int(written)) if re.fullmatch("[0-9]{1,4}", written) else _parsed(written)


def read(saved: Saved) -> tuple[Roll, Target | None, tuple[Result, ...]]:
    """A saved roll's dice, its target and its results. Raises `Refusal` if it cannot be rolled."""
    roll = _parsed(saved.dice)
    target = None
    if saved.under is not None:
        target = Target(saved.under, under=True)
    elif saved.over is not None:
        target = Target(saved.over)
    results = read_results(roll, saved.results) if saved.results else ()
    return roll, target, results


def from_file(given: object) -> Saved:
    """The saved roll that a table file means. Raises `Refusal` if it will not do."""
    parts = _parts(given)
    roll = _parsed(parts["dice"])
    dice = " ".join(parts["dice"].split())
    if "results" in parts:
        return Saved(dice, results={each.totals: each.words for each in read_results(roll, parts["results"])})
    return Saved(
        dice,
        against=_counter_name(parts.get("against")),
        damage=_damage(parts.get("damage")),
        off=_counter_name(parts.get("off")),
        over=_target(parts, "over"),
        under=_target(parts, "under"),
    )


def _parts(value: object) -> dict[str, Any]:
    """A roll's parts, by their names in lower case. Raises `Refusal` if they do not go together."""
    given = value if isinstance(value, Mapping) else {"dice": value}
    parts = {name.strip().lower(): part for name, part in given.items()}
    if not isinstance(parts.get("dice"), str):
        raise Refusal("it has no dice in quotes", _ROLL_EXAMPLES)
    others = parts.keys() - {"dice", "damage", "off"}
    has_a_name_twice = len(parts) < len(given)
    if has_a_name_twice or others not in (set(), {"under"}, {"over"}, {"results"}, {"against"}):
        cause = "beside dice it may have one of under, over, results and against, and an attack's damage"
        raise Refusal(cause, _ROLL_EXAMPLES)
    if "results" in parts and len(parts) > 2:
        raise Refusal("a roll with results deals no damage", "leave out one or the other")
    if "off" in parts and "damage" not in parts:
        raise Refusal("it has no damage to take off a counter", _ATTACK_EXAMPLE)
    return parts


def _target(parts: Mapping[str, Any], name: str) -> int | None:
    if name not in parts:
        return None
    digits = str(parts[name]).strip()
    if not re.fullmatch(r"[+-]?[0-9]{1,4}(\.0)?", digits):
        raise Refusal("its target is not a whole number", f"write {name} = 15, or up to {LARGEST_NUMBER}")
    return int(float(digits))


def _counter_name(given: object) -> str | None:
    if given is None:
        return None
    with suppress(Unreadable):
        name = words(given, MAX_NAME)
        if not name.lstrip("+-").isdecimal():
            return name
    raise Refusal(
        "against and off each name a counter", f"{_ATTACK_EXAMPLE}, or over = 15 for a fixed number"
    )


def _damage(given: object) -> str | None:
    if given is None:
        return None
    if type(given) not in (str, int):
        raise Refusal("its damage is not dice in quotes", _ATTACK_EXAMPLE)
    written = " ".join(str(given).split())
    damage_roll(written)  # Reading the damage refuses any that cannot be rolled.
    return written
