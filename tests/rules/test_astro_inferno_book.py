"""The corners of Astro Inferno's rules."""

from rules.astro_inferno.book import Check


def test_sixteen_is_the_highest_die_that_can_succeed():
    assert [Check(30, die).result for die in (16, 17)] == ["success", "failure"]


def test_a_perfect_die_never_earns_less_than_nothing():
    assert [Check(goal, 1).plus for goal in (-6, 4, 5)] == [0, 0, 2]
