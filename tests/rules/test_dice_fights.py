"""A fight in the Dice game: its order and its turns, attacks and their damage, and putting them right."""

import icepool
import pytest

from rules import fight
from rules.dice import odds
from rules.dice.book import Target, tilted
from rules.dice.notation import parse
from tests.campaign.table import spell
from tests.firmware_py.test_export import FORMATS, exported
from tests.rules.facts import last, shows_it_all, thrown
from tests.sheets import group_of
from tests.wander import CROWDED_TABLE

TABLE = """game = "dice"
counters = { doom = "0/6" }

[[character]]
name = "Ash"
seat = 1
counters = { hp = "24/24", ac = 16 }
[character.rolls]
initiative = "1d20+2"
sword = { dice = "1d20+5", against = "ac", damage = "1d8+3" }
fireball = "3d6"
bow = { dice = "1d20+4", against = "ac", damage = "1d6+2" }

[[character]]
name = "Bo"
seat = 2
counters = { hp = "30/30", ac = 18 }
rolls = { initiative = "1d20", axe = { dice = "1d20+7", against = "ac", damage = "1d12+4" }, save = "1d20" }

[[npc]]
name = "Goblin"
counters = { hp = 7, ac = 13 }
rolls = { scimitar = { dice = "1d20+4", against = "ac", damage = "1d6+2" } }

[[npc]]
name = "Rat"
"""
GOBLINS = "# 3 1 PUSH ROLL *"  # Goblin takes seat 9, and Goblin 2 seat 8.
RAT = "# 3 2 ROLL *"
EVERYONE = "PUSH ROLL 1 ROLL"
ORDER = (15, 10, 12, 5)  # These faces of everyone's roll give the order 1, 8, 2, 9.
PASS = "# 4 2 ROLL ROLL"
SWORD = "1 2 9 ROLL"  # It needs an 8.


def turn(box):
    """The round, and the seat that is next."""
    now = fight.current(box.campaign.table)
    return now and (now.number, now.next)


def order(box):
    return list(fight.current(box.campaign.table).seats)


def hp(box, *seats):
    return [group_of(box.campaign.table.sheet(seat), "counters")["hp"] for seat in seats]


def said(box):
    """The last slip as one line."""
    return " ".join(box.slip.split())


@pytest.fixture
def goblins(sit):
    return lambda *dice, table=TABLE: sit(*dice, table=table).press(GOBLINS)


@pytest.fixture
def fighting(goblins):
    return lambda *dice, table=TABLE: goblins(*ORDER, *dice, table=table).press(EVERYONE)


def test_everyones_roll_sets_the_order_and_an_npc_who_lacks_the_roll_adds_nothing(fighting):
    box = fighting()
    assert box.screen == "A fight round 1\nAsh 17\nGoblin 2 12\nBo 10\nGoblin 5"
    assert box.press("*").screen == "Who acts? round 1\n1 Ash\n8 Goblin 2\n2 Bo\n9 Goblin"
    assert box.hints["ROLL"] == "Ash" and box.press("ROLL").screen.startswith("Ash: which roll?")


def test_ties_go_in_the_order_of_the_seats_typed(goblins):
    assert order(goblins(9, 9, 7, 9).press("PUSH 9 2 1 8 ROLL PUSH PUSH 1 2 0 ROLL")) == [9, 2, 8, 1]


def test_any_other_roll_of_the_players_alone_starts_a_fight_only_if_they_say_so(goblins):
    box = goblins(3, 9).press("PUSH PUSH ROLL PUSH 1 2 0 ROLL")
    assert turn(box) is None and box.hints["ROLL"] == "Fight"
    assert order(box.press("ROLL")) == [2, 1, 8, 9]


def test_each_may_roll_their_own_initiative_and_one_of_a_kind_rolls_for_all(goblins):
    table = TABLE.replace("rolls = { scimitar", 'rolls = { Init = "1d20+1", scimitar')
    box = goblins(5, 9, 8, table=table).press("1 1 ROLL")
    assert said(box).endswith("Yet to roll: Bo, Goblin 2, Goblin")
    assert said(box.press("ROLL ROLL ROLL ROLL")).endswith("The order: Bo, Goblin 2, Goblin, Ash")
    assert turn(box) == (1, 2) and box.press("ROLL").screen.startswith("Bo: which roll?")


