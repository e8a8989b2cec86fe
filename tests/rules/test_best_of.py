"""The best of unlike dice, as in {1d8!!,1d6!!}kh."""

from itertools import product

import pytest

from rules.dice import book, saved
from rules.dice.notation import Refusal, parse
from rules.dice.spelling import spell
from rules.reading import Unreadable
from tests.rules.facts import last, shows_it_all
from tests.rules.test_dice_fights import said

WILD = "{1d8!!,1d6!!}kh"


@pytest.fixture
def holding(sit):
    """Kitt has this one saved roll."""

    def start(roll, *dice):
        kitt = f'[[character]]\nname = "Kitt"\nseat = 1\nrolls = {{ trait = {roll} }}'
        return sit(*dice, table=f'game = "dice"\n{kitt}')

    return start


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        (WILD, "{1d8!!,1d6!!}kh1"),
        (" { D8!! , d6!! } KH1 + 2", "{1d8!!,1d6!!}kh1+2"),
        ("{W8,W6}kl\u22121", "{1d8,1d6}kl1-1"),
        ("{d4,d6,d8}kh2", "{1d4,1d6,1d8}kh2"),
        ("d20-{d4,d6}kh+d8", "1d20-{1d4,1d6}kh1+1d8"),
        ("({4d6kh3,3d6}kh)*5", "({4d6kh3,3d6}kh1)*5"),
    ],
)
def test_it_is_spelt_one_way_which_reads_the_same(written, spelt):
    assert spell(parse(written)) == spelt and parse(spelt) == parse(written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{1d8,1d6}", "say which to keep"),
        ("{1d8,1d6}k1", "say which to keep"),
        ("{1d8,1d6}dl1", "say which to keep"),
        ("{1d8}kh", "two or more"),
        ("{1d8,1d6kh", "two or more"),
        ("{{1d8,1d6}kh,1d4}kh", "two or more"),
        ("{1d8,1d6}kh0", "cannot keep that many"),
        ("{1d8,1d6}kh3", "cannot keep that many"),
        ("{1d8+1,1d6+1}kh", "goes after the braces"),
        ("{1d8,1d6}kh+{1d4,1d6}kh", "one pair of braces"),
        ("{1d8,}kh", "neither a number nor dice"),
        ("{1d8,1d1}kh", "2 to 100 sides"),
        ("{30d8,11d6}kh", "up to 40 dice"),
    ],
)
def test_a_refusal_names_its_cause(written, cause):
    with pytest.raises(Refusal, match=cause):
        parse(written)


@pytest.mark.parametrize(
    ("written", "judge"),
    [
        ("{d4,d6,d3}kh+1", lambda a, b, c: max(a, b, c) + 1),
        ("{d4,d6,d3}kl", min),
        ("{d4,d6,d3}kh2", lambda a, b, c: a + b + c - min(a, b, c)),
        ("d4-{d6,d3}kh", lambda a, b, c: a - max(b, c)),
        ("({d4,d6}kl+d3)/2", lambda a, b, c: (min(a, b) + c) // 2),
    ],
)
def test_every_throw_has_the_right_total(written, judge):
    roll = parse(written)
    for faces in product(range(1, 5), range(1, 7), range(1, 4)):
        readings = [book.read(term, (face,)) for term, face in zip(roll.terms, faces, strict=True)]
        assert book.total(roll, book.settled(roll, readings)) == judge(*faces), faces


@pytest.mark.parametrize(
    ("faces", "total"), [((5, 3), 7), ((3, 6, 2), 10), ((8, 8, 1, 6, 5), 19), ((4, 4), 6), ((1, 1), 3)]
)
def test_each_die_adds_into_itself_before_the_best_is_kept(holding, faces, total):
    box = holding(f'"{WILD}+2"', *faces).press("1 1 ROLL")
    assert last(box)["total"] == total and f"TOTAL {total}" in box.screen and shows_it_all(box)


def test_the_screen_and_the_slip_show_which_die_was_dropped(holding):
    box = holding(f'"{WILD}+2"', 3, 6, 2).press("1 1 4 ROLL")
    assert "d8 (3)\nd6 [6] +[2] 8\n8 + 2 = 10" in box.screen
    assert "Dropped: 3 Added into a die: 6 + 2 = 8 8 + 2 = 10 TOTAL 10 SUCCESS" in said(box)


def test_the_slip_does_not_mark_the_dropped_die_as_one_that_counts(holding):
    assert "[3]" not in holding(f'"{WILD}"', 3, 5).press("1 1 ROLL").slip


def test_it_has_no_odds_and_says_why(holding):
    screen = holding('"{1d8,1d6}kh"').press("1 1 4").screen
    assert "No odds" in screen and "%" not in screen


def test_a_corrected_target_keeps_the_dice_after_a_restart(holding):
    box = holding(f'"{WILD}"', 3, 6, 2).press("1 1 9 ROLL").restart([]).press("# 9 1 2 8 ROLL")
    assert "TOTAL 8 SUCCESS" in box.screen


@pytest.mark.parametrize(("faces", "words"), [((3, 2), "Fail"), ((1, 4), "Success"), ((2, 6, 2), "Raise")])
def test_it_reads_its_result_by_the_die_that_is_kept(holding, faces, words):
    results = '{ "3-" = "Fail", "4-7" = "Success", "8+" = "Raise" }'
    box = holding(f'{{ dice = "{WILD}", results = {results} }}', *faces).press("1 1 ROLL")
    assert last(box)["result"] == words


@pytest.mark.parametrize(
    ("dice", "least", "most"),
    [("{d8,d6}kh", 1, 8), ("{d8,d6}kl", 1, 6), ("{2d4,d6}kh+1", 3, 9), ("d4-{d8,2d3}kh", -7, 2)],
)
def test_named_results_must_cover_just_the_totals_that_it_can_make(dice, least, most):
    def covering(low, high):
        return saved.ROLLS.parse("trait", {"dice": dice, "results": {f"{low} - {high}": "Any"}})

    assert covering(least, most).results
    for low, high in ((least + 1, most), (least, most - 1)):
        with pytest.raises(Unreadable, match="leave a total out"):
            covering(low, high)
