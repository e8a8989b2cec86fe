"""Harming and healing by a roll's total, and what an attack says of its foe."""

import pytest

from tests.rules.facts import last
from tests.rules.test_dice_fights import (
    EVERYONE,
    GOBLINS,
    ORDER,
    PASS,
    RAT,
    SWORD,
    TABLE,
    hp,
    order,
    said,
    turn,
)
from tests.sheets import group_of

FIREBALL = "1 3 ROLL GIVE"


def counters(box, seat):
    return group_of(box.campaign.table.sheet(seat), "counters")


@pytest.mark.parametrize(("face", "is_offered"), [(1, False), (2, False), (3, True)])
def test_a_total_of_zero_or_less_is_not_offered_for_harm(sit, face, is_offered):
    box = sit(face, table=TABLE.replace('"3d6"', '"1d6-2"')).press("1 3 ROLL")
    assert last(box)["total"] == face - 2 and ("GIVE" in box.hints) == is_offered


def test_harm_is_offered_only_while_a_counter_has_not_had_it(sit):
    box = sit(3, table='game = "dice"\ncounters = { doom = 9 }').press("1 1 6 ROLL GIVE 1 1")
    assert "PUSH" not in box.hints
    assert box.press("ROLL").screen == "HARM 3\nThe table doom 9 -> 6" and "GIVE" not in box.hints


@pytest.mark.parametrize(("face", "tab"), [(1, None), (2, "Half")])
def test_a_total_of_one_cannot_be_halved(sit, face, tab):
    assert sit(face, table=TABLE).press("1 PUSH 1 6 ROLL GIVE 1 1").hints.get("GIVE") == tab


def test_the_form_foretells_each_change_but_keeps_a_secret_number_back(sit):
    box = sit(1, 2, 2, table=TABLE.replace("24/24", "21/24")).press(f"{GOBLINS} {FIREBALL} 1")
    assert box.screen.startswith("Ash: harm which?\n1 hp 21/24 -> 16/24\n2 ac 16 -> 11\n3 Table: doom")
    assert box.press("1 9").screen.endswith("Ash, hp 21/24 -> 16/24\nGoblin, hp takes 5")
    assert box.press("GIVE").screen.endswith("Goblin, hp takes 2") and box.hints["ROLL"] == "Harm 2"


def test_healing_has_no_saves_and_says_when_a_counter_was_full(sit):
    box = sit(1, 2, 2, table=TABLE).press(f"{GOBLINS} {FIREBALL} 1 PUSH 1 9")
    assert box.screen.endswith("Goblin, hp heals 5") and box.hints["ROLL"] == "Heal 5"
    assert "PUSH" not in box.hints
    assert box.press("ROLL").screen == "HEAL 5\nAsh hp stays 24/24\nGoblin healed 5"


def test_others_are_harmed_on_their_counter_of_the_same_name_in_any_case(sit):
    box = sit(1, 2, 2, table=TABLE.replace("ac = 18", "AC = 18")).press(f"{FIREBALL} 1 2 2 ROLL")
    assert (counters(box, 1), counters(box, 2)) == ({"hp": "24/24", "ac": 11}, {"hp": "30/30", "AC": 13})


def test_a_save_is_each_ones_own_roll_or_a_d20_and_half_rounds_down(sit):
    table = TABLE.replace('save = "1d20"', 'mixed = "d20+d4", save = "1d20+3"')
    box = sit(1, 2, 2, 6, 8, table=table).press(f"{FIREBALL} 2 1 1 PUSH ROLL")
    assert box.screen == "Saves: which roll?\n1 save\n0 A plain d20"
    assert box.press("1 9 ROLL").screen == "Saves need 9\nBo 1d20+3\nAsh 1d20"
    box.press("ROLL")
    assert box.screen == "HARM 5\nBo hp 30/30 -> 28/30\nAsh hp 24/24 -> 19/24\nBo 9, saves\nAsh 8, fails"
    assert "A save of 9 halves it." in box.slip and box.facts("saves") == [{"target": 9}]


@pytest.mark.parametrize(
    ("face", "headline", "tail", "gist"),
    [
        (20, "HIT, NATURAL 20", "for 1d8+3", "hit"),
        (1, "MISS, NATURAL 1", "ac 18", "miss"),
        (12, "MISS", "ac 18", "miss"),
    ],
)
def test_a_hit_names_its_damage_and_a_miss_the_armour(sit, face, headline, tail, gist):
    box = sit(face, table=TABLE).press("1 2 2 ROLL")
    lines = box.screen.splitlines()
    assert (lines[0], lines[-1]) == (headline, f"at Bo {tail}")
    assert box.press("# 9 7").screen.splitlines()[1] == f"1 Ash at Bo {gist}"