def test_a_copy_who_is_seated_late_goes_with_their_kind(fighting):
    table = TABLE.replace('"1d20+2"', '"1d20-12"')
    assert order(fighting(table=table).press("# 3 1 ROLL PUSH")) == [8, 2, 9, 7, 1]


@pytest.mark.parametrize("keys", [EVERYONE, "2 1 ROLL"])
def test_initiative_starts_afresh_a_fight_that_was_never_ended(fighting, keys):
    box = fighting(1, 20, 2, 19).press(f"{PASS} " * 5 + "*")
    assert turn(box) == (2, 8) and turn(box.press(keys)) == (1, 2)


def test_those_who_save_take_half(goblins):
    box = goblins(3, 4, 4, 12, 11, 2).press("1 3 ROLL GIVE 2 1 9 8 PUSH ROLL")
    assert box.screen.endswith("which roll?\n1 save\n0 A plain d20")
    box.press("1 1 2 ROLL")
    assert hp(box, 2, 9, 8) == ["25/30", 0, 0] and "Bo 12, saves Goblin 11, fails" in said(box)
    box.restart([]).press("# 9 1")
    [line] = [each for each in box.screen.splitlines() if each.endswith("To beat 12")]
    assert hp(box.press(f"{line[0]} 0 2 ROLL"), 2, 9, 8) == ["25/30", 2, 2]


def test_everyones_roll_with_a_total_to_beat_starts_no_fight(goblins):
    box = goblins(*ORDER).press("PUSH ROLL 1 1 2 ROLL")
    assert thrown(box) and turn(box) is None


def test_everyones_roll_in_a_fight_keeps_its_order_and_the_menu_rolls_a_new_one(fighting):
    box = fighting(1, 20, 2, 19, 1, 20, 2, 19).press(f"{PASS} * PUSH ROLL PUSH 1 2 0 ROLL")
    assert len(thrown(box)) == 2 and (order(box), turn(box)) == ([1, 8, 2, 9], (1, 8))
    box.press("# 4 1 ROLL 1 ROLL")
    assert (order(box), turn(box)) == ([2, 9, 1, 8], (1, 2))


def test_roll_on_each_result_goes_on_to_the_next_and_into_the_next_round(fighting):
    box = fighting(2, 2, 2, 2, 2)
    for keys in ("2 9", "1 1", "2 8", "1 2"):
        box.press(f"ROLL {keys} ROLL")
    assert [(each["seat"], each["foe"]) for each in box.facts("outcome")] == [(1, 9), (8, 1), (2, 8), (9, 2)]
    assert turn(box) == (2, 1)
    assert "Foe Goblin, Bonus _\n1d20+5,  ac ?,  for 1d8+3" in box.press("ROLL ROLL").screen
    assert (last(box.press("ROLL"))["foe"], turn(box)) == (9, (2, 8))


def test_a_restart_keeps_the_order_and_the_turn(fighting):
    box = fighting().press(f"{PASS} {PASS}").restart()
    assert box.press("*").screen == "Who acts? round 1\n1 Ash done\n8 Goblin 2 done\n2 Bo\n9 Goblin"


def test_a_turn_can_be_used_with_no_roll(fighting):
    box = fighting().press("ROLL GIVE ROLL")
    assert "Ash acts with no roll" in box.slip and turn(box) == (1, 8)


def test_a_save_out_of_turn_and_plain_dice_cost_no_turn(fighting):
    box = fighting(11, 4).press("* 2 3 ROLL # ROLL 1 1 6 ROLL")
    assert len(thrown(box)) == 3 and "done" not in box.press("*").screen


def test_a_first_attack_out_of_turn_is_that_characters_turn(fighting):
    box = fighting(2).press("* 2 2 9 ROLL")
    assert turn(box) == (1, 1) and turn(box.press(f"{PASS} {PASS}")) == (1, 9)


def test_a_second_attack_by_the_last_of_a_round_is_no_turn_of_the_next(fighting):
    box = fighting(2, 2).press(f"{PASS} {PASS} {PASS} * 9 1 1 ROLL * 9 1 1 ROLL")
    assert turn(box.press(f"{PASS} {PASS} {PASS}")) == (2, 9)


def test_whoever_is_down_is_passed_over_until_a_void_brings_them_back(fighting):
    box = fighting(8, 4).press("ROLL 2 8 ROLL PUSH")
    assert turn(box) == (1, 2) and "8 Goblin 2 down" in box.press("*").screen
    assert turn(box.press("# 9 6 PUSH")) == (1, 1) and turn(box.press(PASS)) == (1, 8)


