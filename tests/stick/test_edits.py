"""A table file changes only what was edited in it, wherever it is."""

import shutil

import pytest

from tests.campaign.table import book, table
from tests.sheets import group_of, set_by_hand, values
from tests.stick.story import CHECK, LOAD, SAVE, edit, held_at, hurry, titles

TABLE = """campaign = "Ash"
troubles = ["A leak"]
rolls = { fall = "2d6" }

[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7 }
psyche = { hunger = 6, "vice: ether" = 12 }

[[npc]]
name = "Foreman"
attributes = { tough = 8 }
"""
TOUGH, SAVVY, BLOOD = (
    ("Kitt", "attributes", "Tough"),
    ("Kitt", "attributes", "Savvy"),
    ("Kitt", "harm", "Blood"),
)
VICE, TROUBLES = ("Kitt", "psyche", "Vice: ether"), ("The table", "troubles", "")
RAISE_THE_VICE = "# 8 6 1 ROLL 2 1 6 ROLL"


@pytest.fixture
def box(sit, stick):
    return sit(table=TABLE, stick=stick)


@pytest.fixture
def card(tmp_path):
    return tmp_path / "table0.toml"


@pytest.fixture
def saved(stick):
    return stick / "rollbox/Ash/table.toml"


def at_the_panel(box, key, value):
    """What every list and form of the panel comes down to."""
    set_by_hand(box, 1, *key[1:], value)
    box.navigator.resume()
    return box


def test_the_saved_file_is_the_sheet_as_it_stands(box, saved):
    book(box.press(RAISE_THE_VICE), 1, 5).press(SAVE)
    edit(saved, '"Vice: ether" = 16', '"Vice: ether" = 17')
    edit(saved, "blood = 5, sweat = 0", "blood = 0, sweat = 2")
    before = values(box)
    del before[BLOOD]
    assert values(box.press(LOAD)) == before | {VICE: 17, ("Kitt", "harm", "Sweat"): 2}
    assert "Vice: ether 16 -> 17" in box.slip.replace("\n", " ")


def test_a_value_that_is_deleted_is_gone(box, saved):
    box.press(RAISE_THE_VICE).press(SAVE)
    edit(saved, ', "Vice: ether" = 16', "")
    assert VICE not in values(box.press(LOAD)) and VICE not in values(box.restart())


def test_deleting_a_blank_line_is_no_edit(box, saved):
    book(box.press(SAVE), 1, 5)
    edit(saved, "blood = 0, ", "")
    assert values(box.press(LOAD))[BLOOD] == 5


def test_what_is_owed_comes_through_the_file_like_any_value(box, saved):
    owed = values(box.press(f"{CHECK} {SAVE}"))["Kitt", "harm", "Owed"]
    edit(saved, f"owed = {owed}", "owed = 3")
    edit(saved, "blood = 0", "blood = 4")
    sheet = box.press(LOAD).campaign.table.sheet(1)
    assert group_of(sheet, "harm") == {"Owed": 3, "Blood": 4}


@pytest.mark.parametrize("card_first", [True, False])
def test_an_edit_of_each_file_leaves_both_standing(box, card, saved, card_first):
    before = values(box.press(SAVE))
    edit(saved, "Tough = 4", "Tough = 5")
    edit(saved, 'fall = "2d6"', 'fall = "2d6", luck = "d20"')
    box.press("" if card_first else LOAD)
    edit(card, '"A leak"', '"A leak", "A fire"')
    box.restart().press(LOAD if card_first else "")
    changes = {TOUGH: 5, TROUBLES: ["A leak", "A fire"], ("The table", "rolls", "luck"): "d20"}
    assert values(box) == values(box.restart()) == before | changes


