"""What Vampire's forms, results and slips say, and what they remember."""

import pytest

from rules.vampire import pools
from rules.vampire.book import Tracker
from tests.rules.facts import form, hands, last
from tests.rules.test_dice_fights import said, turn
from tests.rules.test_vampire import health
from tests.rules.test_vampire_book import roll
from tests.rules.test_vampire_fights import ANA_ATTACKS, BOTH_ATTACK, FAILURES, FIGHT, PASS, TABLE


@pytest.fixture
def play(sit):
    return lambda *dice: sit(*dice, *FAILURES, table=TABLE)


def tallies(box):
    counted = box.entries[-1]["private"]["move"]["tallies"]
    return {(label, name): amount for label, name, amount, _ in counted}


@pytest.mark.parametrize(
    ("result", "verdict", "beast"),
    [
        ("win", "Won", 0),
        ("critical", "Won", 0),
        ("messy", "Won", 1),
        ("win at a cost", "Won", 0),
        ("failure", "Lost", 0),
        ("total failure", "Lost", 0),
        ("bestial", "Lost", 1),
    ],
)
def test_how_each_result_is_tallied(result, verdict, beast):
    counted = {each.label: each.amount for each in pools.tallies(roll(6, 7, 2), result)}
    assert counted == {verdict: 1, "Beast shown": beast, "Most successes": 2}


def test_a_win_at_a_cost_replaces_the_failure_and_prints_no_numbers_again(play):
    box = play(6).press("1 2 0 2 ROLL GIVE")
    assert box.screen == "WIN AT A COST\n1 success,  needed 2\nAna [6] 2"
    assert box.slip.count("Difficulty") == 1
    assert tallies(box)["Won", "Ana"] == 1 and ("Lost", "Ana") not in tallies(box)


def test_hunger_above_the_pool_makes_every_die_a_hunger_die_and_leaves_none_to_reroll(play):
    box = play(6, 1).press("1 2 5 2 ROLL")
    assert "Ana Pool 2 Hunger 5\nHunger: [6] 1\n" in box.slip and not {"PUSH", "GIVE"} & box.hints.keys()


def test_the_pool_is_each_ones_own_and_the_difficulty_the_tables(play):
    box = play().press("1 3 1 4 ROLL 2")
    assert [form(box)[name] for name in ("pool", "hunger", "difficulty")] == [5, 0, 4]
    assert [form(box.press("* 1"))[name] for name in ("pool", "hunger")] == [3, 1]


def test_a_pool_for_defence_is_kept_apart_and_starts_as_the_last_pool(play):
    box = play().press("2 7 0 1 ROLL # 1 1 3 0 0 1 2 ROLL")
    assert hands(box) == [(1, 3), (2, 7)]
    assert form(box.press("# 1 1 3 0 0 1 2 2 0 ROLL 2"))["pool"] == 7
    assert hands(box.press("# 1 1 3 0 0 1 2 ROLL")) == [(1, 3), (2, 2)]


@pytest.mark.parametrize(("keys", "asks"), [("5 0 7", False), ("5 0 8", True), ("GIVE 2 1 0 2", True)])
def test_a_difficulty_over_seven_or_a_pool_over_twenty_is_unusual(play, keys, asks):
    assert play().press(f"1 {keys} ROLL", sure=False).asks_of_the_unusual == asks


def test_a_conflicts_form_has_each_sides_chance_weapon_and_lost_dice(play):
    box = play().press(f"{FIGHT} # 1 1 2 0 1 3 9 2 1")
    assert box.screen.splitlines()[1:] == [
        "Ana 62% to win",
        "Pool 2,  Hunger 0,  Superficial Willpower +1",
        "Ghoul 31% to win",
        "Pool 2,  Hunger 1",
    ]
    assert box.press("ROLL # 1 2 2 0 0 2 9 2 1").screen.splitlines()[1:] == [
        "Ben 75% to win",
        "Pool 2,  Hunger 0,  Aggravated +0",
        "Ghoul 13% to win",
        "Pool 2 - 1 for defending again,  Hunger 1",
    ]


def test_when_both_attack_neither_is_given_the_tie(play):
    box = play(6, 6).press("# 2 1 1 0 2 2 2 1 0 0 1")
    assert "Ana 25% to win" in box.screen and "Ben 25% to win" in box.screen
    assert box.press("ROLL").screen.startswith("A TIE 1 to 1\n")
    assert "A TIE Tie 1, halved to 1 Ana takes 1 Superficial" in said(box)
    assert "Tie 1 + weapon 2 = 3 Ben takes 3 Aggravated" in said(box)


def test_a_tie_with_no_weapon_marks_nothing(play):
    box = play(6, 6).press("# 1 1 1 0 0 1 2 1 0 ROLL")
    assert "takes" not in box.screen + box.slip


@pytest.mark.parametrize(("faces", "is_undone"), [((6, 2), True), ((2, 6), True), ((2, 2), False)])
def test_a_reroll_says_that_damage_is_undone_only_if_there_was_some(play, faces, is_undone):
    box = play(*faces).press(f"# 2 1 1 0 0 2 2 1 0 0 2 ROLL PUSH 1 {faces[0]} ROLL")
    assert ("The damage above is undone." in box.slip) == is_undone