def test_voiding_a_turn_of_an_earlier_round_leaves_this_round_as_it_is(fighting):
    box = fighting().press(" ".join([PASS] * 5)).press("# 9 7 3 3 PUSH")
    assert box.facts("void") and turn(box) == (2, 8)


def test_correcting_who_rolled_moves_the_turn(fighting):
    box = fighting(2).press(f"{PASS} * 8 1 1 ROLL # 9 1 3 9 ROLL")
    assert box.press("*").screen == "Who acts? round 1\n1 Ash done\n8 Goblin 2\n2 Bo\n9 Goblin done"


def test_ending_the_fight_and_voiding_its_order_each_leave_no_fight(fighting):
    assert turn(fighting().press("# 9 6 PUSH")) is None
    box = fighting().press(f"{PASS} # 4 3")
    assert turn(box) is None and turn(box.press("# 9 3 PUSH")) == (1, 8)


def test_a_newcomer_goes_last_until_they_roll_for_a_place(fighting):
    box = fighting(11).press(f"{PASS} {RAT}")
    assert order(box) == [1, 8, 2, 9, 7]
    box.press("# 4 4 ROLL 1 2 0 ROLL")
    assert (order(box), turn(box)) == ([1, 8, 7, 2, 9], (1, 8))


@pytest.mark.parametrize(
    "keys", [RAT, "# GIVE 2 1 PUSH 5 ROLL"], ids=["a newcomer is seated", "someone who was down is healed"]
)
def test_a_round_that_has_begun_never_goes_back(fighting, keys):
    box = fighting().press(f"# GIVE 2 1 0 ROLL {PASS} {PASS} {PASS}")
    assert turn(box) == (2, 1)
    assert turn(box.press(keys)) == (2, 1)


def test_someone_who_is_healed_after_being_passed_over_waits_for_the_next_round(fighting):
    box = fighting().press(f"# GIVE 1 1 0 ROLL {PASS} {PASS}")
    assert turn(box) == (1, 9)
    assert turn(box.press("# GIVE 1 1 PUSH 5 ROLL")) == (1, 9)


def test_with_no_seat_typed_the_npcs_who_are_down_drop_out_and_give_up_their_seats(fighting):
    box = fighting(8, 4).press(f"* {SWORD} PUSH # 4 5 ROLL")
    assert "Goblin is dead" in box.slip and box.campaign.table.character(9) is None
    assert order(box) == [1, 8, 2]
    assert order(box.press("# 9 3 PUSH")) == [1, 8, 2, 9] and hp(box, 9) == [0]


def test_a_player_who_fled_keeps_their_seat_and_is_back_once_they_join(fighting):
    box = fighting(20).press("# 4 5 2 GIVE ROLL")
    assert order(box) == [1, 8, 9] and "2 Bo, fled" in box.press("# GIVE").screen
    assert order(box.press("# 4 4 2 ROLL 1 ROLL")) == [2, 1, 8, 9]
    assert "fled" not in box.press("# GIVE").screen


def test_a_dead_player_is_still_out_when_the_fight_goes_on_another_evening(fighting):
    box = fighting().press("# 4 5 2 ROLL # 0 6 PUSH").restart()
    assert order(box) == [1, 8, 9]


def test_a_foe_who_has_dropped_out_is_not_offered_again(fighting):
    box = fighting(2).press("* 9 1 2 ROLL # 4 5 2 GIVE ROLL * 9 ROLL")
    assert "Foe Bo" not in box.screen and box.hints.get("ROLL") != "Roll"


def test_the_summary_has_those_who_dropped_out_and_then_a_dead_copy_is_gone(fighting):
    box = fighting(8, 1).press("* 1 2 8 ROLL PUSH # 4 5 8 ROLL # 4 5 9 GIVE ROLL # 0 6 PUSH")
    assert "Goblin, fled ? ?" in box.paper and "Goblin 2, dead took 4 ?" in box.paper
    assert [each.with_secrets.name for each in box.restart().campaign.table.npcs()] == ["Goblin", "Rat"]


