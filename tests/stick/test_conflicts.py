"""No file or stick overwrites play unasked."""

import re
import shutil

import pytest

from firmware_py.config.table_file import parse_table
from firmware_py.config.toml_file import Mistake
from tests.campaign.table import book, sheet, spell, table
from tests.sheets import group_of, values
from tests.stick.story import CHECK, LOAD, SAVE, edit, titles

TABLE = """campaign = "Ash"
troubles = ["A leak"]

[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4 }
counters = { hp = 20, ammo = 6 }

[[npc]]
name = "Foreman"
counters = { hp = 77 }
"""
BLOOD, HP, AMMO = ("Kitt", "harm", "Blood"), ("Kitt", "counters", "hp"), ("Kitt", "counters", "ammo")
TOUGH, TROUBLES = ("Kitt", "attributes", "Tough"), ("The table", "troubles", "")
HP_DOWN_3, AMMO_DOWN_1, LOAD_SECOND = "# GIVE 1 1 GIVE 3 ROLL", "# GIVE 1 2 GIVE ROLL", "# 0 0 5 2 PUSH"


@pytest.fixture
def box(sit, stick):
    return sit(table=TABLE, stick=stick)


@pytest.fixture
def card(tmp_path):
    return tmp_path / "table0.toml"


@pytest.fixture
def saved(stick):
    return stick / "rollbox/Ash/table.toml"


@pytest.mark.parametrize(("answer", "blood"), [("GIVE", 22), ("PUSH", 5)])
def test_a_value_that_both_have_changed_is_asked_about_once(box, saved, answer, blood):
    book(box, 1, 10).press(SAVE)
    edit(saved, "blood = 10", "blood = 5")
    assert book(box, 1, 12).press(LOAD).screen == "Kitt's Blood? 1 of 1\nIt was 10\nThe box 22\nThe file 5"
    assert box.hints == {"ROLL": "All", "GIVE": "Keep 22", "PUSH": "Take 5"}
    assert values(box.press(answer))[BLOOD] == blood
    assert sheet(book(box, 1, 1).press(LOAD).restart(), 1) == ("Kitt", blood + 1)


@pytest.mark.parametrize(("answer", "left"), [("GIVE", [17, 5]), ("PUSH", [30, 9])])
def test_one_answer_serves_for_all_that_are_left(box, card, answer, left):
    book(box, 1, 2).press(f"{HP_DOWN_3} {AMMO_DOWN_1}")
    edit(card, "counters = { hp = 20, ammo = 6 }", "harm = { blood = 8 }\ncounters = { hp = 30, ammo = 9 }")
    assert box.restart().press("GIVE * PUSH ROLL").screen.startswith("All 2 that are left")
    assert [values(box.press(answer if key is BLOOD else ""))[key] for key in (BLOOD, HP, AMMO)] == [8, *left]


def test_a_secret_is_in_the_question_only_once_the_gm_asks(box, card):
    box.press("# 8 5 1 9 ROLL # GIVE 9 1 GIVE 4 ROLL")
    edit(card, "77", "88")
    assert not re.search("hp|7|8", box.restart().screen + str(box.hints)) and "a secret" in box.screen
    assert "The box 73\nThe file 88" in box.press("0").screen
    assert not re.search(r"\b(73|88)\b", box.press("PUSH").slip)


def test_an_edit_does_not_count_again_from_the_file_that_a_save_kept(box, saved):
    box.press(SAVE)
    edit(saved, "hp = 20", "hp = 30")
    box.press(f"{LOAD} {HP_DOWN_3}")
    edit(saved, "Tough = 4", "Tough = 5")
    assert "table-edited-1-gm.toml" in box.press(SAVE).screen
    assert not box.press(LOAD_SECOND).page.modal and (values(box)[HP], values(box)[TOUGH]) == (27, 5)


def test_a_second_save_of_one_entry_does_not_undo_an_edit_of_the_first(box, sit, stick, saved):
    box.press(SAVE)
    edit(saved, "hp = 20", "hp = 30")
    other = sit(stick=stick).press(LOAD)
    box.press(SAVE)
    assert not other.press(LOAD).page.modal and values(other)[HP] == 30


def test_a_copy_of_a_saves_folder_does_not_undo_an_edit_unasked(box, saved):
    box.press(SAVE)
    copy = shutil.copytree(saved.parent, saved.parent.with_name("Ash copy"))
    edit(saved, "hp = 20", "hp = 30")
    assert not box.press(f"{LOAD} {LOAD_SECOND}").page.modal and values(box)[HP] == 30
    edit(copy / "table.toml", "ammo = 6", "ammo = 9")
    assert box.press(LOAD_SECOND).screen.startswith("Kitt's hp?")
    assert (values(box.press("GIVE"))[HP], values(box)[AMMO]) == (30, 9)


