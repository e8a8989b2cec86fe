"""The odds before a roll."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from rules.infowar.book import DICE, DIE, Attempt, Result, shift, winner
from rules.odds import chance, summed

_STEPS = summed([Counter(map(shift, range(1, DIE + 1)))] * DICE)


def unopposed(attempt: Attempt) -> Fraction:
    return chance(_STEPS, lambda steps: Result(attempt, steps).success)


def opposed(attempts: Sequence[Attempt]) -> list[Fraction]:
    """Each side's chance of winning."""
    wins: Counter[int | None] = Counter()
    for steps in product(_STEPS, repeat=2):
        wins[winner(list(map(Result, attempts, steps)))] += _STEPS[steps[0]] * _STEPS[steps[1]]
    return [Fraction(wins[place], wins.total()) for place in (0, 1)]