@pytest.mark.parametrize(
    ("keys", "faces", "total", "hits"),
    [
        ("", [8], 13, True),
        ("", [7], 12, False),
        ("2", [6], 13, True),
        ("2 GIVE", [9], 12, False),
        ("PUSH", [3, 8], 13, True),
        ("GIVE", [7, 19], 12, False),
        ("9", [1], 15, False),
        ("2 0 GIVE", [20], 5, True),
        ("9 GIVE", [16], 12, False),
    ],
)
def test_an_attack_hits_if_it_reaches_the_armour_but_a_20_always_does_and_a_1_never(
    goblins, keys, faces, total, hits
):
    box = goblins(*faces).press(f"1 2 9 {keys} ROLL")
    assert (last(box)["total"], last(box)["hit"]) == (total, hits)
    assert ("PUSH" in box.hints) == hits and shows_it_all(box)


def test_a_hits_damage_comes_off_the_foe_and_the_table_sees_what_an_npc_took(goblins):
    box = goblins(8, 1, 8, 8).press(f"{SWORD} PUSH")
    assert hp(box, 9, 8) == [3, 7] and box.slip.endswith("Goblin took 4")
    assert box.press(f"* {SWORD} PUSH").slip.endswith("Goblin took 11, down") and hp(box, 9) == [0]


def test_the_list_of_foes_fits_the_screen_at_a_full_table(sit):
    box = sit(table=f'game = "dice"\n{CROWDED_TABLE}').press("# 3 1 PUSH ROLL * 1 1")
    assert box.screen.startswith("Attack: at whom?") and shows_it_all(box)


def test_a_players_armour_and_hit_points_are_in_the_open(goblins):
    box = goblins(12, 3).press("9 1 1")
    assert "45% to hit" in box.screen
    assert "At Ash, ac 16" in said(box.press("ROLL PUSH")) and "Ash hp 24/24 -> 19/24" in said(box)


def test_a_foe_who_is_down_is_not_offered_again_and_a_new_attack_has_no_bonus(goblins):
    box = goblins(8, 4, 8).press("1 2 9 3 ROLL PUSH * 1 ROLL")
    assert "at whom?" in box.screen and "9 Goblin down" in box.screen
    assert last(box.press("* * * 1 4 8 ROLL"))["total"] == 12


@pytest.mark.parametrize(
    ("first", "change", "roll"),
    [
        ("PUSH", "PUSH", "1d20+5"),
        ("", "PUSH", "2d20kh1+5"),
        ("", "GIVE", "2d20kl1+5"),
        ("PUSH", "2", "2d20kh1+7"),
        ("3", "1 GIVE", "1d20+4"),
    ],
)
def test_a_repeated_attack_takes_another_edge_or_bonus(goblins, first, change, roll):
    box = goblins(*[2] * 4).press(f"1 2 9 {first} ROLL * 1 ROLL {change} ROLL")
    assert [each["foe"] for each in box.facts("outcome")[-2:]] == [9, 9]
    assert last(box)["roll"] == roll


@pytest.mark.parametrize(("pick", "faces", "left"), [("1", [5, 4], "12/24"), ("2", [5], "16/24")])
def test_a_natural_20_offers_doubled_dice_with_the_bonus_once(goblins, pick, faces, left):
    box = goblins(20, *faces, table=TABLE.replace('"1d12+4"', '"1d8+3"')).press("2 2 1 ROLL PUSH")
    assert "1 Doubled 2d8+3\n2 Usual 1d8+3" in box.screen
    assert hp(box.press(pick), 1) == [left]


@pytest.mark.parametrize(
    ("damage", "faces", "left"), [("5", [], 2), ('"1d4-3"', [1], 7), ('"1d4+1d6"', [2, 3], 2)]
)
def test_damage_may_be_a_number_or_unlike_dice_and_never_heals(goblins, damage, faces, left):
    box = goblins(8, *faces, table=TABLE.replace('"1d8+3"', damage)).press(f"{SWORD} PUSH")
    assert box.facts("damage") and hp(box, 9) == [left]


def test_an_attack_may_have_a_fixed_target_and_take_its_damage_off_another_counter(goblins):
    lash = 'sword = { dice = "d%", under = 40, damage = 2, off = "AC" }\nold ='
    box = goblins(41, 40, table=TABLE.replace("sword =", lash)).press("1 2 2 ROLL")
    assert not last(box)["hit"]
    box.press("* 1 2 2 ROLL PUSH")
    assert group_of(box.campaign.table.sheet(2), "counters") == {"hp": "30/30", "ac": 16}


