"""The test of the dice: its statistics beside SciPy's, and how often its verdicts are wrong."""

import random
from collections import Counter
from math import sqrt

import pytest
from scipy import stats

from firmware_py.export.fairness import Fairness, bars_of, luck_of_mean, luck_of_shape
from firmware_py.export.plot import dice
from tests.firmware_py.test_html_export import parsed

SIDES = (2, 3, 6, 7, 10, 20, 100, 256)
CAMPAIGNS = 2000


def thrown(chance, sides, throws, lowest=1):
    return Counter(chance.choices(range(lowest, sides + 1), k=throws))


def samples(sides):
    """Fair dice, and then dice that are more and more given to their highest face."""
    chance = random.Random(sides)
    return [thrown(chance, sides, 8 * sides) + Counter({sides: extra}) for extra in (0, 5, 15, 40)]


@pytest.mark.parametrize("sides", SIDES)
def test_the_shape_is_scipys_chi_squared(sides):
    for counts in (*samples(sides), Counter(range(1, sides + 1))):
        expected = stats.chisquare([counts[face] for face in range(1, sides + 1)]).pvalue
        assert luck_of_shape(sides, counts) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("sides", SIDES)
def test_the_mean_is_on_scipys_normal_curve(sides):
    die = stats.randint(1, sides + 1)
    for counts in samples(sides):
        total = stats.norm(counts.total() * die.mean(), sqrt(counts.total() * die.var()))
        found = sum(counts.elements())
        expected = min(1, 2 * total.sf(found - 0.5), 2 * total.cdf(found + 0.5))
        assert luck_of_mean(sides, counts) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("sides", [2, 6, 20, 37, 100])
@pytest.mark.parametrize("throws", [1, 7, 60, 600, 30_000])
def test_a_bars_bounds_are_scipys_binomial_quantiles(sides, throws, risk=0.001):
    bars = [*bars_of(sides, Counter({1: throws}), risk)]
    assert [face for bar in bars for face in bar.faces] == list(range(1, sides + 1))
    for bar in bars:
        times, tail = stats.binom(throws, len(bar.faces) / sides), risk / len(bars) / 2
        assert (bar.low, bar.high) == (times.ppf(tail), times.isf(tail))


USUAL = (4, 6, 8, 10, 12, 20, 100)
FAIR = {
    "one kind": [(10, 60)],
    "a coin": [(2, 30)],
    "a handful": [(6, 3), (10, 8), (20, 12)],
    "just enough of each": [(sides, max(30, 5 * sides)) for sides in USUAL],
    "the box's and real ones": [(sides, 120) for sides in USUAL * 2],
    "a year": [(6, 1000), (20, 1000)],
}


@pytest.mark.parametrize("kinds", FAIR.values(), ids=FAIR)
def test_fair_dice_draw_a_warning_in_at_most_1_campaign_of_100(kinds):
    chance, alarms = random.Random(1), 0
    for _ in range(CAMPAIGNS):
        trials = (Fairness(sides, thrown(chance, sides, throws), len(kinds)) for sides, throws in kinds)
        alarms += any(trial.is_suspect for trial in trials)
    print(f"{alarms} false alarms in {CAMPAIGNS} campaigns")
    assert alarms <= CAMPAIGNS / 100


@pytest.mark.parametrize("kinds", [1, 14])
@pytest.mark.parametrize(("sides", "throws"), [(10, 60), (20, 150)])
def test_dice_that_never_fall_under_6_escape_in_at_most_1_campaign_of_100(sides, throws, kinds):
    chance = random.Random(1)
    trials = (Fairness(sides, thrown(chance, sides, throws, lowest=6), kinds) for _ in range(CAMPAIGNS))
    escapes = sum(not trial.is_suspect for trial in trials)
    print(f"{escapes} escapes in {CAMPAIGNS} campaigns")
    assert escapes <= CAMPAIGNS / 100


def evenly(faces, times):
    return Counter(dict.fromkeys(faces, times))


@pytest.mark.parametrize(
    ("sides", "counts", "verdict"),
    [
        (6, evenly(range(1, 7), 5), "d6 look fair. 30 thrown"),
        (6, evenly(range(1, 7), 5) - Counter([1]), "too few to tell. 29 thrown, and 30 would be enough"),
        (100, evenly(range(1, 101), 4), "too few to tell. 400 thrown, and 500 would be enough"),
        (6, evenly([6], 6), "too high, with an average of 6.00 and not 3.5"),
        (20, evenly(range(1, 11), 58) + evenly(range(11, 21), 42), "too low"),
        (20, evenly([10], 9) + evenly([11], 3), "10 came up in 9 of 12 throws"),
        (100, evenly(range(2, 101, 2), 10), "Some faces came up far more often than others"),
    ],
)
def test_each_fault_is_told_in_its_own_words_and_only_a_pass_looks_fair(sides, counts, verdict):
    text = parsed("".join(dice({("box", sides): counts}))).text
    assert verdict in text
    assert ("look fair" in text) == ("look fair" in verdict)


def test_the_risk_is_shared_among_the_kinds_on_the_page():
    leaning = {("box", 6): evenly(range(1, 4), 89) + evenly(range(4, 7), 61)}
    others = {("real", sides): Counter([1]) for sides in range(2, 22)}
    assert "unfair" in "".join(dice(leaning)) and "unfair" not in "".join(dice(leaning | others))
