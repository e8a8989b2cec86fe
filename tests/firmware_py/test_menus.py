"""What each menu lists, in what order, and what it leaves out while dice are down."""

import pytest

from firmware_py.campaign.campaign import _face_counts
from firmware_py.record.entry import REAL_DICE
from tests.campaign.table import spell, table

PEOPLE = table("Guard", Zoe=2, Boss=0, Kitt=1)
OPEN = "1 7 2 1 5 ROLL"  # With the dice 3, 6 and 2, this waits for GIVE or PUSH.
BOOK = "# 8 1 1 1 5 ROLL"
CHANGE = "# 0 0 1 3"


def lines(box):
    return box.screen.splitlines()


def listed(box):
    return "".join(line[0] for line in lines(box)[1:])


def test_while_dice_are_down_nothing_that_starts_a_roll_or_changes_a_sheet_is_offered(sit):
    box = sit(3, 6, 2).press(OPEN)
    assert "ROLL" not in box.press("#").hints and "1" not in listed(box)
    assert listed(box.press("0")) == "124780"
    assert listed(box.press("0")).startswith("2")
    assert "PUSH" not in box.press("# GIVE").hints
    assert "PUSH" not in box.press("# 8 3").hints
    assert box.press("# 0 1 5 ROLL").page.choice.seat == 1, "a cut leads back to the question"


def test_an_evening_that_has_ended_cannot_end_again_and_a_cut_opens_the_next(sit):
    box = sit().press("# 0 6 PUSH")
    assert listed(box.press("# 0")) == "123457890"
    assert [each["kind"] for each in box.press("1 5 ROLL").entries[-2:]] == ["opening", "cut"]


def test_a_cut_says_from_which_key_it_counts_and_a_restart_that_it_is_gone(sit):
    box = sit().press("1 7 0 0 0 ROLL")
    assert "RESTART" not in box.paper and "cut is gone" not in box.paper
    assert box.press("# 0 1 4 2 ROLL").screen == "DICE CUT\n42"
    assert box.slip.endswith("from key 2 on\nCUT 42")
    assert "evening 1\nRESTART" in box.restart().paper and "The last cut is gone." in box.paper


@pytest.mark.parametrize(
    ("tally", "counts"),
    [
        ([2, 0, 1], ["1x2", "3x1"]),
        ([0] * 19 + [4], ["20x4"]),
        ([1, 0, 2] + [0] * 17 + [4], ["1-3x3", "19-21x4"]),
        ([0] * 21 + [4], ["22x4"]),
        ([1] * 11 + [0] * 89, ["1-10x10", "11-20x1"]),
    ],
)
def test_the_closing_slip_counts_a_die_above_d20_in_ranges(tally, counts):
    assert _face_counts(tally) == counts


def test_the_real_dice_form_says_who_had_them_until_now(sit):
    box = sit(table=PEOPLE).press("# 0 3")
    assert "Until now: nobody" in box.screen and box.hints["ROLL"] == "Nobody"
    assert box.press("2").hints["ROLL"] == "That's all"
    assert "Until now: Zoe" in box.press("ROLL # 0 3").screen
    assert lines(box.press("* * * * GIVE GIVE 2"))[1:3] == ["1 Kitt", "2 Zoe on"]
    assert box.press("1").campaign.journal.snapshot.settings.read(REAL_DICE) == [1, 2]
    assert box.press("# 0 3 ROLL").slip.endswith("rolled by:\nnobody")


def test_a_reprint_names_the_slip_that_holds_the_entry(sit):
    box = sit(9).press("1 7 0 1 0 ROLL # 0 2")
    assert box.screen == "Reprint\nSlip 2\nType its number, 1 to 4."
    assert box.press("3 ROLL").screen == "REPRINT\nSlip 2"
    assert box.press("# 0 2 PUSH 3 ROLL").screen == "REPRINT\nSlip 2 and all after it"
    assert box.facts("reprint") == [{"first": 2, "last": 4}, {"first": 2, "last": 5}]


