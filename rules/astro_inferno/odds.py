"""The odds before a roll."""

from collections.abc import Callable
from fractions import Fraction

from rules.astro_inferno.book import DIE, Check


def chance(goal: int, test: Callable[[Check], object]) -> Fraction:
    """The share of the die's faces whose check meets the test."""
    faces = [die for die in range(1, DIE + 1) if test(Check(goal, die))]
    return Fraction(len(faces), DIE)
