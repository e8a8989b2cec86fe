"""Nothing crosses from one campaign to another."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_py.app.please_wait import PleaseWait
from firmware_py.campaign import shelf
from firmware_py.cli import main
from firmware_py.record.reader import FILE_NAME
from firmware_py.record.store import InUse
from firmware_py.reporting.heartbeat import heartbeat, listening
from tests.campaign.table import book, edit, goals, price, scores, sheet, spell, table
from tests.seat import Seat
from tests.stick.story import titles

OURS, THEIRS = table(campaign="Rust", Kitt=1, Zoe=2), table(campaign="Friday", Kitt=1, Al=2)


def test_a_second_groups_kitt_inherits_nothing(sit):
    box = book(sit(9, 2, table=OURS), 1, 9).press("# 1 1 5 0 2 5 0 ROLL GIVE # 0 3 1 ROLL # 0 5 3")
    edit(box, THEIRS)
    assert "Campaign: Friday\nA new record." in box.paper
    assert sheet(box, 1) == ("Kitt", 0)
    assert "Kitt" not in box.press("# 3").screen, "no rematch is offered"
    [throw] = [entry for entry in box.press("1 7 0 0 1 ROLL").entries if "faces" in entry]
    assert throw.get("typed") != "real"
    assert edit(box, OURS.replace("Rust", " rUST")).campaign.game_name == "vampire"
    assert sheet(box.press("# 0 5 1"), 1) == ("Kitt", 9)


def test_the_line_selects_only_when_it_changes_and_the_file_stays_with_its_campaign(sit):
    box = book(sit(table=OURS), 1, 9).press(f"# 0 0 3 {spell('one shot')} ROLL")
    assert titles(box) == ["Rust", "One Shot*"]
    assert sheet(edit(box, OURS + "attributes = { tough = 3 }"), 1) == ("Seat 1", 0)
    assert (sheet(box.press("# 0 0 2 1 PUSH"), 2), scores(box, 2)) == (("Zoe", 0), {"Tough": 3})
    assert sheet(box, 1) == ("Kitt", 9)


def test_the_menus_say_which_campaign_is_in_use(sit):
    box = edit(sit(table=OURS), THEIRS)
    assert box.press("# 0 0").screen.startswith("Campaign: Friday")
    assert box.press("2").screen.splitlines()[1:] == ["1 Rust", "2 Friday in use"]


@pytest.mark.parametrize(("answer", "name"), [("PUSH", "Kitt"), ("GIVE", "Seat 1")])
def test_without_the_line_the_file_goes_into_a_second_campaign_only_if_asked(sit, answer, name):
    box = book(sit(table=table(Kitt=1)), 1, 9).press("# 0 0 3 ROLL")
    assert box.screen.startswith("Use the card's table file?")
    assert sheet(box.press(answer).restart(), 1) == (name, 0)
    assert sheet(box.press("# 0 0 2 1").restart(), 1) == ("Kitt", 9)


@pytest.mark.parametrize(("players", "campaigns"), [({"KITT": 2, "Zoe": 1}, 1), ({"Kitt": 2, "Al": 1}, 2)])
def test_a_campaign_with_no_name_takes_one_from_a_file_of_its_own_players(sit, players, campaigns):
    box = edit(book(sit(table=table(Kitt=1, Zoe=2)), 1, 9), table(campaign="Rust", **players))
    assert sheet(box, 2)[1] == (9 if campaigns == 1 else 0)
    assert len(titles(box)) == campaigns


def test_when_two_players_have_gone_it_first_asks_about_a_new_campaign(sit):
    friends = table(Kitt=1, Al=2, Bo=3)
    box = edit(book(sit(table=table(Kitt=1, Zoe=2, Mags=3)), 1, 9), friends)
    assert box.screen.startswith("A new campaign?")
    assert box.press("GIVE PUSH *").screen.startswith("The same character?\nZoe")
    assert box.press("*").screen.startswith("A new campaign?")
    assert sheet(box.press("PUSH").restart(), 1) == ("Kitt", 0)
    box.press("# 0 0 2 1 GIVE").restart()
    assert (sheet(box, 1), sheet(box, 2)) == (("Kitt", 9), ("Zoe", 0)), "the friends' file is not theirs"


def test_no_to_a_new_campaign_asks_about_each_name(sit):
    box = edit(book(book(sit(table=table(Kit=1, Zoe=2)), 1, 9), 2, 5), table(Kitt=1, Al=2))
    box.press("GIVE PUSH GIVE")
    assert (sheet(box, 1), sheet(box, 2)) == (("Kitt", 9), ("Al", 0))


def test_an_open_play_waits_in_its_campaign_and_all_slips_print(sit):
    box = sit(1).press("1 7 0 1 5 ROLL # 0 0 3 ROLL", pace=0.55)
    assert box.paper.count("Performance 8") == 1 and not box.campaign.mid_play
    assert goals(box.press("# 0 0 2 1 ROLL PUSH")) == [(True, 7)]


def test_a_renamed_campaign_keeps_its_file_and_its_name_is_its_own(sit):
    box = sit(table=OURS).press(f"# 0 0 6 {spell('y')} ROLL").restart()
    assert (box.campaign.name, titles(box)) == ("Rusty", ["Rusty*"])
    assert box.press(f"# 0 0 3 {spell('rusty')} ROLL").screen.startswith("That name is taken")
    assert sheet(edit(box, OURS.replace("seat = 1", "seat = 4")), 4)[0] == "Kitt"


@pytest.mark.parametrize(
    "lost", [["campaigns.json"], ["campaigns.json.copy"], ["campaigns.json", "campaigns.json.copy"]]
)
def test_a_damaged_index_mixes_nothing_up(sit, lost):
    box = book(edit(book(sit(table=OURS), 1, 9), THEIRS), 1, 4)
    for name in lost:
        (box.data / name).write_bytes(b"\xff")
    assert sheet(box.restart(), 1) == ("Kitt", 4)
    assert sheet(edit(box, OURS), 1) == ("Kitt", 9)


def test_export_and_verify_take_a_campaign(sit, capsys):
    box = edit(book(sit(table=OURS), 1, 9), THEIRS)

    def kinds(*options):
        assert main(["verify", "--data", str(box.data), *options]) == 0
        capsys.readouterr()
        assert main(["export", "--data", str(box.data), *options]) == 0
        return [json.loads(line)["kind"] for line in capsys.readouterr().out.splitlines()]

    assert (kinds(), kinds("--campaign", " RUST")) == (
        ["opening", "characters"],
        ["opening", "characters", "booking"],
    )
    assert main(["export", "--data", str(box.data), "--campaign", "../x"]) == 1
    assert "This box has: Rust, Friday" in capsys.readouterr().err


def test_a_second_box_cannot_slip_in_by_naming_another_campaign(sit, tmp_path):
    box = sit(table=OURS)
    (tmp_path / "theirs.toml").write_text(THEIRS)
    with pytest.raises(InUse):
        Seat(box.data, table=tmp_path / "theirs.toml")


def test_a_campaign_that_cannot_be_opened_leaves_the_others_and_the_power_off(sit):
    box = edit(book(sit(table=OURS), 1, 9), THEIRS)
    box.close()
    with closing(sqlite3.connect(box.folder / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    for keys in ("ROLL # 0 8 PUSH", "# 0 8 PUSH"):
        assert box.restart().screen.startswith("CANNOT ROLL")
        assert "unplug" in box.press(keys).screen and box.box.halted
    assert sheet(box.restart().press("# 0 0 2 1"), 1) == ("Kitt", 9)


def test_a_format_1_record_is_the_first_campaign_and_takes_a_name(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "records/format-1.sqlite", tmp_path / FILE_NAME)
    (file := tmp_path / "table.toml").write_text(table(campaign="Rust", Kitt=3, Zoë=2), encoding="utf-8")
    with closing(Seat(tmp_path, table=file)) as box:
        assert box.folder == tmp_path and box.campaign.name == "Rust"
        assert price(box.press("PUSH"), 3) == 174


def test_a_player_back_from_an_absence_does_not_make_it_another_campaign(sit):
    box = edit(book(sit(table=table(Kitt=1, Zoe=2)), 2, 9), table(Kitt=1))
    assert sheet(edit(box, OURS), 2) == ("Zoe", 9)


def test_another_groups_file_is_asked_about_in_a_campaign_made_at_the_panel(sit):
    box = book(sit().press("# 0 0 1 1 2 ROLL 1 0 # 0 0 1 1 3 ROLL 2 0"), 1, 9)
    assert edit(box, table(Kitt=1, Zoe=2)).screen.startswith("A new campaign?")
    assert sheet(box.press("PUSH # 0 0 2 1 GIVE"), 1) == ("A", 9)


@pytest.mark.parametrize(("keys", "newcomer"), [("", {}), ("# 0 0 2 1", {"Mags": 3})])
def test_a_file_returns_to_its_campaign_after_friends_kept_its_line(sit, keys, newcomer):
    box = edit(book(sit(table=OURS), 1, 9), table(campaign="Rust", Al=1, Bo=2)).press(f"PUSH {keys}")
    assert sheet(edit(box, table(campaign="Rust", Kitt=4, Zoe=2, **newcomer)), 4) == ("Kitt", 9)
    assert sheet(box.press("# 0 0 2 2"), 1) == ("Al", 0)


def test_a_format_1_record_that_last_played_without_its_file_still_asks_about_a_new_name(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "records/format-1.sqlite", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("UPDATE note SET body = '' WHERE name = 'table'")
    (file := tmp_path / "table.toml").write_text(table(Mags=1, Zoë=2), encoding="utf-8")
    with closing(Seat(tmp_path, table=file)) as box:
        assert box.screen.startswith("The same character?")
        assert (sheet(box.press("PUSH"), 1)[0], price(box)) == ("Mags", 170)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("", "never saved"),
        ("# 0 0 4 # 8 3 1 ROLL", "as it stands"),
        ("# 0 0 4 # 8 1 1 1 2 ROLL", "changed since"),
    ],
)
def test_deleting_asks_first_and_says_whether_it_was_saved(sit, tmp_path, keys, words):
    (tmp_path / "stick").mkdir()
    box = book(sit(table=OURS, stick=tmp_path / "stick"), 1, 9).press(keys).restart()
    assert box.press("# 0 0 7 1").screen.startswith("Delete Rust?") and words in box.screen
    assert sheet(box.press("GIVE").restart(), 1)[1] >= 9


@pytest.mark.parametrize(("pick", "left", "blood"), [(1, "Friday", 4), (2, "Rust", 9)])
def test_a_deleted_campaign_is_gone_from_the_card_and_the_other_stays(sit, pick, left, blood):
    box = book(edit(book(sit(table=OURS), 1, 9), THEIRS), 1, 4)
    assert "DELETED" in box.press(f"# 0 0 7 {pick} PUSH").paper
    assert sheet(box.restart(), 1) == ("Kitt", blood)
    assert titles(box) == [f"{left}*"]
    assert len(list(box.data.rglob(FILE_NAME))) == len(list(box.data.rglob("record.copy"))) == 1


def test_deleting_the_last_campaign_leaves_a_new_box_until_the_file_is_edited(sit):
    box = book(sit(table=OURS), 1, 9).press("# 0 0 7 1 PUSH")
    assert sheet(box.restart(), 1) == ("Seat 1", 0)
    assert sheet(edit(box, OURS + "attributes = { tough = 3 }"), 1) == ("Kitt", 0)


def test_reading_a_campaign_that_the_index_lacks_feeds_the_watchdog(sit, monkeypatch):
    box = edit(book(sit(table=OURS), 1, 9), THEIRS)
    box.close()
    for each in box.data.glob("campaigns.json*"):
        each.unlink()
    heard, read = [], shelf.read_record
    monkeypatch.setattr(PleaseWait, "if_slow", lambda self: listening(heard.append))
    monkeypatch.setattr(shelf, "read_record", lambda folder: heartbeat(0.5) or read(folder))
    assert box.restart().box.campaigns.shelf.title(1) == "Rust" and heard.count(0.5) == 2
