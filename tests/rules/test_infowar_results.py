"""What InfoWar's forms offer, and what its results say and tally."""

import pytest

from tests.rules.facts import form, last
from tests.rules.tallies import tallied

TABLE = """game = "infowar"
[[character]]
name = "Kitt"
seat = 1
traits = { Hacking = 2, Stealth = -1, Guns = "terrible" }
[[character]]
name = "Mo"
seat = 2
traits = { Guns = 1, Stealth = 3 }
[[npc]]
name = "Spy"
traits = { Hacking = 3, Guns = 1 }
"""
BEST = "Highest degree"


@pytest.fixture
def play(sit):
    return lambda keys, *dice: sit(*dice or [3] * 16, table=TABLE).press(keys)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("3 0 0 0", "Seat 3 Fair\nModifier 0\nDifficulty Fair"),
        ("3 0 0 1", "38% to win"),
        ("3 1 GIVE 2 0 ROLL", "Good - 2 + 0 =  Mediocre\nNeeded Fair,  degree -1"),
        ("# 1 3 1 1 0 4 0 GIVE 1 1", "Great against Fair\nSeat 4"),
        ("# 1 3 1 0 0 3", "3 is not on offer"),
        ("# 1 3 1 0 2 4 1 0 0 ROLL", "Seat 4 WINS\n"),
        ("# 1 3 0 0 0 4 2 0 3 ROLL", "Seat 3 WINS\n"),
        ("1", "1 Hacking Great\n2 Stealth Mediocre\n3 Guns Terrible"),
        ("PUSH ROLL", "Everyone: which trait?\n1 Stealth\n2 Guns"),
        ("PUSH ROLL 1 1", "Kitt Stealth Mediocre\nMo Stealth Superb"),
        ("PUSH ROLL 1 3 ROLL", "1. Mo Superb, win\n2. Kitt Mediocre, crit fail\nNeeded Superb"),
        ("PUSH ROLL 1 GIVE 1 ROLL", "1. Mo Superb, crit win\n2. Kitt Mediocre, win"),
        ("PUSH ROLL PUSH 2 0 1 ROLL", "1. Kitt Great, win\n2. Mo Fair, fail"),
        ("# 2 1 9 ROLL 9", "1 Hacking\n2 Guns"),
        ("# 2 1 9 ROLL 9 2 0 0 ROLL 9", "1 Hacking\n2 Guns Good"),
    ],
)
def test_the_screen_gives_each_level_by_name(play, keys, words):
    assert words in play(keys).screen


@pytest.mark.parametrize(
    ("keys", "tallies"),
    [
        ("3 2 0 0 ROLL", {"Won": {"Seat 3": 1}, BEST: {"Seat 3": 2}}),
        ("3 0 0 2 ROLL", {"Lost": {"Seat 3": 1}}),
        ("# 1 3 0 0 0 4 2 0 1 ROLL", {"Lost": {"Seat 3": 1}, "Won": {"Seat 4": 1}, BEST: {"Seat 4": 1}}),
        ("PUSH ROLL 1 0 ROLL", {"Won": {"Mo": 1}, "Lost": {"Kitt": 1}, BEST: {"Mo": 3}}),
    ],
)
def test_wins_losses_and_degrees_are_tallied(play, keys, tallies):
    assert tallied(play(keys)) == tallies


@pytest.mark.parametrize(
    ("numbers", "is_unusual"), [("3 3", False), ("GIVE 3 GIVE 9", False), ("4 0", True), ("GIVE 4 0", True)]
)
def test_a_modifier_past_three_is_asked_about(play, numbers, is_unusual):
    assert play(f"3 9 {numbers}").press("ROLL", sure=False).asks_of_the_unusual == is_unusual


def test_the_slip_has_a_modifier_only_if_there_is_one(play):
    box = play("# 1 3 1 2 0 4 0 0 0 ROLL")
    assert "Seat 3 Good Modifier +2\n" in box.slip and "Seat 4 Fair\n" in box.slip
    assert last(box) == {"levels": [3, 0], "winner": 1, "degree": 3}
    assert form(box.press("*"))["seat"] == 3