def test_an_npc_with_no_counters_is_asked_for_them_once(sit):
    box = sit(8, 1, 7, 1, table=TABLE).press(f"{RAT} 1 2 9 1 2 ROLL PUSH 9 ROLL * 1 ROLL ROLL PUSH")
    assert group_of(box.campaign.table.sheet(9), "counters") == {"ac": 12, "hp": "1/9"}
    assert box.slip.endswith("Rat took 4, 8 in all")


def test_an_attack_shows_no_secret_and_no_odds_against_one(goblins):
    table = TABLE.replace("hp = 7, ac = 13", "hp = 86123, ac = 86456").replace(
        '"1d6+2" } }', '"1d6+8679" } }'
    )
    box, screens = goblins(20, 4, 2, table=table), []
    for key in ("1", "2", "9", "ROLL", "PUSH", "2", "GIVE", "8", "ROLL", "# GIVE", "ROLL", "* 9 1 1 ROLL"):
        screens.append(box.press(key).screen)
    screens.append(box.press("# 9 7 2 3").screen)
    assert hp(box, 9, 8) == [86116, 86116] and not any("%" in each for each in screens)
    box.press("PUSH # GIVE 9 ROLL # 0 6 PUSH")
    for text in (*screens, box.paper, *(exported(box.data, format) for format in FORMATS)):
        assert not [each for each in ("86123", "86116", "86456", "+8679") if each in text]


def test_a_correction_that_is_only_typed_does_not_give_away_a_secret_armour(goblins):
    screens = set()
    for armour in (12, 13):
        box = goblins(10, 1, table=TABLE.replace("ac = 13", f"ac = {armour}"))
        screens.add(box.press(f"{SWORD} PUSH # 9 1 2 3 GIVE").screen)
    assert len(screens) == 1


def test_a_correction_that_makes_a_bonus_minus_says_so(goblins):
    box = goblins(10).press("1 2 9 2 ROLL # 9 1 2 2 GIVE ROLL")
    assert last(box)["total"] == 13 and "Bonus 2 is now Bonus 2." not in said(box)


@pytest.mark.parametrize("later_roll", [False, True])
def test_damage_that_a_correction_sets_aside_returns_as_it_fell(goblins, later_roll):
    box, correct = goblins(8, 2, 11).press(f"{SWORD} PUSH"), "# 9 1"
    if later_roll:
        box.press("* 2 3 ROLL")
        correct = "# 9 7 2 1"
    box.press(f"{correct} 4 2 ROLL")
    assert "Set aside: 2" in box.slip and hp(box, 9, 2) == [7, "30/30"]
    box.restart([]).press(f"{correct} 4 8 ROLL PUSH")
    assert hp(box, 9, 8) == [7, 2] and len(thrown(box)) == 2 + later_roll


def test_correcting_the_foe_moves_the_damage(goblins):
    box = goblins(8, 2).press(f"{SWORD} PUSH # 9 1 4 8 ROLL")
    assert hp(box, 9, 8) == [7, 2] and "Goblin: took 5 -> 0 Goblin 2: took 0 -> 5" in said(box)


def test_no_correction_gives_a_second_throw_of_the_damage(goblins):
    box = goblins(8, 2, 6).press(f"{SWORD} PUSH # 9 1 1 4 ROLL # 9 1 2 3 ROLL PUSH")
    assert "Void the roll" in box.screen and len(thrown(box)) == 2 and hp(box, 9) == [7]


def test_a_hits_damage_cannot_be_thrown_after_a_later_roll(goblins):
    box = goblins(8, 11, 2).press(f"{SWORD} * 2 3 ROLL # 9 7 2 4 PUSH")
    assert box.screen.startswith("NOT ALLOWED") and hp(box, 9) == [7]


def test_voiding_an_earlier_hit_leaves_the_later_one(goblins):
    box = goblins(8, 2, 8, 1).press(f"{SWORD} PUSH * {SWORD} PUSH # 9 7 2 3 PUSH")
    assert hp(box, 9) == [3] and "9 Goblin took 4" in box.press("# GIVE").screen


def test_a_hit_can_be_dealt_after_a_restart(goblins):
    assert hp(goblins(8).press(SWORD).restart([2]).press("# 9 4 PUSH"), 9) == [2]


