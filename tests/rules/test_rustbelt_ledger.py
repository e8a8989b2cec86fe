"""Influence, Effects, magic and the ledger, through keys."""

import pytest

from rules.rustbelt import pairings
from rules.rustbelt.book.character import injury_challenge
from rules.rustbelt.cards import CARDS
from rules.rustbelt.sheets import band
from tests.rules.facts import effects, hands, influences, last, performances, prices, sheet, tally
from tests.sheets import group_of

KITT = (
    '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4, savvy = 7, uncanny = 6, spry = 3 }\n'
)
BRUG = '[[npc]]\nname = "Brug"\nattributes = { tough = 10 }\n'
INFLUENCE = "# 5 1 1 7 0 2 5 0 ROLL GIVE 3 ROLL"


def printed_sheet(box, seat):
    return box.press(f"# 8 3 {seat} ROLL").slip


def test_a_printed_sheet_has_the_price_the_harm_the_influences_and_the_effects(sit):
    box = sit(1, 1).press("# 7 1 2 5 0 1 5 0 5 ROLL PUSH # 8 1 2 1 2 GIVE ROLL")
    printed = printed_sheet(box.press("# 5 4 2 1 1 8 ROLL # 6 5 2 2 5 ROLL"), 2)
    assert printed.endswith(
        "Blood 2 Sweat 0 Tears 0\nmanaburn 4\nPrice in all 9, tonight 9\nOf that, still owed 5\n"
        "Influence of Seat 1 18\nEffect 1 25"
    )


def test_influence_is_picked_from_a_list_and_stands_until_defied(sit):
    box = sit(9, 2, 3, 3).press(INFLUENCE)
    assert influences(box, 2) == {1: 19}
    assert "1 Seat 2, by Seat 1 19" in box.press("# 5 2").screen
    assert prices(box.press("1 ROLL GIVE")) == {2: (False, 0)}
    assert influences(box, 2) == {1: 19}
    assert prices(box.press("# 5 2 1 ROLL PUSH")) == {2: (True, 11)}
    assert last(box, "check")["challenge"] == 19
    assert influences(box, 2) == {}


def test_influence_ends_with_the_scene_and_a_repeat_is_pointed_out(sit):
    box = sit(9, 2).press("# 5 1 1 7 0 2 5 0")
    assert "Repeat" not in box.screen
    assert last(box.press("ROLL GIVE ROLL # 8 4 ROLL"), "scene")["scene"] == 2
    assert "Nobody is under Influence" in box.press("# 5 2").screen
    assert "Repeat: Advantage to target?" in box.press("# 5 1 1 7 0 2 5 0").screen
    assert "Repeat" not in box.press("# 5 1 3 7 0 2 5 0").screen


def test_an_effect_keeps_its_value_and_is_met_again_and_again(sit):
    box = sit(8, 10, 10).press("# 6 1 1 7 0 2 1 ROLL PUSH")
    assert (last(box)["effect"], effects(box)) == (21, {1: (1, 21)})
    assert "EFFECT 1 KEPT AT 21" in box.slip
    assert "0%" in box.restart([10, 10]).press("# 6 3 1 2 0 0").screen
    assert prices(box.press("ROLL PUSH")) == {2: (True, 1)}
    assert prices(box.press("# 6 3 1 2 ROLL GIVE")) == {2: (False, 0)}
    assert effects(box.press("# 6 4 1")) == {}


def test_an_obstacle_is_the_npcs_roll_and_push(sit):
    box = sit(7).press("# 6 2 5 6 0 ROLL 4 ROLL")
    assert tally(box, 5) == {"Paid": 4, "Tonight": 4, "Owed": 4}
    assert effects(box) == {1: (5, 17)}


def test_influence_and_effects_can_be_set_by_hand(sit):
    box = sit().press("# 5 4 2 1 1 8 ROLL # 6 5 2 2 5 ROLL")
    assert (influences(box, 2), effects(box)) == ({1: 18}, {1: (2, 25)})
    assert influences(box.press("# 5 3 1"), 2) == {}


