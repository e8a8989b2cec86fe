"""The folder that players are sent, and the sticks of the releases that had none.

Each of those saved its files here after Kitt had Pushed for 7 and seat 2 had cast. Never make them again.
"""

import errno
import shutil
from pathlib import Path

import pytest

from firmware_py.stick import save
from firmware_py.verify import verify_file
from tests.sheets import values
from tests.stick.story import CHECK, LOAD, SAVE, TABLE, files, titles
from tests.stick.test_save import NAMES

RECORDS = Path(__file__).parents[1] / "records"


@pytest.fixture(params=[3, 4])
def old_save(request, stick):
    shutil.copytree(RECORDS / f"format-{request.param}-stick", folder := stick / "rollbox/Ash")
    for name in ("campaign.html", "check.html"):
        (folder / name).write_text("an old page")
    return folder


def test_an_old_stick_loads_and_a_save_over_it_leaves_no_stale_file(sit, stick, old_save):
    (old_save / "notes.txt").write_text("mine")
    box = sit(stick=stick)
    assert box.press("# 0 0 5").screen.splitlines()[1:] == ["1 Ash"]
    sheets = values(box.press("1 PUSH"))
    assert (sheets["Kitt", "harm", "Owed"], sheets["Foreman", "attributes", "Tough"]) == (7, 77)
    assert box.press(SAVE).screen.endswith("The files are in rollbox/Ash.")
    assert sorted(files(old_save)) == ["notes.txt", *NAMES]
    assert verify_file(old_save / "players/record.jsonl").report.startswith("Sound: ")
    assert not [name for name, content in files(old_save / "players").items() if b"Foreman" in content]
    assert values(sit(stick=stick).press(LOAD)) == sheets


def test_a_failed_save_leaves_an_old_stick_whole(sit, stick, old_save, monkeypatch):
    def sync(path):
        raise OSError(errno.ENOSPC, "full")

    box, before = sit(stick=stick).press(LOAD), files(stick)
    monkeypatch.setattr(save, "sync", sync)
    assert box.press(SAVE).screen.startswith("STICK FULL") and files(stick) == before


def test_another_groups_old_save_is_left_alone(box, old_save):
    before = files(old_save)
    assert "rollbox/Ash (2)" in box.press(SAVE).screen and files(old_save) == before


def test_a_record_that_an_old_box_saved_into_the_folder_is_not_taken_for_a_stale_copy(box, stick):
    box.press(SAVE)
    shutil.copy(RECORDS / "format-3-stick/record.jsonl", stick / "rollbox/Ash")
    assert "rollbox/Ash (2)" in box.press(SAVE).screen and (stick / "rollbox/Ash/record.jsonl").exists()


@pytest.mark.parametrize(
    ("place", "label"),
    [("players", "players"), ("rollbox/players", "players"), ("rollbox/Ash/players", "Ash/players")],
)
def test_a_folder_that_was_sent_loads_as_a_players_copy(box, sit, stick, tmp_path, place, label):
    box.press(SAVE)
    shutil.copytree(stick / "rollbox/Ash/players", tmp_path / "theirs" / place)
    theirs = sit(stick=tmp_path / "theirs")
    assert theirs.press("# 0 0 5").screen.splitlines()[1:] == [f"1 {label}"]
    assert "has no sheets" in theirs.press("1").screen
    assert theirs.press("PUSH").facts("throw") == box.facts("throw") and not values(theirs)


def test_beside_the_gms_record_the_players_copy_is_not_offered(box):
    assert box.press(f"{SAVE} # 0 0 5").screen.splitlines()[1:] == ["1 Ash"]


def test_a_sent_folder_with_play_that_the_box_lacks_is_not_saved_over(box, sit, stick):
    sit(table=TABLE, stick=stick).press(f"{CHECK} {SAVE}")
    for name in ("record-gm.jsonl", "table.toml"):
        (stick / "rollbox/Ash" / name).unlink()
    before = files(stick / "rollbox/Ash")
    assert "rollbox/Ash (2)" in box.press(SAVE).screen and files(stick / "rollbox/Ash") == before
    assert titles(box) == ["Ash*"]


def test_whatever_else_is_called_players_is_left_alone(box, stick, tmp_path):
    (stick / "rollbox/Ash").mkdir(parents=True)
    (players := stick / "rollbox/Ash/players").write_text("mine")
    assert "Something else on it is called players" in box.press(SAVE).screen
    assert files(stick) == {"rollbox/Ash/players": b"mine"}
    players.unlink()
    (tmp_path / "elsewhere").mkdir()
    players.symlink_to(tmp_path / "elsewhere")
    assert "rollbox/Ash (2)" in box.press(SAVE).screen and not files(tmp_path / "elsewhere")
