"""The home screen, through keys."""

import pytest

from tests.gallery import EXAMPLE_TABLE
from tests.printing.rig import millimetres
from tests.rules.facts import form, hands, last, prices, tally, thrown


def test_a_check_from_button_to_paper(sit):
    box = sit(3, 6, 2).press("1 7 2 1 5")
    assert "66% pass" in box.screen
    assert box.press("ROLL").screen == "Seat 1 short by 2\n3 [6] 2\n6 + 7 = 13 against 15"
    assert (box.hints["GIVE"], box.hints["PUSH"]) == ("Give", "Push 2")
    assert box.press("PUSH").slip.splitlines() == [
        "#0002 CHECK scene 1",
        "Seat 1 Attribute 7 Advantage 2",
        "3 [6] 2",
        "(dice given, not rolled)",
        "Seat 1 6 + 7 = 13",
        "Performance 13 Challenge 15",
        "PUSH",
        "GOAL WON PRICE 2",
    ]


def test_giving_loses_the_goal_for_nothing(sit):
    box = sit(3).press("1 7 0 1 5 ROLL GIVE")
    assert box.slip.endswith("GIVE\nGOAL LOST")
    assert box.facts("outcome")[0]["outcomes"] == [
        {"seats": [1], "performance": 10, "goal": False, "price": 0}
    ]


def test_meeting_the_challenge_asks_nothing_and_roll_then_does_nothing(sit):
    box = sit(8).press("1 7 0 1 5 ROLL ROLL ROLL PUSH")
    assert box.facts("check") == [{"seat": 1, "performance": 15, "challenge": 15}]
    assert prices(box) == {1: (True, 0)} and not box.facts("choice")
    assert len(box.facts("throw")) == 1


@pytest.mark.parametrize(
    ("digit", "words"),
    [*enumerate(["Hunger", "Coping", "Vice's fix", "uphold a Faith", "Woe", "someone they care for"], 1)],
)
def test_a_digit_before_push_names_the_ground(sit, digit, words):
    box = sit(1).press(f"1 7 0 1 5 ROLL {digit}")
    assert box.screen.startswith("Why Push for 7?\n1 Hunger\n2 Coping")
    assert words in box.press("PUSH").slip.splitlines()[-2]


@pytest.mark.parametrize("keys", ["3 * PUSH", "3 0 PUSH", "0 PUSH", "3 GIVE"])
def test_no_ground_is_printed_unless_one_is_picked_for_a_push(sit, keys):
    assert sit(1).press(f"1 7 0 1 5 ROLL {keys}").slip.splitlines()[-2] == keys.split()[-1]


def test_a_digit_that_names_no_ground_leaves_the_one_that_is_lit(sit):
    assert sit(1).press("1 7 0 1 5 ROLL 3 9 PUSH").slip.splitlines()[-2] == "PUSH for a Vice's fix"


@pytest.mark.parametrize(("keys", "challenge"), [("0 1", 1), ("7", 7), ("9 9", 99), ("1 * 2 0", 20)])
def test_any_challenge_can_be_typed(sit, keys, challenge):
    assert sit(1).press(f"1 1 0 {keys} ROLL").facts("check")[0]["challenge"] == challenge


def test_challenge_00_rolls_for_a_performance_alone(sit):
    assert sit(*range(1, 11)).press("0 0 9 0 0 ROLL").slip.splitlines()[1:] == [
        "GM Attribute 10 Advantage 9",
        "1 2 3 4 5 6 7 8 9 [10]",
        "(dice given, not rolled)",
        "GM 10 + 10 = 20",
        "PERFORMANCE 20",
    ]


def test_give_at_the_attribute_allows_more_than_ten(sit):
    assert sit(5).press("1 GIVE 1 4 0 1 5 ROLL").facts("check")[0]["performance"] == 19


def test_a_seats_last_check_takes_two_presses(sit):
    box = sit(9, 9, 9, 9, 1, 2, 3).press("1 7 2 1 5 ROLL 2 4 0 1 0 ROLL 1 ROLL")
    assert (hands(box), thrown(box)[-1]) == ([(1, 3)], [1, 2, 3])
    assert last(box, "check") == {"seat": 1, "performance": 3 + 7, "challenge": 15}


