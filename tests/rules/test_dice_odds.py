"""The odds of any dice, with icepool as the independent judge."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice import odds
from rules.dice.book import Target, hand_of, read, tilted, total
from rules.dice.notation import parse
from rules.dice.spelling import spell

D66 = 10 * icepool.d6 + icepool.d6


def judged(count, sides, replace_up_to, keep, count_from, under=False):
    """One term, as notation and as icepool's die."""
    die = icepool.Die([-1, 0, 1]) if sides == "F" else D66 if sides == 66 else icepool.d(sides)
    written = f"{count}d{sides}"
    if replace_up_to is not None:
        die, written = (
            die.reroll(lambda face: face <= replace_up_to, depth=1),
            f"{written}ro<={replace_up_to}",
        )
    pool = die.pool(count)
    if keep:
        how, number = keep
        written += f"{how}{number}"
        kept = number if how[0] == "k" else count - number
        pool = pool.highest(kept) if how in ("kh", "dl") else pool.lowest(kept)
    if count_from is None:
        return written, pool.sum()
    if under:
        return f"{written}<={count_from}", pool.keep_outcomes(lambda face: face <= count_from).size()
    return f"{written}>={count_from}", pool.keep_outcomes(lambda face: face >= count_from).size()


@st.composite
def terms(draw):
    count, sides = draw(st.integers(1, 6)), draw(st.sampled_from([2, 3, 6, 10, 20, 66, "F"]))
    low, high = (0, 1) if sides == "F" else (1, sides)
    keeps = st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), st.integers(1, max(1, count - 1)))
    return judged(
        count,
        sides,
        draw(st.none() | st.integers(low, high - 1)) if sides != 66 else None,
        draw(st.none() | keeps) if count > 1 else None,
        draw(st.none() | st.integers(low, high)),
        draw(st.booleans()),
    )


def agree(written, die):
    roll = parse(written)
    for target in range(die.min_outcome() - 1, die.max_outcome() + 2):
        assert odds.chance(roll, Target(target)) == die.probability(">=", target), (written, target)
        assert odds.chance(roll, Target(target, under=True)) == die.probability("<=", target)


@settings(max_examples=120)
@given(
    st.lists(st.tuples(st.sampled_from([1, -1]), terms()), min_size=1, max_size=3),
    st.integers(-9, 9),
    st.sampled_from([("*", 1), ("*", 3), ("/", 2), ("/", 7)]),
)
def test_sums_keeps_counts_and_scales_at_every_target(signed, modifier, scale):
    whole = "".join(f"{'+' if sign > 0 else '-'}{text}" for sign, (text, _) in signed) + f"+{modifier}"
    mark, number = scale
    written = f"({whole}){mark}{number}"
    assume(odds.size(parse(written)) <= odds.LARGEST_SIZE)
    die = sum(sign * die for sign, (_, die) in signed) + modifier
    agree(written, die * number if mark == "*" else die // number)


@pytest.mark.parametrize(
    ("written", "better", "worse"),
    [
        ("d20+5", "2d20kh1+5", "2d20kl1+5"),
        ("2d6+d8", "3d6kh2+1d8", "3d6kl2+1d8"),
        ("2d20kh1", "3d20kh1", "1d20"),
        ("4d6dl1", "5d6dl2", "3d6"),
        ("3d6!", "4d6!dl1", "4d6!dh1"),
        ("2d20<=12", "3d20<=12kl2", "3d20<=12kh2"),
        ("9-d4", "-2d4kl1+9", "-2d4kh1+9"),
    ],
)
def test_advantage_and_disadvantage(written, better, worse):
    assert [spell(tilted(parse(written), upwards=up)) for up in (True, False)] == [better, worse]


@pytest.mark.parametrize(
    "term",
    [
        (40, 6, None, None, None),
        (3, 100, None, None, None),
        (2, 100, 50, ("kl", 1), None),
        (25, 10, 5, ("kh", 3), None),
        (40, 100, 9, ("kh", 30), 60),
    ],
)
def test_large_rolls(term):
    agree(*judged(*term))


@pytest.mark.parametrize("written", ["3d4ro<=2kh2", "3d3dh1>=2", "-3dFkl2+1", "(3d4<=2kh2-3)/2", "2d66kl1*2"])
def test_the_odds_are_those_of_the_totals_that_the_box_reads(written):
    roll = parse(written)
    [term] = roll.terms
    totals = []
    count, sides = term.thrown
    for faces in product(range(1, sides + 1), repeat=count * (2 if term.replace_up_to else 1)):
        used = faces[: count + hand_of(term).needs(faces[:count])]
        totals.append(total(roll, [read(term, used)]))
    for target in set(totals):
        assert odds.chance(roll, Target(target)) == Fraction(
            sum(each >= target for each in totals), len(totals)
        )


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ("10d100", "11d100"),
        ("9d100+d50", "9d100+d51"),
        ("25d10kh3", "26d10kh3"),
        ("d6", "d6!"),
        ("d6", "d6!!"),
    ],
)
def test_a_roll_that_is_too_large_or_adds_dice_goes_without(within, beyond):
    assert not odds.why_unknown(parse(within))
    assert odds.why_unknown(parse(beyond)) == ("it adds dice" if "!" in beyond else "it is too large")
