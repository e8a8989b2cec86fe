"""Every game's odds, with icepool as the independent judge."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d6, d10, d20

from rules.astro_inferno import odds as astro_inferno
from rules.infowar import odds as infowar
from rules.infowar.book import Attempt
from rules.odds import percent
from rules.rustbelt.book.sides import Roller
from rules.rustbelt.odds import against_challenge, against_side
from rules.storypath import odds as storypath
from rules.storypath.book import Pool
from rules.vampire import odds as vampire

TEAMS = [[(7, 2)], [(1, 0)], [(10, 9)], [(4, 1), (6, 0)], [(3, 9), (10, 4), (5, 2)]]


def team(members):
    return tuple(Roller(seat, "", *member) for seat, member in enumerate(members))


def performance(members):
    return sum(d10.highest(1 + advantage) + attribute for attribute, advantage in members)


def mean_shortfall(gap):
    return gap.reroll(lambda each: each <= 0, depth="inf").mean() if gap.max_outcome() > 0 else None


@pytest.mark.parametrize(("members", "challenge"), list(product(TEAMS, [1, 10, 15, 21, 40, 99])))
def test_rustbelt_check(members, challenge):
    gap = challenge - performance(members)
    assert against_challenge(team(members), challenge) == (gap.probability("<=", 0), mean_shortfall(gap))


def test_rustbelt_check_that_the_rust_hinders():
    gap = 15 + performance([(3, 0)]) - performance([(7, 2)])
    odds = against_challenge(team([(7, 2)]), 15, opposed=team([(3, 0)]))
    assert odds == (gap.probability("<=", 0), mean_shortfall(gap))


@pytest.mark.parametrize(("first", "second"), list(product(TEAMS, TEAMS)))
def test_rustbelt_conflict(first, second):
    gap = performance(second) - performance(first)
    assert against_side(team(first), team(second), ties_win=False) == (
        gap.probability("<", 0),
        mean_shortfall(gap),
    )
    assert against_side(team(first), team(second), ties_win=True).free == gap.probability("<=", 0)


def rolled(pool, depth=12):
    """Exact up to `depth` successes."""
    die = d10.map(lambda face: (face >= pool.target) + (face == 10 and not pool.again))
    if pool.again:
        faces = [int(face >= pool.target) for face in range(1, 10)]
        die = icepool.Die([*faces, 1 + icepool.Again], again_depth=depth, again_end=0)
    return pool.size @ die


def successes(pool, depth=12):
    return rolled(pool, depth).map(lambda count: count and count + pool.enhancement)


@pytest.mark.parametrize(("size", "target", "again"), list(product([1, 2, 7, 20], [7, 8], [True, False])))
def test_storypath_challenge(size, target, again):
    for enhancement in (0, 2):
        pool = Pool(1, "", size, target, again, enhancement)
        judge = successes(pool)
        for difficulty in range(1, 10):
            assert storypath.challenge(pool, difficulty) == judge.probability(">=", difficulty)


def test_storypath_teamwork():
    pool, helpers = Pool(1, "", 4, enhancement=1), [Pool(2, "", 5), Pool(3, "", 2, target=7)]
    given = sum(rolled(helper).clip(None, 3) for helper in helpers)
    judge = icepool.map(lambda own, more: own and own + 1 + more, rolled(pool), given)
    for difficulty in range(1, 10):
        assert storypath.challenge(replace(pool, helpers=tuple(helpers)), difficulty) == judge.probability(
            ">=", difficulty
        )


@pytest.mark.parametrize(("sizes", "again"), list(product([(1, 1), (6, 4), (3, 9), (20, 20)], [True, False])))
def test_storypath_opposition(sizes, again):
    first, second = Pool(1, "", sizes[0], 8, again, 1), Pool(2, "", sizes[1], 7, again, 2)
    a, b = successes(first, depth=22), successes(second, depth=22)
    judged = [(a >= b.clip(1, None)).probability(True), (a > b).probability(True), (a < b).probability(True)]
    # With 10s again there is no last outcome, so both sides have to stop somewhere.
    slack = Fraction(1, 10**20) if again else 0
    for ours, theirs in zip(
        [storypath.clash(first, second), *storypath.race(first, second)], judged, strict=True
    ):
        assert abs(ours - theirs) <= slack


def vampire_successes(size):
    counts = size @ d10.map(lambda face: icepool.Vector((int(face >= 6), int(face == 10))))
    return counts.map(lambda each: each[0] + each[1] // 2 * 2, star=False)


@pytest.mark.parametrize("size", [1, 2, 5, 11, 20])
def test_vampire(size):
    judge, other = vampire_successes(size), vampire_successes(7)
    for difficulty in range(10):
        assert vampire.win(size, difficulty) == judge.probability(">=", max(1, difficulty))
    beats, hits, loses = (
        each.probability(True) for each in (judge > other, judge >= other.clip(1, None), judge < other)
    )
    assert vampire.conflict(size, 7, wins_ties=False) == (beats, loses)
    assert vampire.conflict(size, 7, wins_ties=True) == (hits, loses)


@pytest.mark.parametrize("goal", range(-3, 26))
def test_astro_inferno(goal):
    passed = d20.map(lambda die: die == 1 or die <= min(goal, 16))
    with_plus = d20.map(lambda die: die <= 16 and goal - (die > 1) * die >= 5)
    assert astro_inferno.chance(goal, lambda check: check.passed) == passed.probability(True)
    assert astro_inferno.chance(goal, lambda check: check.plus) == with_plus.probability(True)


@pytest.mark.parametrize(("trait", "difficulty"), list(product([-3, 0, 2, 6], [-2, 0, 3])))
def test_infowar(trait, difficulty):
    dice = 4 @ d6.map({1: -1, 2: -1, 3: 0, 4: 0, 5: 1, 6: 1})
    first, second = Attempt(1, "", trait, 1, difficulty), Attempt(2, "", 1, 0, 2)
    assert infowar.unopposed(first) == (dice + trait + 1).probability(">=", difficulty)

    def won(a, b):
        return 1 if a >= difficulty and (b < 2 or a > b) else 2 if b >= 2 and (a < difficulty or b > a) else 0

    judge = icepool.map(won, dice + trait + 1, dice + 1)
    assert infowar.opposed((first, second)) == [judge.probability(1), judge.probability(2)]


@pytest.mark.parametrize(
    ("share", "shown"),
    [
        ("0", "0%"),
        ("1/100000", "<1%"),
        ("657/1000", "66%"),
        ("1/2", "50%"),
        ("0.99999", ">99%"),
        ("1", "100%"),
    ],
)
def test_a_chance_is_never_rounded_to_certain_or_impossible(share, shown):
    assert percent(Fraction(share)) == shown


def test_storypath_opposition_with_helpers():
    die = icepool.d10.map(lambda face: (face >= 8) + (face == 10))
    helped = icepool.map(lambda own, given: own and own + 1 + min(given, 3), 3 @ die, 4 @ die)
    first = Pool(1, "", 3, again=False, enhancement=1, helpers=(Pool(3, "", 4, again=False),))
    second = Pool(2, "", 5, again=False)
    assert storypath.race(first, second)[0] == (helped > 5 @ die).probability(True)
    assert storypath.clash(first, second) == (helped >= (5 @ die).clip(1, None)).probability(True)