def test_one_roll_harms_several_and_others_by_half(goblins):
    box = goblins(1, 2, 2).press("1 3 ROLL GIVE 9 1 1 ROLL GIVE 8 1 2 GIVE ROLL")
    assert hp(box, 9, 1, 8, 2) == [2, "19/24", 5, "28/30"]
    assert hp(box.press("# 9 2"), 9, 1, 8, 2) == [2, "19/24", 7, "30/30"]
    assert hp(box.press("# 9 6 PUSH"), 9, 1) == [7, "24/24"]


def test_the_harm_to_several_follows_a_correction_of_the_roll(goblins):
    box = goblins(2, 3).press("1 PUSH 2 6 ROLL GIVE 9 1 8 GIVE ROLL")
    assert hp(box, 9, 8) == [5, 5]
    assert hp(box.press("# 9 1 1 4 ROLL"), 9, 8) == [3, 3]


def test_an_attacks_damage_goes_on_to_others_but_not_twice_to_its_foe(goblins):
    box = goblins(8, 1).press(f"{SWORD} PUSH GIVE 8 1 9 * 1 ROLL")
    assert hp(box, 9, 8) == [3, 3]


def test_an_attack_that_is_made_at_the_panel_can_be_rolled(goblins):
    box = goblins(10, 2, 1).press(f"# GIVE 2 0 2 4 1 2 0 3 ROLL PUSH 2 6 1 ROLL {spell('mace')} ROLL")
    mace = group_of(box.campaign.table.sheet(2), "rolls")["Mace"]
    assert mace == {"dice": "1d20+3", "against": "ac", "damage": "2d6+1"}
    assert hp(box.press("* * * 2 4 9 ROLL PUSH"), 9) == [3]


def test_a_roll_that_is_made_at_the_panel_need_be_no_attack_and_can_be_voided(goblins):
    box = goblins().press(f"# GIVE 2 0 2 4 2 6 GIVE 1 ROLL GIVE {spell('luck')} ROLL")
    assert group_of(box.campaign.table.sheet(2), "rolls")["Luck"] == "2d6-1"
    assert "Luck" not in group_of(box.press("# 9 3 PUSH").campaign.table.sheet(2), "rolls")


D20 = icepool.d20


@pytest.mark.parametrize(
    ("roll", "d20", "total"),
    [
        (parse("1d20+5"), D20, lambda face: icepool.Die([face + 5])),
        (parse("1d20-1d4+2"), D20, lambda face: face - icepool.d4 + 2),
        (parse("2d6+1d20"), D20, lambda face: face + 2 @ icepool.d6),
        (parse("(1d20+3)/2"), D20, lambda face: icepool.Die([(face + 3) // 2])),
        (parse("1d20ro<=1"), D20.reroll([1], depth=1), lambda face: icepool.Die([face])),
        (tilted(parse("1d20+5"), upwards=True), D20.highest(2), lambda face: icepool.Die([face + 5])),
        (tilted(parse("1d20+1d4"), upwards=False), D20.lowest(2), lambda face: face + icepool.d4),
    ],
)
def test_the_chance_to_hit_is_icepools(roll, d20, total):
    for armour in range(-5, 36):
        hits = d20.map(lambda face, armour=armour: face == 20 if face in (1, 20) else total(face) >= armour)
        assert odds.chance_to_hit(roll, Target(armour)) == hits.probability(True), armour


@pytest.mark.parametrize(("written", "die"), [("2d20", 2 @ D20), ("3d6+1", 3 @ icepool.d6 + 1)])
def test_an_attack_with_no_lone_d20_has_no_sure_hit(written, die):
    for armour in range(45):
        assert odds.chance_to_hit(parse(written), Target(armour)) == die.probability(">=", armour)


@pytest.mark.parametrize(("title", "keys", "after"), [("heal", "", 16), ("Cure", "PUSH", 4), ("hurl", "", 4)])
def test_a_roll_that_is_named_for_healing_heals_unless_told_not_to(goblins, title, keys, after):
    table = TABLE.replace("fireball", title).replace("24/24", "10/24")
    assert hp(goblins(1, 2, 3, table=table).press(f"1 3 ROLL GIVE 1 {keys} ROLL"), 1) == [f"{after}/24"]


def test_the_last_turns_result_names_the_new_round_and_the_end_prints_the_board(fighting):
    box = fighting().press(f"{PASS} " * 3)
    assert box.hints["ROLL"] == "Next" and box.press(PASS).hints["ROLL"] == "Round 2"
    assert "FIGHT OVER Sheets hp ac 1 Ash 24/24 16" in said(box.press("# 4 3"))
