"""What the Rustbelt's screens and slips say in the less common turns of play."""

import pytest

from tests.gallery import EXAMPLE_TABLE
from tests.rules.facts import last
from tests.rules.tallies import tallied

TWO = "# 1 3 5 0 4 5 0 ROLL"
THREE = "# 1 3 5 0 4 5 0 5 5 0 ROLL"
OWES_12 = "1 2 0 2 0 ROLL PUSH"  # The die has to be a 1.
ALLIES = "3 5 0 PUSH 4 5 0"
INFLUENCED = "# 5 4 1 2 2 0 ROLL"
HARDEST = "Hardest Challenge met"


@pytest.fixture
def play(sit):
    return lambda keys, *dice: sit(*dice, table=EXAMPLE_TABLE).press(keys)


@pytest.mark.parametrize(
    ("keys", "dice", "words"),
    [
        ("3 5 0 1 0", [], "If short, Price about 2"),
        ("# 1 3 5 0 4 5 0 5 5 0", [], "All against all."),
        (f"{ALLIES} PUSH 5 5 0 PUSH", [], "+ Seat 3 and 2 more"),
        (f"{TWO} PUSH", [9, 6], "Seat 3 leads\nSeat 4 has Pushed"),
        (f"{THREE} PUSH PUSH", [9, 6, 5], "Others have Pushed"),
        ("# 2 3 5 0 4 5 0 ROLL PUSH", [6, 9], "BOTH WIN\nSeat 4 [9] +5=14\nSeat 3 [6] +5=11 owes 3"),
        ("# 2 3 5 0 4 5 0 5 5 0 ROLL", [5, 5, 5], "3 GOALS WON\nSeat 3 [5] +5=10 won"),
        (
            f"# 1 {ALLIES} 5 5 0 ROLL GIVE",
            [1, 2, 3],
            "& co WINS\nSeat 3 [1] +5=6\nSeat 4 [2] +5=7\nTogether 13",
        ),
        (f"{ALLIES} 2 0 ROLL PUSH", [1, 2], "13 against 20 owe 7"),
        ("PUSH ROLL 1 0 1 5 ROLL GIVE", [3, 9], "1 OF 2 WON\nZoë [9] +6=15 won\nKitt [3] +4=7 lost"),
        ("PUSH ROLL 1 0 0 0 ROLL", [3, 9], "Zoë [9] +6=15\nKitt [3] +4=7"),
        ("# 4 1 2 3 5 0 4 5 0 1 5", [], "The interferer would harm. Challenge 15"),
        ("# 7 1 3 5 0 1 5 0 7 ROLL", [3], "The down-payment covers it."),
        ("# 7 1 3 5 0 1 5 0 6 ROLL", [3], "7 - 6 down-payment = 1"),
        ("# 7 1 3 5 0 1 5 0 6 ROLL PUSH", [3], "Took 1 manaburn owes 6"),
        ("# 7 1 3 5 0 1 5 0 0 ROLL PUSH", [3], "Seat 3 took 7 manaburn"),
        ("# 7 1 3 5 0 1 5 0 6 ROLL GIVE", [3], "GOAL LOST\nSeat 3 owes 6"),
        ("# 7 4 3 5 0 1 5 0 0 0 5 ROLL GIVE", [3, 4], "WON, CONTROL LOST"),
        ("# 7 4 3 5 0 1 5 0 0 0 5 ROLL", [3, 3], "WON, IN CONTROL"),
        ("# 7 3 3 5 0 1 0 0 8 0 4", [], "45% pass"),
        ("# 7 2 3 5 0 1 5 0 0 0 4 ROLL # 7 1", [3, 4], "Rust level 4"),
        (f"{INFLUENCED} # 5 2 1 2 0 ROLL GIVE", [1], "INFLUENCE STANDS"),
        (f"{INFLUENCED} # 5 2 1 2 0 ROLL PUSH", [1], "INFLUENCE ENDS"),
        (f"{INFLUENCED} # 5 4 1 3 1 1 ROLL # 8 1 1 4 6 ROLL 1", [], "Under 2 Influences, Injury 6"),
        (f"{OWES_12} # 8 1", [1], "Kitt owes 12"),
        (f"{OWES_12} # 8 1 1 1", [1], "Price, leaving none owed"),
        (f"{OWES_12} # 8 1 1 1 5 GIVE", [1], "Damage, leaving 12 owed"),
        (f"{OWES_12} # 8 1 1 1 1 3 GIVE GIVE", [1], "12 Price and 1 damage"),
        (f"{OWES_12} # 8 1 1 1 1 3 ROLL", [1], "As damage still owes 12\nAs Price then owes 0"),
        (f"{OWES_12} # 8 1 1 1 1 3 ROLL PUSH", [1], "Blood 0 -> 13\n12 as Price, 1 as damage"),
        (f"{OWES_12} # 8 1 1 1 5 ROLL PUSH", [1], "PRICE TAKEN\nKitt Blood 0 -> 5\nKitt still owes 7"),
        (
            "# 8 1 1 4 3 0 ROLL",
            [],
            "DAMAGE TAKEN\nKitt Injury 0 -> 30\nChallenge 25 to overcome\nTough checks",
        ),
        ("# 8 1 1 1 3 ROLL # 8 2 1 2 3 ROLL", [], "has no Sweat to heal."),
        ("# 2 3 5 0 4 5 0 5 5 0 ROLL # 3", [5, 5, 5], "1 Seat 3 and 2 more"),
        (f"# 1 {ALLIES} 5 5 0 ROLL GIVE # 3", [1, 2, 3], "1 Seat 3 & co v Seat 5 diametric"),
        ("# 6 5 1 2 1 ROLL # 6 5 2 1 4 ROLL # 6 3", [], "2 by Zoë value 14"),
    ],
)
def test_the_screen_says_how_it_stands(play, keys, dice, words):
    assert words in play(keys, *dice).screen


