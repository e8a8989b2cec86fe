import pytest

from firmware_py.screen.frame import screen_count
from hw.keys import Key
from rules import fight
from rules.vampire import ledger
from rules.vampire.book import Track, Tracker
from rules.vampire.ledger import TRACKERS
from rules.words import Dice
from tests.rules.facts import form, hands, last, sheet, shows_it_all


@pytest.fixture
def play(sit):
    return lambda *dice, table="": sit(*dice, table=f'game = "vampire"\n{table}')


def health(box, seat):
    return ledger.tracker(sheet(box, seat), Track.HEALTH)


def willpower(box, seat):
    return ledger.tracker(sheet(box, seat), Track.WILLPOWER)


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
    assert [part.special for part in box.page.view().parts if isinstance(part, Dice)] == [{2, 3}]


def test_willpower_rerolls_once_never_a_hunger_die_and_is_marked(play):
    box = play(2, 3, 6, 4, 9, 9).press("1 4 1 3 ROLL PUSH 4 2 3 ROLL")
    assert "re-rolls 2 3" in box.slip and "Successes 3 Difficulty 3" in box.slip
    assert willpower(box, 1) == Tracker(5, superficial=1)
    assert last(box) == {"result": "win", "successes": 3}
    assert "PUSH" not in box.hints


def test_only_a_plain_failure_can_be_a_win_at_a_cost(play):
    box = play(6, 2, 2, 2, 2, 2, 2, 2).press("1 4 0 2 ROLL GIVE")
    assert last(box) == {"result": "win at a cost", "successes": 1}
    assert "GIVE" not in box.press("1 ROLL").hints


def test_rousing_raises_the_hunger_that_the_next_test_uses(play):
    box = play(5, 2, 3).press("# 4 1 4 1 ROLL")
    assert form(box.press("1"))["hunger"] == 5
    assert last(box.press("# 4 1 5 2 ROLL")) == {"hunger": 5, "frenzy": True}
    assert "HUNGER STAYS 5" in box.slip


def test_damage_is_marked_on_the_table_files_tracker_and_settled_again_after_a_reroll(play):
    table = '[[character]]\nname = "Ada"\nseat = 2\ntrackers = { health = 7 }'
    box = play(6, 6, 6, 6, 2, 2, 2, 2, 9, 9, table=table).press("# 1 1 4 0 1 2 2 4 0 ROLL")
    assert last(box)["taken"] == [0, 5]
    assert health(box, 2) == Tracker(7, aggravated=5)
    tallies = box.press("PUSH 2 2 2 ROLL").entries[-1]["private"]["move"]["tallies"]
    assert [each for each in tallies if "damage" in each[0]] == [["Health damage", "Ada", 3, "seat 2"]]
    assert health(box, 2) == Tracker(7, aggravated=3)
    assert willpower(box, 2) == Tracker(5, superficial=1)


def test_a_two_sided_tie_hurts_both(play):
    assert play(6, 6).press("# 2 1 1 0 2 2 2 1 0 0 4 ROLL").facts("outcome")[0]["taken"] == [1, 3]


def test_a_round_shows_who_has_yet_to_act_and_tires_the_defender(play):
    box = play(*[2] * 99).press("# 5 1 1 2 3 4 ROLL")
    assert last(box.press("# 1 1 4 0 0 1 4 5 0 ROLL"), "turn") == {"to_act": [2, 3, 4]}
    assert hands(box.press("# 1 2 4 0 0 1 4 5 0 ROLL")) == [(2, 4), (4, 4)]
    assert hands(box.press("# 1 3 4 0 0 1 4 5 0 ROLL")) == [(3, 4), (4, 3)]
    assert box.press("*").screen == (
        "Who acts? round 1\n1 Seat 1 done\n2 Seat 2 done\n3 Seat 3 done\n4 Seat 4"
    )
    assert "had acted already" in box.press("1 ROLL").slip
    assert box.press("# 5 2 4 ROLL *").screen == "Who acts? round 2\n1 Seat 1\n2 Seat 2\n3 Seat 3\n4 Seat 4"
    assert hands(box.press("# 1 1 4 0 0 1 4 ROLL")) == [(1, 4), (4, 5)]
    assert fight.current(box.press("# 5 3 *").campaign.table) is None


@pytest.mark.parametrize("action", ["{} 1 0 1 ROLL", "# 5 2 {} ROLL"], ids=["a test", "no roll"])
def test_an_actions_slip_notes_a_second_action_and_the_end_of_the_round(play, action):
    box = play(2, 2, 2).press("# 5 1 1 2 ROLL").press(action.format(1))
    assert "Seat 1 had acted already.\nYet to act: Seat 2" in box.press(action.format(1)).slip
    assert last(box.press(action.format(2)), "turn") == {"to_act": []}
    assert "All have acted. Declare for round 2." in " ".join(box.slip.split())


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
    assert box.screen.splitlines()[:5] == [
        "Seat 2 WINS 6 to 0",
        "Seat 1:  BESTIAL FAILURE",
        "Seat 1 takes 6 Aggravated",
        "TORPOR or DEATH",
        "Seat 2:  MESSY CRITICAL",
    ]