@pytest.mark.parametrize(("between", "was", "now"), [(f"{HP_DOWN_3} {SAVE}", 27, 30), ("", 30, 20)])
def test_a_save_keeps_an_unread_edit_even_if_a_file_said_the_same_before(box, saved, between, was, now):
    box.press(SAVE)
    edit(saved, "hp = 20", "hp = 30")
    assert "table-edited" not in box.press(f"{LOAD} {between}").screen
    edit(saved, f"hp = {was}", f"hp = {now}")
    assert "table-edited-1-gm.toml" in box.press(SAVE).screen
    assert values(box.press(f"{LOAD_SECOND} PUSH"))[HP] == now


def test_an_edit_that_was_turned_down_stays_so_after_a_catch_up(box, sit, stick, saved):
    box.press(SAVE)
    edit(saved, "hp = 20", "hp = 30")
    box.press(f"{HP_DOWN_3} {SAVE} {LOAD_SECOND} GIVE")
    sit(stick=stick).press(f"{LOAD} {AMMO_DOWN_1} {SAVE}")
    box.press(f"{LOAD} ROLL GIVE")
    assert not box.press(LOAD_SECOND).page.modal and (values(box)[HP], values(box)[AMMO]) == (17, 5)


def test_a_file_that_no_answers_can_save_is_refused_before_its_questions(box, saved):
    box.press(f"{SAVE} {HP_DOWN_3} # 0 0 1 1 {spell('al')} ROLL 2")
    edit(saved, '"Kitt"', '"Al"')
    edit(saved, "hp = 20", "hp = 30")
    assert box.press(LOAD).screen.startswith("BAD TABLE FILE")


def test_a_cards_edit_does_not_overwrite_the_play_that_it_catches_up_with(box, sit, stick, card, tmp_path):
    box.press(f"{CHECK} {SAVE}")
    other = sit(table=TABLE, stick=stick).press(LOAD)
    for each, file in ((box, card), (other, tmp_path / "table1.toml")):
        edit(file, "hp = 20", "hp = 30")
        each.restart()
    box.press(f"{HP_DOWN_3} {SAVE}")
    assert other.press(LOAD).screen == "Kitt's hp? 1 of 1\nThe box 27\nThe file 30"
    assert (values(other.press("GIVE"))[HP], titles(other)) == (27, ["Ash*"])
    box.press(f"{HP_DOWN_3} {SAVE}")
    assert not other.press(LOAD).page.modal and values(other)[HP] == 24


def test_a_cards_value_that_was_taken_is_asked_about_again_if_a_catch_up_sets_it_aside(box, sit, stick):
    box.press(f"{HP_DOWN_3} {SAVE}")
    other = sit(table=TABLE, stick=stick).press(f"{LOAD} PUSH")
    box.press(f"{AMMO_DOWN_1} {SAVE}")
    assert other.press(LOAD).screen.startswith("Kitt's hp? 1 of 2")


@pytest.mark.parametrize("second", ["card", "copy"])
def test_two_files_that_each_add_a_trouble_bring_a_question(box, card, saved, stick, second):
    box.press(SAVE)
    other = shutil.copy(saved, stick / "copy.toml") if second == "copy" else card
    edit(saved, '"A leak"', '"A leak", "A fire"')
    edit(other, '"A leak"', '"A leak", "A flood"')
    box.press(LOAD).press(LOAD_SECOND) if second == "copy" else box.press(LOAD).restart()
    assert "The box 2: A fire\nThe file 2: A flood" in box.press("0").screen
    assert values(box.press("GIVE"))[TROUBLES] == ["A leak", "A fire"]


def test_a_player_who_is_added_on_the_way_to_a_new_card_is_there(box, sit, stick):
    box.press(f"{CHECK} {SAVE}")
    new = sit(table=TABLE + table(Bo=2), stick=stick).press(LOAD)
    assert (sheet(new, 2)[0], titles(new)) == ("Bo", ["Ash*"]) and values(new) == values(box)


def test_a_file_with_no_base_does_not_bring_back_what_play_removed_or_renamed(box, sit, stick):
    box.press("# GIVE 1 0 8 2 ROLL # 0 0 1 3 2 1 GIVE GIVE GIVE ROLL")
    assert AMMO not in values(box.press(SAVE))
    new = sit(table=TABLE, stick=stick).press(LOAD)
    assert new.screen == "Kitt's ammo? 1 of 2\nThe box none\nThe file 6"
    assert values(new.press("ROLL GIVE")) == values(box)


def test_an_edit_at_the_sheet_page_is_play(box, sit, stick):
    box.press(f"{CHECK} {SAVE}")
    other = sit(stick=stick).press(f"{LOAD} ROLL {CHECK}")
    assert "changed since" in box.press(f"{HP_DOWN_3} # 0 0 7 1").screen
    box.press(SAVE)
    assert "Ash (2)" in other.press(SAVE).screen
    assert box.press(LOAD_SECOND).screen.startswith("LOADED BESIDE") and values(box)[HP] == 17