def test_a_named_characters_last_check_is_shown_by_one_roll_and_thrown_by_the_next(sit):
    box = sit(9, 9, 9, 1, 2, 8, table=EXAMPLE_TABLE).press("1 2 2 1 5 ROLL 1 ROLL")
    assert box.screen.startswith("Kitt, Savvy 7 66% pass\nAdvantage 2, Challenge 15")
    assert len(thrown(box)) == 1
    assert thrown(box.press("ROLL")) == [[9, 9, 9], [1, 2, 8]]


@pytest.mark.parametrize(("table", "first"), [(None, "1 7"), (EXAMPLE_TABLE, "1 2")], ids=["typed", "named"])
def test_a_different_check_starts_with_an_empty_advantage(sit, table, first):
    box = sit(9, 9, 9, 1, table=table).press(f"{first} 2 1 5 ROLL 1 4")
    assert "Advantage _, Challenge 15" in box.screen
    assert hands(box.press("ROLL")) == [(1, 1)]


def test_star_steps_back_a_field_at_a_time(sit):
    box = sit().press("2 7 3 1 5 * * 1")
    assert form(box) == {"seat": 2, "attribute": 7, "advantage": 1, "challenge": 10}
    assert form(box.press("* * * * * 1"))["attribute"] == 5


def test_the_menu_leaves_a_half_typed_check_as_it_was(sit):
    box = sit().press("2 7 3 1")
    before = box.frame
    assert box.press("# 8 * *").frame == before == box.press("# 0 # *").frame


@pytest.mark.parametrize("keys", ["1 7 0 PUSH 2 5 0 3 0", "1 7 0 3 0 PUSH 2 5 0"])
def test_allies_pool_their_performances_and_may_split_the_price(sit, keys):
    box = sit(4, 6).press(f"{keys} ROLL PUSH")
    assert last(box, "check") == {"seat": 1, "performance": 22, "challenge": 30}
    assert last(box)["outcomes"] == [{"seats": [1, 2], "performance": 22, "goal": True, "price": 8}]
    shares = last(box.press("GIVE PUSH 9 3 ROLL"), "split")["shares"]
    assert shares == [{"seat": 1, "price": 5}, {"seat": 2, "price": 3}]
    assert tally(box, 1) == {"Paid": 5, "Tonight": 5, "Owed": 5}
    assert tally(box, 2) == {"Paid": 3, "Tonight": 3, "Owed": 3}


@pytest.mark.parametrize("keys", ["1 7 2 1 5 ROLL PUSH", "9 0 9 9 9 ROLL 6 PUSH"])
def test_a_checks_slip_is_at_most_300_bytes_and_45_mm(sit, keys):
    box = sit()
    printer = box.rig.printer
    box.rig.finish_printing()
    sent, used = len(printer.received), len(printer.paper)
    box.press(keys).rig.finish_printing()
    assert "GOAL WON" in box.slip
    assert len(printer.received) - sent <= 300
    assert millimetres(printer.paper[used:]) <= 45


def test_a_seats_last_check_outlasts_its_conflicts_and_magic(sit):
    box = sit(*[9] * 9).press("1 7 2 1 5 ROLL # 2 1 2 0 2 2 0 ROLL # 7 1 1 3 0 1 1 ROLL 1 ROLL")
    assert len(box.facts("throw")) == 4 and hands(box) == [(1, 3)]
    assert last(box, "check") == {"seat": 1, "performance": 9 + 7, "challenge": 15}


@pytest.mark.parametrize("before", ["#", "# 8", "# 9", "# 0 1 4", "# 1 1 5"])
def test_a_sequence_that_starts_with_the_menu_key_means_the_same_from_anywhere(sit, before):
    assert sit(table="a bad table file").press(f"{before} # 0 1 4 7 ROLL").facts("cut") == [{"cut": "47"}]
