"""The exact chance that a roll reaches a target.

The ways to make each total are the coefficients of a polynomial, and adding dice multiplies polynomials.
Each polynomial is held as one long integer, with `width` bits for each coefficient, so that Python's own
multiplication does the work. That is many times quicker than a loop over the totals.
"""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from rules.dice.book import Attempt, Roll, Term

LARGEST_SIZE = 1000
_HARDER = 4  # Keeping and replacing take about this much more work for each side.
_FURTHER_TERM = 50  # Each term after the first costs one more long multiplication.


def size(roll: Roll) -> int:
    """Dice times sides. A counted die has only two outcomes, so it is as small as a d2."""
    return _FURTHER_TERM * (len(roll.terms) - 1) + sum(
        term.count
        * (term.sides if term.count_from is None else 2)
        * (_HARDER if term.selection or term.replace_up_to is not None else 1)
        for term in roll.terms
    )


def of(attempt: Attempt) -> Fraction | None:
    return None if attempt.target is None else chance(attempt.roll, attempt.target)


def chance(roll: Roll, target: int) -> Fraction | None:
    """None if the roll adds dice, or is too large to work out within a press."""
    if roll.adds_dice or size(roll) > LARGEST_SIZE:
        return None
    totals, lowest, width, all_ways = _totals(roll)
    reaching = totals >> width * max(0, target - lowest)
    # The remainder adds up the coefficients, as casting out nines adds up the digits of a number.
    return Fraction(reaching % ((1 << width) - 1), all_ways)


@lru_cache(maxsize=8)  # A form asks again at each digit of the target.
def _totals(roll: Roll) -> tuple[int, int, int, int]:
    """The polynomial, the total that its first coefficient stands for, its width, and the sum of its ways."""
    dice = [_one_die(term) for term in roll.terms]
    all_ways = prod(sum(die.values()) ** term.count for term, die in zip(roll.terms, dice, strict=True))
    width = all_ways.bit_length() + 1
    totals, lowest = 1, roll.modifier
    for term, die in zip(roll.terms, dice, strict=True):
        least, kept = min(die), term.kept(term.count)
        ways = [die[score] for score in range(least, max(die) + 1)]
        # Taking a term away turns its highest dice into its lowest scores.
        totals *= _kept(ways, term.count, kept, width, highest=term.keeps_highest == (term.sign > 0))
        lowest += least * kept
    return totals, lowest, width, all_ways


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
    totals, better, worse = 0, 0, sum(ways)
    for score in reversed(range(len(ways))) if highest else range(len(ways)):
        equal = ways[score]
        worse -= equal
        dropped = [worse**below * equal ** (count - kept - below) for below in range(count - kept + 1)]
        # Horner's rule, over the number of better dice. Scores are counted from the lowest one in play.
        floor = score if highest else 0
        part = 0
        for level in range(1, kept + 1):
            rest = count - kept + level
            placed = sum(comb(rest, below) * each for below, each in enumerate(dropped))
            part *= better >> width * floor
            part += comb(count, rest) * placed * equal**level << width * (score - floor) * level
        totals += part << width * floor * kept
        better += equal << width * score
    return totals
