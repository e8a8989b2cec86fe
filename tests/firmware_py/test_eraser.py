"""Any play of the evening can be put right, and nothing but that play changes."""

import re

import pytest

from firmware_py.record.history import MOST_PLAYS
from firmware_py.verify import verify_file
from rules.steps import Listed
from tests.campaign.table import spell
from tests.rules.facts import effects, influences, thrown
from tests.sheets import group_of

KITT = """
[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7 }
counters = { hp = 20 }
traits = { hacking = -2 }
"""
PRICE_8 = "1 1 0 1 5 ROLL PUSH"  # The die shows 3.
OTHER_ROLL = "2 9 0 1 0 ROLL"
WIN_BY_5, DEAL_IT = "1 5 0 1 ROLL", "GIVE 2 0 2 ROLL"
D12, OFF_HP = "# 0 9 1 1 1 2 ROLL", "GIVE 1 ROLL"


def playing(game, more=""):
    return f'game = "{game}"\n{KITT}{more}'


def has(box, key, seat=1):
    return group_of(box.campaign.table.sheet(seat), key)


def pick(box, words):
    """Press the key of the first line that has these words."""
    return box.press(next(line for line in box.screen.splitlines()[1:] if words in line)[0])


def said(box):
    return " ".join(box.slip.split())


@pytest.mark.parametrize("repair", ["# 9 3 PUSH", "# 9 6 PUSH", "# 9 1 2 6 ROLL", "# 9 2"])
def test_a_vampires_damage_goes_with_its_roll(sit, repair):
    box = sit(*[7] * 5, table=playing("vampire")).press(f"{WIN_BY_5} {DEAL_IT}")
    assert has(box, "marks", 2) == {"Health aggravated": 4}
    assert has(box.press(repair).restart([]), "marks", 2) == {}


def test_a_vampires_damage_is_dealt_once_and_follows_a_corrected_margin(sit):
    box = sit(*[7] * 5, table=playing("vampire")).press(f"{WIN_BY_5} {DEAL_IT}")
    assert "Back to its result" not in box.press("# 9").screen
    assert has(box.press("1 2 3 ROLL"), "marks", 2) == {"Health aggravated": 2}


def test_marks_overflow_as_the_tracker_stands_once_an_earlier_wound_is_void(sit):
    box = sit(table=playing("vampire")).press("# 6 1 1 8 ROLL # 6 1 1 8 ROLL")
    assert has(box, "marks") == {"Health superficial": 4, "Health aggravated": 2}
    assert has(box.press("# 9 7 2 3 PUSH"), "marks") == {"Health superficial": 4}


@pytest.mark.parametrize("game", ["rustbelt", "dice"])
def test_a_counter_follows_the_plain_dice_that_came_off_it(sit, game):
    box = sit(9, table=playing(game)).press(f"{D12} {OFF_HP}")
    assert has(box, "counters") == {"hp": 11} and "GIVE" not in box.press("# 9 4").hints
    assert has(pick(box.press("# 9 1"), "Add").press("3 ROLL"), "counters") == {"hp": 8}
    assert has(box.press("# 9 3 PUSH"), "counters") == {"hp": 20}


def test_one_total_comes_off_several_counters_but_each_only_once(sit):
    bo = '[[character]]\nname = "Bo"\nseat = 2\ncounters = { hp = 30 }'
    box = sit(9, table=playing("dice", bo)).press(f"{D12} {OFF_HP} GIVE")
    assert "Kitt" not in box.screen
    assert (has(box.press("2 ROLL"), "counters", 2), has(box, "counters")) == ({"hp": 21}, {"hp": 11})


def test_an_edit_outlives_the_take_back_of_a_push_that_had_moved_its_line(sit):
    box = pick(sit(3, table=KITT).press(f"{PRICE_8} # GIVE 1"), "Tough").press("5 ROLL # 9 2 GIVE")
    assert (has(box, "attributes")["Tough"], has(box, "harm"), box.facts("void")) == (5, {}, [])


