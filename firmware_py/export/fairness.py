"""Whether one kind of die fell as fair dice do.

Three things are tested: the mean, the whole shape, and each bar of the plot. Every test of every kind is a
chance for luck to look like bias, so they share one risk of a false alarm between them.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import ceil, erfc, exp, isqrt, lgamma, log, sqrt
from typing import NamedTuple

# The promise is 1 in 100. The rest is a margin, as the tests of the mean and the shape are approximations.
_RISK = 1 / 200
_TESTS = 3
_THROWS_TO_A_FACE, _FEWEST_THROWS = 5, 30
_MOST_BARS, _GROUPED_BARS = 20, 10


class Bar(NamedTuple):
    """How often a face, or a range of faces, came up. Fair dice keep that from `low` to `high`."""

    faces: range
    times: int
    likely: float
    low: int
    high: int

    @property
    def is_odd(self) -> bool:
        return not self.low <= self.times <= self.high


class Fairness:
    """The tests of a die with these `sides`, in a campaign that has this many `kinds` of die."""

    def __init__(self, sides: int, counts: Counter[int], kinds: int) -> None:
        risk = _RISK / (_TESTS * kinds)
        self.throws = counts.total()
        self.enough = max(_FEWEST_THROWS, _THROWS_TO_A_FACE * sides)
        self.mean = _sum(counts) / self.throws
        self.fair_mean = (sides + 1) / 2
        self.bars = [*bars_of(sides, counts, risk)]
        self.mean_is_odd = luck_of_mean(sides, counts) <= risk
        # With fewer throws, the approximation would raise too many alarms.
        self.shape_is_odd = self.throws >= self.enough and luck_of_shape(sides, counts) <= risk

    @property
    def is_suspect(self) -> bool:
        return self.mean_is_odd or self.shape_is_odd or any(bar.is_odd for bar in self.bars)


def _sum(counts: Counter[int]) -> int:
    return sum(face * times for face, times in counts.items())


def luck_of_mean(sides: int, counts: Counter[int]) -> float:
    """How often fair dice have a mean this far from the middle, by the normal curve."""
    throws = counts.total()
    # A sum is a whole number, and stands for all that is within a half of it.
    distance = max(0, abs(_sum(counts) - throws * (sides + 1) / 2) - 0.5)
    return erfc(distance / sqrt(2 * throws * (sides**2 - 1) / 12))


def luck_of_shape(sides: int, counts: Counter[int]) -> float:
    """How often fair dice fall this unevenly, by Pearson's chi-squared test."""
    likely = counts.total() / sides
    half = sum((counts[face] - likely) ** 2 / likely for face in range(1, sides + 1)) / 2
    if not half:
        return 1
    # The tail is a finite series. With an odd number of degrees of freedom, it starts from the normal one.
    freedom = sides - 1
    powers = (twice / 2 for twice in range(freedom - 2, -1, -2))
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return series + erfc(sqrt(half)) if freedom % 2 else series


def bars_of(sides: int, counts: Counter[int], risk: float) -> Iterator[Bar]:
    """A die's bars, with binomial bounds. `risk` is the most chance that fair dice break any of them."""
    throws = counts.total()
    size = 1 if sides <= _MOST_BARS else ceil(sides / _GROUPED_BARS)
    ranges = [range(1, sides + 1)[start : start + size] for start in range(0, sides, size)]
    bounds = {width: _bounds(throws, width / sides, risk / len(ranges)) for width in set(map(len, ranges))}
    for faces in ranges:
        times = sum(counts[face] for face in faces)
        yield Bar(faces, times, throws * len(faces) / sides, *bounds[len(faces)])


def _bounds(throws: int, chance: float, risk: float) -> tuple[int, int]:
    """The fewest and the most times that something should come up, leaving half the risk on each side."""
    middle = int(throws * chance)
    reach = 5 * isqrt(throws) + 10  # That is ten standard deviations or more.
    near = range(max(0, middle - reach), min(throws, middle + reach) + 1)
    odds = [_binomial(each, throws, chance) for each in near]
    below = bisect_right([*accumulate(odds)], risk / 2)
    above = bisect_right([*accumulate(reversed(odds))], risk / 2)
    return near[below], near[-1 - above]


def _binomial(times: int, throws: int, chance: float) -> float:
    """The chance that something comes up exactly this many `times`."""
    ways = lgamma(throws + 1) - lgamma(times + 1) - lgamma(throws - times + 1)
    return exp(ways + times * log(chance) + (throws - times) * log(1 - chance))
