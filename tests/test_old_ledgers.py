"""Values of the earlier formats that the stored records happen not to have."""

from contextlib import closing

import pytest

from firmware_py import old_formats
from firmware_py.config.table_file import TableFile
from firmware_py.old_formats import format_3, format_4
from firmware_py.old_formats.ledgers import OldRecord, holder_at
from firmware_py.record.store import Store
from rules.reading import MAX_NAME

FORMAT_1_PLAY, ROSTER = {"progress": {}}, {"ledger": {"characters": {}}}


def values(ledger):
    sheets = format_4.sheets_of(ledger)
    return {
        (group, item): held.value
        for groups in sheets.values()
        for group, items in groups.items()
        for item, held in items.items()
    }


def member(id, seat=None, away=False):
    return {f"member/{id}": {"id": id, "details": [id, seat, []], "away": away, "holders": {}, "filed": None}}


@pytest.mark.parametrize(
    ("key", "stored", "now"),
    [
        ("counters@a", [["hp", 3], ["xp", [2, 9]]], {"hp": [3, None], "xp": [2, 9, 0, 9]}),
        ("rolls@a", [["fall", "2d6"]], {"fall": ["2d6", None, None, None]}),
        ("rolls@a", [["aim", {"dice": "d20", "under": 9}]], {"aim": ["d20", None, 9, None]}),
        ("who@a", [["name", "x" * MAX_NAME]], {"name": "x" * MAX_NAME}),
        ("who@a", [["name", "x" * MAX_NAME + " 2"]], {"name": "x" * (MAX_NAME - 2) + " 2"}),
        ("game/scene@", 4, {"Scene": 4}),
        ("game/rust level@", 2, {"": 2}),
        ("game/rust level@", 0, {}),
        ("game/plus@a", 2, {"[+]": 2}),
        ("game/plus@a", 0, {}),
        ("game/influence@a", {"b": 3, "c": [4, 5]}, {"b": ["b", 3], "c": ["c", 4, 5]}),
        ("game/tried by@a", ["b"], {"b": "b"}),
        ("game/troubles@", [[7, "A leak"]], {"7": [7, "A leak"]}),
        ("game/effects made@", 3, {}),
    ],
)
def test_a_value_of_format_4_has_todays_shape(key, stored, now):
    assert {item: value for (_, item), value in values({key: stored}).items()} == now


def test_an_old_turn_keeps_who_has_acted_and_each_defence():
    turn = {"number": 2, "party": ["a", "b"], "to act": ["b"], "defended": ["a", "a"]}
    faced = [["a", "opponent 0"], ["a", "opponent 1"]]
    assert values({"game/turn@": turn}) == {("fight", "#turn"): [2, [["a", None], ["b", None]], ["a"], faced]}


def test_twin_drawbacks_are_both_kept_and_conflicts_are_turned_round():
    assert len(values({"game/drawbacks@": [["a", 1], ["a", 1]]})) == 2
    conflicts = values({"game/conflicts@": [{"main": 1, "teams": []}, {"main": 2, "challenge": 9}]})
    assert list(conflicts.values()) == [[2, 0, 9, 0], [1, 0, 0, []]]


def test_only_what_play_had_shown_is_shown():
    ledger = {"harm@a": [["Blood", 1], ["Sweat", 2]], "shown@a": [["harm/Sweat", True]], "game/plus@a": 1}
    groups = format_4.sheets_of(ledger | {"game/other@a": 1})["a"]
    shown = {item: held.shown for items in groups.values() for item, held in items.items()}
    assert shown == {"Blood": False, "Sweat": True, "[+]": True, "game/other": False}


def test_each_series_goes_on_from_its_own_number():
    ledger = {"game/effects made": 3, "game/troubles so far": 5}
    assert format_4.serials_of(ledger) == {"effects": 3, "troubles": 5}


def test_the_bases_of_old_files_leave_out_those_away_and_spell_counters_as_today():
    file = [{"a": {"counters": {"hp": [3, 9], "xp": 2}}, "b": {"who": {"away": True}}}, "dice", "Ash"]
    box = {"real dice": [2], "stick files": [{"identity": "7 abc x My Ash/t", "file": file, "digest": "d"}]}
    settings, kept = format_4.settings_of(box, file), {"a": {"counters": {"hp": "3/9", "xp": 2}}}
    assert settings == {
        "real dice": [2],
        "card file": {"entry": 0, "file": TableFile(kept, "dice", "Ash")},
        "last loaded 7 abc": {
            "name": "My Ash/t",
            "digest": "d",
            "game": "dice",
            "sheets": kept | {"b": None},
        },
    }


@pytest.mark.parametrize(
    ("ledger", "holder"),
    [
        ({"who@a": [["seat", 1]], "who@n": [["name", "N"]], "game/seated/1": "n"}, "a"),
        ({"who@n": [["name", "N"]], "game/seated/1": "n"}, "n"),
        ({"who@n": [["away", True]], "game/seated/1": "n"}, "seat 1"),
        ({"who@n": [["seat", 2]], "game/seated/1": "n"}, "seat 1"),
        ({"who@seat 1": [["seat", 1], ["away", True]]}, "spare 1"),
    ],
)
def test_an_old_seat_was_its_players_or_its_npcs_or_else_its_own(ledger, holder):
    assert holder_at(ledger, "game", 1) == holder