@pytest.mark.parametrize(
    ("keys", "top"), [("PUSH 1", "Print so many?"), ("PUSH 2", "REPRINT"), ("1", "REPRINT")]
)
def test_a_reprint_of_over_twenty_entries_asks_first(sit, keys, top):
    box = sit()
    for _ in range(20):
        box.campaign.cut("1")
    assert lines(box.press(f"# 0 2 {keys} ROLL"))[0] == top


def test_characters_are_listed_by_seat_then_the_gms_then_npcs_then_those_away(sit):
    box = sit(table=PEOPLE).press(CHANGE)
    assert lines(box)[1:] == ["1 Kitt seat 1", "2 Zoe seat 2", "3 Boss seat 0", "4 Guard NPC"]
    assert listed(box.press("4")) == "123450" and "Make a player" in box.screen
    assert listed(box.press("* 1")) == "1234560" and "Make an NPC" in box.screen
    assert box.press("4 PUSH").screen == "Kitt, away\n1 Name\n2 Scores\n4 Bring back\n0 Done"
    assert lines(box.press(CHANGE))[-2:] == ["3 Guard NPC", "4 Kitt away"]
    assert lines(box.press("# 8 3 GIVE"))[1:] == ["1 Guard", "2 Kitt away"]
    assert lines(box.press("# 1 GIVE"))[1:] == ["1 Guard", "2 Kitt away"]
    assert box.press("2").screen.startswith("Kitt takes seat 1")


def test_someone_whose_seat_was_taken_comes_back_to_an_empty_one(sit):
    box = sit(table=table(Kitt=1, Zoe=2)).press(f"{CHANGE} 1 4 PUSH {CHANGE} 1 3")
    assert lines(box)[1:4] == ["1 empty", "2 Zoe", "3 empty"] and "0 GM" in lines(box)
    assert listed(box.press(f"1 {CHANGE} 2 4")) == "234567890"
    assert lines(box.press("5"))[0] == "Kitt, seat 5" and box.campaign.table.name(1) == "Zoe"


def test_an_npcs_own_list_seats_that_npc_and_can_make_them_a_player(sit):
    box = sit(table=table("Al", "Bo")).press(f"{CHANGE} 2 3 4 ROLL")
    assert box.campaign.table.name(4) == "Bo"
    assert lines(box.press(f"{CHANGE} 2 5 3"))[0] == "Bo, seat 3"
    assert lines(box.press("5"))[0] == "Bo, NPC"


def test_with_nobody_at_the_table_the_lists_say_what_to_do(sit):
    box = sit()
    assert box.press("GIVE").screen.startswith("Which NPC?\nThe GM has none yet.")
    assert listed(box.press("# 0 0 1")) == "12"
    assert "Or type any seat." in box.press("# 8 3").screen
    assert "The GM has no NPCs yet." in box.press("GIVE").screen
    assert "Nobody has played yet." in box.press("# GIVE").screen
    assert "GIVE" not in box.press("4").hints


def test_a_sheet_says_what_has_just_changed_until_the_next_key(sit):
    box = sit(table=PEOPLE)
    assert box.press("# 8 3").screen == "Whose sheet?\n1 Kitt\n2 Zoe\n0 Boss"
    assert box.press("# GIVE 1").hints["GIVE"] == "Name, seat"
    assert box.press("1 PUSH 3 ROLL").screen.startswith("Kitt: Blood 0 -> 3")


def test_a_campaign_may_be_given_its_own_name_but_not_anothers(sit):
    box = sit().press(f"# 0 0 6 {spell('a')} ROLL # 0 0 6 ROLL")
    assert box.screen == "A\nis the campaign's name." and box.slip.endswith("It is now called:\nA")
    assert box.press("# 0 0 3 ROLL").screen == "CAMPAIGN 2\nThis campaign is now in use."
    assert box.press(f"# 0 0 6 {spell('a')} ROLL").screen.startswith("That name is taken")
    box.box.campaigns.shelf.slots[1].saved = None
    assert "may never have been saved" in box.press("# 0 0 7 1").screen
    assert box.press("PUSH").screen == "DELETED\nA is deleted from this box. Campaign 2 is in use."


