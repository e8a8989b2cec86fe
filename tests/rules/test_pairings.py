"""The Rustbelt's fights side by side, its weapons, and Coping."""

import pytest

from tests.campaign.table import edit, spell
from tests.firmware_py.test_export import FORMATS, exported
from tests.rules.facts import hands, last, prices, shows_it_all, thrown
from tests.rules.test_dice_fights import said
from tests.sheets import group_of

TABLE = """game = "rustbelt"

[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7, grizzled = 5 }
psyche = { hunger = 6, "vice: ether" = 12, faith = 3 }
weapons = { pistol = 12 }

[[character]]
name = "Zoë"
seat = 2
attributes = { tough = 6, savvy = 5, grizzled = 3 }
weapons = { knife = 8, bat = "10 + tough", sap = "6 sweat" }

[[npc]]
name = "Foreman"
attributes = { tough = 8 }
weapons = { crowbar = "10 + tough" }

[[npc]]
name = "Thug"
attributes = { tough = 5 }
weapons = { chain = 7, zipgun = 31 }
"""
FOES = "# 8 5 1 ROLL # 8 5 2 ROLL"  # The Foreman takes seat 9, and the Thug seat 8.
ZOE_V_FOREMAN, KITT_V_THUG = "# 2 2 1 0 9 1 0 ROLL", "# 2 1 1 0 8 1 0 ROLL"
WIN, LOSE = (9, 1), (1, 9)  # With these faces the player is ahead, or behind.
NEXT = "ROLL ROLL GIVE"  # The pairing that is due is shown and thrown, and whoever is behind Gives.
LOST_CHECK = "1 3 0 1 5 ROLL GIVE"


def group(box, seat, key="harm"):
    return group_of(box.campaign.table.sheet(seat), key)


def listed(box):
    return box.press("# 3").screen.split("\n")


@pytest.fixture
def foes(sit):
    return lambda *dice, table=TABLE: sit(*dice, table=table).press(FOES)


@pytest.fixture
def two_fights(foes):
    """Both players have won the first round, and win each later one too."""
    return foes(*WIN * 12).press(f"{ZOE_V_FOREMAN} GIVE {KITT_V_THUG} GIVE")


def test_roll_on_a_result_brings_up_each_pairing_in_turn_with_its_numbers(two_fights):
    box = two_fights
    assert "round 2\n2 Zoë Tough 6, Adv 0\n9 Foreman Tough 8, Adv 0" in box.press("ROLL").screen
    assert hands(box.press("ROLL GIVE")) == [(2, 1), (9, 1)]
    assert "round 2\n1 Kitt Tough 4, Adv 0\n8 Thug Tough 5, Adv 0\npistol 12" in box.press("ROLL").screen
    assert "round 3\n2 Zoë" in box.press("ROLL GIVE ROLL").screen


def test_friends_who_each_have_a_foe_owe_no_price_against_each_other(foes):
    box = foes(10, 1, 2, 4).press(f"{ZOE_V_FOREMAN} GIVE {KITT_V_THUG} PUSH")
    assert prices(box) == {1: (True, 3), 8: (True, 0)} and group(box, 1) == {"Owed": 3}


def test_the_list_says_which_are_done_even_after_a_restart(two_fights):
    box = two_fights.press(NEXT).restart(WIN)
    assert listed(box) == ["Again: which? round 2", "1 Zoë v Foreman done", "2 Kitt v Thug"]
    assert hands(box.press(NEXT)) == [(1, 1), (8, 1)]


def test_one_can_be_rolled_out_of_turn_by_its_number_or_by_typing_it_again(two_fights):
    box = two_fights.press("# 3 2 ROLL GIVE")
    assert listed(box)[1:] == ["1 Zoë v Foreman", "2 Kitt v Thug done"]
    box.press(f"{ZOE_V_FOREMAN} GIVE")
    assert listed(box) == ["Again: which? round 3", "1 Zoë v Foreman", "2 Kitt v Thug"]


def test_changed_numbers_are_kept_for_the_next_round(foes):
    box = foes(*WIN, 9, 3, 1).press(f"{ZOE_V_FOREMAN} GIVE ROLL GIVE 2 1 9 1 0 ROLL GIVE ROLL")
    assert "round 3\n2 Zoë Savvy 5, Adv 1" in box.screen


