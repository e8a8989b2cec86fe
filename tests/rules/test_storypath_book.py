"""The corners of Storypath's rules."""

import pytest

from rules.storypath import book
from rules.storypath.book import Drawback, Kind, Pool, Roll, Task


def roll(hits):
    return Roll(Pool(1, "", hits + 1), (8,) * hits + (2,))


@pytest.mark.parametrize(
    ("first", "second", "winner", "left"),
    [(3, 1, 0, 2), (1, 3, 1, 2), (2, 0, 0, 1), (2, 2, None, 0), (0, 0, None, 0)],
)
def test_a_race(first, second, winner, left):
    assert book.race(roll(first), roll(second)) == (winner, (left, {}))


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


def test_a_drawback_bears_on_its_owner_or_else_on_an_antagonist():
    def borne_by(kind):
        rollers = [("Ann", False), ("Bea", False), ("Cy", False), ("Di", True)]
        return [name for name, player in rollers if Drawback("Bea", kind, 1).bears_on(name, is_player=player)]

    assert borne_by(Kind.DIFFICULTY) == ["Bea"]
    assert borne_by(Kind.ANTAGONIST) == ["Ann", "Cy"]
