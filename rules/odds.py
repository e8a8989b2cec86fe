"""Exact odds, by counting the ways that dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

Ways = Mapping[int, int]  # The number of ways to roll each value.


def summed(parts: Iterable[Ways]) -> Ways:
    """The ways to roll each sum of some independent parts."""
    total: Ways = {0: 1}
    for part in parts:
        ways: Counter[int] = Counter()
        for so_far, ways_so_far in total.items():
            for value, ways_here in part.items():
                ways[so_far + value] += ways_so_far * ways_here
        total = ways
    return total


def difference(first: Ways, second: Ways) -> Ways:
    return summed((first, {-value: ways for value, ways in second.items()}))


def chance(ways: Ways, test: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(count for value, count in ways.items() if test(value)), sum(ways.values()))


def percent(share: Fraction) -> str:
    """A chance as a whole percentage, which is never rounded to certain or impossible."""
    whole = int(share * 100 + Fraction(1, 2))
    if whole == 0 and share > 0:
        return "<1%"
    if whole == 100 and share < 1:
        return ">99%"
    return f"{whole}%"
