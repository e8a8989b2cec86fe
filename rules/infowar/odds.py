"""The odds before a roll."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from rules.infowar.book import DICE, DIE, Attempt, Result, shift, winner
from rules.odds import chance, summed

# This has the number of ways that the dice can come to each sum of steps.
_STEPS = summed([Counter(map(shift, range(1, DIE + 1)))] * DICE)


def unopposed(attempt: Attempt) -> Fraction:
    return chance(_STEPS, lambda steps: Result(attempt, steps).success)


def opposed(attempts: Sequence[Attempt]) -> list[Fraction]:
    """Each side's chance of winning."""
    wins: Counter[int | None] = Counter()
    for first, second in product(_STEPS, repeat=2):
        won = winner([Result(attempts[0], first), Result(attempts[1], second)])
        wins[won] += _STEPS[first] * _STEPS[second]
    return [Fraction(wins[place], wins.total()) for place in (0, 1)]