def test_a_conflicts_screen_says_when_a_tracker_is_full(play):
    box = play(6, 6, 2).press("# 7 1 2 6 5 ROLL # 1 1 2 0 0 1 2 1 0 ROLL")
    assert "Seat 2 takes 1 Superficial\n2, halved Health IMPAIRED\n" in box.screen


def test_a_new_round_does_not_skip_one_that_has_just_begun(play):
    box = play().press("# 5 1 1 2 ROLL # 5 2 1 ROLL # 5 2 2 ROLL # 5 1 1 ROLL")
    assert "ROUND 2\nSeat 1\n" in box.slip


def test_a_new_round_follows_one_in_which_someone_has_acted(play):
    box = play().press("# 5 1 1 2 ROLL")
    for number in (2, 3, 4):
        now = fight.current(box.press("# 5 2 1 ROLL # 5 1 ROLL").campaign.table)
        assert (now.number, now.to_act) == (number, [1, 2])


def test_willpower_rerolls_three_dice_and_no_more(play):
    box = play(2, 2, 2, 2, 9, 9, 9, 9).press("1 4 0 1 ROLL PUSH 2 2 2 2 ROLL PUSH")
    assert box.facts("outcome")[-1]["successes"] == 3


def test_a_slip_follows_the_margin_the_weapon_and_the_halving(play):
    box = play(10, 10, 6, 6, 2).press("# 1 1 3 0 1 1 2 2 0 ROLL")
    assert "Seat 1 Successes 5\n3 + 2 for 10s = 5\n" in box.slip
    assert "Margin 4 + weapon 1 = 5,\nhalved to 3\nSeat 2 takes 3 Superficial" in box.slip
    assert box.screen.startswith("Seat 1 WINS 5 to 1\n")
    assert box.screen.endswith(
        "takes 3 Superficial\n5, halved Health 3 of 6\nSeat 1 [10] [10] [6]\nSeat 2 [6] 2"
    )


def test_several_rouse_checks_are_one_entry_and_each_has_its_own_reroll(play):
    box = play(2, 7, 4, 1, 5, 5).press("# 4 1 2 2 3")
    assert "42% safe" in box.screen
    assert box.press("ROLL").slip.endswith("2 of 3 checks failed.\nHUNGER RISES TO 4")
    assert box.facts("outcome") == [{"hunger": 4, "frenzy": False}]


def test_rouse_checks_past_the_highest_hunger_call_for_frenzy(play):
    assert play(2, 2).press("# 4 1 4 1 2 ROLL").slip.endswith("HUNGER RISES TO 5\nTest for frenzy.")


def test_a_sheet_shows_on_the_screen_before_it_is_printed(play):
    box = play().press("# 7 1 1 7 3 2 ROLL # 7 4 1 2 ROLL # 7 3 1")
    assert (
        box.screen
        == "Seat 1\nHunger 2\nHealth 2 of 7 left\n3 Superficial,  2 Aggravated\nWillpower 5 of 5 left"
    )


def test_marks_that_a_smaller_size_in_the_file_hid_come_back(play, tmp_path):
    def ada(boxes):
        return f'game = "vampire"\n[[character]]\nname = "Ada"\nseat = 1\ntrackers = {{ health = {boxes} }}'

    def resize(boxes):
        (tmp_path / "table0.toml").write_text(ada(boxes))
        return box.restart()

    box = play(table=ada(12).partition("\n")[2]).press("# 6 1 1 2 2 ROLL")
    assert health(box, 1) == Tracker(12, 11, 0)
    assert health(resize(9).press("# 6 1 2 2 ROLL"), 1) == Tracker(9, 7, 2)
    assert last(box)["impaired"]
    assert health(resize(12), 1) == Tracker(12, 9, 2)


def test_a_slip_draws_a_trackers_boxes_in_fives(play):
    box = play().press("# 7 2 1 4 4 ROLL # 7 1 1 7 2 3 ROLL # 7 3 1 ROLL")
    assert box.slip.endswith("Health [XXX// __]\nWillpower [////]\nIMPAIRED")


def test_a_size_set_at_the_panel_loses_no_marks_but_healing_does(play):
    box = play().press("# 7 1 1 9 4 4 ROLL")
    assert health(box.press("# 7 1 1 5 ROLL"), 1) == Tracker(5, 1, 4)
    assert last(box)["impaired"]
    assert health(box.press("# 7 1 1 9 ROLL"), 1) == Tracker(9, 4, 4)
    assert health(box.press("# 7 1 1 5 0 ROLL # 7 1 1 9 ROLL"), 1) == Tracker(9, 0, 4)


def test_a_forgotten_die_leaves_the_hunger_dice_as_they_were(play):
    box = play(7, 2, 1, 9).press("1 3 1 2 ROLL # 9 1 3 4 ROLL")
    assert box.slip.endswith("[7] 2 [9]\nHunger: 1\nSuccesses 2 Difficulty 2\nWIN")


