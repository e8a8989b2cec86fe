"""The shelf's names and numbers, and what is remembered of the table files that were taken in."""

import os

import pytest

from firmware_py.campaign.intake import KEPT, CardFile, FileNotes, StickFile, first_waiting
from firmware_py.campaign.shelf import Shelf
from firmware_py.config.table_file import parse_table
from firmware_py.record.reader import FILE_NAME
from tests.campaign.table import table

SAVED, EDITED = parse_table(table(Al=1, Bo=2)), parse_table(table(Al=3))


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


def test_a_real_name_wins_over_a_numbered_title(shelf):
    assert shelf.find("campaign 1") == 1
    assert shelf.add("Campaign 1") == shelf.find("campaign 1") == 2


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ash", ["Ash", "Ash (stick)", "Ash (stick 2)"]),
        ("a" * 40, ["a" * 40, "a" * 32 + " (stick)", "a" * 30 + " (stick 2)"]),
    ],
)
def test_a_name_that_is_taken_gets_a_tail_within_the_limit(shelf, name, expected):
    assert [shelf.name(shelf.add(shelf.free_name(name))) for _ in expected] == expected


def test_a_new_campaign_never_takes_a_folder_that_is_on_the_card(shelf):
    shelf.folder(7).mkdir(parents=True)
    shelf.folder("notes").mkdir()
    assert shelf.add() == 8 and shelf.slots[8].saved == 0


def test_with_no_index_the_record_that_was_last_written_is_in_use(shelf, tmp_path):
    for number, written in ((1, 100), (2, 300), (3, 200)):
        shelf.folder(number).mkdir(parents=True, exist_ok=True)
        (shelf.folder(number) / FILE_NAME).touch()
        os.utime(shelf.folder(number) / FILE_NAME, (written, written))
    found = Shelf(tmp_path)
    assert (found.in_use, found.numbers, found.slots[2].saved) == (2, [1, 2, 3], None)


@pytest.mark.parametrize(("deleted", "in_use", "described"), [(1, 4, 0), (2, 1, 1)])
def test_the_newest_campaign_takes_over_only_from_one_that_was_in_use(shelf, deleted, in_use, described):
    for name in "ABC":
        shelf.add(name)
    shelf.delete(deleted)
    assert (shelf.in_use, shelf.described) == (in_use, described)


def test_deleting_the_first_campaign_takes_all_its_files_and_none_of_the_boxs(shelf, tmp_path):
    own = [
        "record.copy",
        "damaged-1",
        "mending",
        "spool.marks",
        "notices.json",
        "files.json",
        "set-aside-gm.jsonl",
    ]
    for name in (*own, "settings.json"):
        (tmp_path / name).touch()
    shelf.delete(1)
    assert [each.name for each in tmp_path.iterdir()] == ["settings.json"]


def test_a_catch_up_forgets_only_the_answers_that_its_dropped_entries_took(tmp_path):
    notes = FileNotes(tmp_path)
    notes.keep_answers("card", {"common": ("a", True), "settled": ("b", True)}, 5)
    notes.keep_answers("card", {"dropped": ("c", True), "kept": ("d", False), "settled": None}, 6)
    assert FileNotes(tmp_path).answered("card") == {"common": "a", "dropped": "c", "kept": "d"}
    notes.carry_over(tmp_path, 9, 5)
    assert FileNotes(tmp_path).answered("card") == {"common": "a", "kept": "d"}
    assert FileNotes(tmp_path).loaded == 9


@pytest.mark.parametrize(("loaded", "counts"), [(4, True), (5, False)])
def test_a_cards_base_counts_only_if_it_came_after_the_last_catch_up(sit, tmp_path, loaded, counts):
    card, notes = CardFile(SAVED), FileNotes(tmp_path)
    notes.loaded = loaded
    settings = sit().campaign.journal.snapshot.settings
    assert (card.base(type(settings)(card.as_next_base(SAVED, settings, 5)), notes) is not None) is counts


@pytest.mark.parametrize(
    ("file", "saved", "name", "edited"),
    [
        (SAVED, SAVED, "t", False),
        (EDITED, SAVED, "t", True),
        (SAVED, None, "t", True),
        (SAVED, SAVED, KEPT, True),
    ],
)
def test_a_sticks_file_counts_as_edited_unless_it_is_just_what_was_saved(file, saved, name, edited):
    assert StickFile(file, saved, "stamp", name, "digest").edited is edited


def test_files_wait_in_the_order_that_they_came(sit):
    campaign = sit().campaign
    first, second = (StickFile(EDITED, SAVED, "stamp", name, "digest") for name in "ab")
    for file in (first, second):
        campaign.hold(file.held(campaign.journal.snapshot.settings))
    for file in (first, second):
        assert first_waiting(campaign.journal.snapshot.settings) == file
        campaign.edit([], file.set_aside(campaign.journal.snapshot.settings))
    assert first_waiting(campaign.journal.snapshot.settings) is None
