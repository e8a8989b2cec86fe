import pytest

from rules.storypath import forms
from tests.rules.facts import form, last


@pytest.fixture
def play(sit):
    return lambda *dice: sit(*dice, table='game = "storypath"')


def against(box):
    """The last roll's successes, and the Difficulty that they had to meet."""
    return last(box)["successes"], last(box)["difficulty"]


def test_tens_add_dice_and_complications_are_bought_off_or_suffered(play):
    box = play(10, 8, 1, 2, 10, 9).press("1 4 1 2 GIVE 3 GIVE 1 GIVE 2 ROLL")
    assert "3 spare" in box.screen
    assert "[10] [8] 1 2 +[10] +[9] 4 + 1 = 5\n" in box.screen
    slip = box.press("2 3 ROLL").slip
    assert slip.endswith("Bought off: Complications 1, 2\nSUCCESS\nSuffers Complication 3")


def test_a_botch_gets_no_enhancement_but_a_consolation(play):
    assert play(1, 2, 3, 4).press("1 4 3 1 ROLL").slip.endswith("BOTCH\nA Consolation is due.")


def test_ultra_doubles_tens_and_has_no_botch(play):
    box = play(10, 2, 2, 2, 1, 1, 1, 1).press("# 6 2 1 4 0 2 ROLL")
    assert against(box) == (2, 2) and last(box)["success"]
    outcome = last(box.press("1 ROLL"))
    assert (outcome["successes"], outcome["success"], outcome["botch"]) == (0, False, False)


def test_each_helper_gives_at_most_three(play):
    box = play(8, 1, 1, 1, 8, 8, 8, 8, 9, 2, 2, 2).press("1 4 0 5 PUSH 2 4 PUSH 3 4 ROLL")
    assert (
        "Seat 2 gives Seat 1 +3\nSeat 3 gives Seat 1 +1\nRolled 1 Enhancement 4\nEnhancement over 3"
        in box.slip
    )


def test_a_demigod_has_a_target_of_their_own(play):
    box = play(*[7] * 8).press("# 5 7 2 ROLL # 2 1 4 0 2 4 0 ROLL")
    assert last(box) == {"successes": [0, 4], "winner": 2, "left": 3}


def test_a_tied_clash_goes_to_the_attacker(play):
    assert play(8, 9).press("# 1 1 1 0 2 1 0 ROLL").facts("outcome")[0]["success"]


def test_a_mixed_action_asks_which_task_when_there_is_enough_for_one(play):
    box = play(8, 8, 2, 2).press("# 3 1 6 0 2 4 1 3 ROLL")
    assert "Task 1 takes 2\n2 Task 2 takes 2" in box.screen
    assert last(box.press("2"))["success"] == [False, True]
    assert "TASK 2 ONLY" in box.slip


def test_a_drawback_can_be_a_complication(play):
    assert last(play(8, 2, 2, 2).press("1 4 1 PUSH 1 2 2 ROLL"))["suffered"] == [2]


def test_a_drawback_waits_for_another_action(play):
    box = play(*[8, 2, 2, 2] * 5).press("1 4 1 PUSH 2 2 1 ROLL 2 4 0 1 ROLL 1 ROLL")
    assert "Difficulty +2 on this roll" in box.screen
    assert against(box.press("GIVE")) == (1, 1) and last(box)["success"]
    assert against(box.press("1 ROLL PUSH")) == (1, 3)
    assert against(box.press("1 ROLL")) == (1, 1)


def test_a_drawback_can_help_an_antagonist_or_be_dropped(play):
    box = play(*[8, 2, 2, 2] * 3).press("1 4 1 PUSH 3 2 1 ROLL 0 4 0 3 ROLL PUSH")
    assert against(box) == (3, 3)
    assert "No drawback" in box.press("1 4 1 PUSH 3 2 1 ROLL # 4 1 # 4").screen


def test_thirty_dice_and_a_long_run_of_tens_are_all_shown(play):
    box = play(*[10] * 70, *range(1, 10), *[5] * 21).press("1 GIVE 3 0 0 1 ROLL")
    assert box.slip.count("[10]") == 70
    assert "72 successes" in box.screen
    assert not box.rig.box.frame().clipped


def test_a_small_pool_does_not_swallow_the_next_digit(play):
    assert form(play().press("1 3 0 2")) == {"seat": 1, "pool": 3, "enhancement": 0, "difficulty": 2}
    assert form(play().press("1 0"))["pool"] == 10


