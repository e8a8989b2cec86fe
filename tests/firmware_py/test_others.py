"""Answering "who?" with someone who has no seat."""

import pytest

from firmware_py.record.entry import REAL_DICE
from rules import catalogue
from rules.steps import Who
from tests.sheets import group_of

TABLE = '[[character]]\nname = "Kitt"\nseat = 1\n[[npc]]\nname = "Al"\n[[npc]]\nname = "Assassin"\n'
AL, JO = "2 5 5 5", "5 6 6 6"  # These spell the names on the keypad.


def seated(box):
    table = box.campaign.table
    return {seat: table.name(seat) for seat in range(10) if table.character(seat)}


def rollers(box):
    return [hand["seat"] for hand in box.facts("throw")[-1]["hands"]]


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_home_screen_names_its_game_and_seats_whoever_is_picked(sit, game):
    box = sit(table=f'game = "{game}"\n{TABLE}')
    assert catalogue.TITLES[game] in box.screen
    assert seated(box.press("GIVE 1")) == {1: "Kitt", 9: "Al"}
    assert not isinstance(box.page.state.slot.field, Who) and "Al" in box.screen


def test_an_npc_who_has_not_been_met_is_shown_only_on_request_and_never_printed(sit):
    box = sit(table=TABLE)
    assert "Assassin" not in box.screen
    assert "Assassin" in box.press("GIVE").screen
    assert "Assassin" not in box.press("1").paper


@pytest.mark.parametrize("pick", ["GIVE 1", f"GIVE ROLL {AL} ROLL"])
def test_a_known_npc_joins_a_conflict_and_the_form_is_kept(sit, pick):
    box = sit(9, 2, 2, table=TABLE).press("GIVE 1 * # 8 4 9 ROLL")
    assert seated(box) == {1: "Kitt"}
    assert rollers(box.press(f"# 1 1 5 1 {pick} 1 4 0 ROLL")) == [1, 9]
    assert seated(box)[9] == "Al" and len(box.facts("throw")[0]["hands"]) == 2


def test_a_doubt_outlasts_the_pick(sit):
    box = sit(table=TABLE).press("# 1 1 5 9 GIVE 1 1 4 0 ROLL", sure=False)
    assert box.asks_of_the_unusual


def test_the_name_of_someone_seated_picks_their_seat_unless_they_are_in_it_already(sit):
    box = sit(9, 2, table=TABLE).press(f"GIVE 1 * # 1 GIVE ROLL {AL} ROLL 1 5 0 GIVE ROLL {AL} ROLL")
    assert len(seated(box)) == 2 and box.screen.startswith("They are in it already")
    assert rollers(box.press("* * 1 5 0 ROLL")) == [9, 1]


@pytest.mark.parametrize("keys", ["# 8 5 1 PUSH PUSH ROLL", "GIVE 1 * GIVE 1 * GIVE 1"])
def test_three_of_a_kind(sit, keys):
    assert seated(sit(table=TABLE).press(keys)) == {1: "Kitt", 9: "Al", 8: "Al 2", 7: "Al 3"}


def test_with_no_seat_free_an_npc_gives_theirs_up(sit):
    box = sit(table=TABLE).press(f"# 8 5 1 {'PUSH ' * 7} ROLL * GIVE 2")
    assert "Assassin" not in seated(box).values()
    assert seated(box.press("4"))[4] == "Assassin"


def test_a_player_joins_in_the_first_free_seat(sit):
    box = sit(9, table=TABLE).press(f"GIVE GIVE 1 {JO} ROLL 5 0 1 0 ROLL")
    assert box.campaign.table.player(2).name == "Jo" and rollers(box) == [2]


def test_a_player_turns_to_real_dice_and_back(sit):
    box = sit(table=TABLE).press("GIVE GIVE 2 1 5 0 1 0 ROLL 9 ROLL")
    assert [entry["faces"] for entry in box.entries if entry.get("typed") == "real"] == [[9]]
    assert not box.press("* GIVE GIVE 2 1").campaign.journal.snapshot.settings.read(REAL_DICE)


def test_a_long_list_is_numbered_through(sit):
    box = sit(table="".join(f'[[npc]]\nname = "Ruffian of band {n}"\n' for n in range(1, 26)))
    assert "1 Ruffian" not in box.press("GIVE PUSH").screen
    assert seated(box.press("2 3")) == {9: "Ruffian of band 23"}


def test_what_was_picked_is_asked_again_if_a_newcomer_changes_its_list(sit):
    box = sit(*[9, 1] * 3, table=TABLE).press(f"# 8 5 1 {'PUSH ' * 7} ROLL")
    for seat in (9, 8, 7):
        box.press(f"# 1 1 5 0 {seat} 1 5 0 ROLL GIVE")
    # Al 3 gives up seat 7, so the conflict that was second in the list is now first.
    assert box.press("# 3 2 PUSH GIVE 2 7").screen.startswith("Which one again?")
    assert seated(box)[7] == "Assassin"


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_one_press_lists_every_npc_and_the_seat_of_the_one_picked_is_announced(sit, game):
    box = sit(table=f'game = "{game}"\n{TABLE}')
    assert box.hints["GIVE"] == "NPCs"
    assert box.press("GIVE").screen == "Which NPC?\n1 Al\n2 Assassin" and box.hints["ROLL"] == "New NPC"
    assert box.press("2").screen.startswith("Assassin takes seat 9")
    assert "Assassin takes seat 9" in box.slip


def test_a_new_npc_needs_no_name_and_keeps_the_score_that_they_rolled(sit):
    box = sit(9, table=TABLE)
    assert box.press("GIVE ROLL").hints["ROLL"] == "No name"
    assert box.press("ROLL").screen.startswith("NPC A takes seat 9")
    assert rollers(box.press("4 7 0 1 0 ROLL")) == [9]
    assert group_of(box.restart().campaign.table.sheet(9), "attributes") == {"Slick": 7}
    assert seated(box.press("GIVE ROLL ROLL")) == {1: "Kitt", 9: "NPC A", 8: "NPC B"}