def test_a_new_maximum_does_not_fix_the_value_that_it_kept(sit):
    box = sit(table=KITT).press("# GIVE 1 1 GIVE 1 2 ROLL # GIVE 1 0")
    pick(pick(box, "Counters"), "hp").press("PUSH 2 5 ROLL")
    assert has(box, "counters") == {"hp": "8/25"}
    assert has(box.press("# 9 7 2 3 PUSH"), "counters") == {"hp": "20/25"}


@pytest.mark.parametrize("between", ["", "# 8 3 1 ROLL # 9 4"])
def test_a_recovery_counts_against_a_price_that_is_corrected_and_taken_again(sit, between):
    box = sit(3, table=KITT).press(
        f"{PRICE_8} GIVE 1 # 8 2 1 1 3 ROLL # 9 1 2 1 6 ROLL PUSH {between} GIVE 1"
    )
    assert has(box, "harm") == {"Blood": 6}
    assert "With what was done since: Kitt: Blood 0 -> 6" in said(box) and "0 -> 6" in box.screen


def test_a_trait_below_nothing_goes_lower_and_stops_at_terrible(sit):
    box = sit(table=playing("infowar"))
    for _ in range(2):
        assert has(pick(box.press("# GIVE 1"), "Hacking").press("GIVE ROLL"), "traits") == {"Hacking": -3}


def test_a_void_names_the_roll_as_it_was_corrected(sit):
    box = sit(3, table=KITT).press(f"{PRICE_8} # 9 1 1 2 ROLL PUSH # 9 3 PUSH")
    assert "Kitt Savvy 7" in box.slip and "Tough" not in box.slip


def test_a_void_counts_against_the_seat_that_the_roll_was_corrected_to(sit):
    box = pick(sit(3).press("1 4 0 1 5 ROLL # 9 1"), "Who rolls").press("2 ROLL # 9 3 PUSH")
    assert box.facts("void")[0]["seats"] == [2]


def test_nobody_gets_the_identity_or_the_secrets_of_an_npc_whose_making_was_voided(sit):
    box = sit(table=KITT).press(f"GIVE ROLL {spell('ogre')} ROLL")
    ogre = box.campaign.table.sheet(9).holder
    box.press("# 8 6 9 4 8 8 ROLL # 9 7 2 3")
    assert "Ogre and their sheet are gone." in box.screen
    box.press(f"PUSH # 0 0 1 1 {spell('bo')} ROLL 2")
    bo = box.campaign.table.sheet(2)
    assert (bo.name, bo.blank) == ("Bo", True) and bo.holder != ogre


def test_a_price_that_went_to_the_wrong_kind_three_rolls_ago(sit):
    box = sit(3, 9, 9, 9, table=KITT).press(f"{PRICE_8} GIVE 2 {OTHER_ROLL} {OTHER_ROLL} {OTHER_ROLL} # 9 7")
    assert box.screen.splitlines()[3:] == ["3 Seat 2, Check won", "4 Kitt, Tough Sweat 8"]
    assert has(box.press("4 2 3"), "harm") == {"Tears": 8} and verify_file(box.data).sound


def test_the_list_comes_nine_at_a_time_and_reaches_a_hundred_plays_back(sit):
    box = sit(table=KITT).press("# GIVE 1 1 PUSH 7 ROLL # GIVE 1 1 PUSH 5 ROLL")
    box.press("# GIVE 1 1 PUSH ROLL " * (MOST_PLAYS - 1)).restart().press("# 9 7" + " ROLL" * 11)
    assert "ROLL" not in box.hints
    assert has(box.press("1 3 PUSH"), "counters") == {"hp": 20 + 7 + MOST_PLAYS - 1}


