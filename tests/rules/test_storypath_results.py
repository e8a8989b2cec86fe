"""What Storypath shows before and after a roll, whom a drawback falls on, and what is tallied."""

import pytest

from tests.rules.facts import form, last
from tests.rules.tallies import tallied

TABLE = 'game = "storypath"\n[[character]]\nname = "Kitt"\nseat = 5'
HARDER = "1 1 1 PUSH 2 2 1 ROLL"  # Seat 1 is left with a drawback of Difficulty +2.
AIDING = "1 1 1 PUSH 3 3 1 ROLL"  # Seat 1 is left with a drawback of +3 for an antagonist.
BUYING = "1 4 0 1 GIVE 1 GIVE 2 ROLL"
BEST = "Most successes"


@pytest.fixture
def play(sit):
    return lambda keys, *dice: sit(*dice, *[8] * 20, table=TABLE).press(keys)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("1", "8+ succeeds, 10s add dice"),
        ("# 6 2 1", "8+ succeeds, 10s count double"),
        ("# 6 2 # 6 1", "10s AGAIN\nEach 10 adds a die."),
        ("# 6 2", "10s DOUBLE\nEach 10 is two successes."),
        ("# 5 7 ROLL 3", "7+ succeeds"),
        ("# 5 7 2 ROLL # 5 8 ROLL 2", "8+ succeeds"),
        ("# 5 7 ROLL # 5 8 2 ROLL 2", "8+ succeeds"),
        ("# 5 7 2 3 ROLL", "TARGET 7\nfor Seat 2, Seat 3"),
        ("1 4 1 2 PUSH 2 3 GIVE 3", "Seat 1 4 dice at 8+, +1, needs 2\nSeat 2 helps, Pool 3\nComplication 3"),
        ("1 4 1 PUSH 2 3 1", "Later: Difficulty +3"),
        ("# 1 1 2 1 2 1 0", "Seat 1 2 dice at 8+, +1\nSeat 2 1 dice at 8+\nSeat 1 5"),
        ("# 1 1 2 0 2 1 1 PUSH 3 2", "Later: Antagonist +2"),
        ("# 1 1 2 0 2 1 1 PUSH", "what kind?\n2 More Difficulty later\n3 Help for an antagonist"),
        ("# 2 1 2 1 PUSH 1 3 2 1 0", "to win, Complication 3\nSeat 2"),
        ("# 3 1 6 0 2 4 1 3", "rolls 4 dice at 8+\nTask 1 Pool 6, needs 2\nTask 2 Pool 4, needs 3 - 1"),
        ("# 3 1 1 1 1 1 1 1", "30% both"),
        ("# 3 1 2 1 1 2 0 PUSH 2 3 1", "Later: Difficulty +3"),
        (BUYING, "3 spare: buy off which?"),
        (f"{BUYING} 1", "2 spare: press 2 to buy off"),
        ("# 3 1 4 0 1 4 0 1 GIVE 2 3 ROLL", "1 Level 2 on both costs 2"),
        (f"{HARDER} 2 1 1 PUSH 3 3 1 ROLL # 4 2", "Seat 2\nDrawback dropped:  Enhancement +3 for an"),
    ],
)
def test_the_screen_has_every_number_that_will_count(play, keys, words):
    assert words in play(keys).screen


@pytest.mark.parametrize(
    ("keys", "dice", "screen"),
    [
        ("1 1 0 1 ROLL", [8], "SUCCESS\n1 success,  needed 1\nSeat 1 [8] =1"),
        ("1 2 0 1 ROLL", [8, 9], "SUCCESS\n2 successes,  needed 1\nSeat 1 [8] [9] =2\n1 spare to spend"),
        ("1 1 2 1 ROLL", [2], "FAILURE\n0 successes,  needed 1\nSeat 1 2 =0\nA Consolation is due."),
        ("# 1 1 1 0 2 1 0 ROLL", [1, 8], "Seat 1 BOTCHES\nSeat 1 1 =0\nSeat 2 [8] =1\nA Consolation is due."),
        ("# 2 1 1 0 2 1 0 ROLL", [8, 9], "A DRAW\nSeat 1 [8] =1\nSeat 2 [9] =1"),
        ("# 2 1 1 0 2 1 2 ROLL", [8, 9], "Seat 2 WINS\nSeat 1 [8] =1\nSeat 2 [9] +2=3\n2 spare to spend"),
        ("# 3 1 1 0 1 1 1 1 ROLL", [8], "BOTH SUCCEED\n1 success,  needed 1 + 0\nSeat 1 [8] =1"),
    ],
)
def test_a_result_has_its_verdict_dice_and_what_follows(play, keys, dice, screen):
    assert play(keys, *dice).screen == screen