def test_a_race_reports_a_botch_and_the_losers_consolation(play):
    slip = play(1, 2, 8, 9).press("# 2 1 2 0 2 2 0 ROLL").slip
    assert "Seat 1 BOTCH" in slip
    assert "A Consolation is due to Seat 1" in slip


def test_a_mixed_action_shows_what_was_suffered(play):
    assert play(8, 8).press("# 3 1 2 0 1 4 0 1 GIVE 3 ROLL").screen.endswith("Suffers Complication 3")


def test_a_clash_has_a_difficulty_of_at_least_one(play):
    box = play(2, 2).press("# 1 1 1 0 2 1 0 ROLL")
    assert against(box) == (0, 1) and not last(box)["success"]
    assert "Seat 1 LOSES" in box.slip
    assert play(8, 2).press("# 1 1 1 0 2 1 0 ROLL").facts("outcome")[0]["left"] == 0


def test_an_enhancement_of_three_is_not_remarked_on(play):
    assert "rare" not in play(8).press("1 1 3 1 ROLL").slip


def test_a_clash_shows_both_pools_dice_and_the_sum(play):
    box = play(8, 2, 9, 9).press("# 1 1 2 2 2 2 0 ROLL")
    assert box.screen.startswith("Seat 1 WINS\nSeat 1 [8] 2 +2=3\nSeat 2 [9] [9] =2\n")


def test_a_forgotten_die_is_thrown_and_an_extra_one_takes_its_added_die_with_it(play):
    box = play(8, 2, 10, 3, 9).press("1 3 0 2 ROLL # 9 1 3 4 ROLL")
    assert "[8] 2 [10] [9] 3\nSuccesses 3" in box.slip
    assert "Set aside: 10 9 3" in box.press("# 9 1 3 2 ROLL").slip
    assert box.facts("outcome")[-1]["successes"] == 1


def test_a_pool_can_be_corrected_to_over_ten(play):
    box = play(*[8] * 11).press("1 0 0 2 ROLL # 9 1 3 GIVE 1 1 ROLL")
    assert box.facts("outcome")[-1]["successes"] == 11


def test_a_wrong_seat_is_corrected_to_its_own_target(play):
    box = play(7, 7).press("# 5 7 2 ROLL 1 2 0 2 ROLL # 9 1 4 2 ROLL")
    assert "Seat 2 Pool 2 Target 7\n[7] [7]\nSuccesses 2" in box.slip


@pytest.mark.parametrize("menu", "12")
def test_each_side_of_a_clash_or_race_may_have_helpers(play, menu):
    box = play(8, 8, 8, 9, 8, 2).press(f"# {menu} 1 1 PUSH 3 2 1 2 1 PUSH 4 2 0 ROLL")
    assert [each["successes"] for each in box.facts("total")] == [1 + 1 + 2, 1 + 1]


def test_a_helper_cannot_also_be_the_opponent(play):
    assert "3 is not on offer" in play().press("# 1 1 1 PUSH 3 2 0 3").screen


def test_a_mixed_action_asks_in_the_order_of_a_challenge(play):
    slots = play().press("# 3 1 6 1").page.state.form.slots[1:4]
    asked = [(slot.field.name.split()[-1], slot.value) for slot in slots]
    assert asked == [("pool", 6), ("enhancement", 1), ("difficulty", 1)]


def test_a_helped_challenge_reaches_the_facts_that_earlier_releases_stored(play):
    """With any others, one that an upgrade finds open would be voided."""
    box = play(8, 9, 8).press("1 2 0 1 PUSH 2 1 ROLL")
    assert [entry["kind"] for entry in box.entries][-4:] == ["throw", "enhancement", "successes", "outcome"]
    assert box.facts("enhancement") == [{"enhancement": 1}]


def test_a_helper_is_on_the_result(play):
    box = play(8, 2, 2, 2, 8, 9).press("1 4 0 3 PUSH 2 2 ROLL")
    assert box.screen == "SUCCESS\n3 successes,  needed 3\nSeat 1 [8] 2 2 2 +2=3\nSeat 2 helps, +2"


def test_a_different_roll_starts_with_no_enhancement(play):
    box = play(*[8] * 9).press("1 4 2 1 ROLL 1 5")
    assert "Pool 5, Enhancement _" in box.screen
    assert against(box.press("ROLL")) == (5, 1)