def test_a_digit_at_a_pairings_numbers_does_not_add_a_side_unless_the_screen_says_so(two_fights):
    screen = two_fights.press("ROLL").screen
    assert "adds a side" in screen or "Kitt" not in two_fights.press("1").screen


def test_any_other_result_goes_on_with_the_fight_too(two_fights):
    assert "round 2\n2 Zoë" in two_fights.press("1 2 0 1 0 ROLL ROLL").screen


def test_a_diametric_conflict_is_a_pairing_only_while_damage_has_been_dealt_in_it(foes):
    box = foes(*WIN).press("# 1 1 1 0 8 1 0 ROLL GIVE")
    assert listed(box) == ["Which one again?", "1 Kitt v Thug diametric"]
    assert listed(box.press("# 9 4 PUSH ROLL")) == ["Again: which? round 2", "1 Kitt v Thug"]
    assert listed(box.press("# 9 2"))[0] == "Which one again?" and not group(box, 8)


def test_one_can_be_ended_and_that_can_be_voided(two_fights):
    box = two_fights.press("# 3 GIVE 1")
    assert listed(box)[1:] == ["1 Kitt v Thug"]
    assert listed(box.press("# 9 3 PUSH"))[1:] == ["1 Zoë v Foreman", "2 Kitt v Thug"]


def test_they_end_with_the_scene(two_fights):
    box = two_fights.press("# 8 4 ROLL")
    assert "ROLL" not in box.hints and listed(box)[0] == "Which one again?"


def test_a_void_makes_its_pairing_due_again_and_takes_its_damage_back(two_fights):
    box = two_fights.press(f"{NEXT} {NEXT} PUSH ROLL # 9 6 PUSH")
    assert listed(box) == ["Again: which? round 2", "1 Zoë v Foreman done", "2 Kitt v Thug"]
    assert not group(box, 8)


def test_voiding_a_first_round_leaves_the_pairing_and_its_later_round(two_fights):
    box = two_fights.press(f"{NEXT} PUSH ROLL # 9 7 3 3 PUSH")
    assert sorted(line[2:] for line in listed(box)[1:]) == ["Kitt v Thug", "Zoë v Foreman done"]
    assert box.facts("void") and group(box, 9) == {"Blood": 8}


def test_correcting_a_foe_changes_the_pairing(foes):
    box = foes(*WIN).press(f"{ZOE_V_FOREMAN} GIVE PUSH ROLL # 9 1 PUSH 6 8 ROLL GIVE")
    assert listed(box)[1:] == ["1 Zoë v Thug"] and not group(box, 9)


def test_dropping_a_foe_ends_their_pairing_alone_and_the_summary_still_has_them(two_fights):
    box = two_fights.press("PUSH ROLL # 8 0 8 ROLL")
    assert box.campaign.table.character(8) is None and listed(box)[1:] == ["1 Zoë v Foreman"]
    assert "Thug dead\nBlood 12" in box.press("# 0 6 PUSH").paper


def test_voiding_a_death_brings_the_pairing_back(two_fights):
    assert listed(two_fights.press("# 8 0 8 ROLL # 9 3 PUSH"))[1:] == ["1 Zoë v Foreman", "2 Kitt v Thug"]


def test_a_side_goes_on_without_an_ally_who_has_dropped_out(foes):
    box = foes(9, 9, 1, *WIN).press(f"# 2 2 1 0 PUSH 1 1 0 8 1 0 ROLL GIVE # 8 0 2 GIVE ROLL {NEXT}")
    assert hands(box) == [(1, 1), (8, 1)]


@pytest.mark.parametrize(
    ("flight", "return_"),
    [("# 8 0 2 GIVE ROLL", "# 2 2 1 0 8 1 0 ROLL GIVE"), ("# 8 0 9 GIVE ROLL", "# 8 5 1 ROLL")],
    ids=["a player has a new foe", "an NPC is seated again"],
)
def test_a_pairing_that_ended_with_a_flight_does_not_come_back_by_itself(foes, flight, return_):
    box = foes(*WIN * 2).press(f"{ZOE_V_FOREMAN} GIVE {flight}")
    assert "ROLL" not in box.hints
    assert "Foreman Tough 8" not in box.press(f"{return_} ROLL").screen


def test_with_one_weapon_push_and_roll_deal_it(foes):
    box = foes(*WIN).press(f"{KITT_V_THUG} GIVE PUSH ROLL")
    assert group(box, 8) == {"Blood": 12} and said(box).endswith("Thug Blood 0 -> 12, pistol")