def test_a_void_first_shows_what_it_will_do_and_keeps_secrets(sit):
    box = sit(3, 9, table=KITT + '[[npc]]\nname = "Ogre"\ncounters = { hp = 77 }')
    box.press(f"{PRICE_8} GIVE 1 # 8 5 1 9 ROLL # GIVE 9 1 GIVE 4 ROLL * * * {OTHER_ROLL} # 9 7 4 3")
    assert box.screen == "Void Kitt, Tough?\nKitt:  Blood 8 -> 0\nLater rolls stand."
    assert box.press("GIVE * 2 3").screen == "Void Ogre's sheet?\nOgre:  took 4 -> 0\nLater rolls stand."
    assert not box.facts("void")
    assert "77" not in box.screen + said(box.press("PUSH")).partition("VOID")[2]


def test_a_voids_preview_of_a_change_that_is_no_wound_gives_no_secret_number(sit):
    box = sit(table=KITT + '[[npc]]\nname = "Ogre"\ncounters = { hp = 77 }')
    box.press("# 8 5 1 9 ROLL # GIVE 9 1 6 0 ROLL # 9 7 1 3")
    assert box.screen.splitlines()[:2] == ["Void Ogre's sheet?", "Ogre:  a secret is changed"]
    assert "77" not in box.screen + said(box.press("PUSH")).partition("VOID")[2]


def test_a_value_that_was_set_later_keeps_that_and_the_slip_says_so(sit):
    box = pick(sit(3, table=KITT).press(f"{PRICE_8} GIVE 1 # GIVE 1"), "Blood").press("5 ROLL # 9 6 PUSH")
    assert has(box, "harm") == {"Blood": 5} and "Kitt: Blood was set later, and stays 5." in said(box)


def test_a_price_that_is_taken_later_pays_the_oldest_debt_and_goes_with_its_roll(sit):
    box = sit(3, 6, table=KITT).press(f"{PRICE_8} {PRICE_8} # 8 1 1 1 1 0 ROLL PUSH")
    assert has(box, "harm") == {"Owed": 3, "Blood": 10}
    assert has(box.press("# 9 7 3 3 PUSH"), "harm") == {"Owed": 3, "Blood": 2}


def test_a_booking_can_be_corrected(sit):
    box = sit(9, table=KITT).press(f"# 8 1 1 1 7 ROLL # 8 2 1 1 2 ROLL {OTHER_ROLL} # 9 7 3 1")
    assert has(pick(box, "Amount").press("9 ROLL"), "harm") == {"Blood": 7}


def test_an_injury_keeps_its_identity_through_a_label_and_beside_one_that_a_repair_makes(sit):
    box = sit(3, table=KITT).press(f"{PRICE_8} GIVE 1 # 8 1 1 4 2 0 ROLL # 9 2 4")
    assert sorted(has(box, "injuries").values()) == [8, 20]
    pick(pick(box.press("# GIVE 1 0"), "Label"), "Injury 2 20").press(f"ROLL {spell('arm')} ROLL # 9 7 2 1")
    assert has(pick(box, "Amount").press("1 5 ROLL"), "injuries") == {"Injury": 8, "Arm": 15}


def test_an_effects_number_is_never_given_twice(sit):
    box = sit(1).press("# 6 1 1 1 0 2 0 ROLL GIVE # 6 5 2 7 ROLL # 9 2 PUSH")
    assert effects(box) == {1: (2, 7), 2: (1, 20)}
    assert effects(box.press("# 9 6 PUSH # 6 5 2 9 ROLL")) == {1: (2, 7), 3: (2, 9)}


def test_an_influence_comes_back_when_the_one_that_replaced_it_is_void(sit):
    box = sit().press("# 5 4 2 1 1 2 ROLL # 5 4 2 1 1 7 ROLL")
    assert influences(box, 2) == {1: 17} and influences(box.press("# 9 3 PUSH"), 2) == {1: 12}


def test_a_roll_sets_hunger_only_if_another_was_typed_and_a_rouse_adds(sit):
    box = sit(2, 2, 7, table=playing("vampire")).press("# 4 1 ROLL # 4 1 ROLL 1 1 2 1 ROLL")
    assert has(box, "marks") == {"Hunger": 2}
    assert has(box.press("# 9 7 3 3 PUSH"), "marks") == {"Hunger": 1}