def test_the_list_of_foes_notes_an_npcs_damage_and_who_fled_but_no_hit_points(sit):
    box = sit(8, 1, table=TABLE).press(f"{GOBLINS} {SWORD} PUSH # 4 5 2 GIVE ROLL * 8 1")
    assert box.screen == "Attack: at whom?\n1 Ash\n2 Bo fled\n9 Goblin took 4"


def test_with_nothing_to_beat_the_damage_is_offered_and_an_npcs_hit_points_may_be_skipped(sit):
    box = sit(8, 1, table=TABLE).press(f"{RAT} 1 2 9 ROLL")
    assert box.screen.startswith("TOTAL 13\n") and last(box)["hit"] is None
    assert box.press("PUSH").hints["ROLL"] == "Skip"
    assert box.press("ROLL").slip.endswith("Rat took 4") and counters(box, 9) == {}


def test_a_player_with_no_counters_is_given_none_by_an_attack(sit):
    box = sit(8, 1, table=TABLE.replace('counters = { hp = "30/30", ac = 18 }', ""))
    assert box.press("1 2 2 1 2 ROLL PUSH").slip.endswith("Bo took 4") and counters(box, 2) == {}


@pytest.mark.parametrize(("typed", "kept"), [("0", {"ac": 0}), ("9 GIVE", {})])
def test_an_npc_keeps_a_typed_armour_unless_it_was_to_be_rolled_under(sit, typed, kept):
    assert counters(sit(8, table=TABLE).press(f"{RAT} 1 2 9 {typed} ROLL"), 9) == kept


def test_a_natural_20_offers_no_doubling_of_damage_that_has_no_dice(sit):
    assert hp(sit(20, table=TABLE.replace('"1d8+3"', "5")).press("1 2 2 ROLL PUSH"), 2) == ["25/30"]


@pytest.mark.parametrize(("face", "hits"), [(1, True), (20, False)])
def test_an_attack_that_rolls_under_goes_by_its_total(sit, face, hits):
    table = TABLE.replace('"1d20+5", against = "ac"', '"1d20", under = 9')
    box = sit(face, table=table).press("1 2 2 ROLL")
    assert last(box)["hit"] is hits and "At Bo, needs 9 or less" in said(box)


@pytest.mark.parametrize("keys", ["# 4 3", "# 4 4"])
def test_with_no_fight_there_is_none_to_end_or_join(sit, keys):
    assert sit(table=TABLE).press(keys).screen == "No fight is on."


def test_initiative_with_a_total_to_beat_starts_no_fight(sit):
    assert turn(sit(9, table=TABLE).press("1 1 1 2 ROLL")) is None


def test_a_latecomer_goes_after_those_who_scored_as_much(sit):
    box = sit(*ORDER, 12, table=TABLE).press(f"{GOBLINS} {EVERYONE} {RAT} # 4 4 ROLL 1 2 0 ROLL")
    assert box.screen == "Rat IN\nThe order:  Ash, Goblin 2, Rat, Bo, Goblin"


def test_initiative_rolled_again_before_anyone_acts_moves_only_its_roller(sit):
    box = sit(*ORDER, 1, table=TABLE).press(f"{GOBLINS} {EVERYONE} * 1 1 ROLL")
    assert order(box) == [8, 2, 9, 1]


def test_a_newcomers_initiative_joins_the_fight_that_is_under_way(sit):
    table = TABLE + 'rolls = { init = "d20" }'
    box = sit(*ORDER, 11, table=table).press(f"{GOBLINS} {EVERYONE} {PASS} {RAT} 7 1 ROLL")
    assert (order(box), turn(box)) == ([1, 8, 7, 2, 9], (1, 8))


def test_a_turn_with_no_roll_names_who_is_next_and_is_offered_only_until_used(sit):
    box = sit(*ORDER, table=TABLE).press(f"{GOBLINS} {EVERYONE} {PASS}")
    assert box.screen == "Ash\nacts with no roll.\nNext: Goblin 2"
    assert box.press("* 1").hints.get("GIVE") != "No roll" == box.press("* 2").hints["GIVE"]


@pytest.mark.parametrize("keys", ["# 4 5 2 ROLL", "# GIVE 2 1 0 ROLL"], ids=["dead", "down"])
def test_a_new_fight_leaves_out_whoever_cannot_act(sit, keys):
    assert order(sit(3, 2, 1, table=TABLE).press(f"{GOBLINS} {keys} # 4 1 ROLL 1 ROLL")) == [1, 8, 9]


def test_only_npcs_who_are_down_drop_out_by_default(sit):
    box = sit(table=TABLE).press(f"{GOBLINS} # GIVE 2 1 0 ROLL # GIVE 8 1 0 ROLL # 4 5")
    assert "Or those down: 8" in box.screen
    assert last(box.press("ROLL"), "dropped") == {"seats": [8], "fate": "dead"}
