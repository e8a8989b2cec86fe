"""Another NPC of a kind starts unhurt, and the box asks before it seats one who left hurt."""

import pytest

from tests.campaign.table import edit
from tests.rules import test_pairings, test_vampire_fights
from tests.sheets import group_of

TABLE = 'game = "dice"\n[[npc]]\nname = "Guard"\ncounters = { hp = 9, arrows = 12 }\n'
SEAT, ANOTHER = "# 3 1 ROLL", "# 3 1 ROLL PUSH"
KILL, LEAVE = "# GIVE 9 1 GIVE 9 ROLL", "# 4 5 9 GIVE ROLL"
QUESTION = "Guard left hurt"


def seated(box, seat, key="counters"):
    sheet = box.campaign.table.sheet(seat)
    return sheet.name, group_of(sheet, key)


@pytest.fixture
def guard(sit):
    return sit(table=TABLE).press(SEAT)


@pytest.mark.parametrize(
    "keys", [KILL, "# GIVE 9 1 0 ROLL", "# GIVE 9 1 PUSH 5 ROLL", "# GIVE 9 2 GIVE 3 ROLL 2 4 ROLL"]
)
def test_a_copy_has_the_counters_that_its_kind_was_made_with(guard, keys):
    assert seated(guard.press(keys), 9) != ("Guard", {"hp": 9, "arrows": 12})
    assert seated(guard.restart().press(ANOTHER), 8) == ("Guard 2", {"hp": 9, "arrows": 12})


def test_a_copy_has_taken_nothing_and_its_counters_are_secret(guard):
    assert guard.press(f"{KILL} {ANOTHER} # GIVE").screen == "Sheets harm\n8 Guard 2 -\n9 Guard down"


def test_a_copy_has_what_a_file_last_gave_its_kind(guard):
    box = edit(guard.press(KILL), TABLE.replace("hp = 9", "hp = 20")).press(f"PUSH {KILL} {ANOTHER}")
    assert (seated(box, 9)[1]["hp"], seated(box, 8)[1]["hp"]) == (11, 20)


def test_a_copy_has_full_hit_points_if_they_have_a_maximum(sit):
    box = sit(table=TABLE.replace("hp = 9", 'hp = "2/9"')).press(f"{SEAT} {ANOTHER}")
    assert seated(box, 8)[1]["hp"] == "9/9"


def test_a_copy_has_the_hit_points_that_were_typed_at_the_panel(sit):
    box = sit(table='game = "dice"\n[[npc]]\nname = "Guard"').press(
        f"{SEAT} # GIVE 9 0 1 1 1 4 ROLL 4 4 7 ROLL"
    )
    assert seated(box.press(f"{KILL} {ANOTHER}"), 8) == ("Guard 2", {"Hp": 14})


def test_a_rustbelt_copy_has_the_scores_and_weapons_but_no_harm_or_price(sit):
    box = sit(9, 1, table=test_pairings.TABLE).press(f"{test_pairings.FOES} {test_pairings.KITT_V_THUG}")
    box.press("PUSH PUSH ROLL ROLL ROLL # 8 1 8 4 9 ROLL GIVE # 8 5 2 ROLL PUSH")
    assert seated(box, 8, "harm")[1]["Blood"] == 12 and seated(box, 8, "injuries")[1]
    assert [seated(box, 7, key) for key in ("harm", "injuries", "price")] == [("Thug 2", {})] * 3
    assert [seated(box, 7, key)[1] for key in ("attributes", "weapons")] == [
        {"Tough": 5},
        {"chain": 7, "zipgun": 31},
    ]


def test_a_vampires_copy_has_the_boxes_but_no_marks(sit):
    box = sit(table=test_vampire_fights.TABLE).press("# 7 5 1 ROLL # 6 9 2 3 ROLL # 7 5 1 ROLL PUSH")
    assert (seated(box, 8, "trackers")[1], seated(box, 8, "marks")[1]) == ({"Health": 3}, {"Hunger": 1})


def test_a_vampires_copy_has_the_first_ones_present_hunger(sit):
    box = sit(1, table=test_vampire_fights.TABLE).press("# 7 5 1 ROLL # 4 9 1 1 1 ROLL # 7 5 1 ROLL PUSH")
    assert [seated(box, seat, "marks")[1] for seat in (9, 8)] == [{"Hunger": 2}, {"Hunger": 2}]


@pytest.mark.parametrize("door", [SEAT, "* GIVE 1"], ids=["from the menu", "at a form"])
@pytest.mark.parametrize(("answer", "name", "hp"), [("GIVE", "Guard", 5), ("PUSH", "Guard 2", 9)])
def test_seating_one_who_left_hurt_asks_who_comes(guard, door, answer, name, hp):
    box = guard.press(f"# GIVE 9 1 GIVE 4 ROLL {LEAVE} {door}")
    assert box.screen.startswith(QUESTION) and box.campaign.table.character(9) is None
    assert seated(box.press(answer), 9) == (name, {"hp": hp, "arrows": 12})


def test_one_who_left_unhurt_is_seated_with_no_question_unless_they_died(guard):
    assert guard.press(f"{LEAVE} {SEAT}").screen == "Guard takes seat 9"
    assert guard.press(f"# 4 5 9 ROLL {SEAT}").screen.startswith(QUESTION)


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (test_pairings.TABLE, "# 8 5 1 ROLL # 8 1 9 1 5 ROLL # 8 4 9 ROLL # 8 5 1 ROLL"),
        (test_vampire_fights.TABLE, "# 7 5 1 ROLL # 6 9 1 2 ROLL # 7 6 9 ROLL # 7 5 1 ROLL"),
    ],
    ids=["rustbelt", "vampire"],
)
def test_a_games_own_harm_raises_the_question_too(sit, table, keys):
    assert "left hurt" in sit(table=table).press(keys).screen


def test_several_fresh_ones_leave_the_dead_one_unseated(guard):
    box = guard.press(f"{KILL} {LEAVE} # 3 1 PUSH ROLL PUSH")
    assert [seated(box, seat) for seat in (9, 8)] == [(f"Guard {n}", {"hp": 9, "arrows": 12}) for n in (2, 3)]


def test_a_fresh_one_can_be_taken_back_for_the_same_one(guard):
    box = guard.press(f"{KILL} {LEAVE} {ANOTHER} # 9 7 1 2 GIVE")
    assert seated(box, 9) == ("Guard", {"hp": 0, "arrows": 12}) and len(box.campaign.table.npcs()) == 1