def test_magic_picks_uncanny_and_books_manaburn_less_the_down_payment(sit):
    box = sit(2, 7, table=KITT).press("# 8 8 9 ROLL # 7 4 1")
    assert "Uncanny 6" in box.screen
    box.press("8 0 2 5 0 3 ROLL PUSH PUSH")
    assert "Price 9, less 3 paid down\nGOAL WON PRICE 6\nTHE CASTER KEEPS CONTROL" in box.slip
    assert tally(box, 1) == {"Paid": 9, "Tonight": 9, "Owed": 3, "Manaburn": 6}


def test_price_is_booked_and_recovered_by_kind(sit):
    box = sit(1).press("1 7 0 1 5 ROLL PUSH # 8 1 1 1")
    assert "Price owed 7" in box.screen
    box.press("ROLL # 8 1 1 1 5 ROLL # 8 1 1 3 2 ROLL # 8 2 1 1 4 ROLL # 8 2 1 3 9 ROLL")
    assert tally(box, 1) == {"Paid": 7, "Tonight": 7, "Blood": 8}
    assert tally(box.press("# 8 7 1 2 ROLL"), 1) == {"Paid": 2, "Tonight": 2, "Blood": 8}


def test_injuries_are_never_summed(sit):
    box = sit().press("# 8 1 1 4 9 ROLL # 8 1 1 4 3 1 ROLL")
    assert "Injury 9 Challenge 10\nInjury 31 Challenge 25\nStaying conscious" in printed_sheet(box, 1)
    printed = printed_sheet(box.press("# 8 2 1 4 1 2 ROLL 2"), 1)
    assert printed.endswith("Injury 9 Challenge 10\nInjury 19 Challenge 15")


def test_injury_challenges():
    points = (1, 9, 10, 19, 20, 29, 30, 39, 40, 500)
    assert [injury_challenge(each) for each in points] == [10, 10, 15, 15, 20, 20, 25, 25, 30, 30]


@pytest.mark.parametrize(
    ("name", "starts"),
    [("Hunger", [6, 10, 20]), ("Vice", [5, 11, 20]), ("Faith: x", [5, 11, 20]), ("Woe", [20])],
)
def test_psyche_bands(name, starts):
    assert [
        score for score in range(1, 40) if band(name, score).value != band(name, score - 1).value
    ] == starts


def test_psyche_follows_the_panel_until_the_table_takes_the_files(sit, tmp_path):
    box = sit(table=KITT + "psyche = { hunger = 7 }")
    assert "Frustration 12 a plain lack" in printed_sheet(box.press("# 8 6 1 ROLL 1 1 2 ROLL").restart(), 1)
    (tmp_path / "table0.toml").write_text(KITT + "psyche = { hunger = 3 }")
    assert group_of(sheet(box.restart().press("PUSH"), 1), "psyche") == {"Hunger": 3}


def test_the_ledger_outlasts_the_evening(sit):
    box = sit(1).press("1 7 0 1 5 ROLL PUSH # 8 8 4 ROLL # 0 6 PUSH")
    assert "Seat 1\nPrice in all 7, tonight 7\nOf that, still owed 7\nRust level 4" in box.paper
    box.restart([2]).press("1 ROLL PUSH")
    assert box.entries[-1]["evening"] == 2
    assert tally(box, 1) == {"Paid": 13, "Tonight": 6, "Owed": 13}


def test_a_new_scene_clears_the_npc_seats_named_and_never_a_players(sit):
    box = sit(1, 1, table=KITT + BRUG).press("# 8 5 1 3 ROLL 3 1 0 1 5 ROLL PUSH 1 2 0 1 5 ROLL PUSH")
    assert "Brug\nTough 10\nBlood 0 Sweat 0 Tears 0\nPrice in all 4" in printed_sheet(box, 3)
    assert last(box.press("# 8 4 1 3 ROLL"), "scene")["cleared"] == [3]
    assert "SCENE 2" in box.slip and "Brug leaves seat 3." in box.slip
    assert not sheet(box, 3).named and tally(box, 3) == {}
    assert tally(box, 1)["Paid"] == 7
    assert group_of(sheet(box.press("# 8 5 1 4 ROLL GIVE"), 4), "price")["Paid"] == 4, "he keeps his sheet"


