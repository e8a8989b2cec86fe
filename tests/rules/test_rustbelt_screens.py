"""What the Rustbelt's screens tell a player, and that they hold it at the largest values."""

import pytest

from firmware_py.screen.frame import screen_count
from firmware_py.sim.script import parse_keys
from hw.keys import Key
from tests.gallery import EXAMPLE_TABLE
from tests.seat import has_ellipsis

BURDENED = "# 5 4 1 2 2 0 ROLL # 8 1 1 4 1 2 ROLL"
STRONGEST = "GIVE 9 9 9"
TEN_SIDES = " ".join(f"{seat} GIVE {9 - seat} 9 9" for seat in range(10))
EIGHT = ["tough", "savvy", "grizzled", "slick", "thorough", "personable", "cagey", "uncanny"]


@pytest.mark.parametrize(
    "keys", ["1", "1 2 0 1 5", "# 1 1 2 0 2 1 0", "# 7 1 1 8", "1 ROLL ROLL", "1 2 0 2 0 ROLL"]
)
def test_whoever_rolls_under_an_influence_or_an_injury_is_reminded(sit, keys):
    box = sit(9, table=EXAMPLE_TABLE).press(f"{BURDENED} {keys}")
    assert "Influence 20, Injury 12" in box.screen
    if keys.endswith("ROLL"):
        assert "has Influence 20, Injury 12" in box.slip


def test_the_first_roller_stays_in_view_while_an_ally_is_typed(sit):
    box = sit(table=EXAMPLE_TABLE).press("1 2 2")
    for key in ("PUSH", "2", "1", "0"):
        assert "+ Kitt Savvy 7, Adv 2" in box.press(key).screen


def test_an_effects_key_is_its_number(sit):
    box = sit(1, 1).press("# 6 5 1 2 1 ROLL # 6 5 2 1 4 ROLL")
    assert box.press("# 6 3 1 3 5 0 ROLL GIVE").facts("check")[-1]["challenge"] == 21
    assert box.press("# 6 4 1 # 6 3 2 3 5 0 ROLL").facts("check")[-1]["challenge"] == 14


def test_effects_past_the_tenth_are_picked_by_their_two_digits(sit):
    box = sit(1).press(" ".join(f"# 6 5 1 3 {digit} ROLL" for digit in "012345678901"))
    assert "EFFECT 11 DISCARDED" in box.press("# 6 4 1 1").slip
    assert "against Effect 1 of" in box.press("# 6 3 1 ROLL 3 5 0 ROLL GIVE").slip


def test_all_eight_attributes_are_on_one_screen(sit):
    scores = ", ".join(f"{name} = 10" for name in EIGHT)
    box = sit(table=f'[[character]]\nname = "Kitt"\nseat = 1\nattributes = {{ {scores} }}').press("1")
    assert box.screen.count(" 10") == 8 and screen_count(box.page.view()) == 1


