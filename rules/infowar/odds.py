"""The odds before a roll."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from rules.infowar.book import DICE, DIE, Attempt, Result, shift, winner
from rules.odds import chance, summed

_ONE_DIE = Counter(map(shift, range(1, DIE + 1)))
_STEPS = summed([_ONE_DIE] * DICE)  # The number of ways that the dice can come to each sum of steps.


def unopposed(attempt: Attempt) -> Fraction:
    return chance(_STEPS, lambda steps: Result(attempt, steps).success)


def opposed(attempts: Sequence[Attempt]) -> list[Fraction]:
    """Each side's chance of winning."""
    wins: Counter[int | None] = Counter()
    for first, second in product(_STEPS, repeat=2):
        won = winner([Result(attempts[0], first), Result(attempts[1], second)])
        wins[won] += _STEPS[first] * _STEPS[second]
    return [Fraction(wins[index], wins.total()) for index in (0, 1)]
