"""The corners of Astro Inferno's rules."""

from rules.astro_inferno import book
from rules.astro_inferno.book import Check, Trouble


def test_sixteen_is_the_highest_die_that_can_succeed():
    assert [Check(30, die).result for die in (16, 17)] == ["success", "failure"]


def test_a_perfect_die_never_earns_less_than_nothing():
    assert [Check(goal, 1).plus for goal in (-6, 4, 5)] == [0, 0, 2]


def test_plus_is_kept_only_in_a_verse():
    assert [book.plus_after(Check(10, 5), 2, in_verse=in_verse) for in_verse in (True, False)] == [3, 1]


def test_a_trouble_is_due_in_its_own_verse():
    troubles = [Trouble(verse, "", False, verse) for verse in (1, 2, 3)]
    assert book.due(troubles, 2) == [troubles[1]]
