"""The corners of InfoWar's rules."""

import pytest

from rules.infowar import book
from rules.infowar.book import Attempt, Result


def result(level, difficulty=0):
    return Result(Attempt(1, "", level, 0, difficulty), 0)


def test_the_die_has_two_faces_of_each_kind():
    assert [book.shift(face) for face in range(1, book.DIE + 1)] == [-1, -1, 0, 0, 1, 1]


def test_four_degrees_or_more_are_critical():
    assert [level for level in range(-5, 6) if result(level).critical] == [-5, -4, 4, 5]


@pytest.mark.parametrize(
    ("first", "second", "winner", "degree"),
    [((3, 0), (1, 0), 0, 2), ((1, 0), (3, 0), 1, 2), ((1, 2), (1, 0), 1, 0)],
)
def test_the_higher_success_wins(first, second, winner, degree):
    results = [result(*first), result(*second)]
    assert (book.winner(results), book.relative_degree(results, winner)) == (winner, degree)
