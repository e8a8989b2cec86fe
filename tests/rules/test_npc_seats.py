"""Seating NPCs and their copies, and clearing their seats."""

import pytest

from rules import npcs
from tests.rules.test_everyone import party
from tests.rules.test_fresh_npcs import ANOTHER, LEAVE, QUESTION, SEAT, TABLE, seated

GHOULS = 'game = "vampire"\n[[npc]]\nname = "Ghoul"\nmarks = { hunger = 2 }\n'


def names(box):
    return [each.with_secrets.name for each in box.campaign.table.npcs()]


@pytest.mark.parametrize("hp", ["hp", "HP"])
def test_a_copys_hit_points_are_refilled_but_no_other_counter(sit, hp):
    table = TABLE.replace("hp = 9, arrows = 12", f'{hp} = "0/9", arrows = "3/12"')
    box = sit(table=table).press("# 3 1 PUSH ROLL")
    assert seated(box, 9) == ("Guard", {hp: "0/9", "arrows": "3/12"})
    assert seated(box, 8) == ("Guard 2", {hp: "9/9", "arrows": "3/12"})


@pytest.mark.parametrize(("hp", "is_asked"), [("8/9", True), ("9/9", False)])
def test_one_whom_the_file_gave_less_than_full_hit_points_has_left_hurt(sit, hp, is_asked):
    box = sit(table=TABLE.replace("hp = 9", f'hp = "{hp}"')).press(SEAT)
    assert box.screen == "Guard takes seat 9"
    assert box.press(f"{LEAVE} {SEAT}").screen.startswith(QUESTION) == is_asked


def test_hunger_is_no_hurt(sit):
    assert sit(table=GHOULS).press("# 7 5 1 ROLL # 7 6 9 ROLL # 7 5 1 ROLL").screen == "Ghoul takes seat 9"


def test_a_copy_of_a_copy_is_made_from_the_first_of_the_kind(sit):
    box = sit(table=TABLE).press("# 3 1 PUSH ROLL # GIVE 8 1 2 ROLL # 3 2 ROLL PUSH")
    assert seated(box, 7) == ("Guard 3", {"hp": 9, "arrows": 12})


def test_a_cleared_copy_is_gone_and_frees_its_number_but_the_first_is_kept(sit):
    box = sit(table=GHOULS).press("# 7 5 1 PUSH PUSH ROLL # 7 6 8 9 5 ROLL")
    assert box.screen == "Ghoul 2 leaves seat 8.\nGhoul leaves seat 9.\nSeat 5 starts afresh."
    assert names(box) == ["Ghoul", "Ghoul 3"]
    assert box.press("# 7 5 1 PUSH ROLL").screen == "Ghoul takes seat 9\nGhoul 2 takes seat 8"


def test_clearing_no_seat_records_nothing(sit):
    box = sit(table=GHOULS).press("# 7 6 ROLL")
    assert box.screen == "Nobody leaves." and not box.facts("cleared")


def test_a_seated_npc_may_move_and_is_not_asked_about_their_own_seat(sit):
    box = sit(table=TABLE).press(f"{SEAT} {SEAT}")
    assert box.screen == "Guard has seat 9\nMove to seat 8, or seat another?"
    assert box.press("GIVE").campaign.table.character(9) is None
    assert box.press("# 3 1 8 ROLL").screen == "Guard takes seat 8" and names(box) == ["Guard"]


def test_whoever_is_put_out_of_a_seat_is_named(sit):
    box = sit(table=f'{TABLE}[[npc]]\nname = "Rat"').press(f"{SEAT} # 3 2 9 ROLL")
    assert box.screen == "Rat takes seat 9\nGuard leaves it, and keeps their sheet."


def test_copies_fill_only_the_seats_that_are_free_and_have_not_played(sit):
    box = sit(table=party("dice", 5) + '[[npc]]\nname = "Rat"').press("8 1 6 ROLL # 3 1")
    assert [box.hints["PUSH"], box.press("PUSH").hints["PUSH"]] == ["2 of them", "3 of them"]
    assert box.press("PUSH").hints["PUSH"] == "Just 1" and box.screen.endswith("3 of Rat seats 9 7 6")
    assert box.press("ROLL # 9 7").screen.splitlines()[1] == "1 Rat is seated seat 9 7 6"


def test_no_more_copies_are_offered_than_the_campaign_has_room_for(sit, monkeypatch):
    monkeypatch.setattr(npcs, "MAX_CHARACTERS", 2)
    box = sit(table=TABLE).press("# 3 1")
    assert [box.hints["PUSH"], box.press("PUSH").hints["PUSH"]] == ["2 of them", "Just 1"]
    assert "PUSH" not in box.press("PUSH ROLL # 3 1").hints
    assert box.press("ROLL PUSH").screen == "Guard 2 takes seat 8"
    assert box.press(SEAT).screen == "Guard takes seat 7"
    assert box.press(f"# 4 5 7 ROLL {SEAT}").screen == "Guard takes seat 9"


def test_with_no_npcs_the_box_says_how_to_make_one(sit):
    assert sit(table='game = "dice"').press("# 3").screen == "There are no NPCs yet. # GIVE makes one."


def test_the_evenings_end_forgets_only_the_copies_who_are_dead(sit):
    box = sit(table=TABLE).press(f"{SEAT} {ANOTHER} {ANOTHER} # 4 5 9 8 ROLL # 4 5 7 GIVE ROLL # 0 6 PUSH")
    assert names(box.restart()) == ["Guard", "Guard 3"]
    assert box.press(SEAT).screen == "Guard takes seat 9"