@pytest.mark.parametrize(
    ("keys", "dice", "words", "count"),
    [
        ("1 1 4 1 ROLL", [2], "No success, so no Enhancement.", 1),
        ("1 1 4 1 ROLL", [2], "rare", 0),
        ("# 6 2 1 1 0 1 ROLL", [10], "Each 10 counts double.", 1),
        ("# 6 2 1 1 0 1 ROLL", [9], "Each 10 counts double.", 0),
        ("1 1 0 1 ROLL", [10], "double", 0),
        ("# 6 2 # 1 1 1 0 2 1 0 ROLL", [10, 2], "Each 10 counts double.", 1),
        ("# 1 1 1 0 2 1 0 ROLL", [], "Seat 2 defends Pool 1 Target 8", 1),
        (f"{BUYING} ROLL", [], "Bought off: nothing", 1),
        ("# 3 1 2 0 2 2 0 2 ROLL 2", [], "Chosen: task 2 TASK 2 ONLY A Consolation is due.", 1),
        ("# 3 1 1 0 1 1 1 3 ROLL", [1], "Task 2 takes 2: Difficulty 3 less Enhancement 1 BOTCH", 1),
        (HARDER, [], "Drawback to come: Difficulty +2", 1),
        (f"{HARDER} # GIVE 1 ROLL", [], "Difficulty +2", 1),
        (f"{HARDER} # GIVE 5 ROLL", [], "Difficulty +2", 0),
        (f"{HARDER} 1 ROLL PUSH", [], "Seat 1's drawback: Difficulty +2", 1),
        ("# 5 7 5 ROLL # GIVE 5 ROLL", [], "Target 7", 1),
    ],
)
def test_the_slip_has_a_remark_only_where_it_applies(play, keys, dice, words, count):
    assert play(keys, *dice).slip.replace("\n", " ").count(words) == count


@pytest.mark.parametrize(("bought", "tab"), [("", "Buy none"), ("1", "Buy no more"), ("1 2", "Done")])
def test_roll_says_whether_more_could_be_bought_off(play, bought, tab):
    assert play(f"{BUYING} {bought}").hints["ROLL"] == tab


@pytest.mark.parametrize(
    ("keys", "outcome"),
    [
        (f"{HARDER} # 1 1 2 0 2 1 0 ROLL PUSH", {"difficulty": 3, "success": False}),
        (f"{HARDER} # 3 1 2 0 1 2 0 1 ROLL PUSH", {"success": [False, True], "left": 1}),
        (f"{AIDING} # 1 5 2 0 2 1 0 ROLL PUSH", {"successes": 2, "difficulty": 4}),
        (f"{AIDING} # 2 2 1 0 5 2 0 ROLL PUSH", {"successes": [4, 2]}),
        (f"{AIDING} 5 2 0 2 ROLL", {"successes": 2, "difficulty": 2}),
        ("# 1 1 1 0 2 1 1 PUSH 2 2 ROLL 2 1 0 1 ROLL PUSH", {"difficulty": 3}),
        ("# 2 1 1 0 2 2 1 PUSH 1 2 ROLL 1 ROLL", {"winner": 2, "left": 0}),
    ],
)
def test_a_drawback_falls_on_the_right_side_of_any_action(play, keys, outcome):
    assert outcome.items() <= last(play(keys)).items()


@pytest.mark.parametrize(
    ("keys", "won", "lost"),
    [
        ("# 1 1 1 0 2 2 0 ROLL", "Seat 2", "Seat 1"),
        ("# 2 1 1 0 2 2 0 ROLL", "Seat 2", "Seat 1"),
        ("PUSH 1 2 ROLL 1 2 2 ROLL", "Seat 2", "Seat 1"),
    ],
)
def test_each_side_is_tallied(play, keys, won, lost):
    expected = {"Won": {won: 1}, "Lost": {lost: 1}, "Botches": {lost: 1}, BEST: {won: 2}}
    assert tallied(play(keys, 1)) == expected


def test_one_task_of_two_is_tallied_as_a_win(play):
    assert tallied(play("# 3 1 1 0 1 1 0 3 ROLL")) == {"Won": {"Seat 1": 1}, BEST: {"Seat 1": 1}}


def test_a_clash_gives_its_difficulty_only_when_that_is_not_the_defenders_total(play):
    assert "1 success,  needed 1" in play("# 1 1 1 0 2 1 0 ROLL", 8, 2).screen


def test_the_roller_their_pool_and_the_difficulty_are_offered_again(play):
    box = play("")
    assert form(box) == {"seat": 1, "pool": 5, "enhancement": 0, "difficulty": 1}
    assert form(box.press("2 3 0 4 PUSH 3 2 ROLL *")) == {
        "seat": 2,
        "pool": 3,
        "enhancement": 0,
        "difficulty": 4,
    }
    assert form(box.press("3"))["pool"] == 2


def test_five_complications_are_the_most(play):
    box = play("1 1 0 1" + " GIVE 1" * 4)
    assert box.hints["GIVE"] == "Complication" != box.press("GIVE 1").hints.get("GIVE")


@pytest.mark.parametrize(("difficulty", "is_unusual"), [(5, False), (6, True)])
def test_a_difficulty_over_five_is_asked_about(play, difficulty, is_unusual):
    assert play(f"1 1 0 {difficulty}").press("ROLL", sure=False).asks_of_the_unusual == is_unusual