@pytest.mark.parametrize("keys", ["1 4 0 1", "# 1 1 4 0 2 4 0", "# 3 1 2 0 1 4 0 1"])
def test_a_complication_is_always_on_give(play, keys):
    assert play().press(keys).hints["GIVE"] == "Complication"


# Task 1 has 2 Enhancement spare, and task 2 takes one rolled success.
MIXED = "# 3 1 2 3 1 2 0 1"


@pytest.mark.parametrize("task", ["1", "3", ""])
def test_a_tasks_spare_enhancement_buys_off_its_complication(play, task):
    box = play(8, 2).press(f"{MIXED} GIVE 2 {task} ROLL")
    assert box.screen.endswith("free")
    assert last(box.press("1 ROLL")) == {"success": [True, True], "left": 0, "suffered": []}


def test_a_complications_task_is_seen_before_the_roll(play):
    box = play().press("# 3 1 ROLL 2 0 1 GIVE 1 2 GIVE 2 ROLL")
    assert box.screen.endswith("Complication 1 task 2\nComplication 2 both tasks") and not box.facts("throw")


def test_spare_enhancement_cannot_buy_off_the_other_tasks_complication(play):
    box = play(8, 2).press(f"{MIXED} GIVE 1 2 ROLL")
    assert last(box)["suffered"] == [1] and "Suffers Complication 1 (task 2)" in box.slip.replace("\n", " ")


def test_spare_enhancement_and_successes_pay_together_and_only_once(play):
    box = play(8, 8).press(f"{MIXED} GIVE 3 1 GIVE 1 1 ROLL")
    assert box.screen.endswith("1 Level 3 on task 1 costs 1\n2 Level 1 on task 1 free")
    assert last(box.press("1 ROLL")) == {"success": [True, True], "left": 0, "suffered": [1]}


def test_spare_enhancement_saves_the_rolled_successes_and_is_not_left_to_spend(play):
    assert last(play(8, 8).press(f"{MIXED} GIVE 1 1 ROLL 1 ROLL"))["left"] == 1


def test_a_failed_task_has_no_complication_and_lends_no_enhancement(play):
    box = play(8, 2).press("# 3 1 2 0 1 2 2 5 GIVE 1 2 GIVE 2 3 ROLL")
    assert last(box) == {"success": [True, False], "left": 0, "suffered": [2]}


def test_with_no_rolled_success_spare_enhancement_buys_nothing(play):
    box = play(2, 2).press(f"{MIXED} GIVE 2 1 ROLL")
    assert last(box) == {"success": [False, False], "left": 0, "suffered": []}


def test_a_complication_on_the_wrong_task_is_corrected(play):
    box = play(8, 2).press(f"{MIXED} GIVE 2 2 ROLL # 9 1 PUSH")
    [line] = [each for each in box.screen.splitlines() if each.endswith("Task 2") and "Complication" in each]
    box.press(f"{line[0]} 1 ROLL 1 ROLL")
    assert [each["suffered"] for each in box.facts("outcome")] == [[2], []] and len(box.facts("throw")) == 1


def test_an_open_mixed_action_that_was_stored_with_no_task_for_its_complication_resumes(play, monkeypatch):
    def not_asked(key):
        yield from ()

    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(forms, "_task_of_complication", not_asked)
        box = play(8, 8).press("# 3 1 2 0 2 2 0 2 GIVE 3 ROLL")
    assert last(box.restart().press("2")) == {"success": [False, True], "left": 0, "suffered": [3]}
    assert not box.facts("void")


@pytest.mark.parametrize(
    ("dice", "consoled"),
    [
        ((2, 2, 2, 2), ["Seat 1", "Seat 2"]),
        ((8, 2, 2, 2), ["Seat 2"]),
        ((2, 2, 8, 2), ["Seat 1"]),
        ((8, 2, 8, 2), []),
        ((8, 8, 8, 2), []),
    ],
)
def test_whoever_has_no_success_in_a_race_earns_a_consolation(play, dice, consoled):
    box = play(*dice).press("# 2 1 2 0 2 2 0 ROLL")
    assert [name for name in ("Seat 1", "Seat 2") if f"Consolation is due to {name}" in box.slip] == consoled
    assert box.screen.partition("Consolation: ")[2] == ", ".join(consoled)
