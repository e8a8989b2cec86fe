"""The corners of Storypath's rules."""

from itertools import permutations, product

import pytest

from rules.storypath import book
from rules.storypath.book import Complication, Drawback, Kind, Pool, Roll, Spare, Task


def roll(hits):
    return Roll(Pool(1, "", hits + 1), (8,) * hits + (2,))


@pytest.mark.parametrize(
    ("first", "second", "winner", "left"),
    [(3, 1, 0, 2), (1, 3, 1, 2), (2, 0, 0, 1), (2, 2, None, 0), (0, 0, None, 0)],
)
def test_a_race(first, second, winner, left):
    place, spare = book.race(roll(first), roll(second))
    assert (place, spare.left, spare.suffered) == (winner, left, [])


@pytest.mark.parametrize(
    ("hits", "tasks", "answers"),
    [
        (0, [(1, 3), (1, 1)], [[False, False]]),
        (1, [(1, 3), (1, 1)], [[True, True]]),
        (1, [(1, 3), (2, 0)], [[True, False]]),
        (2, [(1, 3), (2, 0)], [[True, True]]),
        (2, [(2, 0), (3, 1)], [[True, False], [False, True]]),
    ],
)
def test_a_mixed_actions_enhancement_needs_a_success_and_pays_only_for_its_own_task(hits, tasks, answers):
    assert book.mixed(roll(hits), [Task(5, *task) for task in tasks]) == answers


def test_only_rolled_successes_are_spare_after_a_mixed_action():
    tasks = [Task(5, 1, 3), Task(5, 2, 0)]
    assert book.spare_from_mixed(roll(3), tasks, [True, True]).left == 1
    assert book.spare_from_mixed(roll(0), tasks, [False, False]).left == 0


def fewest_successes(bought, enhancement):
    """Try every way to pay for each level: with a rolled success (0), or with a task's Enhancement."""
    payers = [(0, each.task) if each.task else (0, 1, 2) for each in bought for _ in range(each.level)]
    ways = (way for way in product(*payers) if all(way.count(task) <= enhancement[task] for task in (1, 2)))
    return min(way.count(0) for way in ways)


@pytest.mark.parametrize("spare_enhancement", list(product((0, 1, 3), repeat=2)))
def test_complications_cost_the_fewest_successes_in_whatever_order_they_are_bought(spare_enhancement):
    enhancement = dict(enumerate(spare_enhancement, 1))
    standing = {1: Complication(2, 1), 2: Complication(1, 2), 3: Complication(2)}
    for order in permutations(standing):
        spare = Spare(9, standing, enhancement)
        for number in order:
            spare = spare.after_buying(number)
            assert 9 - spare.left == fewest_successes(spare.bought, enhancement)


def test_a_drawback_bears_on_its_owner_or_else_on_an_antagonist():
    def borne_by(kind):
        rollers = [("Ann", False), ("Bea", False), ("Cy", False), ("Di", True)]
        return [name for name, player in rollers if Drawback("Bea", kind, 1).bears_on(name, is_player=player)]

    assert borne_by(Kind.DIFFICULTY) == ["Bea"]
    assert borne_by(Kind.ANTAGONIST) == ["Ann", "Cy"]