def test_a_digit_picks_an_attribute_by_name_and_give_goes_back_to_scores(sit):
    box = sit(5, 5, 5, table=KITT)
    assert "1 Tough 4\n2 Savvy 7\n8 Uncanny 6\n9 Spry 3" in box.press("1").screen
    assert "Savvy 7" in box.press("3 2").screen, "Kitt has no Grizzled, so 3 does nothing"
    assert "Kitt Savvy 7" in box.press("0 1 0 ROLL").slip
    assert "Kitt Attribute 2" in box.press("1 GIVE 2 0 0 5 ROLL").slip
    assert [each["performance"] for each in box.press("1 ROLL ROLL").facts("check")[1:]] == [5 + 2] * 2


def test_every_rule_card_prints(sit):
    box = sit()
    for place, card in enumerate(CARDS):
        box.press(f"# 0 4 {'0 ' * (place // 9)}{place % 9 + 1}")
        assert card.title.upper() in box.slip.splitlines()[0]
        assert len(box.slip.splitlines()) >= 3


def test_magic_asks_for_the_price_that_will_be_paid(sit):
    box = sit(3, 9).press("# 7 4 1 5 0 3 0 1 2 0 6 ROLL")
    assert box.hints["PUSH"] == "Push 0", "7 short, with 12 paid down"
    assert box.press("PUSH").hints["PUSH"] == "Push 2", "7 more, with 5 of it left"
    assert prices(box.press("PUSH")) == {1: (True, 2)}
    assert prices(box.press("# 9 1 3 1 0 ROLL PUSH PUSH")) == {1: (True, 4)}


def test_casters_can_cooperate_and_split_the_manaburn(sit):
    box = sit(3, 3).press("# 7 1 1 5 0 PUSH 2 5 0 2 5 ROLL PUSH GIVE 4 ROLL")
    assert tally(box, 1) == {"Paid": 5, "Tonight": 5, "Manaburn": 5}
    assert tally(box, 2) == {"Paid": 4, "Tonight": 4, "Manaburn": 4}


def test_adjusting_the_price_adjusts_tonights_and_the_tally(sit):
    box = sit(3).press("1 5 0 2 0 ROLL PUSH # 8 7 1 2 ROLL")
    assert box.entries[-1]["private"]["move"]["tallies"] == [["Price paid", "Seat 1", -10, "seat 1"]]
    assert tally(box, 1) == {"Paid": 2, "Tonight": 2, "Owed": 2}


def test_an_npc_keeps_their_ledger_on_becoming_a_player(sit, tmp_path):
    box = sit(3, table=BRUG).press("# 8 5 1 3 ROLL 3 1 0 2 0 ROLL PUSH")
    (tmp_path / "table0.toml").write_text(BRUG.replace("npc", "character") + "seat = 4")
    assert tally(box.restart(), 4)["Paid"] == 7


def test_clearing_a_seat_leaves_no_earlier_npc_in_it(sit):
    box = sit(3, table=BRUG).press("3 5 0 2 0 ROLL PUSH # 8 5 1 3 ROLL # 8 4 3 ROLL")
    assert tally(box, 3) == {}


def test_the_summary_has_the_npcs_who_have_left_their_seats(sit):
    box = sit(3, table=BRUG + '[[npc]]\nname = "Mo"').press(
        "# 8 5 1 3 ROLL 3 1 0 2 0 ROLL PUSH # 8 5 2 3 ROLL"
    )
    assert "Brug\nPrice in all 7, tonight 7" in box.press("# 0 6 PUSH").paper