@pytest.mark.parametrize(
    ("key", "stored", "now"),
    [
        ("hunger", 0, {("marks", "Hunger"): 0}),
        ("Blood", 0, {}),
        ("Tears", 4, {("harm", "Tears"): 4}),
        ("target", 0, {}),
        ("injuries", [12, 20], {("injuries", "Injury"): 12, ("injuries", "Injury 2"): 20}),
        ("psyche", {"Grip": [5, 7]}, {("psyche", "Grip"): 7}),
        ("psyche", {"Grip": [4, 7]}, {("psyche", "Grip"): 5}),
        (
            "Health",
            [None, 6, 2, 1],
            {
                ("trackers", "Health"): 6,
                ("marks", "Health superficial"): 2,
                ("marks", "Health aggravated"): 1,
            },
        ),
    ],
)
def test_a_value_of_format_3_reaches_the_sheet_unless_the_file_has_changed_it_since(
    reader_of_nothing, key, stored, now
):
    ledgers = {"characters": member("a", 1), "rustbelt": {f"{key}@a": stored}}
    ledgers["characters"]["member/a"]["details"][2] = [["psyche", "Grip", 5]]
    found = values(format_3.Cast(ledgers, reader_of_nothing).one_ledger(ledgers))
    on_sheet = {at: value for at, value in found.items() if at[0] not in ("who", "memory")}
    assert on_sheet == {("psyche", "Grip"): 5} | now


@pytest.fixture
def reader_of_nothing(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store.open()


def test_format_3s_members_keep_their_order_and_any_unlisted_come_last():
    stored = member("c") | member("a") | member("b") | {"order": ["b", "a"], "member/gone": None}
    assert [each.id for each in format_3.roster(stored)] == ["b", "a", "c"]


def test_names_that_an_old_box_removed_or_changed_are_remembered():
    old = OldRecord()
    before = {"who@a": [["name", "Al"]], "harm@a": [["Blood", 1], ["Sweat", 2]], "shown@a": [["x", True]]}
    after = {"who@a": [["name", "Bo"]], "harm@a": [["Sweat", 3]], "shown@a": None}
    for n, changes in enumerate((before, after), 1):
        old.fold({"n": n, "kind": "edit", "ledger": {"sheets": changes}})
    assert old.former == {"a": {"who": ["al"], "harm": ["blood"]}}


@pytest.mark.parametrize(
    ("entries", "warns"),
    [
        ([FORMAT_1_PLAY, {}], True),
        ([{}], False),
        ([{"progress": {"title": "Check"}}], False),
        ([FORMAT_1_PLAY, ROSTER, {}], False),
        ([FORMAT_1_PLAY, {"sealed": "digest"}], False),
    ],
)
def test_only_a_record_that_never_left_format_1_is_said_to_have_no_scores(entries, warns):
    assert bool(old_formats.forewarning(entries)) == warns


@pytest.mark.parametrize(
    ("edited", "withheld"), [(["seat 1", "character 2 #3", ""], False), (["seat 1", "Foreman"], True)]
)
def test_an_old_edit_is_kept_from_the_players_if_it_names_anyone(edited, withheld):
    entry = {"kind": "edit", "data": {"edits": [[who] for who in edited]}}
    expected = {"kind": "edit", "data": {}, "withheld": True} if withheld else None
    assert old_formats.withheld_copy(entry, None) == expected


@pytest.mark.parametrize(
    ("entry", "secret"),
    [
        ({"kind": "characters", "ledger": {"characters": member("npc")}}, True),
        ({"kind": "characters", "ledger": {"characters": member("npc") | member("new", 5)}}, False),
        ({"kind": "characters", "ledger": {"characters": member("al")}}, False),
        ({"kind": "characters"}, False),
        ({"kind": "sheet", "data": {"seat": 1}}, False),
        ({"kind": "sheet", "data": {"seat": 2}}, True),
        ({"kind": "sheet", "data": {"seat": 3}}, False),
        ({"kind": "sheet", "data": {"seat": 2}, "sealed": "digest"}, False),
        ({"kind": "notice"}, False),
    ],
)
def test_an_old_slip_about_an_npc_keeps_only_its_heading_for_the_players(entry, secret):
    secrets = old_formats.PrintedSecrets()
    seated = {"seated/1": "npc", "seated/2": "npc", "seated/3": None}
    roster = member("al", 1) | member("bo", 2, away=True)
    secrets.lines_for_players({"kind": "opening", "ledger": {"characters": roster, "game": seated}})
    lines = [["plain", ""], ["bold", "#0002"], ["plain", "Tough 77"]]
    shown = secrets.lines_for_players({"n": 2, "slip": 2, "lines": lines} | entry)
    assert shown == ([["bold", "#0002"], ["plain", "(This is the GM's to see.)"]] if secret else None)
