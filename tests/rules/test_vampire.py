import pytest


@pytest.fixture
def play(sit):
    return lambda *dice, table="": sit(*dice, table=f'game = "vampire"\n{table}')


@pytest.mark.parametrize(
    ("dice", "result"),
    [
        ((6, 7, 2, 2), "WIN"),
        ((10, 10, 2, 1), "CRITICAL WIN"),
        ((10, 2, 2, 10), "MESSY CRITICAL"),
        ((6, 1, 2, 2), "FAILURE"),
        ((1, 2, 2, 2), "TOTAL FAILURE"),
        ((6, 2, 2, 1), "BESTIAL FAILURE"),
    ],
)
def test_results(play, dice, result):
    assert play(*dice).press("1 4 1 2 ROLL").slip.splitlines()[-1] == result


def test_hunger_dice_are_told_apart(play):
    box = play(6, 2, 10, 1).press("1 4 2 2 ROLL")
    assert "[6] 2\nHunger: [10] 1" in box.slip
    assert "[6] 2\nHunger [10] 1" in box.screen


def test_willpower_rerolls_once_never_a_hunger_die_and_is_marked(play):
    box = play(2, 3, 6, 4, 9, 9).press("1 4 1 3 ROLL PUSH 4 2 3 ROLL")
    assert "re-rolls 2 3" in box.slip
    assert box.slip.endswith("Seat 1 Willpower\n[/____]\nSuccesses 3 Difficulty 3\nWIN")
    assert "PUSH" not in box.hints


def test_only_a_plain_failure_can_be_a_win_at_a_cost(play):
    box = play(6, 2, 2, 2, 2, 2, 2, 2).press("1 4 0 2 ROLL GIVE")
    assert box.slip.endswith("WIN AT A COST")
    assert "GIVE" not in box.press("1 ROLL").hints


def test_rousing_raises_the_hunger_that_the_next_test_uses(play):
    box = play(5, 2, 3).press("# 4 1 4 1 ROLL")
    assert "Hunger 5" in box.press("1").screen
    assert box.press("# 4 1 5 2 ROLL").slip.endswith("HUNGER STAYS 5\nTest for frenzy.")


def test_damage_is_marked_on_the_table_files_tracker_and_settled_again_after_a_reroll(play):
    table = '[[character]]\nname = "Ada"\nseat = 2\ntrackers = { health = 7 }'
    box = play(6, 6, 6, 6, 2, 2, 2, 2, 9, 9, table=table).press("# 1 1 4 0 1 2 2 4 0 ROLL")
    assert "Ada takes 5 Aggravated Health\nAda Health\n[XXXXX __]" in box.slip
    assert box.press("PUSH 2 2 ROLL").entries[-1]["progress"]["tallies"] == [
        ["Health damage", "Ada", 3, "seat 2"]
    ]
    assert box.press("# 7 3 2 ROLL").slip.endswith("Health\n[XXX__ __]\nWillpower\n[/____]")


def test_a_two_sided_tie_hurts_both(play):
    assert play(6, 6).press("# 2 1 1 0 2 2 2 1 0 0 4 ROLL").facts("outcome")[0]["taken"] == [1, 3]


def test_a_turn_shows_who_has_yet_to_act_and_tires_the_defender(play):
    box = play(*[2] * 99).press("# 5 1 1 2 3 4 ROLL")
    assert "Yet to act: Seat 2, Seat 3, Seat\n4" in box.press("# 1 1 4 0 0 1 4 5 0 ROLL").slip
    assert "Seat 4 Pool 4" in box.press("# 1 2 4 0 0 1 4 5 0 ROLL").slip
    assert "Seat 4 Pool 3" in box.press("# 1 3 4 0 0 1 4 5 0 ROLL").slip
    assert "Turn 1, seats to act: 4" in box.press("*").screen
    assert "had acted already" in box.press("1 ROLL").slip
    assert "Declare for turn\n2" in box.press("# 5 2 4 ROLL").slip
    assert "Seat 4 Pool 5" in box.press("# 1 1 4 0 0 1 4 ROLL").slip
    assert "Turn" not in box.press("# 5 3 *").screen


def test_thirty_dice_fit(play):
    box = play(*range(1, 11), *[10] * 20).press("1 GIVE 3 0 5 9 ROLL")
    assert box.slip.count("[10]") == 21
    assert not box.rig.box.frame().clipped


def test_hunger_can_be_corrected_with_the_dice_standing(play):
    box = play(7, 2, 2, 1, 2).press("1 5 1 3 ROLL # 9 1 1 2 ROLL")
    assert box.slip.endswith("[7] 2 2\nHunger: 1 2\nSuccesses 1 Difficulty 3\nBESTIAL FAILURE")


def test_there_is_no_reroll_without_willpower_to_mark(play):
    assert "PUSH" not in play(2, 2, 7, 7).press("# 7 2 1 5 0 5 ROLL 1 4 0 3 ROLL").hints


def test_a_conflicts_screen_has_what_befell_both(play):
    box = play(2, 2, 2, 1, 10, 7, 7, 10).press("# 2 1 4 1 0 1 2 4 1 0 2 ROLL")
    assert box.screen.startswith(
        "Seat 2 WINS, deals 6\nSeat 1 BESTIAL FAILURE\nSeat 1 IMPAIRED\nSeat 2 MESSY"
    )


def test_a_new_turn_does_not_skip_one_that_has_just_begun(play):
    box = play().press("# 5 1 1 2 ROLL # 5 2 1 ROLL # 5 2 2 ROLL # 5 1 1 ROLL")
    assert "TURN 2\nSeat 1\n" in box.slip


def test_willpower_rerolls_three_dice_and_no_more(play):
    box = play(2, 2, 2, 2, 9, 9, 9, 9).press("1 4 0 1 ROLL PUSH 2 2 2 2 ROLL PUSH")
    assert box.facts("outcome")[-1]["successes"] == 3