def test_influence_effects_and_rematches_follow_their_characters(sit, tmp_path):
    pair = '[[character]]\nname = "{}"\nseat = {}\n[[character]]\nname = "Zoë"\nseat = {}\n'
    box = sit(9, 2, 9, 2, table=pair.format("Kit", 1, 2))
    box.press(f"# 1 1 7 0 2 5 0 ROLL GIVE {INFLUENCE} # 6 5 1 2 1 ROLL # 0 6 PUSH")
    box.restart().press("# 5 4 2 1 1 9 ROLL")
    (tmp_path / "table0.toml").write_text(pair.format("Kitt", 1, 2), encoding="utf-8")
    box.restart().press("PUSH")
    (tmp_path / "table0.toml").write_text(pair.format("Kitt", 2, 1), encoding="utf-8")
    assert sheet(box.restart([9, 2]), 2).name == "Kitt"
    assert influences(box, 1) == {2: 19}
    assert "1 by Kitt value 21" in box.press("# 6 3").screen
    assert "Repeat" in box.press("# 5 1 2 7 0 1 5 0").screen
    assert hands(box.press("# 3 1 ROLL")) == [(2, 1), (1, 1)]
    assert performances(box) == {2: 9 + 7, 1: 2 + 5}


def test_whoever_takes_a_cleared_seat_inherits_no_rematch_and_no_repeat(sit):
    box = sit(9, 2, 9, 2).press("# 1 3 7 0 2 5 0 ROLL GIVE # 5 1 3 7 0 2 5 0 ROLL GIVE ROLL # 8 4 3 ROLL")
    assert pairings.listed(box.campaign.table) == {}
    assert "Repeat" not in box.press("# 5 1 3 7 0 2 5 0").screen


def test_a_rematch_waits_for_an_npc_who_has_left_their_seat(sit):
    box = sit(9, 2, table=BRUG + '[[npc]]\nname = "Mo"').press("# 8 5 1 3 ROLL # 1 3 1 0 2 5 0 ROLL GIVE")
    assert "no conflict" in box.press("# 8 5 2 3 ROLL # 3").screen
    assert "Brug v Seat 2" in box.press("# 8 5 1 4 ROLL # 3").screen


SAVVY_6 = "# 8 5 1 3 ROLL 3 2 6 0 1 0 ROLL"  # Brug has only Tough, so his Savvy is typed.


def attributes(box, seat):
    return group_of(sheet(box, seat).with_secrets, "attributes")


def test_an_npc_keeps_an_attribute_that_was_typed_for_them(sit):
    box = sit(9, table=BRUG).press(SAVVY_6)
    assert "Brug Savvy 6" in box.slip
    assert attributes(box.restart([8]), 3) == {"Tough": 10, "Savvy": 6}
    assert last(box.press("3 2 0 1 0 ROLL"), "check")["performance"] == 8 + 6


@pytest.mark.parametrize(
    ("keys", "kept"),
    [("# 9 1 2 7 ROLL", {"Savvy": 7}), ("# 9 1 1 4 ROLL", {"Slick": 6}), ("# 9 3 PUSH", {})],
    ids=["score", "name", "void"],
)
def test_the_attribute_that_an_npc_keeps_follows_a_repair(sit, keys, kept):
    box = sit(9, table=BRUG).press(f"{SAVVY_6} {keys}")
    assert attributes(box, 3) == attributes(box.restart(), 3) == {"Tough": 10, **kept}


def test_an_npcs_score_is_off_the_list_of_attributes_until_it_is_rolled(sit):
    box = sit(9, 9, table=BRUG).press(f"{SAVVY_6} 3")
    assert "1 Tough\n2 Savvy 6\n3 Grizzled\n" in box.screen and "8 Uncanny" in box.screen
    assert "1 Tough 10\n" in box.press("1 0 1 0 ROLL 3").screen


def test_magic_shows_the_rust_level_when_the_rust_is_neutral(sit):
    box = sit().press("# 8 8 4 ROLL # 7 1")
    assert "Rust level 4" in box.screen
    assert "Rust level 4" in box.press("1 7 0 2 5").screen


def test_magic_asks_about_a_down_payment_of_35(sit):
    box = sit(5).press("# 7 1 1 7 0 2 5 3 5 ROLL", sure=False)
    assert box.screen.endswith("Down-payment 35 is unusual.")
    assert not box.press("ROLL", sure=False).facts("throw")
    assert tally(box.press("PUSH PUSH"), 1)["Owed"] == 35