@pytest.mark.parametrize(
    ("keys", "harm"),
    [("1", {"Blood": 8}), ("2", {"Blood": 16}), ("3", {"Sweat": 6}), ("0 5", {"Blood": 5}), ("0 0", {})],
)
def test_a_blow_is_any_of_the_hitters_weapons_or_typed(foes, keys, harm):
    box = foes(*WIN).press(f"{ZOE_V_FOREMAN} GIVE PUSH")
    assert box.screen.endswith("1 knife 8 Blood\n2 bat 16 Blood\n3 sap 6 Sweat\n0 Type damage")
    assert group(box.press(f"{keys} ROLL"), 9) == harm


def test_a_weapon_adds_tough_whichever_attribute_was_rolled(foes):
    box = foes(*WIN).press("# 2 2 2 0 9 1 0 ROLL GIVE PUSH 2 ROLL")
    assert group(box, 9) == {"Blood": 16} and "10 + Tough 6 = 16" in box.slip


def test_an_npc_whose_weapon_adds_a_tough_that_they_lack_is_asked_and_keeps_it(foes):
    box = foes(*LOSE, table=TABLE.replace("{ tough = 8 }", "{ savvy = 8 }"))
    box.press("# 2 2 1 0 9 2 0 ROLL GIVE PUSH 1 7 ROLL")
    assert group(box, 2) == {"Blood": 17} and group(box, 9, "attributes") == {"Tough": 7, "Savvy": 8}


def test_when_both_hit_again_one_screen_has_both_blows_with_the_weapons_last_used(foes):
    box = foes(3, 6, 3, 6).press(f"{ZOE_V_FOREMAN} PUSH PUSH 2 ROLL ROLL")
    assert "\nbat 16 crowbar 18\n" in box.screen
    assert box.press("ROLL PUSH PUSH").screen == "Damage\nForeman takes 16 Blood\nZoë takes 18 Blood"
    assert shows_it_all(box) and box.hints["GIVE"] == "Change"
    assert (group(box.press("ROLL"), 9), group(box, 2)) == ({"Blood": 32}, {"Blood": 36, "Owed": 10})


def test_the_wrong_weapon_can_be_corrected_or_taken_back(foes):
    box = foes(*WIN).press(f"{ZOE_V_FOREMAN} GIVE PUSH 2 ROLL # 9 1 PUSH 7 3 ROLL")
    assert group(box, 9) == {"Sweat": 6} and "sap 6 Sweat" in box.press("ROLL").screen
    assert not group(box.press("# 9 2"), 9)


def test_an_npcs_weapon_is_a_secret_until_it_is_used(foes):
    box = foes(*LOSE).press(f"{KITT_V_THUG} GIVE PUSH")
    assert box.screen.endswith("1 chain\n2 zipgun\n0 Type damage")
    assert box.press("1 ROLL ROLL").screen.splitlines()[-2] == "pistol 12 chain 7"
    assert "chain 7 Blood" in box.press("# GIVE 8 ROLL").slip
    for text in (box.paper, *(exported(box.data, format) for format in FORMATS)):
        assert "chain" in text and "zipgun" not in text and "crowbar" not in text


def test_a_weapon_that_the_file_has_taken_away_is_not_offered(foes):
    box = foes(*WIN).press(f"{ZOE_V_FOREMAN} GIVE PUSH 2 ROLL")
    edit(box, TABLE.replace(' bat = "10 + tough",', "")).restart(WIN).press(f"# 3 {NEXT} PUSH")
    assert "1 knife 8 Blood\n2 sap 6 Sweat" in box.screen


def test_a_weapon_can_be_made_changed_and_removed_at_the_panel(foes):
    box = foes(*WIN).press(f"# GIVE 1 0 7 2 9 PUSH GIVE ROLL {spell('pipe')} ROLL")
    assert group(box, 1, "weapons") == {"pistol": 12, "Pipe": "9 + tough sweat"}
    assert group(box.press(f"{KITT_V_THUG} GIVE PUSH 2 ROLL"), 8) == {"Sweat": 13}
    assert group(box.press("# GIVE 1 0 7 1 1 4 ROLL"), 1, "weapons")["pistol"] == 14
    box.press("0 8")
    [key] = (line.split()[0] for line in box.screen.split("\n") if "pistol" in line)
    assert [*group(box.press(f"{' '.join(key)} ROLL"), 1, "weapons")] == ["Pipe"]


