"""What Astro Inferno's screens and slips say at each step of a fight, and what they tally."""

import pytest

from rules.astro_inferno import ledger
from tests.rules.facts import form, last, sheet
from tests.rules.tallies import tallied

TABLE = 'game = "astro inferno"\ntroubles = ["Hull", "Smile"]\ntriggered = ["More", "Fire"]'
VERSE = "# 2 1 2 ROLL 1 1 ROLL"
RESOLVED = f"{VERSE} # 3 PUSH 1"
BOTH = "PUSH 1 2 ROLL 1 0 1 5 0 ROLL"  # The goals are 10 and 15.
TWO_HINTS = "# 6 1 2 1 ROLL # 6 1 2 2 ROLL # 2 1 ROLL"


@pytest.fixture
def play(sit):
    return lambda keys, *dice: sit(*dice, table=TABLE).press(keys)


@pytest.mark.parametrize(
    ("keys", "dice", "words"),
    [
        ("1 1 0 0 ROLL", [10], "[10]\nJust meets goal 10"),
        ("1 1 0 0 ROLL", [9], "[9]\nBeats goal 10 by 1"),
        ("1 1 0 0 ROLL", [16], " 16\nMisses goal 10 by 6\nBrings a negative aspect"),
        ("1 0 2 GIVE 2 ROLL", [1], "1 succeeds at any goal"),
        ("1 0 2 GIVE 1 ROLL", [1], "As a 0, beats goal by 1"),
        ("1 1 0 2", [], "35% to earn a [+] too"),
        ("# 1 1 1 0 0 ROLL", [5], "Success with a [+]"),
        ("# 1 1 1 0 0 ROLL", [6], "Success with no [+]"),
        ("# 1 1 1 0 0 ROLL", [20], "Botch:  Seat 1 is hurt"),
        (f"{VERSE} # 5 1 1 0 0 ROLL", [10], "MAY ACT\nSeat 1 [10]\nJust meets goal 10"),
        ("# 5", [], "first verse of a fight.\n# 2 starts it."),
        (f"{RESOLVED} # 5", [], "# 2 starts it."),
        (f"{RESOLVED} # 2 ROLL ROLL ROLL # 5", [], "# 2 starts it."),
        ("# 7", [], "No verse is running.\n# 2 starts one."),
        (f"{RESOLVED} # 3", [], "No verse is running.\n# 2 starts one."),
        (f"{RESOLVED} # 7", [], "CONFLICT OVER"),
        (f"{VERSE} # 3 GIVE", [], "The verse goes on."),
        ("# 6 2 1 1 ROLL # 6 3 2 2 ROLL # 7 GIVE", [], "The fight goes on."),
        ("# 6 9 2 1 ROLL", [], "is due in verse 9.\nIt is told by a hint."),
        (f"{VERSE} # 6 2 1 1 ROLL", [], "is due in verse 2.\nIt is told openly."),
        (TWO_HINTS, [], "Trouble 1, told by a hint,  comes as the verse ends.\nYet to act: Seat 1"),
        (f"{TWO_HINTS} # 3 PUSH 1 2", [], "Trouble 1 Prevented\nTrouble 2 Redirected\n# 7 ends the fight"),
        (RESOLVED, [], 'Trouble 1\n"Hull"\nPREVENTED\n# 7 ends the fight'),
        ("# 2 1 ROLL 1 0 ROLL # 3 PUSH 3", [], "Trouble 1\nCOME TRUE\n# 7 ends the fight"),
        (f"{VERSE} 1 ROLL PUSH 2 ROLL", [19], 'TROUBLE 2\n"Fire"'),
        ("1 1 5 0 ROLL PUSH 2", [5], "Seat 1\nbuys an aspect.\n1 [+] left"),
        ("1 1 5 0 ROLL PUSH 2 PUSH 3", [5], "Seat 1\nbuys a truth.\nNo [+] left"),
    ],
)
def test_the_screen_ends_with_how_things_stand(play, keys, dice, words):
    assert play(keys, *dice).screen.endswith(words)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "# 1 defend, # 2 start a fight"),
        (f"{RESOLVED} *", "# 2 next verse, # 7 end fight"),
        (f"{VERSE} # 1", "Verse 1, to act: Seat 1, Seat 2"),
        ("1 1 0 2", "60% to pass"),
        ("PUSH 1 ROLL 1 0 2", "60% to pass"),
        ("1 1 5 0 ROLL PUSH", "Spend 1 of 2 [+] on"),
        (f"{TWO_HINTS} # 3 PUSH 1 2 # 9 3", "hinted troubles 1, 2"),
    ],
)
def test_the_screen_says_what_can_be_done_next(play, keys, words):
    assert words in play(keys, 5).screen


