"""The odds before a roll."""

from collections.abc import Callable
from fractions import Fraction

from rules.astro_inferno.book import DIE, Check


def chance(goal: int, test: Callable[[Check], object]) -> Fraction:
    return Fraction(sum(bool(test(Check(goal, die))) for die in range(1, DIE + 1)), DIE)
