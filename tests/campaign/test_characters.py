"""A ledger belongs to its character, whatever becomes of their name, their seat or the table file."""

import re

import pytest

from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.config.table_writer import table_text
from firmware_py.roster.picture import picture_of
from tests.campaign.table import book, edit, scores, sheet, spell, table
from tests.sheets import group_of
from tests.wander import CROWDED_TABLE

SAVVY = table(Kitt=1) + "attributes = { tough = 4, savvy = 7 }\n"
FIRST = "# 0 0 1 3 1"  # These keys open the first character's own list.


def rolled(box):
    """Who threw the latest dice, and with what, as the record has it."""
    [hand] = box.facts("throw")[-1]["hands"]
    return hand["seat"], hand["label"]


def test_a_printed_sheet_has_its_characters_name_and_values(sit):
    slip = book(sit(table=SAVVY), 1, 9).press("# 8 3 1 ROLL").slip
    assert "Kitt\nTough 4 Savvy 7" in slip and "Blood 9" in slip


@pytest.mark.parametrize(("answer", "blood"), [("PUSH", 9), ("GIVE", 0)])
def test_a_new_name_in_a_gone_players_seat_is_asked_about(sit, answer, blood):
    box = edit(book(sit(table=table(Kit=1, Zoe=2)), 1, 9), table(Mags=1, Zoe=2))
    assert box.screen.startswith("The same character?\nKit has gone\nMags is new")
    assert box.press("1 # ROLL").restart().screen.startswith("The same character?"), "it waits for its answer"
    assert sheet(box.press(answer), 1) == ("Mags", blood)
    assert sheet(box.restart(), 1) == ("Mags", blood)
    edit(box, table(Mags=1, Zoe=2, Kit=3))
    assert sheet(box, 3) == ("Kit", 9 - blood)


def test_a_respelt_npc_is_asked_about_and_stays_seated(sit):
    box = book(sit(table=table("Forman")).press("# 8 5 1 4 ROLL"), 4, 9)
    assert sheet(edit(box, table("Foreman")).press("PUSH"), 4) == ("Foreman", 9)


@pytest.mark.parametrize("name", ["ZOË  ANN", "zoe\u0308 ann", "ZoëAnn", "\uff3aoë Ann"])
def test_case_spacing_and_unicode_form_make_no_new_name(sit, name):
    box = edit(book(sit(table=table(**{"Zoë Ann": 1})), 1, 9), table(**{name: 2}))
    assert sheet(box, 2)[1] == 9


def test_the_first_named_players_take_their_seats_sheets_at_once(sit):
    box = edit(book(book(sit(), 1, 10), 2, 20), table(Kitt=1, Zoe=2)).press("# 0 6 PUSH")
    edit(box, table(Kitt=2, Zoe=1))
    assert (sheet(box, 1), sheet(box, 2)) == (("Zoe", 20), ("Kitt", 10))


def test_an_absent_players_sheet_waits_and_nobody_else_gets_it(sit):
    box = edit(book(sit(table=table(Kitt=1, Zoe=2)), 1, 9), table(Zoe=2))
    assert "Kitt leaves" in box.paper
    assert sheet(box, 1) == ("Seat 1", 0)
    edit(book(box, 1, 5), table(Zoe=2, Mags=1))
    assert sheet(box, 1) == ("Mags", 0)
    assert sheet(edit(box, table(Zoe=2, Mags=1, Kitt=5)), 5) == ("Kitt", 9)


@pytest.mark.parametrize("broken", ["[[character]", SAVVY + "saet = 2", "", None])
def test_a_refused_blank_or_missing_file_leaves_the_last_good_characters(sit, broken):
    box = sit(table=SAVVY)
    box.restart(table=None) if broken is None else edit(box, broken)
    assert rolled(box.press("1 2 0 0 1 ROLL")) == (1, "Kitt  Savvy 7")


def test_a_table_may_spread_over_several_lines(sit):
    box = sit(table=table(Kitt=1) + "attributes = {\n  tough = 4,  # strong\n  savvy = 7,\n}\n")
    assert rolled(box.press("1 2 0 0 1 ROLL")) == (1, "Kitt  Savvy 7")


@pytest.mark.parametrize(
    ("answer", "in_3", "in_4"),
    [("GIVE", ("Seat 3", 0), ("Guard", 9)), ("PUSH", ("Guard", 9), ("Guard 2", 0))],
)
def test_seating_an_npc_twice_is_a_move_or_a_second(sit, answer, in_3, in_4):
    box = book(sit(table=table("Guard")).press("# 8 5 1 3 ROLL"), 3, 9).press(f"# 8 5 1 4 ROLL {answer}")
    assert (sheet(box.restart(), 3), sheet(box, 4)) == (in_3, in_4)


def test_a_second_of_a_kind_is_gone_once_cleared(sit):
    box = sit(table=table("Guard")).press("# 8 5 1 3 ROLL # 8 5 1 4 ROLL PUSH")
    book(box, 4, 9).press("# 8 4 4 ROLL")
    assert [each.name for each in box.campaign.table.characters()] == ["Guard"]
    assert sheet(box.press("# 8 5 1 5 ROLL PUSH"), 5) == ("Guard 2", 0)


def test_a_table_needs_no_computer(sit):
    box = sit(5).press(f"# 0 0 1 1 {spell('mary ann')} ROLL 2")
    assert "Mary Ann joins in seat 2." in box.slip
    assert group_of(box.press("2 1 4 PUSH 1 2 ROLL").campaign.table.sheet(2), "attributes") == {
        "Tough": 4,
        "Savvy": 12,
    }
    assert rolled(box.press("0").restart([5]).press("2 2 0 0 1 ROLL")) == (2, "Mary Ann  Savvy 12")