def test_coping_takes_the_place_of_a_grizzled_check_and_offers_to_change_the_score(sit):
    box = sit(table=TABLE).press("1 3 GIVE")
    assert box.screen == "Kitt: Cope by?\n1 Vice: ether 12\n2 Faith 3"
    assert "Kitt Copes by Faith" in box.press("2 ROLL").slip and not thrown(box)
    assert group(box, 1, "psyche")["Faith"] == 3
    assert group(box.press("PUSH PUSH ROLL"), 1, "psyche")["Faith"] == 4
    assert group(box.press("# 9 3 PUSH"), 1, "psyche")["Faith"] == 3


def test_coping_is_offered_after_a_lost_grizzled_check_and_goes_with_its_correction(sit):
    box = sit(1, table=TABLE).press(f"{LOST_CHECK} PUSH 2 1 ROLL PUSH 2 PUSH 2 ROLL")
    assert last(box, "coping") == {"seat": 1, "by": "Vice: ether"}
    assert group(box, 1, "psyche")["Vice: ether"] == 14
    assert group(box.press("# 9 1 2 0 5 ROLL"), 1, "psyche")["Vice: ether"] == 12


@pytest.mark.parametrize("keys", ["1 1", "1 1 0 1 5 ROLL GIVE", "1 3 0 1 5 ROLL PUSH", "1 3 0 0 5 ROLL"])
def test_coping_is_not_offered_for_another_attribute_or_after_a_goal_is_won(sit, keys):
    assert not [label for label in sit(1, table=TABLE).press(keys).hints.values() if "Cope" in label]


def test_only_those_who_lost_everyones_grizzled_check_may_cope(sit):
    box = sit(10, 1, table=TABLE).press("PUSH ROLL 3 0 1 5 ROLL GIVE PUSH")
    assert box.screen == "Zoë: Cope by?\n1 Vice\n2 Faith"
    assert last(box.press("ROLL"), "coping") == {"seat": 2, "by": "Vice"}


def test_an_npc_who_copes_shows_only_that_part_of_their_psyche(foes):
    box = foes(table=TABLE + 'psyche = { "vice: dice" = 4, "faith: zeppelins" = 9 }').press("# 8 9 8 1 ROLL")
    assert "Vice: dice" in box.press("# GIVE 8 ROLL").slip and "zeppelins" not in box.paper


def test_a_seat_on_a_pairings_first_screen_changes_that_fighter_alone(two_fights):
    box = two_fights.press("ROLL 9")
    assert box.screen.startswith("Foreman: which attribute?")
    assert "2 Zoë Tough 6, Adv 0\n9 Foreman Tough 8, Adv 2" in box.press("1 2").screen
    assert "2 Zoë Savvy 5, Adv 0\n9 Foreman Tough 8, Adv 2" in box.press("2 2 ROLL").screen
    assert box.press("2 *").hints["ROLL"] == "Roll" and "PUSH" not in box.hints


def test_an_ally_joins_the_side_of_the_seat_that_was_typed(two_fights):
    assert "\n+ 1 Kitt Tough 4, Adv 0\n9 Foreman" in two_fights.press("ROLL 2 PUSH 1 1 0").screen


def test_another_kind_of_conflict_between_the_same_two_leaves_their_pairing(sit):
    box = sit(8, 3, 9, 2, table=TABLE).press("# 2 2 1 0 GIVE 1 1 0 ROLL GIVE # 1 2 1 0 9 1 0 ROLL GIVE # 3")
    assert box.screen == "Again: which? round 2\n1 Zoë v Foreman\n2 Zoë v Foreman diametric"


def test_a_second_ally_joins_from_any_seat_of_that_side(two_fights):
    screen = two_fights.press("ROLL 2 PUSH 1 1 0 2 PUSH 5 3 0").screen
    assert "\n2 Zoë Tough 6, Adv 0\n+ 1 Kitt Tough 4, Adv 0\n+ 5 Seat 5 Score 3, Adv 0\n9 Foreman" in screen


def test_with_no_fight_to_repeat_the_list_offers_to_start_one(sit):
    box = sit(8, 3, table=TABLE).press("# 3 ROLL 2 1 0 1 1 0 ROLL GIVE # 3")
    assert box.screen == "Again: which? round 2\n1 Zoë v Kitt"
