"""Influence, Effects, magic and the ledger, through keys."""

import pytest

from rules.rustbelt.book.character import injury_challenge
from rules.rustbelt.cards import CARDS
from rules.rustbelt.sheets import band

KITT = (
    '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4, savvy = 7, uncanny = 6, spry = 3 }\n'
)
BRUG = '[[npc]]\nname = "Brug"\nattributes = { tough = 10 }\n'
INFLUENCE = "# 5 1 1 7 0 2 5 0 ROLL GIVE 3 ROLL"


def sheet(box, seat):
    return box.press(f"# 8 3 {seat} ROLL").slip


def test_influence_is_picked_from_a_list_and_stands_until_defied(sit):
    box = sit(9, 2, 3, 3).press(INFLUENCE)
    assert "Influence of Seat 1 19" in sheet(box, 2)
    assert "1 Seat 2, by Seat 1 19" in box.press("# 5 2").screen
    assert "stands" in box.press("1 ROLL GIVE").slip
    assert "Challenge 19\nPUSH\nGOAL WON PRICE 11" in box.press("# 5 2 1 ROLL PUSH").slip
    assert "Influence" not in sheet(box, 2)


def test_influence_ends_with_the_scene_and_a_repeat_is_pointed_out(sit):
    box = sit(9, 2).press("# 5 1 1 7 0 2 5 0")
    assert "Repeat" not in box.screen
    assert "SCENE 2" in box.press("ROLL GIVE ROLL # 8 4 ROLL").slip
    assert "Nobody is under Influence" in box.press("# 5 2").screen
    assert "Repeat: Advantage to target?" in box.press("# 5 1 1 7 0 2 5 0").screen
    assert "Repeat" not in box.press("# 5 1 3 7 0 2 5 0").screen


def test_an_effect_keeps_its_value_and_is_met_again_and_again(sit):
    box = sit(8, 10, 10).press("# 6 1 1 7 0 2 1 ROLL PUSH")
    assert "EFFECT 1 KEPT AT 21" in box.slip
    assert "0%" in box.restart([10, 10]).press("# 6 3 1 2 0 0").screen
    assert "GOAL WON PRICE 1" in box.press("ROLL PUSH").slip
    assert "GOAL LOST" in box.press("# 6 3 1 2 ROLL GIVE").slip
    assert "No Effect" in box.press("# 6 4 1 # 6 3").screen


def test_an_obstacle_is_the_npcs_roll_and_push(sit):
    box = sit(7).press("# 6 2 5 6 0 ROLL 4 ROLL")
    assert "Price paid 4, tonight 4\nPrice owed 4\nEffect 1 17" in sheet(box, 5)


def test_influence_and_effects_can_be_set_by_hand(sit):
    box = sit().press("# 5 4 2 1 1 8 ROLL # 6 5 2 2 5 ROLL")
    assert "Influence of Seat 1 18\nEffect 1 25" in sheet(box, 2)
    assert "Influence" not in sheet(box.press("# 5 3 1"), 2)


def test_magic_picks_uncanny_and_books_manaburn_less_the_down_payment(sit):
    box = sit(2, 7, table=KITT).press("# 8 8 9 ROLL # 7 4 1")
    assert "Uncanny 6" in box.screen
    box.press("8 0 2 5 0 3 ROLL PUSH PUSH")
    assert "Price 9, less 3 paid down\nGOAL WON PRICE 6\nTHE CASTER KEEPS CONTROL" in box.slip
    assert "manaburn 6" in sheet(box, 1)


def test_price_is_booked_and_recovered_by_kind(sit):
    box = sit(1).press("1 7 0 1 5 ROLL PUSH # 8 1 1 1")
    assert "Price owed 7" in box.screen
    box.press("ROLL # 8 1 1 1 5 ROLL # 8 1 1 3 2 ROLL # 8 2 1 1 4 ROLL # 8 2 1 3 9 ROLL")
    assert sheet(box, 1).endswith("Price paid 7, tonight 7\nBlood 8")
    assert "Price paid 2," in sheet(box.press("# 8 7 1 2 ROLL"), 1)


def test_injuries_are_never_summed(sit):
    box = sit().press("# 8 1 1 4 9 ROLL # 8 1 1 4 3 1 ROLL")
    assert "Injury 9 Challenge 10\nInjury 31 Challenge 25\nStaying conscious" in sheet(box, 1)
    assert sheet(box.press("# 8 2 1 4 1 2 ROLL 2"), 1).endswith(
        "Injury 9 Challenge 10\nInjury 19 Challenge 15"
    )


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


def test_psyche_follows_the_panel_until_the_file_changes(sit, tmp_path):
    box = sit(table=KITT + "psyche = { hunger = 7 }")
    assert "Frustration 12 a plain lack" in sheet(box.press("# 8 6 1 ROLL 1 1 2 ROLL").restart(), 1)
    (tmp_path / "table0.toml").write_text(KITT + "psyche = { hunger = 3 }")
    assert "Frustration 3 an itch" in sheet(box.restart(), 1)


def test_the_ledger_outlasts_the_evening(sit):
    box = sit(1).press("1 7 0 1 5 ROLL PUSH # 8 8 4 ROLL # 0 6 PUSH")
    assert "Seat 1\nPrice paid 7, tonight 7\nPrice owed 7\nRust level 4" in box.paper
    box.restart([2]).press("1 ROLL PUSH")
    assert "evening 2" in box.paper
    assert "Price paid 13, tonight 6" in sheet(box, 1)


