"""The corners of Vampire's rules."""

import pytest

from rules.vampire import book
from rules.vampire.book import Conflict, Harm, Pool, Roll, Track, Tracker, Weapon

CLAWS = Weapon(2, Harm(Track.HEALTH, aggravated=True))


def roll(*plain, hungry=()):
    return Roll(Pool(1, "", len(plain) + len(hungry), len(hungry)), plain, hungry)


def conflict(first, second, armed):
    return Conflict([roll(2, *[6] * hits) for hits in (first, second)], [CLAWS] * armed)


def test_each_pair_of_tens_adds_two():
    assert [roll(5, *[10] * tens).successes for tens in range(6)] == [0, 1, 4, 5, 8, 9]


def test_a_win_takes_a_success_and_a_critical_takes_two_tens():
    assert roll(2).result(0) == "total failure"
    assert roll(6, hungry=(10,)).result(2) == "win"


def test_a_reroll_takes_each_die_once_and_replaces_it():
    rolled = roll(2, 7, 2, hungry=(3,))
    assert [rolled.rerollable(picked) for picked in ([], [7], [2], [2, 2])] == [[2, 7], [2], [2, 7], [7]]
    assert rolled.rerolled([7, 2], (9, 1)).faces == (2, 9, 1, 3)


@pytest.mark.parametrize(
    ("hunger", "faces", "after"),
    [(4, (5,), (5, False)), (5, (5,), (5, True)), (5, (6,), (5, False)), (2, (1, 6), (2, False))],
)
def test_a_rouse_check(hunger, faces, after):
    assert book.rouse(hunger, [faces]) == after


def test_superficial_damage_is_halved_rounding_up():
    assert list(map(Harm(Track.HEALTH, aggravated=False).halved, range(6))) == [0, 1, 1, 2, 2, 3]


def test_a_full_tracker_turns_superficial_boxes_aggravated():
    assert Tracker(5, 3, 1).marked(3, aggravated=False) == Tracker(5, 2, 3)
    assert Tracker(5, 3, 1).marked(9, aggravated=True) == Tracker(5, 0, 5)


@pytest.mark.parametrize(
    ("first", "second", "armed", "winner", "taken"),
    [
        (3, 1, 0, 0, [0, 0]),
        (2, 2, 0, 0, [0, 0]),
        (0, 0, 0, None, [0, 0]),
        (3, 1, 1, 0, [0, 4]),
        (1, 3, 1, 1, [0, 0]),
        (2, 2, 1, 0, [0, 2]),
        (0, 0, 1, None, [0, 0]),
        (1, 3, 2, 1, [4, 0]),
        (2, 2, 2, None, [3, 3]),
        (0, 0, 2, None, [0, 0]),
    ],
)
def test_who_wins_a_conflict_and_what_each_takes(first, second, armed, winner, taken):
    fought = conflict(first, second, armed)
    assert (fought.winner, [fought.taken(0), fought.taken(1)]) == (winner, taken)


@pytest.mark.parametrize(("armed", "results"), [(1, ["win", "failure"]), (2, ["win", "win"])])
def test_a_side_that_loses_a_tie_has_failed(armed, results):
    assert [conflict(2, 2, armed).result(place) for place in (0, 1)] == results


def test_defending_again_never_takes_the_last_die():
    assert [book.dice_lost(3, size) for size in (1, 2, 3, 4, 5)] == [0, 1, 2, 3, 3]


def test_each_side_is_judged_against_the_other():
    assert [conflict(3, 1, 0).result(place) for place in (0, 1)] == ["win", "failure"]
    assert [conflict(1, 3, 0).result(place) for place in (0, 1)] == ["failure", "win"]
