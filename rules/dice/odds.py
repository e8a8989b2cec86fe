"""The exact chance that a roll meets a target, or falls in a run of totals.

The ways to make each total are the coefficients of a polynomial, and adding dice multiplies polynomials.
Each polynomial is held as one long integer, with `width` bits for each coefficient, so that Python's own
multiplication does the work. That is many times quicker than a loop over the totals.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, prod

from rules.dice.book import Roll, Target, Term, deciding_d20

LARGEST_SIZE = 1000
_HARDER = 4  # Keeping and replacing take about this much more work for each side.
_FURTHER_TERM = 50  # Each term after the first costs one more long multiplication.


def size(roll: Roll) -> int:
    """Roughly how much work a roll's odds are: its dice times their sides."""
    work = _FURTHER_TERM * (len(roll.terms) - 1)
    for term in roll.terms:
        outcomes = 2 if term.counting else term.sides  # A counted die either counts or does not.
        is_harder = term.selection or term.replace_up_to is not None
        work += term.count * outcomes * (_HARDER if is_harder else 1)
    return work


def why_unknown(roll: Roll) -> str:
    """Why a roll has no odds. It is empty if it has."""
    if roll.adds_dice:
        return "it adds dice"
    if roll.best:
        return "it keeps the best of unlike dice"
    return "it is too large" if size(roll) > LARGEST_SIZE else ""


def chance_to_hit(roll: Roll, target: Target) -> Fraction:
    """The chance that an attack hits. Its deciding d20 hits on a 20 and misses on a 1, whatever the total."""
    term = deciding_d20(roll)
    if target.under or term is None:
        return chance(roll, target)
    d20 = Roll((term,))
    rest = Roll(tuple(each for each in roll.terms if each is not term), roll.modifier)
    needed = roll.least_sum(target.number)
    ordinary = (between(d20, face, face) * chance(rest, Target(needed - face)) for face in range(2, 20))
    return sum(ordinary, between(d20, 20, 20))


def chance(roll: Roll, target: Target) -> Fraction:
    return _below(roll, target.number + 1) if target.under else 1 - _below(roll, target.number)


def between(roll: Roll, low: int, high: int) -> Fraction:
    return _below(roll, high + 1) - _below(roll, low)


def _below(roll: Roll, total: int) -> Fraction:
    """The chance that a roll comes to less than this total."""
    lowest, ways = _ways_below(roll)
    index = max(0, min(roll.least_sum(total) - lowest, len(ways) - 1))
    return Fraction(ways[index], ways[-1])


@lru_cache(maxsize=8)  # A form asks again at each digit of the target.
def _ways_below(roll: Roll) -> tuple[int, list[int]]:
    """The lowest sum, and the ways to fall short of each sum from there up. The last is all the ways."""
    dice = [_one_die(term) for term in roll.terms]
    all_ways = prod(sum(die.values()) ** term.count for term, die in zip(roll.terms, dice, strict=True))
    bytes_each = all_ways.bit_length() // 8 + 1
    width = 8 * bytes_each
    totals = 1
    lowest = roll.modifier
    for term, die in zip(roll.terms, dice, strict=True):
        least = min(die)
        kept = term.kept(term.count)
        ways = [die[score] for score in range(least, max(die) + 1)]
        keeps_highest_scores = term.keeps_highest == term.high_faces_help
        totals *= _kept(ways, term.count, kept, width, highest=keeps_highest_scores)
        lowest += least * kept
    packed = totals.to_bytes(totals.bit_length() // 8 + 1, "little")
    starts = range(0, len(packed), bytes_each)
    coefficients = (int.from_bytes(packed[start : start + bytes_each], "little") for start in starts)
    return lowest, [0, *accumulate(coefficients)]


def _one_die(term: Term) -> Counter[int]:
    """The ways for one die to give each score, with the term's sign."""
    replaced = sum(map(term.replaces, term.faces))
    ways: Counter[int] = Counter()
    for face in term.faces:
        # Of all pairs of throws, these end on this face: at the first throw, or after a replaced one.
        pairs = (0 if term.replaces(face) else term.sides) + replaced
        ways[term.sign * term.score(term.value(face))] += pairs if replaced else 1
    return ways


def _kept(ways: list[int], count: int, kept: int, width: int, *, highest: bool) -> int:
    """The polynomial for the best `kept` of `count` dice, where `ways` is one die's from its lowest score.

    It goes through each score that the worst kept die could have, and each number of dice better than that.
    The other kept dice equal it, and the dropped ones equal it or are worse.
    """
    if kept == count:
        return int(sum(each << width * score for score, each in enumerate(ways)) ** count)
    totals = 0
    better = 0  # The polynomial for one die that beats the score in hand.
    worse = sum(ways)  # The number of ways for one die to fall short of that score.
    for score in reversed(range(len(ways))) if highest else range(len(ways)):
        equal = ways[score]
        worse -= equal
        dropped = [worse**below * equal ** (count - kept - below) for below in range(count - kept + 1)]
        # Horner's rule, over the number of better dice. Scores are counted from the lowest one in play.
        floor = score if highest else 0
        part = 0
        for tied in range(1, kept + 1):  # So many of the kept dice equal the score.
            not_better = count - kept + tied
            orders = sum(comb(not_better, below) * each for below, each in enumerate(dropped))
            part *= better >> width * floor
            part += comb(count, not_better) * orders * equal**tied << width * (score - floor) * tied
        totals += part << width * floor * kept
        better += equal << width * score
    return totals