def test_an_old_roll_gets_no_forgotten_die_even_if_the_later_roll_is_void(sit):
    box = sit(3, 9, table=KITT).press(f"{PRICE_8} {OTHER_ROLL} # 9 3 PUSH # 9 1")
    assert "A later roll has been thrown" in pick(box, "Advantage").press("1 ROLL").screen
    assert thrown(box) == [[3], [9]] and not box.facts("correction")


def test_an_old_roll_gets_no_reroll(sit):
    box = sit(2, 9, table=playing("vampire")).press("1 1 0 1 ROLL 2 1 0 1 ROLL # 9 7 2 4 PUSH 2 ROLL")
    assert "cannot throw a die" in box.screen and thrown(box) == [[2], [9]] and has(box, "marks") == {}


def test_an_old_conflict_opens_no_bids(sit):
    box = sit(7, 7, 9).press(f"# 1 1 5 0 2 5 0 ROLL GIVE {OTHER_ROLL} # 9 7 2 2 PUSH")
    assert "cannot open bids" in box.screen and not box.facts("take back") and not box.campaign.mid_play


def test_an_old_deadlock_keeps_its_bids(sit):
    box = sit(7, 7, 9).press(f"# 1 1 5 0 2 5 0 ROLL PUSH 3 ROLL 4 ROLL {OTHER_ROLL} # 9 7 2")
    assert "Bid again" not in box.screen and "Take back" not in box.screen
    assert pick(box.press("1"), "Attribute").press("6 ROLL").screen.startswith("NOT CORRECTED")


def test_a_follow_up_can_fall_on_an_npc_who_is_seated_for_it(sit):
    box = sit(*[7] * 5, table=playing("vampire")).press(
        f"{WIN_BY_5} GIVE GIVE ROLL {spell('ogre')} ROLL 0 2 ROLL"
    )
    assert (box.campaign.table.name(9), has(box, "marks", 9)) == ("Ogre", {"Health aggravated": 4})
    assert has(box.restart([]).press("# 9 1 2 3 ROLL"), "marks", 9) == {"Health aggravated": 2}
    assert (box.press("# 9 6 PUSH").campaign.table.name(9), has(box, "marks", 9)) == ("Ogre", {})


def test_a_price_that_is_first_taken_after_an_edit_adds_to_it(sit):
    box = sit(3, table=KITT).press(f"# 8 1 1 1 1 ROLL {PRICE_8} # GIVE 1")
    assert has(pick(box, "Blood").press("5 ROLL # 9 4 GIVE 1"), "harm") == {"Blood": 13}
    assert has(box.restart([]).press("# 9 6 PUSH"), "harm") == {"Blood": 5}


def test_a_void_may_not_bring_back_a_second_of_one_name(sit):
    box = sit(table='[[npc]]\nname = "Guard"').press("# 8 5 1 9 PUSH ROLL # 8 4 8 ROLL # 8 5 1 7 ROLL PUSH")
    assert "Two would be called Guard 2" in box.press("# 9 7 2 3").screen and not box.facts("void")


def test_a_counter_holds_millions(sit):
    box = sit(table=KITT.replace("20", "9999990")).press("# GIVE 1 1 PUSH 5 0 0 0 0 ROLL")
    assert has(box, "counters") == {"hp": 9_999_999}


def test_a_reworded_label_changes_no_sheet(sit, monkeypatch):
    box = sit(3, 9, table=KITT).press(f"{PRICE_8} GIVE 1 # 8 2 1 1 3 ROLL {OTHER_ROLL}")

    def reworded(name, label, default, options, **rest):
        return Listed(name, label, default, {key: words.upper() for key, words in options.items()}, **rest)

    monkeypatch.setattr("rules.rustbelt.harm.Listed", reworded)
    assert "1 BLOOD" in box.restart([]).press("# 8 2 1").screen
    box.press("# 9 7 1 3 PUSH # 9 1 2 1 6 ROLL PUSH GIVE 1")
    assert has(box, "harm") == {"Blood": 6}