@pytest.mark.parametrize("line", ['campaign = "Ash"\n', ""])
def test_loaded_sheets_stand_on_a_box_whose_own_file_has_not_changed(sit, stick, tmp_path, line):
    box = sit(table=TABLE.replace('campaign = "Ash"\n', line), stick=stick)
    at_the_panel(box, TOUGH, 9).press(SAVE)
    other = sit(table=line + table(Kitt=1) + "attributes = { tough = 2, savvy = 2 }", stick=stick)
    assert values(other.press(f"{LOAD} ROLL GIVE")) == values(other.restart()) == values(box)
    assert len(titles(other)) == 1 and [each.with_secrets.name for each in other.campaign.table.npcs()] == [
        "Foreman"
    ]
    edit(tmp_path / "table1.toml", "savvy = 2", "savvy = 3")
    assert values(other.restart().press("PUSH")) == values(box) | {SAVVY: 3}


def test_a_cards_file_that_is_put_back_after_the_load_changes_nothing_unasked(box, sit, stick, card):
    at_the_panel(box, TOUGH, 9).press(SAVE)
    new = sit(stick=stick).press(LOAD)
    assert values(new.restart(table=card).press("GIVE")) == values(box)
    edit(card, "savvy = 7", "savvy = 3")
    assert values(new.restart()) == values(box) | {SAVVY: 3}


def test_an_edit_of_the_cards_file_stands_through_a_catch_up(box, sit, stick, card):
    box.press(SAVE)
    away = book(sit(stick=stick).press(LOAD), 1, 5).press(SAVE)
    edit(card, "savvy = 7", "savvy = 3")
    assert (values(box.restart().press(f"{LOAD} PUSH")), titles(box)) == (values(away) | {SAVVY: 3}, ["Ash*"])


def test_a_refused_file_costs_nothing_and_counts_once_it_is_mended(box, sit, stick, saved):
    box.press(SAVE)
    edit(saved, "Tough = 4,", "Tough = 5")
    new = sit(stick=stick).press(LOAD)
    assert new.screen.startswith("BAD TABLE FILE\nLine ") and values(new) == values(box)
    edit(saved, "Tough = 5", "Tough = 5,")
    assert values(new.press(f"{LOAD} ROLL {SAVE}")) == values(box) | {TOUGH: 5}
    assert "A leak" in saved.read_text() and not list(saved.parent.glob("table-edited*"))


def test_an_edit_counts_once_however_often_it_is_loaded_and_can_be_edited_back(box, stick, saved):
    box.press(SAVE)
    shutil.copy(saved, stick / "untouched.toml")
    edit(saved, "Tough = 4", "Tough = 40")
    assert values(at_the_panel(box.press(LOAD), TOUGH, 9).restart().press(LOAD))[TOUGH] == 9
    edit(saved, "Savvy = 7", "Savvy = 8")
    assert [values(box.press(LOAD))[key] for key in (TOUGH, SAVVY)] == [9, 8]
    assert [values(box.press("# 0 0 5 2 PUSH"))[key] for key in (TOUGH, SAVVY)] == [9, 8]
    edit(saved, "Savvy = 8", "Savvy = 7")
    assert [values(box.press(LOAD))[key] for key in (TOUGH, SAVVY)] == [9, 7]


def test_an_edit_that_a_save_moved_aside_still_has_its_base(box, saved):
    box.press(SAVE)
    edit(saved, "Tough = 4", "Tough = 5")
    before = values(book(box, 1, 5).press(SAVE))
    assert values(box.press("# 0 0 5 2 PUSH")) == before | {TOUGH: 5}


def test_any_other_file_adds_and_sets_and_removes_nothing(box, stick):
    before = values(box)
    (stick / "extra.toml").write_text(table("Moth", Kitt=1) + "counters = { hp = '3/4' }")
    assert values(box.press(LOAD)) == before | {("Moth", "counters", "hp"): "3/4"}
    assert [each.with_secrets.name for each in box.campaign.table.npcs()] == ["Foreman", "Moth"]