@pytest.mark.parametrize(
    "keys",
    [
        "1 1 9 9 9 ROLL 6 PUSH GIVE 4",
        f"1 {STRONGEST} 9 9 ROLL",
        "1 1 9 "
        + " ".join(f"PUSH {seat} 1 9" for seat in "2345678")
        + " 9 9 ROLL PUSH GIVE PUSH ROLL ROLL ROLL ROLL GIVE 8 4",
        "1 1 9 PUSH 2 1 9 9 9 ROLL PUSH GIVE PUSH 7 7 ROLL",
        f"# 1 1 1 9 PUSH 3 1 9 2 {STRONGEST} PUSH 4 {STRONGEST} ROLL PUSH PUSH 9 9 9 ROLL 9 9 9 ROLL PUSH"
        " 9 9 8 ROLL 9 9 9 ROLL GIVE PUSH 9 9 9 ROLL",
        f"# 1 1 1 9 PUSH 3 1 9 2 {STRONGEST} PUSH 4 {STRONGEST} ROLL PUSH PUSH"
        " 9 9 9 ROLL 9 9 8 ROLL GIVE 1 GIVE 4",
        f"# 2 {TEN_SIDES} ROLL {'PUSH ' * 9} GIVE",
        f"# 2 1 1 9 PUSH 2 1 9 3 {STRONGEST} 4 {STRONGEST} ROLL PUSH GIVE PUSH ROLL",
        f"# 4 1 2 1 1 9 2 {STRONGEST} 9 9 ROLL PUSH PUSH # 3 1",
        f"# 5 1 1 1 9 PUSH 3 1 9 2 {STRONGEST} ROLL PUSH PUSH 0 ROLL 9 9 9 ROLL 9 9 ROLL # 5 2 1 ROLL PUSH",
        f"# 6 2 1 {STRONGEST} PUSH 2 {STRONGEST} ROLL 9 9 ROLL # 6 3 1 3 1 9 ROLL PUSH # 6 4 1",
        "# 7 3 1 1 9 PUSH 2 1 9 9 9 9 9 9 9 ROLL PUSH GIVE PUSH ROLL GIVE 4",
        "# 7 4 1 1 9 9 9 1 0 9 9 ROLL PUSH GIVE 1",
        "# 5 4 1 2 9 9 9 ROLL # 8 1 1 4 9 9 9 ROLL 1 1 9 9 9 ROLL PUSH # 1 1 1 9 2 1 9 ROLL GIVE",
        "# 8 7 1 9 9 9 9 9 9 9 9 ROLL # 8 1 1 5 9 9 9 GIVE ROLL # 8 6 1 1 9 9 ROLL"
        " # 8 6 1 2 9 9 ROLL # 8 6 1 4 9 9 ROLL # 8 3 1 ROLL",
    ],
)
def test_no_word_is_clipped_or_shortened_at_the_largest_values(sit, keys):
    box, pressed = sit(*[10] * 200), []
    keys = list(parse_keys(keys))
    while box.asks_of_the_unusual or keys:
        key = Key.PUSH if box.asks_of_the_unusual else keys.pop(0)
        beeps = box.rig.wires.beeps
        box.rig.press(key)
        pressed.append(key.value)
        frame = box.box.frame()
        assert box.rig.wires.beeps - beeps < 2, f"{' '.join(pressed)} is refused at\n{box.screen}"
        assert not (frame.clipped or has_ellipsis(frame)), f"{' '.join(pressed)}\n{box.screen}\n{box.hints}"


def test_long_names_leave_room_for_a_result_that_uses_every_button(sit):
    table = "".join(f'[[character]]\nname = "{"W" * 39}{seat}"\nseat = {seat}\n' for seat in "1234")
    box = sit(*[10] * 4, table=table).press("# 1 1 1 0 PUSH 3 1 0 2 GIVE 9 9 0 PUSH 4 GIVE 9 9 0 ROLL")
    assert not box.box.frame().clipped
    box.press("PUSH PUSH 9 9 8 ROLL 9 9 9 ROLL")
    assert {"ROLL", "GIVE", "PUSH"} <= box.hints.keys()
    assert not box.box.frame().clipped


@pytest.mark.parametrize(
    ("keys", "fate"),
    [("2 2 0", "The dice stand."), ("3 3", "1 more is thrown."), ("3 0", "2 are set aside.")],
)
def test_a_correction_says_what_becomes_of_the_dice_and_gives_no_odds(sit, keys, fate):
    screen = sit(3, 6, 2).press(f"1 7 2 1 5 ROLL # 9 1 {keys}").screen
    assert screen.endswith(fate) and "%" not in screen


def test_an_ally_is_offered_at_the_advantage_which_is_then_taken_as_shown(sit):
    box = sit(4, 6).press("1 7")
    assert box.hints["PUSH"] == "Ally"
    assert "Seat 1 [4] +7=11\nSeat 2 [6] +5=11\n11 + 11 = 22" in box.press("PUSH 2 5 0 3 0 ROLL").screen
    assert "11 + 11 = 22" in box.slip


@pytest.mark.parametrize("keys", ["1 7 0 2 5 PUSH 2 5", "1 7 0 2 5 PUSH 2 5 0", "# 7 1 1 7 0 2 5"])
def test_the_challenge_is_in_view_until_the_roll(sit, keys):
    box = sit().press(keys)
    assert "Challenge 25" in box.screen and box.hints["ROLL"] == "Roll"


def test_the_sheet_on_offer_is_that_of_whoever_last_rolled_or_was_harmed(sit):
    box = sit(9, 9).press("1 7 0 1 0 ROLL # 8 1 4 1 3 ROLL # 8 3 ROLL")
    assert box.screen.startswith("Seat 4 printed")
    assert box.press("1 ROLL # 8 3 ROLL").screen.startswith("Seat 1 printed")