def test_a_forgotten_rouse_check_is_thrown_and_the_first_stands(play):
    box = play(2, 3).press("# 4 1 1 1 ROLL # 9 1 3 2 ROLL")
    assert [outcome["hunger"] for outcome in box.facts("outcome")] == [2, 3]


def test_damage_moves_with_a_corrected_seat(play):
    box = play(7, 8, 2).press("# 1 1 2 0 0 2 2 1 0 ROLL # 9 1 8 3 ROLL")
    assert health(box, 2) == Tracker(6)
    assert health(box, 3) == Tracker(6, aggravated=2)


def test_a_won_test_deals_its_margin_and_a_weapon_whose_kind_alone_is_remembered(play):
    box = play(*[6] * 8).press("1 4 0 1 ROLL GIVE 2 2 2 ROLL")
    assert box.facts("outcome")[-1]["marked"] == [0, 5]
    assert "Weapon _, Aggravated Health" in box.press("1 4 0 3 ROLL GIVE 3").screen
    assert last(box.press("ROLL"))["marked"] == [0, 1]


def test_a_reroll_that_loses_the_win_takes_the_damage_off_offer(play):
    box = play(6, 2).press("1 1 0 1 ROLL")
    assert box.hints["GIVE"] == "Harm"
    assert "GIVE" not in box.press("PUSH 6 ROLL").hints
    assert not box.box.stack.press(Key.GIVE)


def test_the_next_round_takes_two_presses_and_the_same_weapons(play):
    box = play(6, 6, 2, 2, 2, 2, 6, 6).press("# 2 1 2 0 1 2 2 2 0 3 2 ROLL ROLL ROLL")
    assert [each["taken"] for each in box.facts("outcome")] == [[0, 3], [5, 0]]


def test_a_long_result_turns_by_itself_and_keeps_its_buttons(play):
    box = play(*[6] * 40).press("# 2 1 GIVE 2 0 0 0 1 2 GIVE 2 0 0 0 1 ROLL")
    assert screen_count(box.page.view()) > 1 and shows_it_all(box)
    assert box.hints["ROLL"] == "Fight on"


GHOUL = '[[npc]]\nname = "Ghoul"\ntrackers = { health = 9 }'
GHOUL_IN_SEAT_9 = "# 7 5 1 ROLL"


def test_setting_a_tracker_gives_old_and_new(play):
    box = play().press("# 7 1 1 7 3 2 ROLL # 7 1 1 PUSH 1 ROLL # 7 2 1 4 1 ROLL")
    assert "Seat 1\nBoxes 6 -> 7\nSuperficial 0 -> 3\nAggravated 0 -> 2\nHealth" in box.paper
    assert "Seat 1\nSuperficial 3 -> 1\nHealth" in box.paper
    assert "Seat 1\nBoxes 5 -> 4\nSuperficial 0 -> 1\nWillpower" in box.paper


@pytest.mark.parametrize("boxes", ["PUSH", "7"])
def test_an_npcs_old_size_is_neither_given_away_nor_made_up(play, boxes):
    slip = play(table=GHOUL).press(f"{GHOUL_IN_SEAT_9} # 7 1 9 {boxes} 2 ROLL").slip
    assert "Ghoul\nSuperficial 0 -> 2\nHealth" in slip


def test_a_reroll_shows_no_tracker_that_the_slip_has_not_drawn(play):
    box = play(2, 7, 8, table=GHOUL).press(f"{GHOUL_IN_SEAT_9} # 3 1 1 0 9 1 0 ROLL PUSH 1 2 ROLL")
    assert [outcome["successes"] for outcome in box.facts("outcome")] == [[0, 1], [1, 1]]
    assert box.campaign.table.sheet(9).is_secret(TRACKERS, "Health")


def test_willpower_is_on_push_and_lists_both_sides_by_seat(play):
    box = play(6, 2, 7).press("# 3 5 1 0 2 1 0 ROLL")
    assert box.hints["PUSH"] == "Willpower" and "GIVE" not in box.hints
    assert box.press("PUSH").screen == "Who re-rolls?\n2 Seat 2 0 successes\n5 Seat 5 1 success"
    assert last(box.press("2 2 ROLL"))["successes"] == [1, 1]
    assert (willpower(box, 2), willpower(box, 5)) == (Tracker(5, superficial=1), Tracker(5))
    assert box.press("PUSH").screen.startswith("Seat 5: re-roll")


def test_an_attacker_is_said_to_win_the_tie(play):
    box = play(6, 6, 6, 6).press("# 1 1 2 0 0 1 2 2 0 ROLL")
    assert box.screen.startswith("Seat 1 WINS THE TIE\n")
    assert "A tie goes to the attacker." in box.slip


@pytest.mark.parametrize(
    ("kind", "words"),
    [(1, "takes 2 Superficial\n4, halved Health 4 of 6"), (2, "takes 4 Aggravated\nHealth 2 of 6")],
)
def test_damage_is_told_with_its_kind_any_halving_and_the_health_left(play, kind, words):
    assert f"Seat 2 {words}\n" in play(6, 6, 2).press(f"# 1 1 2 0 2 {kind} 2 1 0 ROLL").screen
