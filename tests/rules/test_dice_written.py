"""A saved roll with a target or named results, as it is checked and as a sheet holds it."""

import re
from itertools import pairwise

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import odds
from rules.dice.saved import ROLLS, read
from rules.reading import Unreadable

MOVE = {"6-": "Miss", "7-9": "Weak hit", "10+": "Strong hit"}


def parsed(written):
    return ROLLS.parse("roll", written)


def normalised(written):
    return ROLLS.spelt(parsed(written))


def table(dice, *keys):
    return {"dice": dice, "results": dict.fromkeys(keys, "zebra")}


@pytest.mark.parametrize(
    ("written", "held"),
    [
        (" 2d6  + 1", "2d6 + 1"),
        ({"dice": "2d6"}, "2d6"),
        ({"Dice": "d%", "UNDER": "45"}, {"dice": "d%", "under": 45}),
        ({"dice": "4dF", "over": -1.0}, {"dice": "4dF", "over": -1}),
        (
            {"dice": "2d6", "results": {"10 +": "Strong  hit", "7 \u2013 9": "Weak\nhit", "6-": "Miss"}},
            {"dice": "2d6", "results": MOVE},
        ),
        (table("d%", "01-95", "96-00"), table("d%", "1-95", "96-100")),
        (table("4dF", "-4--1", "0", "1+"), table("4dF", "-4--1", "0", "1+")),
        (table("d66", "11-36", "41-66"),) * 2,
        (table("d3*10", "10", "20", "30"),) * 2,
        (table("d6!", "1-5", "6+"),) * 2,
        (table("2d6!kh1", "1-6"),) * 2,
    ],
)
def test_what_a_sheet_holds(written, held):
    assert normalised(written) == held == normalised(held)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (7, "no dice in quotes"),
        ({"under": 4}, "no dice in quotes"),
        ({"dice": "d6", "zebra": 3}, "one of under, over, results and against"),
        ({"dice": "d6", "under": 3, "over": 4}, "one of under, over, results and against"),
        ({"dice": "d6", "Dice": "d8"}, "one of under, over, results and against"),
        ({"dice": "d6", "under": True}, "write under = 15"),
        ({"dice": "d6", "over": 10000}, "write over = 15"),
        ({"dice": "d6", "results": ["zebra"]}, "write results = {"),
        ({"dice": "d6", "results": {"zebra": "1-6"}}, 'for "zebra", write results = {'),
        ({"dice": "d6", "results": {"1-6": " "}}, "needs words"),
        ({"dice": "d6", "results": {"1-6": "zebra" * 41}}, "up to 200 characters"),
        ("d6+zebra", "for 'zebra', write"),
        (table("d6", "6-1"), 'write "1-6"'),
        (table("2d6", "6-", "8+"), 'write one for "7"'),
        (table("2d6+1", "3-12"), 'write one for "13"'),
        (table("2d6", "3+"), 'write one for "2"'),
        (table("d66", "11-36", "42+"), 'write one for "41"'),
        (table("d6!", "1-99"), '"100+"'),
        (table("-d6!!", "-99--1"), "leave a total out"),
        (table("2d6", "7-", "7+"), 'overlap: change "7+"'),
        (table("d6", "1", "01", "2+"), "overlap"),
        (table("d6", *map(str, range(101))), "1 to 100"),
    ],
)
def test_a_refusal_says_what_to_write_and_its_cause_quotes_nothing(written, words):
    with pytest.raises(Unreadable, match=re.escape(words)) as refusal:
        normalised(written)
    assert "zebra" not in refusal.value.cause


DICE = {
    "2d6+1": 2 @ icepool.d6 + 1,
    "d66": 10 * icepool.d6 + icepool.d6,
    "(d4-d6)*5": (icepool.d4 - icepool.d6) * 5,
    "4d6kh3/2": icepool.d6.highest(4, 3) // 2,
    "3d20<=12": 3 @ icepool.d20.map(lambda face: int(face <= 12)),
}


@settings(max_examples=200)
@given(st.sampled_from(sorted(DICE)), st.sets(st.integers(-30, 70), min_size=2, max_size=30), st.data())
def test_results_are_refused_just_when_a_total_is_left_out_and_have_icepools_odds(dice, cuts, data):
    runs = [(low, high - 1) for low, high in pairwise([-99, *sorted(cuts), 99])]
    low, high = runs.pop(data.draw(st.integers(0, len(runs) - 1)))
    written, die = table(dice, *(f"{low}-{high}" for low, high in runs)), DICE[dice]
    if left_out := [total for total in die.outcomes() if low <= total <= high]:
        with pytest.raises(Unreadable, match=f'one for "{left_out[0]}"'):
            read(parsed(written))
        return
    roll, _, results = read(parsed(written))
    for low, high, _, _ in results:
        assert odds.between(roll, low, high) == die.probability("<=", high) - die.probability("<", low)


ANY = st.recursive(
    st.sampled_from(["d6", "1-6", "", 3, 2.5, True]) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["dice", "under", "results", "1-6", "3+"]) | st.text(max_size=3), inner
        )
    ),
    max_leaves=6,
)


@given(ANY | st.fixed_dictionaries({"dice": st.just("d6"), "results": ANY}))
def test_any_value_is_held_with_its_meaning_or_is_refused(value):
    try:
        held = normalised(value)
    except Unreadable:
        return
    assert read(parsed(held)) == read(parsed(value))
