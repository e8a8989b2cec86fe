"""Dice that read their own result, by keys."""

import json

import pytest

from firmware_py.record.entry import public
from rules import catalogue
from rules.dice.saved import ROLLS, Saved
from tests.rules.facts import shows_it_all
from tests.rules.test_dice_game import BARE, correct, rolled, sound
from tests.sheets import group_of

KITT = """
[[character]]
name = "Kitt"
seat = 1
counters = { hp = "18/24" }
[character.rolls]
attack = "d20+5"
spot = { dice = "d%", under = 45 }
move = { dice = "2d6+1", results = { "6-" = "Aardvark", "7-9" = "Bittern", "10+" = "Caribou" } }
"""
TABLE = BARE + KITT


def shared(roll):
    return f"{BARE}\nrolls = {{ it = {roll} }}"


def won(box):
    return [label for label, *_ in box.entries[-1]["private"]["move"]["tallies"] if label in ("Won", "Lost")]


@pytest.mark.parametrize(
    ("keys", "face", "verdict"),
    [
        ("1 2", 45, "SUCCESS"),
        ("1 2", 46, "FAILURE"),
        ("1 2 2 2", 23, "FAILURE"),
        ("1 2 2 2 GIVE", 23, "SUCCESS"),
        ("1 1 1 5", 10, "SUCCESS"),
        ("1 1 1 5", 9, "FAILURE"),
        ("1 PUSH 1 1 0 0 PUSH 4 5 GIVE", 12, "SUCCESS"),
    ],
)
def test_a_target_in_either_direction(sit, keys, face, verdict):
    box = sit(face, table=TABLE).press(f"{keys} ROLL")
    assert verdict in box.slip and verdict in box.screen
    assert won(box) == ["Won" if verdict == "SUCCESS" else "Lost"]


def test_the_same_again_follows_a_saved_target_that_has_changed(sit, tmp_path):
    box = sit(table=TABLE).press("1 2 ROLL")
    [file] = tmp_path.glob("table*.toml")
    file.write_text(TABLE.replace("45", "50"), encoding="utf-8")
    assert [each["target"] for each in box.restart().press("1 ROLL ROLL").facts("outcome")] == [45, 50]


@pytest.mark.parametrize(
    ("notation", "dice", "called"),
    [
        ("d20+5", [20], "Natural 20!"),
        ("d20+d4", [1, 3], "Natural 1!"),
        ("2d20kh1", [1, 20], "Natural 20!"),
        ("2d20kh1", [1, 19], None),
        ("2d20", [20, 3], None),
        ("3d6kh1", [6, 2, 6], "2 dice show 6!"),
        ("3d6kl1", [6, 2, 6], None),
        ("3d6", [6, 6, 6], None),
    ],
)
def test_striking_faces_are_called_out(sit, notation, dice, called):
    box = sit(*dice, table=shared(f'"{notation}"')).press("1 1 ROLL")
    assert all(called in each if called else "!" not in each for each in (box.slip, box.screen))


def test_results_have_odds_first_and_only_the_drawn_words_are_ever_shown(sit):
    box = sit(3, 4, table=TABLE).press("1 3")
    assert "6-: 28%,  7-9: 44%,  10+: 28%" in box.screen
    seen = [box.screen, box.press("ROLL").screen, box.press("# 2 1").screen, box.press("ROLL").paper]
    seen = " ".join([*seen, json.dumps([public(each) for each in box.entries])])
    assert box.facts("outcome")[-1]["result"] == "Bittern" in box.paper
    assert "Aardvark" not in seen and "Caribou" not in seen


def test_a_long_table_gives_the_odds_of_every_total(sit):
    results = ", ".join(f'{total} = "w{total}"' for total in range(2, 13))
    box = sit(table=shared(f'{{ dice = "2d6", results = {{ {results} }} }}')).press("1 1")
    chances = zip(range(2, 13), (3, 6, 8, 11, 14, 17, 14, 11, 8, 6, 3), strict=True)
    assert box.screen.endswith(",  ".join(f"{total}: {chance}%" for total, chance in chances))
    assert shows_it_all(box)


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_saved_rolls_are_reached_from_plain_dice_in_every_game(sit, game):
    assert rolled(sit(7, table=f'game = "{game}"{KITT}').press("# 0 9 1 PUSH 1 ROLL")) == [("1d20+5", 12)]


