"""The Rust level, Effects and weapons, in the table file and through a stick."""

import tomllib

import pytest

from firmware_py.config.table_file import parse_table
from firmware_py.reporting.errors import UserError
from tests.campaign import table as card
from tests.rules.facts import prices
from tests.sheets import group_of
from tests.stick.story import LOAD, SAVE, edit

KITT = '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4 }\n'
TABLE = f"""campaign = "Ash"
rust = 3
effects = {{ 1 = 21, 2 = {{ value = 14, label = "Trap" }} }}
{KITT}weapons = {{ pistol = 12, bat = "10 + tough", sap = "6 sweat" }}
"""
EFFECTS = {"1": 21, "2": {"value": 14, "label": "Trap"}}
WEAPONS = {"pistol": 12, "bat": "10 + tough", "sap": "6 sweat"}
RUST_5, NEW_EFFECT = "# 8 8 5 ROLL", "# 6 5 1 9 ROLL"


def kept(box):
    """The Rust level, the Effects, and Kitt's weapons."""
    table = box.campaign.table
    rust = group_of(table.own, "rust").get("", 0)
    return rust, group_of(table.own, "effects"), group_of(table.sheet(1), "weapons")


@pytest.fixture
def box(sit, tmp_path):
    (tmp_path / "stick").mkdir()
    return sit(5, 5, table=TABLE, stick=tmp_path / "stick")


@pytest.fixture
def saved(tmp_path):
    return tmp_path / "stick/rollbox/Ash/table.toml"


def test_the_files_values_are_those_that_play_uses(box):
    assert kept(box) == (3, EFFECTS, WEAPONS)
    assert prices(box.press("# 6 3 2 1 1 0 ROLL PUSH")) == {1: (True, 5)}
    assert box.press("# 8 8").screen.count("Rust level 3") == 1


def test_an_effect_that_play_makes_takes_no_number_that_the_file_has(box):
    assert kept(box.press(NEW_EFFECT))[1] == EFFECTS | {"3": 9}


def test_a_restart_with_the_same_file_undoes_nothing_and_asks_nothing(box):
    box.press(f"{RUST_5} {NEW_EFFECT} # 6 4 1").restart()
    assert kept(box) == (5, {"2": EFFECTS["2"], "3": 9}, WEAPONS) and not box.page.modal


@pytest.mark.parametrize(("answer", "level"), [("GIVE", 5), ("PUSH", 7)])
def test_the_box_asks_when_play_and_the_file_have_both_changed_the_rust(box, answer, level):
    card.edit(box.press(RUST_5), TABLE.replace("rust = 3", "rust = 7"))
    assert box.page.modal and box.screen.endswith("The box 5\nThe file 7")
    assert kept(box.press(answer))[0] == level


def test_the_saved_file_has_them_as_play_left_them_and_loads_with_no_change(box, saved):
    before = kept(box.press(f"{RUST_5} {NEW_EFFECT} {SAVE}"))
    file = tomllib.loads(saved.read_text("utf-8-sig"))
    assert (file["rust"], file["effects"], file["character"][0]["weapons"]) == before
    assert kept(box.press(LOAD)) == before == (5, EFFECTS | {"3": 9}, WEAPONS)


def test_only_what_is_edited_on_the_stick_changes_and_an_effect_keeps_its_maker(box, saved):
    box.press(f"{NEW_EFFECT} {SAVE} {RUST_5}")
    for old, new in {"1 = 21, ": "", "3 = 9": "3 = 11, 8 = 30", "pistol = 12": 'pistol = "9 Tears"'}.items():
        edit(saved, old, new)
    assert kept(box.press(LOAD)) == (
        5,
        {"2": EFFECTS["2"], "3": 11, "8": 30},
        WEAPONS | {"pistol": "9 tears"},
    )
    assert "3 by Kitt value 11" in box.press("# 6 3").screen


@pytest.mark.parametrize("line", ["rust = 0", ""])
def test_the_rust_can_be_edited_away(box, saved, line):
    box.press(SAVE)
    edit(saved, "rust = 3", line)
    assert kept(box.press(LOAD)) == (0, EFFECTS, WEAPONS)


def test_another_box_gets_them_from_the_stick_or_from_the_saved_file_alone(box, sit, saved, tmp_path):
    before = kept(box.press(f"{RUST_5} {NEW_EFFECT} {SAVE}"))
    assert kept(sit(stick=tmp_path / "stick").press(LOAD)) == before
    assert kept(sit(table=saved.read_text("utf-8-sig"))) == before


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        ('"12"', 12),
        ("12.0", 12),
        ('"12 Blood"', 12),
        ('"Tough+10"', "10 + tough"),
        ('" 10 +  TOUGH, sweat"', "10 + tough sweat"),
        ('"20 injury"', "20 injury"),
    ],
)
def test_a_weapon_may_be_written_in_several_ways(sit, written, spelt):
    assert kept(sit(table=f"{KITT}weapons = {{ club = {written} }}"))[2] == {"club": spelt}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (f"{KITT}weapons = {{ club = {each} }}", "is not a weapon")
            for each in ("100", "-1", "1.5", "true", '""', '"1d6"', '"10 + savvy"', '"6 manaburn"', "[6]")
        ),
        ("rust = 100", "0 to 99"),
        ('rust = "high"', "0 to 99"),
        (f"{KITT}rust = 3", "above"),
        (f"{KITT}effects = {{ 1 = 9 }}", "above"),
        ("weapons = { club = 6 }", "weapons"),
        ("effects = { trap = 14 }", "Each Effect has a number"),
        ("effects = { 1 = 0 }", "1 to 999"),
        ('effects = { 1 = { label = "Trap" } }', "an Effect has a value"),
        ('effects = { 1 = { value = 9, lable = "Trap" } }', "an Effect has a value"),
        ("effects = { 1 = 9, 01 = 12 }", "twice"),
        ("effects = [21, 14]", "effects"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_table(text)