@pytest.mark.parametrize(
    ("keys", "dice", "words", "count"),
    [
        (f"{THREE} PUSH 3 ROLL 3 ROLL 2 ROLL", [5, 5, 5], "TIED AT 3 Seat 5 is out.", 1),
        (f"{TWO} GIVE", [5, 5], "DEADLOCK: all back down NOBODY WINS", 1),
        (f"{TWO} PUSH PUSH 5 ROLL 1 ROLL", [9, 6], "Seat 3 WON PRICE 2 Seat 4 lost, PRICE 3", 1),
        (f"{TWO} GIVE", [6, 9], "Seat 4 9 + 5 = 14 Seat 3 6 + 5 = 11 Seat 3: GIVE", 1),
        ("# 4 1 2 3 5 0 4 5 0 1 0 ROLL", [5, 5], "Seat 3 5 + 5 = 10", 1),
        (
            "# 4 3 1 3 5 0 4 5 0 5 5 0 ROLL",
            [5, 1, 1],
            "means to prevent Seat 3. The conflict is orthogonal.",
            1,
        ),
        ("# 7 1 3 5 0 1 5 0 6 ROLL", [10], "paid down", 0),
        ("# 7 1 3 5 0 1 5 0 6 ROLL", [10], "Down-payment owed 6", 1),
        ("# 7 1 3 5 0 1 5 0 0 ROLL PUSH", [3], "paid down", 0),
        ("# 6 2 3 5 0 ROLL 4 ROLL", [3], "PUSH for 4 extra Performance 8 + Price 4 EFFECT 1 KEPT AT 12", 1),
        ("# 5 1 1 2 0 2 1 0 ROLL GIVE ROLL", [9, 1], "Zoe UNDER INFLUENCE 16", 1),
        (f"{OWES_12} GIVE 7 1 4 ROLL 7 2 3 ROLL 8", [1], "still owes", 1),
        ("# 8 1 1 4 2 9 ROLL", [], "conscious", 0),
        ("# 8 1 1 1 3 ROLL", [], "Blood 0 -> 3, damage", 1),
        ("# 8 4 ROLL", [], "All Influence ends.", 0),
        (f"{INFLUENCED} # 8 4 ROLL", [], "All Influence ends.", 1),
        ("# 6 5 1 2 1 ROLL # 8 3 2 ROLL", [], "Effect", 0),
        ("# 8 1 1 1 3 ROLL # 8 3 1 ROLL", [], "Price", 0),
        ("# 8 9 2 1 ROLL", [], "Zeal 9 at ease", 1),
    ],
)
def test_the_slip_has_a_line_only_where_it_applies(play, keys, dice, words, count):
    assert play(keys, *dice).slip.replace("\n", " ").count(words) == count


@pytest.mark.parametrize(
    ("keys", "dice", "label", "amounts"),
    [
        (f"{ALLIES} 2 0 ROLL", [5, 5], HARDEST, {"Seat 3": 20, "Seat 4": 20}),
        ("3 5 0 1 1 ROLL PUSH", [5], HARDEST, None),
        ("PUSH ROLL 1 0 1 5 ROLL PUSH", [3, 9], HARDEST, {"Zoë": 15}),
        ("# 7 3 3 5 0 1 0 0 0 0 2 ROLL", [10, 1], HARDEST, {"Seat 3": 13}),
        (f"{TWO} GIVE", [9, 6], "Lost", {"Seat 4": 1}),
        (f"{TWO} GIVE", [5, 5], "Deadlocks", {"": 1}),
        ("# 4 1 2 3 6 0 4 7 0 1 5 ROLL PUSH PUSH", [5, 7], "Costliest Push", {"Seat 3": 4}),
        (f"{TWO} PUSH PUSH 9 ROLL 7 ROLL", [9, 6], "Costliest Push", {"Seat 4": 3}),
        (f"{OWES_12} # 8 1 1 1 1 3 ROLL PUSH", [1], "Damage taken", {"Kitt": 1}),
    ],
)
def test_a_tally_counts_only_what_its_name_says(play, keys, dice, label, amounts):
    assert tallied(play(keys, *dice)).get(label) == amounts


@pytest.mark.parametrize("end", ["GIVE", "PUSH 1 ROLL 2 ROLL"])
def test_a_deadlock_of_several_rounds_is_tallied_once(play, end):
    box = play(f"{TWO} PUSH 3 ROLL 3 ROLL {end}", 5, 5)
    tallies = box.entries[-1]["private"]["move"]["tallies"]
    assert [amount for label, _, amount, _ in tallies if label == "Deadlocks"] == [1]


@pytest.mark.parametrize(
    ("challenge", "is_unusual"), [("0 9", True), ("1 0", False), ("5 0", False), ("5 1", True)]
)
def test_a_challenge_outside_10_to_50_is_asked_about(play, challenge, is_unusual):
    assert play(f"3 5 0 {challenge}").press("ROLL", sure=False).asks_of_the_unusual == is_unusual


def test_healing_records_no_more_than_there_was(play):
    assert last(play("# 8 1 1 1 3 ROLL # 8 2 1 1 9 ROLL"), "booking")["amount"] == -3
