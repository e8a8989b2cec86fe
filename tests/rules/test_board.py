"""The board: everyone who is seated, on the screen and on paper, with none of an NPC's secrets."""

import pytest

from hw.printed_line import COLUMNS
from rules import catalogue
from tests.bench import jobs
from tests.rules import test_dice_fights, test_pairings, test_vampire_fights
from tests.rules.facts import shows_it_all
from tests.rules.test_dice_fights import GOBLINS, SWORD, said
from tests.sheets import group_of
from tests.wander import CROWDED_TABLE

DICE = test_dice_fights.TABLE


def board(box):
    return box.press("# GIVE").screen.split("\n")


def test_the_rustbelts_has_harm_and_what_is_owed(sit):
    box = sit(3, 6, table=test_pairings.TABLE).press(test_pairings.FOES)
    box.press(f"{test_pairings.ZOE_V_FOREMAN} PUSH PUSH ROLL ROLL ROLL # 8 1 1 3 7 ROLL")
    assert board(box) == [
        "Sheets Blood Sweat Tears Owes",
        "1 Kitt - - 7 -",
        "2 Zoë 18 - - 5",
        "8 Thug - - - -",
        "9 Foreman 8 - - -",
    ]


def test_injuries_and_other_harm_get_a_column_and_injuries_are_not_added_up(sit):
    box = sit(table=test_pairings.TABLE).press("# 8 1 1 4 1 2 ROLL # 8 1 1 4 7 ROLL # 8 1 2 5 3 ROLL")
    assert board(box) == [
        "Sheets Blood Sweat Tears Manaburn Inj Owes",
        "1 Kitt - - - - 12,7 -",
        "2 Zoë - - - 3 - -",
    ]
    assert shows_it_all(box)


def test_harm_that_only_the_file_gave_an_npc_is_not_on_it(sit):
    table = test_pairings.TABLE + "harm = { blood = 61, manaburn = 62 }\ninjuries = { scar = 63 }\n"
    lines = board(sit(table=table).press(test_pairings.FOES))
    assert (lines[0], lines[3]) == ("Sheets Blood Sweat Tears Owes", "8 Thug ? - - -")


def test_vampires_has_the_boxes_left_and_hunger_and_an_npcs_once_play_has_shown_them(sit):
    box = sit(table=test_vampire_fights.TABLE).press("# 7 5 1 ROLL # 6 1 2 2 ROLL # 6 1 3 1 ROLL")
    assert board(box) == [
        "Sheets Health Will Hunger",
        "1 Ana 2/4 X2 2/3 0",
        "2 Ben 6/6 5/5 0",
        "9 Ghoul ? 5/5 ?",
    ]
    assert board(box.press("# 6 9 1 2 ROLL"))[3] == "9 Ghoul 2/3 5/5 ?"
    assert board(box.press("# 6 9 2 9 ROLL"))[3] == "9 Ghoul down 5/5 ?"


def test_an_npcs_hit_points_are_only_what_they_took_or_down(sit):
    box = sit(8, 1, 8, 8, table=DICE).press(f"{GOBLINS} {SWORD} PUSH * 1 2 8 ROLL PUSH")
    lines = ["Sheets hp ac", "1 Ash 24/24 16", "2 Bo 30/30 18", "8 Goblin 2 down ?", "9 Goblin took 4 ?"]
    assert board(box) == [*lines, "Table: doom 0/6"]
    assert box.press("ROLL").slip.split("\n")[1:] == [*lines, "Table: doom 0/6"]
    assert board(box.restart())[:5] == lines


def test_it_has_hit_points_first_and_then_the_two_counters_that_most_have(sit):
    counters = ("gold = 1, xp = 2, luck = 3, HP = 4", "Luck = 5, gold = 6", "luck = 7, rope = 8")
    table = "".join(
        f'[[character]]\nname = "{name}"\nseat = {seat}\ncounters = {{ {own} }}\n'
        for seat, (name, own) in enumerate(zip("ABC", counters, strict=True), 1)
    )
    box = sit(table=f'game = "storypath"\n{table}')
    assert board(box) == ["Sheets HP luck gold", "1 A 4 3 1", "2 B - 5 6", "3 C - 7 -"]