def test_an_edit_that_is_corrected_to_no_change_is_gone(sit):
    box = sit(table=playing("rustbelt")).press("# GIVE 1 1 5 ROLL # 9 7 1 1 1 2 0 ROLL")
    assert has(box.restart(), "counters") == {"hp": 20}


def test_a_payment_of_a_debt_from_no_roll_does_not_fall_on_a_later_one(sit):
    box = sit(3, table=playing("rustbelt", "harm = { owed = 3 }"))
    box.press(f"{PRICE_8} # 8 1 1 1 3 ROLL PUSH")
    assert has(box, "harm") == {"Blood": 3, "Owed": 8}
    assert has(box.press("# 9 7 2 3 PUSH"), "harm") == {"Blood": 3}


def test_a_late_follow_up_comes_after_an_edit_though_another_roll_came_between(sit):
    box = sit(3, 9, table=playing("rustbelt")).press(f"{PRICE_8} {OTHER_ROLL} # 8 1 1 1 2 ROLL GIVE")
    assert has(box.press("# 9 7 3 4 GIVE 1"), "harm") == {"Blood": 10}


def test_a_correction_says_whose_advantage_each_is(sit):
    box = sit(9, 1, 2, 2, 2, table=KITT).press("# 1 1 1 1 2 5 2 ROLL # 9 1")
    assert [line[2:] for line in box.screen.splitlines() if "Advantage" in line] == [
        "Kitt Advantage 1",
        "Seat 2 Advantage 2",
    ]
    pick(box, "Seat 2 Advantage").press("0 ROLL # 9 1")
    assert "Kitt Advantage 1" in box.screen and "Seat 2 Advantage 0" in box.screen
    assert "Seat 2 Advantage 2 is now Advantage 0." in said(box)


def test_an_old_blow_is_corrected_as_a_number_and_the_other_blow_stands(sit):
    box = sit(5, 5, 9, table=playing("rustbelt")).press("# 2 1 1 0 2 4 0 ROLL PUSH 1 0 6 ROLL")
    assert "Blood 10, Blood 6" in box.press(f"{OTHER_ROLL} # 9 7").screen
    pick(box.press("2 1 PUSH"), "Kitt hits Seat 2").press("7 ROLL").restart([])
    assert (has(box, "harm"), has(box, "harm", 2)) == ({"Blood": 6}, {"Blood": 7})
    assert "Take back: Damage" in box.press("# 9 7 2").screen


def test_a_total_that_went_to_the_wrong_character_is_corrected_to_the_right_one(sit):
    bo = '[[character]]\nname = "Bo"\nseat = 2\ncounters = { hp = 15 }'
    box = sit(12, table=playing("dice", bo)).press(f"{D12} {OFF_HP} # 9 1")
    pick(box, "Harm or heal 12").press("2 ROLL ROLL")
    assert (has(box, "counters"), has(box, "counters", 2)) == ({"hp": 20}, {"hp": 3})


def test_a_corrected_target_is_asked_for_its_own_counter_and_keeps_its_secrets(sit):
    ogre = '[[npc]]\nname = "Ogre"\ncounters = { gold = 5555, hp = 873 }'
    box = sit(12, table=playing("dice", ogre)).press(f"# 3 1 ROLL {D12} {OFF_HP} # 9 1")
    assert pick(box, "Harm or heal 12").press("9 ROLL").screen.startswith("Ogre: harm which?")
    assert has(box.press("2 ROLL"), "counters", 9) == {"gold": 5555, "hp": 861}
    pick(box.press("# 9 1"), "Harm or heal 12").press("1 ROLL ROLL")
    assert (has(box, "counters"), has(box, "counters", 9)["hp"]) == ({"hp": 8}, 873)
    assert not re.search(r"gold|\b(873|861|5555)\b", box.paper)


def test_a_vampire_who_turns_out_to_have_rolled_does_not_keep_the_damage(sit):
    box = sit(*[7] * 5, table=playing("vampire")).press(f"{WIN_BY_5} {DEAL_IT} # 9 1")
    assert has(pick(box, "Who rolls").press("2 ROLL"), "marks", 2) == {}