def test_an_unplanned_npc_is_named_and_rolling_within_25_presses(sit):
    keys = f"GIVE ROLL {spell('foreman')} ROLL 1 7 0 1 5 ROLL"
    assert len(keys.split()) <= 25
    assert rolled(book(sit(9), 9, 3).press(f"1 * {keys}")) == (8, "Foreman  Tough 7")


def test_an_npc_made_in_the_middle_of_a_form_keeps_what_was_typed(sit):
    box = sit(9, 2).press(f"# 1 1 5 0 GIVE ROLL {spell('al')} ROLL 2 4 0 ROLL")
    assert [(hand["seat"], hand["label"]) for hand in box.facts("throw")[0]["hands"]] == [
        (1, "Seat 1  Attribute 5"),
        (9, "Al  Savvy 4"),
    ]


def test_letters_can_be_erased_and_accented_and_a_taken_name_is_refused(sit):
    box = sit(table=table(Al=1)).press(f"# 0 0 1 2 {spell('al')} ROLL")
    assert box.screen.startswith("That name is taken")
    assert (
        box.press(f"GIVE GIVE {spell('zo')} 3 3 3 3 3 3 3 ROLL").campaign.table.npcs()[0].with_secrets.name
        == "Zo\u00eb"
    )


@pytest.mark.parametrize(("answer", "blood"), [("PUSH", 9), ("GIVE", 0)])
def test_a_player_made_at_the_panel_is_asked_about_their_seats_sheet(sit, answer, blood):
    box = book(sit(), 3, 9).press(f"# 0 0 1 1 {spell('al')} ROLL 3 {answer}")
    assert sheet(box, 3) == ("Al", blood)


def test_the_panels_value_stands_until_the_table_takes_the_files(sit):
    box = book(sit(table=SAVVY), 1, 9).press(f"{FIRST} 1 GIVE ROLL 3 4 2 1 5 PUSH 8 ROLL")
    assert sheet(box.restart(), 4) == ("Kit", 9)
    edit(box, SAVVY.replace("tough = 4", "tough = 2")).press("PUSH")
    assert (sheet(box, 4), scores(box, 4)) == (("Kit", 9), {"Tough": 2, "Savvy": 8})
    assert sheet(edit(box, SAVVY.replace("seat = 1", "seat = 2")).press("ROLL PUSH"), 2) == ("Kit", 9)
    assert sheet(edit(box, SAVVY.replace("Kitt", "Kit")).press("PUSH"), 1) == ("Kit", 9)


def test_taking_a_players_seat_at_the_panel_swaps_them(sit):
    box = book(sit(table=table(Kitt=1, Zoe=2)), 1, 9).press(f"{FIRST} 3 2")
    assert (sheet(box, 1), sheet(box, 2)) == (("Zoe", 0), ("Kitt", 9))


def test_a_retired_character_stays_away_until_brought_back(sit):
    box = book(sit(table=table(Kitt=1)), 1, 9).press(f"{FIRST} 4 PUSH")
    assert sheet(edit(box, table("Guard", Kitt=1)), 1) == ("Seat 1", 0)
    assert sheet(box.press("# 0 0 1 3 2 4"), 1) == ("Kitt", 9)


def test_the_gms_secrets_stay_off_the_paper_and_out_of_the_players_record(sit):
    secrets = (
        'troubles = ["The hull gives way"]\n' + table("Assassin", Kitt=1) + "attributes = { tough = 73 }\n"
    )
    box, paper = sit(table=table(Kitt=1)), ""
    for text in (secrets, secrets.replace("73", "74").replace("way", "in"), table(Kitt=1)):
        paper += edit(box, text).paper
    told = paper + str([(entry["lines"], entry["data"]) for entry in box.entries])
    assert not re.findall(r"Assassin|hull|\b7[34]\b", told)


def test_the_characters_can_be_written_as_a_table_file_that_reads_the_same(sit):
    text = f'campaign = "\\"Rust\\" \\\\ \U0001f3b2"\ngame = "dice"\n{CROWDED_TABLE}'
    campaign = sit(table=text).campaign
    file = TableFile(picture_of(campaign.table), campaign.game_name, campaign.name)
    read_back = parse_table(table_text(file))
    assert all(said["who"].pop("id") for name, said in read_back.sheets.items() if name)
    assert read_back == parse_table(text)


def test_the_question_about_an_unmet_npc_names_nobody(sit):
    box = edit(sit(table=table("Asassin", Kitt=1)), table("Assassin", Kitt=1))
    assert box.screen.startswith("The same character?") and "sassin" not in box.screen
    assert [each.with_secrets.name for each in box.press("PUSH").campaign.table.characters()] == [
        "Kitt",
        "Assassin",
    ]


def test_a_player_who_is_made_from_the_list_of_sheets_is_in_it(sit):
    box = sit().press(f"# GIVE PUSH 1 {spell('al')} ROLL 4 * *")
    assert "4 Al" in box.screen and "Al: Blood 0 -> 3" in box.press("4 1 PUSH 3 ROLL").slip


def test_a_sheet_stays_open_through_a_new_seat(sit):
    box = sit(table=table(Kitt=1)).press("# GIVE 1 GIVE 3 5 *")
    assert box.screen.startswith("Kitt: change?") and "5 Kitt" in box.press("*").screen