def test_it_names_no_counter_that_only_an_npc_has(sit):
    table = 'game = "infowar"\n[[npc]]\nname = "Spy"\ncounters = { cover = 9 }\n'
    box = sit(4, table=table).press("GIVE 1 # ROLL 1 1 6 ROLL GIVE 9 ROLL")
    assert board(box) == ["Sheets harm", "9 Spy took 4"]
    assert "cover" not in box.press("ROLL").paper


def test_taking_hit_points_off_an_npc_by_hand_is_damage_and_their_armour_stays_a_secret(sit):
    box = sit(table=DICE).press(f"{GOBLINS} # GIVE 9")
    assert said(box.press("1 GIVE 3 ROLL")).endswith("Goblin: took 3")
    assert said(box.press("1 PUSH ROLL")).endswith("Goblin: healed 1")
    assert said(box.press("2 GIVE ROLL")).endswith("Goblin: a secret is changed")
    assert "9 Goblin took 2 ?" in board(box)


@pytest.mark.parametrize("left", [2, 0])
def test_setting_a_hurt_npcs_hit_points_lower_does_not_say_that_they_took_nothing(sit, left):
    box = sit(8, 1, table=DICE).press(f"{GOBLINS} {SWORD} PUSH # GIVE 9 1 {left} ROLL")
    assert group_of(box.campaign.table.sheet(9), "counters")["hp"] == left
    assert "took 4 -> 0" not in said(box)


def test_a_seat_opens_that_sheet_with_its_counters_first(sit):
    assert sit(table=DICE).press("# GIVE 2").screen.startswith("Bo: change?\n1 hp 30/30\n2 ac 18")


@pytest.mark.parametrize(
    ("keys", "line"), [("2 1 GIVE 4 ROLL", "2 Bo 26/30 18"), ("GIVE 1 ROLL", "Table: doom 1/6")]
)
def test_going_back_to_the_board_from_a_sheet_shows_the_change(sit, keys, line):
    assert line in sit(table=DICE).press(f"# GIVE {keys} *").screen.split("\n")


def test_a_tables_counter_ticks_up_to_its_maximum_and_a_tick_can_be_voided(sit):
    box = sit(table=DICE.replace("0/6", "4/6")).press("# GIVE GIVE 1 ROLL")
    assert said(box).endswith("The table: doom 4/6 -> 5/6")
    assert board(box.press("# 9 3 PUSH"))[-1] == "Table: doom 4/6"
    assert board(box.press("GIVE 1 ROLL 1 ROLL 1 ROLL"))[-1] == "Table: doom 6/6"


def test_it_can_be_seen_and_printed_in_the_middle_of_a_roll(sit):
    box = sit(1, table=test_pairings.TABLE).press("1 1 0 1 5 ROLL # GIVE")
    assert "PUSH" not in box.hints and "1 Kitt - - - -" in box.press("ROLL").slip
    assert board(box.press("PUSH"))[1] == "1 Kitt - - - 10"


def test_a_seat_with_no_name_is_on_it_once_it_has_played(sit):
    box = sit()
    assert "Nobody has played yet." in box.press("# GIVE").screen
    assert board(box.press("# 8 1 3 1 5 ROLL"))[1:] == ["3 Seat 3 5 - - -"]


def test_a_sheet_can_drop_its_character_from_the_fight(sit):
    box = sit(table=DICE).press(f"{GOBLINS} # GIVE 8 GIVE 6 ROLL")
    assert said(box).endswith("Goblin 2 is dead") and not [line for line in board(box) if "Goblin 2" in line]


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_a_full_table_with_the_longest_of_everything_fits_the_screen_and_the_paper(sit, game):
    box = sit(table=f'game = "{game}"\n{CROWDED_TABLE}').press("GIVE 1 * * " * 4)
    rows = board(box)
    assert [row[0] for row in rows[1:10]] == list("123456789") and shows_it_all(box)
    assert box.press("ROLL").facts("board") and box.paper
    assert max(len(line.text) for line in box.rig.printer.paper) <= COLUMNS


@pytest.mark.parametrize("job", jobs.FIGHT_JOBS, ids=lambda job: job.name)
def test_the_board_and_the_jobs_of_a_fight_take_little_paper(job):
    assert jobs.measured(job).lines <= job.most_lines


def test_a_counter_that_sheets_spell_differently_has_one_column_under_the_first_spelling(sit):
    table = DICE.replace('{ hp = "30/30"', '{ HP = "30/30"')
    assert sit(table=table).press("# GIVE").screen.startswith("Sheets hp ac\n1 Ash 24/24 16\n2 Bo 30/30 18")
