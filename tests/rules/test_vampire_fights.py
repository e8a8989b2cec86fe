"""A fight in Vampire: its rounds, repeated defences, assisting, ties, Impairment and torpor."""

import pytest

from tests.rules.facts import hands, last, shows_it_all
from tests.rules.test_dice_fights import order, said, turn

TABLE = """game = "vampire"

[[character]]
name = "Ana"
seat = 1
trackers = { health = 4, willpower = 3 }

[[character]]
name = "Ben"
seat = 2

[[npc]]
name = "Ghoul"
trackers = { health = 3 }
marks = { hunger = 1 }
"""
FIGHT = "# 7 5 1 ROLL # 5 1 ROLL"  # The Ghoul takes seat 9.
PASS = "# 5 2 ROLL ROLL"
FAILURES = (2,) * 60
ANA_ATTACKS, BEN_ATTACKS = "# 1 1 3 0 0 1 9 4 1 ROLL", "# 1 2 3 0 0 1 9 4 1 ROLL"
BOTH_ATTACK = "# 2 1 3 0 0 1 9 4 1 0 1 ROLL"
HEALTH_FULL, WILLPOWER_FULL = "# 7 1 1 4 4 0 ROLL", "# 7 2 1 3 3 0 ROLL"


@pytest.fixture
def fighting(sit):
    return lambda *dice: sit(*dice, *FAILURES, table=TABLE).press(FIGHT)


def test_a_fight_has_the_seated_npcs_and_home_shows_who_has_acted(fighting):
    box = fighting().press("* 2 3 0 2 ROLL").restart().press("*")
    assert box.screen == "Who acts? round 1\n1 Ana\n2 Ben done\n9 Ghoul" and box.hints["ROLL"] == "Ana"


def test_roll_on_a_result_goes_on_to_the_next_and_the_last_action_ends_the_round(fighting):
    box = fighting().press("ROLL ROLL ROLL ROLL ROLL ROLL")
    assert [each["hands"][0]["seat"] for each in box.facts("throw")] == [1, 2, 9]
    assert "All have acted. Declare for round 2." in said(box) and turn(box) == (2, 1)


def test_a_defence_is_no_action_but_both_attacking_is_the_action_of_both(fighting):
    assert "Yet to act: Ben, Ghoul" in fighting().press(ANA_ATTACKS).slip
    assert fighting().press(BOTH_ATTACK).slip.endswith("Yet to act: Ben")


def test_acting_twice_is_noted_and_allowed(fighting):
    box = fighting().press(f"{ANA_ATTACKS} {ANA_ATTACKS}")
    assert "Ana had acted already." in box.slip and turn(box) == (1, 2)


@pytest.mark.parametrize(
    "round_1",
    [
        f"{BOTH_ATTACK} {PASS}",
        f"# 2 9 4 1 0 1 1 3 0 0 1 ROLL {PASS}",
        f"{BOTH_ATTACK} # 5 1 ROLL",
    ],
    ids=["she was typed first", "she was typed second", "the round was ended early"],
)
def test_the_next_to_act_comes_up_with_their_last_conflict(fighting, round_1):
    box = fighting().press(round_1)
    assert turn(box) == (2, 1)
    assert box.press("ROLL").screen.startswith("Both attack")
    assert sorted(hands(box.press("ROLL"))) == [(1, 3), (9, 4)]


@pytest.mark.parametrize("first", [ANA_ATTACKS, BOTH_ATTACK], ids=["dodged", "fought"])
def test_an_earlier_opponent_costs_a_defender_a_die_until_the_round_ends(fighting, first):
    box = fighting().press(f"{first} {BEN_ATTACKS}")
    assert hands(box) == [(2, 3), (9, 3)] and "Defending again: 1 die less" in box.slip
    assert hands(box.press(f"# 5 1 ROLL {BEN_ATTACKS}")) == [(2, 3), (9, 4)]


@pytest.mark.parametrize(
    "first",
    [BEN_ATTACKS, "# 3 1 3 0 9 4 1 ROLL", f"{ANA_ATTACKS} # 9 6 PUSH"],
    ids=["the same opponent", "a contest", "a voided attack"],
)
def test_what_costs_a_defender_no_die(fighting, first):
    assert hands(fighting().press(f"{first} {BEN_ATTACKS}")) == [(2, 3), (9, 4)]


def test_the_lost_die_outlasts_a_restart_and_one_die_always_stays(fighting):
    box = fighting().press(ANA_ATTACKS).restart(FAILURES)
    assert hands(box.press(BEN_ATTACKS)) == [(2, 3), (9, 3)]
    assert hands(box.press("# 1 2 3 0 0 1 9 1 1 ROLL")) == [(2, 3), (9, 1)]


