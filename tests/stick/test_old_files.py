"""A stick and a card as format 3 left them, with a roll open. Never make these files again.

A file from a stick had raised Savvy. The panel had raised Tough and a Grip, and hinted at a trouble.
"""

import json
import shutil
from pathlib import Path

import pytest

from firmware_py.record.store import write_record
from firmware_py.verify import verify_file
from tests.sheets import values
from tests.stick.story import LOAD, SAVE, edit, titles

OLD = Path(__file__).parents[1] / "records/format-3-files"
TOUGH, TROUBLES = ("Kitt", "attributes", "Tough"), ("The table", "troubles", "")
SHEETS = {
    TOUGH: 5,
    ("Kitt", "attributes", "Savvy"): 9,
    ("Kitt", "psyche", "Hunger"): 6,
    ("Kitt", "psyche", "Vice: ether"): 16,
    ("Kitt", "harm", "Blood"): 9,
    ("Foreman", "attributes", "Tough"): 8,
    TROUBLES: ["The hull gives way", "The lights fail"],
    ("The table", "triggered", ""): ["A leak"],
    ("The table", "rolls", "fall"): "2d6",
}


@pytest.fixture
def saved(stick):
    (folder := stick / "rollbox/Ash").mkdir(parents=True)
    for name in ("record.jsonl", "table.toml"):
        shutil.copy(OLD / name, folder)
    return folder / "table.toml"


@pytest.fixture
def upgraded(sit, stick):
    box = sit(table=(OLD / "card.toml").read_text(), stick=stick)
    box.close()
    shutil.rmtree(box.data)
    box.data.mkdir()
    write_record(box.data, map(json.loads, (OLD / "record.jsonl").read_text().splitlines()), {})
    for name in ("campaigns.json", "lists.json"):
        shutil.copy(OLD / name, box.data)
    return box.restart()


@pytest.mark.parametrize(
    "card", [None, (OLD / "card.toml").read_text()], ids=["no card file", "its card file"]
)
def test_an_old_stick_loads_whole(sit, stick, saved, card):
    box = sit(table=card, stick=stick)
    assert "It is checked first" in box.press("# 0 0 5 1").screen
    assert box.press("PUSH ROLL").campaign.mid_play and "waits" not in box.paper
    box.press("GIVE ROLL GIVE" if card else "GIVE")  # The card's file has no base here, so it is asked about.
    assert values(box) == values(box.restart()) == SHEETS
    assert "The lights fail" not in box.paper
    assert "The lights fail" in box.press("# 0 5 4 # 7 PUSH").slip
    assert "edited" not in box.press(SAVE).screen and verify_file(box.folder).sound


def test_an_edit_of_an_old_stick_changes_only_what_was_edited(sit, stick, saved):
    edit(saved, "Tough = 5", "Tough = 6")
    assert values(sit(stick=stick).press(f"{LOAD} ROLL GIVE")) == SHEETS | {TOUGH: 6}


def test_an_old_stick_is_not_loaded_without_its_lists(sit, stick, saved):
    edit(saved, 'way",', 'way"')
    box = sit(stick=stick).press(LOAD)
    assert "Line 4" in box.screen and "lights" not in box.paper and titles(box) == ["Campaign 1*"]
    edit(saved, 'way"', 'way",')
    assert values(box.press(f"{LOAD} ROLL GIVE")) == SHEETS


def test_after_an_upgrade_the_cards_file_changes_only_what_is_edited(upgraded, tmp_path):
    assert values(upgraded.press("GIVE")) == SHEETS and titles(upgraded) == ["Ash*"]
    edit(tmp_path / "table0.toml", "hunger = 6", "hunger = 7")
    assert values(upgraded.restart()) == SHEETS | {("Kitt", "psyche", "Hunger"): 7}


def test_an_untouched_old_stick_undoes_no_later_edit_of_a_list(upgraded, saved, tmp_path):
    edit(tmp_path / "table0.toml", "The lights fail", "The lights die")
    before = values(upgraded.press("GIVE").restart())
    assert values(upgraded.press(LOAD)) == before != SHEETS


def test_an_upgraded_box_catches_up_with_a_stick_that_another_converted(upgraded, sit, stick, saved):
    away = sit(stick=stick).press(f"{LOAD} ROLL PUSH {SAVE}")
    assert (values(upgraded.press(LOAD)), titles(upgraded)) == (values(away), ["Ash*"])


def test_an_old_hint_keeps_its_words_through_an_edit_of_the_list(sit, stick):
    """That stick was saved after seat 1's action and then a hint at the second line."""
    shutil.copytree(OLD.with_name("format-3-hint"), folder := stick / "rollbox/Ash")
    edit(folder / "table.toml", '"The hull', '"The air thins", "The hull')
    box = sit(stick=stick).press(f"{LOAD} ROLL # 3 PUSH 3")
    assert "The lights fail" in box.slip
