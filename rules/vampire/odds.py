"""The odds before a roll."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.odds import Ways, chance, difference
from rules.vampire.book import DIE, HITS, count_successes, wins


@lru_cache(maxsize=32)
def successes(size: int) -> Ways:
    """The number of ways that a pool can roll each count of successes. Hunger makes no difference to it."""
    ways: Counter[int] = Counter()
    for hits in range(size + 1):
        ways_of_misses = comb(size, hits) * (DIE - len(HITS)) ** (size - hits)
        for tens in range(hits + 1):
            ways_of_hits = comb(hits, tens) * (len(HITS) - 1) ** (hits - tens)
            ways[count_successes(hits, tens)] += ways_of_misses * ways_of_hits
    return ways


def win(size: int, difficulty: int) -> Fraction:
    return chance(successes(size), lambda count: wins(count, difficulty))


@lru_cache(maxsize=8)
def conflict(size: int, other: int, *, wins_ties: bool) -> tuple[Fraction, Fraction]:
    """Each side's chance of winning. If the first `wins_ties`, it still needs a success."""
    first, second = successes(size), successes(other)
    margins = difference(first, second)
    ties = Fraction(margins[0] - first[0] * second[0], DIE ** (size + other)) if wins_ties else 0
    return chance(margins, lambda margin: margin > 0) + ties, chance(margins, lambda margin: margin < 0)