@pytest.mark.parametrize("asking", [False, True], ids=["for a roll", "for an answer"])
def test_a_file_that_waits_outlasts_a_restart(box, saved, asking):
    box.press(SAVE)
    edit(saved, "hp = 20", "hp = 30")
    box.press(HP_DOWN_3 if asking else "1 1 0 9 9 ROLL").press(LOAD)
    assert asking or "waits for the open roll" in box.screen
    assert values(box.restart().press("PUSH"))[HP] == 30


def test_a_second_of_the_longest_name_is_saved_and_loaded(sit, stick, saved):
    box = sit(table=TABLE.replace("Foreman", "W" * 40), stick=stick).press(f"# 8 5 1 9 PUSH ROLL {SAVE}")
    edit(saved, "Tough = 4", "Tough = 5")
    assert values(box.press(LOAD))[TOUGH] == 5 and box.campaign.table.name(8) == "W" * 38 + " 2"


def test_a_sheet_that_play_took_past_a_files_limit_is_saved_and_loaded(box, saved):
    box.press("# 8 1 1 4 7 ROLL " * 41 + SAVE)
    edit(saved, "Tough = 4", "Tough = 5")
    assert values(box.press(LOAD))[TOUGH] == 5


def test_a_saved_file_renames_without_a_question_and_a_copied_character_is_a_new_one(box, saved):
    book(box, 1, 9).press(SAVE)
    edit(saved, '"Kitt"', '"Mags"')
    text = saved.read_text("utf-8-sig")
    saved.write_text(text + "[[npc]]" + text.partition("[[npc]]")[2].replace("Foreman", "Guard"))
    assert sheet(box.press(LOAD), 1) == ("Mags", 9)
    assert [each.with_secrets.name for each in box.campaign.table.npcs()] == ["Foreman", "Guard"]


def test_an_edit_of_a_copy_who_has_been_cleared_does_not_reach_the_next_of_that_name(box, saved):
    box.press(f"# 8 5 1 9 PUSH ROLL {SAVE} # 8 4 8 ROLL # 8 5 1 7 ROLL PUSH")
    saved.write_text("hp = 55".join(saved.read_text().rsplit("hp = 77", 1)))
    assert "The box gone" in box.press(LOAD).screen
    assert group_of(box.press("GIVE").campaign.table.sheet(7), "counters") == {"hp": 77}


def test_a_load_says_what_it_did(box, saved):
    assert box.press(f"{SAVE} {LOAD}").screen.startswith("ALREADY HERE")
    edit(saved, "Tough = 4", "Tough = 5")
    box.restart().press(LOAD)
    assert box.screen.startswith("LOADED") and "Tough 4 -> 5" in box.screen and "ALREADY" not in box.paper


def test_a_player_who_takes_an_npcs_seat_is_announced(box, saved):
    box.press(f"# 8 5 1 9 ROLL {SAVE}")
    saved.write_text(saved.read_text() + table(Bo=9))
    for told in (box.press(LOAD).screen, " ".join(box.paper.split())):
        assert "Bo joins in seat 9. Foreman leaves seat 9." in told


@pytest.mark.parametrize(("answer", "seats"), [("GIVE", ("Kitt", "Al")), ("PUSH", ("Al", "Kitt"))])
def test_a_seat_that_the_panel_gave_to_another_is_asked_about(box, card, answer, seats):
    box.press(f"# 0 0 1 1 {spell('al')} ROLL 2")
    edit(card, "seat = 1", "seat = 2")
    assert box.restart().screen == "Seat 2's player? 1 of 1\nThe box Al\nThe file Kitt"
    assert tuple(map(box.press(answer).campaign.table.name, (1, 2))) == seats


def test_ordinary_spellings_are_read():
    text = (
        table(Kitt=1) + 'traits = { hacking = "Good", driving = " enhanced +1" }\nrolls = { hit = "3W6+1" }'
    )
    assert parse_table(text).sheets["kitt"]["traits"] == {"Hacking": 1, "Driving": 5}


@pytest.mark.parametrize(
    ("line", "cause", "advice"),
    [
        ('rolls = { hp = "13 (2d8 + 4)" }', "keep only the dice in the brackets", "write 2d8 + 4"),
        ('rolls = { hit = "7 (1d8 + 3) slashing damage" }', "keep only the dice in the brackets", "1d8 + 3"),
        ('rolls = { hit = "1d8+3 slashing" }', "not the words after them", "write 1d8+3"),
        ('traits = { hacking = "god" }', 'Did you mean "good"?', '"god" is no level'),
    ],
)
def test_what_is_pasted_from_a_book_gets_a_message_that_says_what_to_keep(line, cause, advice):
    with pytest.raises(Mistake) as refusal:
        parse_table(table(Kitt=1) + line)
    assert cause in refusal.value.discreetly and advice in str(refusal.value)


def test_german_dice_are_rolled(sit):
    box = sit(1, 2, 3, table='game = "dice"\nrolls = { hit = "3W6+1" }').press("1 1 ROLL")
    assert box.facts("outcome")[-1]["total"] == 7