def test_a_new_scene_clears_the_npc_seats_named_and_never_a_players(sit):
    box = sit(1, 1, table=KITT + BRUG).press("# 8 5 1 3 ROLL 3 1 0 1 5 ROLL PUSH 1 2 0 1 5 ROLL PUSH")
    assert "Brug\nTough 10\nPrice paid 4" in sheet(box, 3)
    assert "Brug is cleared" in box.press("# 8 4 1 3 ROLL").slip
    assert "Seat 3\nPrice paid 0" in sheet(box, 3)
    assert "Price paid 7" in sheet(box, 1)
    assert box.press("# 8 5 1 4 ROLL").campaign.table.sheet(4).number("price", "Paid") == 4, (
        "he keeps his sheet"
    )


def test_a_digit_picks_an_attribute_by_name_and_give_goes_back_to_scores(sit):
    box = sit(5, 5, 5, table=KITT)
    assert "1 Tough 4\n2 Savvy 7\n8 Uncanny 6\n9 Spry 3" in box.press("1").screen
    assert "Savvy 7" in box.press("3 2").screen, "Kitt has no Grizzled, so 3 does nothing"
    assert "Kitt Savvy 7" in box.press("0 1 0 ROLL").slip
    assert "Kitt Attribute 2" in box.press("1 GIVE 2 0 0 5 ROLL").slip
    assert "Kitt Attribute 2" in box.press("1 ROLL").slip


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
    assert "GOAL WON PRICE 2" in box.press("PUSH").slip
    assert "GOAL WON PRICE 4" in box.press("# 9 1 3 1 0 ROLL PUSH PUSH").slip


def test_casters_can_cooperate_and_split_the_manaburn(sit):
    box = sit(3, 3).press("# 7 1 1 5 0 PUSH 2 5 0 2 5 ROLL PUSH PUSH 4 ROLL")
    assert "manaburn 5" in sheet(box, 1)
    assert "manaburn 4" in sheet(box, 2)


def test_adjusting_the_price_adjusts_tonights_and_the_tally(sit):
    box = sit(3).press("1 5 0 2 0 ROLL PUSH # 8 7 1 2 ROLL")
    assert box.entries[-1]["private"]["progress"]["tallies"] == [["Price paid", "Seat 1", -10, "seat 1"]]
    assert "Price paid 2, tonight 2" in sheet(box, 1)


def test_an_npc_keeps_their_ledger_on_becoming_a_player(sit, tmp_path):
    box = sit(3, table=BRUG).press("# 8 5 1 3 ROLL 3 1 0 2 0 ROLL PUSH")
    (tmp_path / "table0.toml").write_text(BRUG.replace("npc", "character") + "seat = 4")
    assert "Price paid 7" in sheet(box.restart(), 4)


def test_clearing_a_seat_leaves_no_earlier_npc_in_it(sit):
    box = sit(3, table=BRUG).press("3 5 0 2 0 ROLL PUSH # 8 5 1 3 ROLL # 8 4 3 ROLL")
    assert "Price paid 0" in sheet(box, 3)


def test_the_summary_has_the_npcs_who_have_left_their_seats(sit):
    box = sit(3, table=BRUG + '[[npc]]\nname = "Mo"').press(
        "# 8 5 1 3 ROLL 3 1 0 2 0 ROLL PUSH # 8 5 2 3 ROLL"
    )
    assert "Brug\nPrice paid 7, tonight 7" in box.press("# 0 6 PUSH").paper


def test_influence_effects_and_rematches_follow_their_characters(sit, tmp_path):
    pair = '[[character]]\nname = "{}"\nseat = {}\n[[character]]\nname = "Zoë"\nseat = {}\n'
    box = sit(9, 2, 9, 2, table=pair.format("Kit", 1, 2))
    box.press(f"# 1 1 7 0 2 5 0 ROLL GIVE {INFLUENCE} # 6 5 1 2 1 ROLL # 0 6 PUSH")
    box.restart().press("# 5 4 2 1 1 9 ROLL")
    (tmp_path / "table0.toml").write_text(pair.format("Kitt", 1, 2), encoding="utf-8")
    box.restart().press("PUSH")
    (tmp_path / "table0.toml").write_text(pair.format("Kitt", 2, 1), encoding="utf-8")
    assert "Influence of Kitt 19" in sheet(box.restart([9, 2]), 1)
    assert "1 by Kitt value 21" in box.press("# 6 3").screen
    assert "Repeat" in box.press("# 5 1 2 7 0 1 5 0").screen
    assert "Kitt Attribute 7\n[9]\nZoe Attribute 5" in box.press("# 3 1 ROLL").slip


def test_whoever_takes_a_cleared_seat_inherits_no_rematch_and_no_repeat(sit):
    box = sit(9, 2, 9, 2).press("# 1 3 7 0 2 5 0 ROLL GIVE # 5 1 3 7 0 2 5 0 ROLL GIVE ROLL # 8 4 3 ROLL")
    assert "no conflict" in box.press("# 3").screen
    assert "Repeat" not in box.press("# 5 1 3 7 0 2 5 0").screen


def test_a_rematch_waits_for_an_npc_who_has_left_their_seat(sit):
    box = sit(9, 2, table=BRUG + '[[npc]]\nname = "Mo"').press("# 8 5 1 3 ROLL # 1 3 1 0 2 5 0 ROLL GIVE")
    assert "no conflict" in box.press("# 8 5 2 3 ROLL # 3").screen
    assert "Brug v Seat 2" in box.press("# 8 5 1 4 ROLL # 3").screen
