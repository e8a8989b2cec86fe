"""The odds before a roll."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from rules.odds import Ways, chance, difference, summed
from rules.storypath.book import DIE, Pool, help_given, opposition

# 10s can add dice for ever, so totals this far above the pool's size are counted as one. That is exact
# against any Difficulty that can be typed. Between two pools it moves the chance by less than 1e-20.
_HEADROOM = 30


@lru_cache(maxsize=32)
def _rolled(size: int, target: int, again: bool) -> Ways:
    """The number of ways that a pool's dice can give each number of successes."""
    misses, hits = target - 1, DIE - target
    if not again:
        return summed([{0: misses, 1: hits, 2: 1}] * size)
    # A die is a chain of 10s that ends in a miss or a plain hit. `counts[k]` has the ways to k successes, out
    # of 10**(size + k). A hit moves a count one index along, and the running sum adds every length of chain.
    top = size + _HEADROOM
    counts = [1] + [0] * (top - 1)
    for _ in range(size):
        with_one_fewer = [0, *counts[:-1]]
        pairs = zip(counts, with_one_fewer, strict=True)
        counts = list(accumulate(misses * same + DIE * hits * fewer for same, fewer in pairs))
    ways = {k: count * DIE ** (top - k) for k, count in enumerate(counts)}
    return {**ways, top: DIE ** (size + top) - sum(ways.values())}


def _mapped(pool: Pool, value: Callable[[int], int]) -> Ways:
    """The ways to each `value` of the successes that a pool rolls."""
    ways: Counter[int] = Counter()
    for rolled, count in _rolled(pool.size, pool.target, pool.again).items():
        ways[value(rolled)] += count
    return ways


def _totals(pool: Pool, value: Callable[[int], int] = int) -> Ways:
    """The ways to each total of a pool, with its Enhancement and whatever its helpers give."""
    ways: Counter[int] = Counter()
    for given, count in summed(_mapped(helper, help_given) for helper in pool.helpers).items():
        for total, own in _mapped(pool, pool.enhanced_by(given).total).items():
            ways[value(total)] += own * count
    return ways


def challenge(pool: Pool, difficulty: int) -> Fraction:
    return chance(_totals(pool), lambda total: total >= difficulty)


@lru_cache(maxsize=8)
def clash(attacker: Pool, defender: Pool) -> Fraction:
    return chance(difference(_totals(attacker), _totals(defender, opposition)), lambda margin: margin >= 0)


@lru_cache(maxsize=8)
def race(first: Pool, second: Pool) -> tuple[Fraction, Fraction]:
    """Each racer's chance of winning."""
    margins = difference(_totals(first), _totals(second))
    return chance(margins, lambda margin: margin > 0), chance(margins, lambda margin: margin < 0)
