"""The one page on which any line of any game's sheet is seen and changed."""

import pytest

from firmware_py.record.entry import public
from rules import catalogue
from tests.campaign.table import spell
from tests.sheets import group_of

TABLE = """
counters = { doom = 3 }
[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7 }
psyche = { hunger = 6, "vice: ether" = 12 }
counters = { hp = "18/24" }
[[npc]]
name = "Foreman"
psyche = { woe = 77 }
"""
KITT = "# GIVE 1"  # Then 1 is hp, 2 the table's doom, 3 to 5 the harm, 6 Hunger and 7 the Vice.
MORE = f"{KITT} 0"


def group(box, key, seat=1):
    return {name.lower(): value for name, value in group_of(box.campaign.table.sheet(seat), key).items()}


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        ("PUSH", 13),
        ("GIVE", 11),
        ("PUSH 5", 17),
        ("GIVE 5", 7),
        ("1 6", 16),
        ("GIVE 2 0", 0),
        ("PUSH 9 9", 99),
    ],
)
def test_a_line_is_added_to_taken_from_or_set(sit, keys, score):
    box = sit(table=TABLE).press(f"{KITT} 7 {keys} ROLL")
    assert group(box, "psyche") == {"hunger": 6, "vice: ether": score}
    assert f"12 -> {score}" in box.slip


@pytest.mark.parametrize(
    "keys", ["# 8 6 1 ROLL 2 1 6 ROLL", "# 8 6 1 2 1 6 ROLL", "# 0 0 1 3 1 2 2 2 1 6 ROLL"]
)
def test_the_short_cuts_lead_to_the_same_value(sit, keys):
    assert group(sit(table=TABLE).press(keys), "psyche")["vice: ether"] == 16


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game_has_counters_that_stop_at_nothing_and_at_their_maximum(sit, game):
    box = sit(table=f'game = "{game}"{TABLE}')
    for keys, now in (("GIVE 7", 11), ("PUSH 2 0", 24), ("GIVE 3 0", 0)):
        assert group(box.press(f"{KITT} 1 {keys} ROLL"), "counters") == {"hp": f"{now}/24"}
    assert [*group_of(box.press(f"{KITT} 2 PUSH ROLL").campaign.table.own, "counters").values()] == [4]
    assert "0/24" in box.press(f"{KITT} PUSH ROLL").slip


def test_a_counter_is_made_renamed_and_removed_at_the_panel(sit):
    box = sit(table='game = "infowar"').press(MORE)
    pick(box, "Counters", "New counter").press(f"6 PUSH 6 ROLL {spell('ammo')} ROLL")
    assert group(box, "counters") == {"ammo": "6/6"}
    pick(box.press(MORE), "Label", "Ammo").press(f"ROLL {spell('gas')} ROLL")
    assert group(box.restart(), "counters") == {"gas": "6/6"}
    assert group(pick(box.press(MORE), "Remove", "Gas").press("ROLL"), "counters") == {}


def pick(box, *labels):
    for label in labels:
        box.press(next(line[0] for line in box.screen.splitlines() if line[2:].startswith(label)))
    return box


def test_an_injury_takes_a_label_and_a_character_a_concept(sit):
    box = sit(table=TABLE).press(f"# 8 1 1 4 2 0 ROLL {MORE}")
    pick(box, "Label", "Injury").press(f"ROLL {spell('arm')} ROLL")
    pick(box.press(MORE), "Concept").press(f"ROLL {spell('doc')} ROLL")
    assert (group(box, "injuries"), group(box, "concept")) == ({"arm": 20}, {"": "Doc"})
    assert all(word in box.press("# 8 3 1 ROLL").slip for word in ("Arm", "Doc"))


def test_a_name_that_another_line_has_is_refused(sit):
    box = pick(sit(table=TABLE).press(MORE), "Counters", "New counter").press(f"5 ROLL {spell('hp')} ROLL")
    assert group(box, "counters") == {"hp": "18/24"} and not box.facts("edit")