def test_a_reroll_shows_which_dice_go_and_draws_the_willpower_that_it_cost(play):
    box = play(7, 2, 2, 4, 3, 8, 9, 6).press("1 5 1 3 ROLL PUSH")
    assert "Press 2 for the 2" in box.screen
    assert "2> 2> 4> [7]\nIt costs 1 Willpower." in box.press("2 4 2").screen
    assert "The dice are now:\n[7] [8] [9] [6]\nHunger: 3\nAna Willpower [/__]" in box.press("ROLL").slip


@pytest.mark.parametrize(
    ("keys", "title"), [(f"{ANA_ATTACKS} {PASS}", "Attack"), ("# 3 1 3 0 9 4 1 ROLL", "Contest")]
)
def test_the_next_round_offers_the_same_kind_of_conflict_with_the_same_foe(play, keys, title):
    box = play().press(f"{FIGHT} {keys} {PASS} ROLL")
    assert box.screen.startswith(title) and "Ghoul" in box.screen


@pytest.mark.parametrize(
    "keys",
    [f"{BOTH_ATTACK} # 5 3 # 5 1 ROLL", f"{ANA_ATTACKS} * 1 3 0 2 ROLL {PASS} {PASS}"],
    ids=["a new fight", "a test since"],
)
def test_a_conflict_is_not_offered_again_once_it_is_no_longer_the_last_action(play, keys):
    assert play().press(f"{FIGHT} {keys} ROLL").screen.startswith("Test: Ana")


def test_whoever_attacked_in_a_two_sided_conflict_has_met_an_opponent_too(play):
    box = play().press(f"{FIGHT} {BOTH_ATTACK} # 1 2 3 0 0 1 1 4 0 ROLL")
    assert hands(box) == [(2, 3), (1, 3)] and turn(box) == (2, 1)


def test_with_no_fight_there_is_none_to_join(play):
    assert play().press("# 5 4").screen == "No fight is on."


def test_rouse_checks_are_numbered_only_if_there_are_several(play):
    box = play(6, 6, 2, 7).press("# 4 1 2 1 1 ROLL")
    assert box.screen == "HUNGER STAYS 2\nAna [6] passes" and "heck" not in box.slip
    box.press("# 4 1 2 1 3 ROLL")
    assert box.screen == "HUNGER RISES TO 3\nCheck 1 [6] passes\nCheck 2 2 fails\nCheck 3 [7] passes"
    assert "Ana Hunger 2 Check 1\n[6]\nAna Check 2\n2\nAna Check 3\n[7]" in box.slip


def test_five_rouse_checks_can_be_made_at_once(play):
    box = play().press("# 4 2 0 1 5 ROLL")
    assert last(box) == {"hunger": 5, "frenzy": False}


def test_damage_shows_its_halving_and_all_the_marks_only_if_there_were_others(play):
    box = play().press("# 6 2 1 3")
    assert box.screen.endswith("Damage in full 3\nIt is halved to 2.")
    assert box.press("ROLL").screen == "Ben\ntakes 2 Superficial\nHalf of 3\nHealth 4 of 6 left"
    assert box.press("# 6 2 2 1").screen.endswith("\nDamage 1")
    marks = "In all: 2 Superficial,  1 Aggravated"
    assert box.press("ROLL").screen == f"Ben\ntakes 1 Aggravated\nHealth 3 of 6 left\n{marks}"
    assert tallies(box) == {("Health damage", "Ben"): 1}


@pytest.mark.parametrize(
    ("kind", "shown", "printed"),
    [
        ("2 4", "Health IMPAIRED, 0 of 4\nTORPOR or DEATH", "[XXXX]\nTORPOR, or DEATH for a mortal"),
        ("4 3", "Willpower IMPAIRED, 0 of 3", "[XXX]\nALL AGGRAVATED"),
    ],
)
def test_only_health_that_is_all_aggravated_is_torpor(play, kind, shown, printed):
    box = play().press(f"# 6 1 {kind} ROLL")
    assert box.screen.endswith(shown) and box.slip.endswith(printed)


def test_a_tracker_may_have_twenty_boxes_and_more_superficial_marks_crowd_out_aggravated(play):
    box = play().press("# 7 1 1 2 0 0 0 2 0 ROLL")
    assert health(box, 1) == Tracker(20, 0, 20)
    assert health(box.press("# 7 1 1 PUSH 1 9 ROLL"), 1) == Tracker(20, 19, 1)


def test_everyones_test_has_the_sheets_hunger_and_a_word_for_each_result(play):
    box = play(2, 2, 10, 10).press("# 7 4 2 1 ROLL * PUSH ROLL 2 2 3")
    assert box.screen == "Everyone need 3\nAna Pool 2, Hunger 0\nBen Pool 2, Hunger 1"
    assert box.press("ROLL").screen.startswith("1. Ben 4 MESSY\n2. Ana 0 FAILURE\nSuccesses needed: 3\n")
    assert form(box.press("1"))["difficulty"] == 3 and form(box)["pool"] == 2
