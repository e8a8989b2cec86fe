"""The corners of the book, through keys."""

import pytest

from rules.rustbelt.book.character import may_pass_out
from tests.rules.facts import prices


def outcome(box):
    return prices(box)[1]


@pytest.mark.parametrize(
    ("stance", "answers", "result", "effect"),
    [
        (2, "", (True, 0), "own"),
        (3, "PUSH", (True, 17), "own"),
        (3, "GIVE", (False, 0), None),
        (4, "PUSH", (True, 2), "own"),
        (4, "GIVE", (True, 0), "rust"),
    ],
)
def test_each_stance_of_the_rust(sit, stance, answers, result, effect):
    box = sit(3, 6).press(f"# 7 {stance} 1 5 0 1 5 0 0 0 4 ROLL {answers}")
    assert outcome(box) == result
    assert box.facts("outcome")[-1]["effect"] == effect


def test_a_hindered_caster_is_asked_for_the_price_less_the_down_payment(sit):
    box = sit(3, 6).press("# 7 3 1 5 0 1 5 0 5 0 4 ROLL")
    assert box.hints["PUSH"] == "Push 12"
    assert outcome(box.press("PUSH")) == (True, 12)


def test_a_caster_who_gives_up_the_goal_has_no_control_to_fight_for(sit):
    assert outcome(sit(3, 6).press("# 7 4 1 5 0 3 0 0 0 0 4 ROLL GIVE")) == (False, 0)


def test_an_actor_who_gives_to_the_interferer_takes_no_further_part(sit):
    box = sit(5, 7).press("# 4 1 1 1 6 0 2 7 0 0 5 ROLL GIVE")
    assert outcome(box) == (False, 0)
    assert not box.facts("check")


def test_a_package_that_fails_keeps_no_effect(sit):
    box = sit(1).press("# 6 1 1 5 0 2 0 ROLL GIVE")
    assert box.facts("outcome")[-1]["effect"] is None
    assert "No Effect" in box.press("# 6 3").screen


def test_an_influence_counts_the_push_and_the_extra_points(sit):
    box = sit(3, 5).press("# 5 1 1 5 0 2 5 0 ROLL PUSH GIVE 3")
    assert "Influence 10 + 3 = 13" in box.screen
    assert "Push 2 + extra 3 = 5" in box.press("ROLL").slip
    assert box.facts("outcome")[-1]["influence"] == 13


def test_an_influence_with_no_extra_points_has_no_sum_to_show(sit):
    assert "extra" not in sit(3, 5).press("# 5 1 1 5 0 2 5 0 ROLL PUSH GIVE ROLL").slip


def test_tied_bids_are_told_apart_from_tied_dice(sit):
    box = sit(7, 7).press("# 1 1 5 0 2 5 0 ROLL")
    assert "Tied at 12" in box.screen
    assert "Bids tied at 3" in box.press("PUSH 3 ROLL 3 ROLL").screen


def test_allies_go_by_both_their_names(sit):
    assert "Seat 1 & Seat 2" in sit(1, 1, 1).press("# 2 1 5 0 PUSH 2 5 0 3 5 0 ROLL").slip


def test_an_injury_of_30_may_knock_someone_out():
    assert [may_pass_out(points) for points in (29, 30)] == [False, True]


@pytest.mark.parametrize(
    ("stance", "screen", "paper"),
    [
        (2, "8 + 10 = 18 against 25", "With the Rust 8 + 10 = 18\nPerformance 18 Challenge 25"),
        (3, "8 against 25 + 10 = 35", "25 + 10 = 35\nPerformance 8 Challenge 35"),
    ],
)
def test_magic_shows_the_rusts_die_and_the_gms_own_challenge(sit, stance, screen, paper):
    box = sit(3, 6).press(f"# 7 {stance} 1 5 0 2 5 0 0 0 4 ROLL")
    assert f"The Rust [6] +4=10\n{screen}" in box.screen
    assert "The Rust 6 + 4 = 10" in box.slip
    assert paper in box.slip


def test_a_down_payment_that_is_spent_takes_nothing_off_the_price_of_control(sit):
    assert sit(3, 9).press("# 7 4 1 5 0 3 0 0 5 0 6 ROLL PUSH").hints["PUSH"] == "Push 7"