@pytest.mark.parametrize(
    ("keys", "dice", "rows", "tallies"),
    [
        (BOTH, (8, 9), "1. Seat 2 1 [+]\n2. Seat 1 success", ["Won", "Most [+]", "[+] earned"]),
        (f"# 1 {BOTH}", (11, 9), "1. Seat 2 unharmed\n2. Seat 1 damage", ["Won", "Lost", "Most [+]"]),
        (f"{VERSE} # 5 {BOTH}", (9, 16), "1. Seat 1 may act\n2. Seat 2 surprised", ["Won", "Lost"]),
    ],
)
def test_everyone_is_ranked_by_margin_and_only_an_action_earns(play, keys, dice, rows, tallies):
    box = play(keys, *dice)
    assert rows in box.slip and set(tallied(box)) == set(tallies)


def test_an_action_tallies_its_plus(play):
    box = play("1 1 3 2 ROLL", 5)
    assert tallied(box) == {"Won": {"Seat 1": 1}, "Most [+]": {"Seat 1": 2}, "[+] earned": {"Seat 1": 2}}
    assert "Seat 1 Goal 13 Modifier +2\n" in box.slip and "verse" not in box.slip


@pytest.mark.parametrize(
    ("before", "after", "held"), [("", "", 1), (VERSE, "", 3), ("", VERSE, 0), (VERSE, "# 7", 0)]
)
def test_plus_adds_up_only_within_a_verse(play, before, after, held):
    box = play(f"{before} 1 1 5 0 ROLL 1 1 0 0 ROLL {after}", 5, 5)
    assert sheet(box, 1).number(*ledger.PLUS) == held


def test_a_second_action_in_a_verse_is_remarked_on_but_a_defense_is_not(play):
    box = play(f"{VERSE} 1 ROLL", 9, 9)
    assert "no action left" not in box.slip and "verse 1" in box.slip.splitlines()[0]
    assert "No action left" not in box.press("# 1 1").screen
    assert "Seat 1 had no action left.\nYet to act: Seat 2" in box.press("* * * * 1 ROLL").slip


def test_each_kind_of_check_keeps_its_own_goal(play):
    box = play("2 1 5 0 ROLL # 1 2 1 2 0 ROLL", 5, 5)
    assert form(box.press("*")) == {"seat": 2, "goal": 15, "modifier": 0}
    assert box.press("# GIVE 2 ROLL").slip.endswith("to spend 2\nLast action goal 15\nLast defense goal 12")


def test_a_trouble_due_later_outlasts_this_verse_and_one_ended_is_gone(play):
    box = play(f"# 6 3 1 2 ROLL {RESOLVED}")
    assert last(box, "resolution") == {"troubles": {"2": "Prevented"}}
    assert 'Trouble 1 never came.\n"Smile"\nCONFLICT OVER' in box.press("# 7").slip
    assert "No verse" in box.press("# 7").screen


@pytest.mark.parametrize(("goal", "is_unusual"), [("2 5", False), ("2 6", True), ("3 9", True)])
def test_a_goal_over_25_is_asked_about(play, goal, is_unusual):
    assert play(f"1 {goal} 0").press("ROLL", sure=False).asks_of_the_unusual == is_unusual