def test_a_save_is_one_moment_of_the_record(box, sit, stick, saved):
    count = len(box.entries)
    with held_at(0) as reached:
        hurry(box, SAVE)
        assert reached.wait(60)
        hurry(box, "ROLL # 0 0 1 2 2 ROLL")
    box.rig.finish_stick()
    assert len(box.entries) > count
    for name in ("players/record.jsonl", "record-gm.jsonl"):
        assert len((saved.parent / name).read_text().splitlines()) == count
    edit(saved, "Tough = 4", "Tough = 5")
    assert [each.with_secrets.name for each in box.press(LOAD).campaign.table.npcs()] == ["Foreman", "A"]


@pytest.mark.parametrize("where", ["card", "stick"])
def test_a_files_edits_wait_for_an_open_roll(box, card, saved, where):
    question = box.press(f"{SAVE} ROLL 1 1 0 9 9 ROLL").screen
    edit(*((card, "tough = 4", "tough = 5") if where == "card" else (saved, "Tough = 4", "Tough = 5")))
    box.restart().press(f"{LOAD} ROLL" if where == "stick" else "")
    assert (box.screen, values(box)[TOUGH]) == (question, 4)
    [won] = box.press("PUSH").facts("outcome")[-1]["outcomes"]
    [face] = [entry["faces"] for entry in box.entries if "faces" in entry][-1]
    assert (won["goal"], won["performance"]) == (True, face + 4) and not box.campaign.mid_play
    assert values(box)[TOUGH] == 5


def test_what_a_result_offers_undoes_no_edit_that_waited_for_it(box, card):
    box.press("1 1 0 9 9 ROLL")
    edit(card, "seat = 1", "seat = 1\nharm = { tears = 3 }")
    harm = group_of(box.restart().press("PUSH GIVE 1").campaign.table.sheet(1), "harm")
    assert harm["Tears"] == 3 and harm.get("Owed", 0) + harm.get("Blood", 0) > 80


def test_someone_who_is_put_back_in_the_file_comes_back_as_they_left(box, card):
    box.press(RAISE_THE_VICE)
    before = values(box)
    for text in (table("Foreman", campaign="Ash"), TABLE):
        card.write_text(text)
        box.restart()
    assert box.screen.startswith("Kitt's Vice: ether? 1 of 1")
    assert values(box.press("GIVE")) == before and box.campaign.table.player(1).name == "Kitt"


def test_a_file_cannot_take_the_campaign_past_its_limit_of_characters(box, stick):
    before = box.campaign.table.stored.copy()
    (stick / "crowd.toml").write_text(table(*(f"Extra {n}" for n in range(199))))
    assert "more than 200" in box.press(LOAD).screen and box.campaign.table.stored == before


def test_a_save_keeps_the_comments_where_they_were(box, saved):
    box.press(SAVE)
    edit(saved, '["A leak"]', '[\n  "A leak",  # for the finale\n]')
    edit(saved, "[[npc]]", "# He lies.\n[[npc]]")
    edit(saved, "{Tough = 4, Savvy = 7}", "{\n  tough = 4,  # a bad back\n  Savvy = 7,\n}")
    edit(saved, "seat = 1", "seat = 1  # by the door")
    at_the_panel(at_the_panel(box, TOUGH, 9), ("Kitt", "counters", "hp"), "3/4").press(f"{SAVE} ROLL {SAVE}")
    text = saved.read_text()
    for kept in (
        '"A leak",  # for the finale',
        "# He lies.\n[[npc]]",
        "tough = 9,  # a bad back",
        "1  # by the door",
    ):
        assert text.count(kept) == 1
    assert text.index('hp = "3/4"') < text.index("# He lies") and text.count("saved = ") == 1
    before = values(box)
    assert "edited" not in box.press("# 0 0 5 1").screen and values(box.press("PUSH")) == before


def test_a_comment_outlives_its_character(box, card, saved):
    box.press(SAVE)
    edit(saved, "[[npc]]", "# He lies.\n[[npc]]")
    card.write_text(TABLE.partition("[[npc]]")[0])
    assert "edited" not in box.restart().press(SAVE).screen
    assert "# He lies." in saved.read_text() and "Foreman" not in saved.read_text()