@pytest.mark.parametrize(
    ("keys", "roll"),
    [
        ("1 PUSH 2 6 1 GIVE 8 3", "2d6+1d8+3"),
        ("1 PUSH 1 2 0 GIVE 1 GIVE 4 2 GIVE 6", "1d20-1d4+2d6"),
        ("1 PUSH 2 2 0 5 PUSH GIVE 1", "2d20kl1+5"),
        ("1 PUSH 1 GIVE 6 6", "1d66"),
        ("1 1 PUSH", "2d20kh1+5"),
        ("1 1 GIVE", "2d20kl1+5"),
        ("1 1 1 5 PUSH", "2d20kh1+5"),
        ("1 2 PUSH", "2d100kl1"),
        ("1 3 GIVE", "3d6kl2+1"),
        ("1 PUSH 1 7 2 0 5", "2d20kh1+5"),
        ("1 PUSH 1 5 2 0", "2d20kl1"),
    ],
)
def test_more_kinds_of_die_and_advantage(sit, keys, roll):
    box = sit(table=TABLE).press(f"{keys} ROLL 1 ROLL ROLL", sure=False)
    assert [each for each, _ in rolled(box)] == [roll, roll]
    assert sound(box)


@pytest.mark.parametrize(("button", "word"), [("PUSH", "advantage"), ("GIVE", "disadvantage")])
def test_advantage_is_said_in_words(sit, button, word):
    box = sit(15, 4, table=TABLE).press(f"1 1 {button}")
    assert box.screen.endswith(f"1d20+5  {word}")
    assert box.press("ROLL").screen.startswith(f"Kitt, attack {word}\n") and "2d20" not in box.screen
    assert word in box.slip.splitlines()
    assert box.press("1 ROLL").screen.endswith(f"1d20+5  {word}")


def test_more_plain_dice_straight_from_a_result(sit):
    box = sit(3, 4, 8).press("# 0 9 2 2 6 ROLL PUSH 1 8 ROLL")
    assert [(each["seat"], each["total"]) for each in box.facts("outcome")] == [(2, 7), (2, 8)]


@pytest.mark.parametrize("game", ["dice", "astro_inferno"])
def test_a_total_comes_off_a_counter(sit, game):
    box = sit(3, 4, table=f'game = "{game}"{KITT}').press("# 0 9 0 2 6 ROLL GIVE 1 ROLL")
    assert group_of(box.restart().campaign.table.sheet(1), "counters").get("hp") == "11/24"
    assert group_of(box.press("# 9 3 PUSH").campaign.table.sheet(1), "counters").get("hp") == "18/24"


@pytest.mark.parametrize(
    ("roll", "faces", "total"),
    [
        ('"d66"', "3 5", 35),
        ('"(2d6+6)x5"', "1 2", 45),
        ('"3d6/2"', "1 2 4", 3),
        ('"2d8<=4"', "4 5", 1),
        ('{ dice = "d6", results = { "1-6" = "Rain" } }', "2", 2),
    ],
)
def test_each_new_kind_as_real_dice_and_put_right(sit, roll, faces, total):
    box = sit(table=shared(roll)).press(f"# 0 3 1 2 ROLL 1 1 ROLL {faces} ROLL")
    correct(box, "Who rolls", "2")
    assert [(each["seat"], each["total"]) for each in box.facts("outcome")] == [(1, total), (2, total)]
    assert sound(box)


def test_a_corrected_number_draws_its_result_again_on_the_same_dice(sit):
    box = sit(50, table=TABLE).press("1 2 ROLL")
    assert "SUCCESS" in correct(box, "To beat", "5 4").slip


def test_a_stored_roll_that_is_now_refused_keeps_its_number_and_says_why(sit):
    box = sit(7, table=TABLE)
    box.campaign.edit(box.campaign.table.sheet(1).set(ROLLS, "attack", Saved("2d6 3")))
    assert "attack" not in box.restart([7]).press("1").screen
    assert rolled(box.press("2 ROLL")) == [("1d100", 7)]
    assert "a space parts two digits" in box.press("# 2 1").screen