def test_an_edit_can_be_voided_and_a_printed_sheet_is_nothing_to_void(sit):
    box = sit(table=TABLE).press(f"{KITT} 6 PUSH ROLL")
    assert group(box, "psyche")["hunger"] == 7
    assert group(box.press("# 8 3 1 ROLL # 9 3 PUSH"), "psyche")["hunger"] == 6


def test_in_the_middle_of_a_roll_a_sheet_is_only_shown(sit):
    box = sit(2, table=TABLE).press(f"1 1 0 1 5 ROLL {KITT} PUSH")
    assert "Change" not in box.hints.values()
    assert box.press("ROLL").campaign.mid_play and box.facts("sheet")


@pytest.mark.parametrize(
    "keys", ["# 0 0 1 3 2 2 2 4 8 8 ROLL", "# 8 5 1 3 ROLL # GIVE 3 5 8 8 ROLL # 8 3 3 ROLL"]
)
def test_an_npcs_unshown_score_is_changed_in_secret(sit, keys):
    box = sit(table=TABLE).press(keys)
    assert group_of(box.campaign.table.npcs()[0], "psyche")["Woe"] == 88
    assert "Woe" not in box.paper + str([*map(public, box.entries)])
    assert ("Foreman" in box.paper) == keys.startswith("# 8 5")


def test_a_repair_never_moves_a_later_edit_to_another_line(sit):
    """What Kitt owes is line 6 until its roll is void, and then Hunger is."""
    box = sit(2, table=TABLE).press(f"1 1 0 1 5 ROLL PUSH {KITT} 7 PUSH ROLL {KITT} 6 GIVE ROLL # 9 6 PUSH")
    assert group(box, "attributes") == {"tough": 4, "savvy": 7} and group(box, "harm") == {}
    assert group(box, "psyche") == {"hunger": 7, "vice: ether": 12} and len(box.facts("void")) == 1


def test_an_npcs_secret_tracker_is_not_printed_with_the_usual_size(sit):
    box = sit(table='game = "vampire"\n[[npc]]\nname = "Lurk"\ntrackers = { health = 9 }')
    slip = box.press("# 7 5 1 3 ROLL # 7 3 3 ROLL").slip
    assert "Willpower" in slip and "Health" not in slip


def test_a_trackers_size_is_not_listed_as_if_it_were_the_health_left(sit):
    table = 'game = "vampire"\n[[character]]\nname = "Kitt"\nseat = 1\ntrackers = { health = 7 }'
    assert "2 Health 7 boxes" in sit(table=table).press(KITT).screen


def test_a_void_of_a_seating_tells_who_leaves_and_no_secret(sit):
    box = sit(table=f'{TABLE}[[npc]]\nname = "Guard"\ncounters = {{ shells = 41 }}')
    box.press("# 8 5 1 3 ROLL # 8 5 2 3 ROLL # 8 1 3 1 5 ROLL # GIVE 3 1 7 ROLL # 9 7 3 3 PUSH")
    assert "Guard leaves seat 3.\nForeman is in seat 3." in box.paper and "shells" not in box.paper
    assert not group(box, "harm", 3)


@pytest.mark.parametrize("door", [KITT, "# 8 3 1 PUSH"])
def test_a_sheet_stays_open_after_an_edit_and_says_what_changed(sit, door):
    box = sit(table=TABLE).press(f"{door} 6 PUSH ROLL")
    assert "6 -> 7" in box.screen.splitlines()[0] and "6 Hunger 7" in box.screen
    assert "3 Blood 5" in box.press("3 5 ROLL").screen
    assert (group(box, "psyche")["hunger"], group(box, "harm")) == (7, {"blood": 5})


def test_blood_sweat_and_tears_are_listed_before_any_is_taken(sit):
    assert "3 Blood 0\n4 Sweat 0\n5 Tears 0" in sit(table=TABLE).press(KITT).screen
    assert "Blood 0, Sweat 0, Tears 0" in sit().press("# 8 3 1").screen


def test_a_roll_that_is_typed_at_an_open_sheet_is_asked_about(sit):
    box = sit().press("# GIVE 1 1 PUSH 3 ROLL").press("1 7 2 1 5 ROLL", sure=False)
    assert box.asks_of_the_unusual and "Blood 3" in box.press("GIVE").screen