def test_a_digit_goes_through_a_notice_only_to_start_a_roll(sit):
    box = sit(3, 6, 2)
    box.navigator.notify("News", "Something.")
    assert box.hints["0-9"] == "next roll" and box.press(OPEN).facts("throw")
    box.navigator.notify("News", "Something.")
    assert box.press("1 PUSH").screen.startswith("NEWS") and not box.facts("choice")


def test_the_last_roll_is_voided_at_3_or_at_6_if_something_came_after_it(sit):
    box = sit(3, 6, 2).press(f"{OPEN} GIVE # 9")
    assert listed(box) == "12347" and "2 Take back a choice" in lines(box)
    assert box.press("6").screen == "Void Seat 1, Check?\nNo sheet changes.\nThe paper will say so."
    assert lines(box.press(f"{BOOK} # 9"))[3] == "3 Void: Seat 1 takes"
    assert "6 Void the roll" in lines(box.press("PUSH"))
    assert box.press("6").screen.startswith("Void Seat 1, Check?") and "Later rolls" not in box.screen
    assert box.press("* 7").screen.endswith("2 Seat 1, Check lost") and "ROLL" not in box.hints
    assert "Choose again" in box.press("2 2").screen


def test_a_booking_alone_has_no_roll_to_void_and_no_dice_to_keep(sit):
    box = sit().press(f"{BOOK} # 9")
    assert "6" not in listed(box) and box.hints["ROLL"] == "Earlier"
    assert "dice" not in box.press("1 2 7").screen
    assert "It now reads:" in box.press("ROLL").slip
    assert "does not count." in box.press("# 9 3 PUSH").slip.replace("\n", " ") and "dice" not in box.slip


@pytest.mark.parametrize(
    ("keys", "fate"),
    [
        ("3 3", "The dice stand, and  1 more is thrown."),
        ("3 4", "The dice stand, and  2 more are thrown."),
        ("3 1", "The dice stand, but  1 is set aside."),
        ("3 0", "The dice stand, but  2 are set aside."),
        ("2 2 0", "The dice stand, but  the choices are undone."),
        ("2", "The dice stand."),
    ],
)
def test_a_correction_says_beforehand_what_becomes_of_the_dice(sit, keys, fate):
    assert fate in lines(sit(3, 6, 2).press(f"{OPEN} PUSH # 9 1 {keys}"))


@pytest.mark.parametrize(
    ("answer", "keys", "said", "unsaid"),
    [
        ("", "2 2 0", "The dice stand:", "is undone"),
        ("PUSH", "2 2 0", "What was chosen on the old numbers is undone.", "old terms"),
        ("", "3 3", "What was forgotten is thrown:", "Set aside"),
        ("", "3 3", "1 more die:", "Set aside"),
        ("", "3 4", "2 more dice:", "Set aside"),
        ("", "4 2", "It was Seat 2, not Seat 1.", "is now"),
    ],
)
def test_a_corrections_slip_says_only_what_happened(sit, answer, keys, said, unsaid):
    slip = sit(3, 6, 2, 1, 1).press(f"{OPEN} {answer} # 9 1 {keys} ROLL").slip.replace("\n", " ")
    assert said in slip and unsaid not in slip


@pytest.mark.parametrize(
    ("bids", "cause"), [("4 ROLL", "All agree to bid this round"), ("4 ROLL 5 ROLL", "A bid was mistyped.")]
)
def test_bidding_again_says_whether_the_bids_had_been_revealed(sit, bids, cause):
    box = sit(7, 7).press(f"# 1 1 5 0 2 5 0 ROLL PUSH {bids} # 9 5 PUSH")
    assert f"BIDS VOID\n{cause}" in box.paper and "1 of 2" in box.screen


def test_in_the_middle_of_a_roll_a_submenu_stays_for_its_one_aside(sit):
    assert sit(1).press("1 7 0 2 0 ROLL # 8").screen == "Harm, heal...\n3 A sheet"


def test_a_digit_goes_through_a_notice_over_a_result_and_starts_the_next_roll(sit):
    box = sit(5).press("1 7 0 1 0 ROLL")
    box.navigator.notify("Saved", "You can pull the stick.")
    assert box.press("2").screen.startswith("Seat 2 60% pass\nAttribute 5, Advantage _")