def test_assisting_takes_the_helpers_action_alone(fighting):
    box = fighting().press("# 5 6 2 1 ROLL")
    assert "Ben assists Ana" in box.slip and not box.facts("throw")
    assert box.press("*").screen == "Who acts? round 1\n1 Ana\n2 Ben done\n9 Ghoul"
    assert "done" not in box.press("# 9 3 PUSH *").screen


@pytest.mark.parametrize(("faces", "winner"), [((7, 2, 2, 8), 1), ((2, 2, 2, 2), None), ((7, 2, 8, 8), 2)])
def test_a_tied_contest_goes_to_the_one_who_acts_if_they_have_a_success(sit, faces, winner):
    box = sit(*faces, table=TABLE).press("# 3 2 2 0 1 2 0 ROLL")
    assert (last(box)["winner"], last(box)["taken"]) == (winner, [0, 0])
    assert ("A tie goes to the one who acts." in said(box)) == (winner == 1)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (HEALTH_FULL, "-2 if physical"),
        (WILLPOWER_FULL, "-2 if social or mental"),
        (f"{HEALTH_FULL} {WILLPOWER_FULL}", "-2 on any pool"),
    ],
)
@pytest.mark.parametrize("form", ["1 3 0 2", "# 1 1 3 0 0 1 2 4 0", "# 1 2 4 0 0 1 1 3 0"])
def test_whoever_is_impaired_is_reminded_on_the_form_and_the_slip_and_loses_no_dice(sit, keys, words, form):
    box, screens = sit(table=TABLE).press(f"{keys} *"), []
    for key in form.split():
        screens.append(box.press(key).screen)
    assert any(words in each for each in screens) and shows_it_all(box)
    assert words in said(box.press("ROLL")) and (1, 3) in hands(box)


def test_the_form_of_everyones_test_has_the_reminder_too(sit):
    box = sit(table=TABLE).press(f"{HEALTH_FULL} *")
    screens = [box.press(key).screen for key in ("PUSH", "ROLL", "3", "4", "2")]
    assert "-2 if physical" in said(box.press("ROLL"))
    assert any("Impaired" in each for each in screens)


def test_with_a_box_left_there_is_no_reminder(sit):
    box = sit(table=TABLE).press("# 7 1 1 4 3 0 ROLL * 1")
    assert "Impaired" not in box.screen + box.press("3 0 2 ROLL").slip


def test_health_that_is_all_aggravated_is_torpor_or_death_and_ends_their_turns(fighting):
    box = fighting(7, 7, 7).press("# 1 1 3 0 0 2 9 4 1 ROLL")
    assert "TORPOR or DEATH" in box.screen and shows_it_all(box)
    assert "TORPOR, or DEATH for a mortal Yet to act: Ben" in said(box) and "Ben, Ghoul" not in box.slip
    assert turn(box.press(PASS)) == (2, 1) and box.press("ROLL").screen.startswith("Test: Ana")
    assert "9 Ghoul down" in box.press("* * *").screen


def test_a_tracker_that_is_only_full_or_willpower_all_aggravated_ends_no_turns(fighting):
    box = fighting().press(f"{HEALTH_FULL} # 7 2 1 3 0 3 ROLL")
    assert "TORPOR" not in box.paper and turn(box) == (1, 1)


def test_a_reroll_that_saves_the_defender_gives_them_their_turn_back(fighting):
    box = fighting(7, 7, 7, 2, 2, 2, 2, 8).press("# 1 1 3 0 0 2 9 4 1 ROLL PUSH 9 2 ROLL")
    assert last(box)["taken"] == [0, 2] and turn(box.press(PASS)) == (1, 9)


def test_people_join_and_drop_out_while_the_fight_goes_on(sit):
    box = sit(table=TABLE).press("# 5 1 1 ROLL # 7 5 1 ROLL")
    assert order(box) == [1, 9] and order(box.press("# 5 4 2 ROLL")) == [1, 9, 2]
    assert order(box.press("# 5 5 9 GIVE ROLL")) == [1, 2]
    assert turn(box.press("# 5 3")) is None and "Ghoul, fled" in box.press("# 0 6 PUSH").paper


def test_the_odds_of_a_contest_give_a_tie_to_the_one_who_acts(sit):
    # With a die each, the one who acts wins on any success. The other wins only with the sole success.
    screen = sit(table=TABLE).press("# 3 2 1 0 1 1 0").screen
    assert "Ben 50% to win" in screen and "Ana 25% to win" in screen
