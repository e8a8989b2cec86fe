import errno
import os
import shutil
from pathlib import Path
from queue import Queue

import pytest

from firmware_py.cli import main
from firmware_py.config.table_file import parse_table
from firmware_py.export.formats import checker
from firmware_py.record import reader, second_copy
from firmware_py.reporting.heartbeat import heartbeat
from firmware_py.stick import drive, layout, save
from firmware_py.stick.drive import Drive
from firmware_py.stick.stick import Errand, Stick
from firmware_py.verify import verify_file
from tests.firmware_py.test_export import exported
from tests.record.cards import lose
from tests.stick.story import CHECK, LOAD, SAVE, TABLE, files, held_at, hurry

PLAYERS = ("players/campaign.html", "players/check.html", "players/record.jsonl")
NAMES = (*PLAYERS, "record-gm.jsonl", "sheets-gm.html", "table.toml")
DRAFTS = sorted(f"{Path(name).name}.part" for name in NAMES)


def test_a_save_has_the_record_the_page_the_characters_and_the_checker(box, stick):
    entries = box.entries
    assert box.press(SAVE).screen == "SAVED\nYou can pull the stick. The files are in rollbox/Ash."
    saved = files(stick)
    assert sorted(saved) == [f"rollbox/Ash/{name}" for name in NAMES]
    assert verify_file(stick / "rollbox/Ash/players/record.jsonl") == verify_file(box.data)
    assert (
        b'"private"' in saved["rollbox/Ash/record-gm.jsonl"]
        and b'"private"' not in saved["rollbox/Ash/players/record.jsonl"]
    )
    assert b"Kitt" in saved["rollbox/Ash/players/campaign.html"]
    assert saved["rollbox/Ash/players/check.html"] == checker()
    table = parse_table(saved["rollbox/Ash/table.toml"].decode())
    assert (table.campaign, table.sheets["kitt"]["attributes"]) == ("Ash", {"Tough": 4})
    assert "SAVED TO THE STICK" in box.paper and box.entries == entries


def test_the_files_are_the_exports(box, stick):
    box.press(f"ROLL {CHECK} # 9 3 PUSH {SAVE}")
    saved = files(stick / "rollbox/Ash")
    assert saved["record-gm.jsonl"].decode() == exported(box.data, "jsonl", gm=True)
    assert saved["players/record.jsonl"].decode() == exported(box.data, "jsonl")
    assert saved["players/campaign.html"].decode() == exported(box.data, "html")


def test_a_save_hashes_each_entry_once_even_over_the_last(box, monkeypatch):
    box.press(" 1 ROLL ROLL PUSH" * 20 + f" {SAVE} ROLL {CHECK}")
    count, hashed, as_stored = len(box.entries), [], reader.as_stored
    box.rig.finish_printing()
    monkeypatch.setattr(reader, "as_stored", lambda body: hashed.append(body) or as_stored(body))
    assert box.press(SAVE).screen.startswith("SAVED")
    # The table file needs the last few again, which the stored snapshot has yet to see.
    assert len(set(hashed)) == count > 80 and len(hashed) < count + 32


def test_the_end_of_an_evening_saves_by_itself_and_a_digit_still_starts_the_next(box, stick):
    assert "pull the stick" in box.press("# 0 6 PUSH").screen
    assert '"kind":"closing"' in (stick / "rollbox/Ash/players/record.jsonl").read_text().splitlines()[-1]
    assert len(box.press(CHECK).facts("throw")) == 2


def test_with_no_stick_a_save_says_so_and_the_end_of_an_evening_says_nothing(box, stick):
    stick.rmdir()
    assert box.press("# 0 6 PUSH").screen.startswith("GOOD NIGHT")
    assert "STICK" not in box.paper
    for keys in (SAVE, "# 0 0 5"):
        assert box.press(keys).screen.startswith("NO STICK")
    assert not stick.exists()


def test_keys_are_live_during_a_save_and_its_end_covers_no_question(box, stick):
    with held_at(0.5) as reached:
        hurry(box, SAVE)
        assert reached.wait(60)
        assert box.screen.startswith("SAVING")
        question = hurry(box, "ROLL 1 ROLL ROLL").screen
        assert box.campaign.mid_play and box.box.stick.words.startswith("Saving to stick: 5")
        assert not (stick / "rollbox/Ash/players/record.jsonl").exists()
    box.rig.finish_stick()
    assert (box.screen, box.box.stick.words) == (question, "Saved. Pull the stick")
    told = box.frame
    box.rig.advance(61)
    assert box.frame != told and not box.box.stick.words
    assert verify_file(stick / "rollbox/Ash/players/record.jsonl").sound


def test_an_evening_that_ends_during_a_save_is_saved_after_it(box, stick):
    with held_at(0.5) as reached:
        hurry(box, SAVE)
        assert reached.wait(60)
        hurry(box, "# 0 6 PUSH")
    box.rig.finish_stick()
    assert verify_file(stick / "rollbox/Ash/players/record.jsonl") == verify_file(box.data)


def test_power_off_waits_for_a_save(box, stick):
    with held_at(0.5) as reached:
        hurry(box, "# 0 6 PUSH")
        assert reached.wait(60)
        hurry(box, "# 0 8 PUSH").rig.advance(120)
        assert "Do not unplug yet. Saving to stick" in box.screen
    box.rig.finish_stick()
    box.rig.advance(60)
    assert box.box.halted and len(files(stick)) == len(NAMES)


FAULTS = {
    errno.ENOSPC: "STICK FULL",
    errno.EROFS: "STICK READ-ONLY",
    errno.EIO: "STICK DAMAGED",
}


@pytest.mark.parametrize("first", [True, False], ids=["first save", "later save"])
@pytest.mark.parametrize("name", DRAFTS)
@pytest.mark.parametrize("number", FAULTS, ids=FAULTS.values())
def test_a_failed_save_says_why_and_spoils_nothing(box, stick, monkeypatch, number, name, first):
    def sync(path):
        if path.name == name:
            raise OSError(number, os.strerror(number))

    (stick / "holiday.jpg").write_bytes(b"sand")
    if not first:
        box.press(f"{SAVE} ROLL {CHECK}")
    before = files(stick)
    monkeypatch.setattr(save, "sync", sync)
    assert box.press(SAVE).screen.startswith(f"{FAULTS[number]}\nNot saved.")
    assert FAULTS[number] in box.paper
    assert files(stick) == before


def test_a_stick_pulled_halfway_keeps_the_last_good_copy_and_the_next_save_tidies_up(box, stick, tmp_path):
    box.press(f"{SAVE} ROLL {CHECK}")
    before, pocket = files(stick), tmp_path / "pocket"
    with held_at(0.6) as reached:
        hurry(box, SAVE)
        assert reached.wait(60)
        hurry(box, "ROLL")
        stick.rename(pocket)
    box.rig.finish_stick()
    assert box.box.stick.words == "Not saved: stick pulled out"
    assert not stick.exists()
    assert {name: content for name, content in files(pocket).items() if ".part" not in name} == before
    assert not list(pocket.glob("rollbox/Ash/players/*.part"))
    pocket.rename(stick)
    box.press(SAVE)
    assert files(stick).keys() == before.keys()


def test_every_file_is_on_the_stick_before_any_is_renamed_and_the_names_are_synced_after(
    box, stick, monkeypatch
):
    steps, replace = [], Path.replace
    monkeypatch.setattr(save, "sync", lambda path: steps.append(path.name))
    monkeypatch.setattr(
        Path,
        "replace",
        lambda old, new: steps.extend(["rename"] * (stick in old.parents)) or replace(old, new),
    )
    box.press(SAVE)
    assert sorted(steps[: len(NAMES)]) == DRAFTS
    assert steps[len(NAMES) :] == ["rename"] * len(NAMES) + ["players", "Ash", "rollbox", "stick"]


def test_a_later_save_takes_the_place_of_the_last(box, stick):
    box.press(f"{SAVE} ROLL {CHECK} {SAVE}")
    assert len(files(stick)) == len(NAMES)
    assert verify_file(stick / "rollbox/Ash/players/record.jsonl") == verify_file(box.data)


@pytest.mark.parametrize("other", ["another group's", "further on", "damaged", "what the box has lost"])
def test_a_save_never_replaces_a_record_that_has_entries_which_it_lacks(box, sit, stick, other):
    record = stick / "rollbox/Ash/record-gm.jsonl"
    match other:
        case "another group's":
            sit(table=TABLE, stick=stick).press(SAVE)
        case "further on":
            box.press(SAVE)
            sit(stick=stick).press(f"{LOAD} ROLL {CHECK} {SAVE}")
        case "damaged":
            box.press(SAVE)
            record.write_bytes(record.read_bytes()[:-20])
        case "what the box has lost":
            throw = next(entry for entry in box.press(SAVE).entries if entry["kind"] == "throw")
            box.close()
            lose(box.data, throw)
            box.restart()
    before = files(stick / "rollbox/Ash")
    for _ in range(2):
        assert "rollbox/Ash (2)" in box.press(SAVE).screen
    assert files(stick / "rollbox/Ash") == before


def test_a_save_that_meets_a_loss_has_it_owned_up_to_and_the_next_save_works(sit, stick, monkeypatch):
    monkeypatch.setattr(second_copy, "END_BYTES", 1000)
    box = sit(stick=stick).press(CHECK + " 1 ROLL PUSH" * 30)
    entry = box.entries[30]
    box.close()
    lose(box.data, entry)
    assert "is missing" not in box.restart().paper
    assert "NOT SAVED" in box.press(SAVE).paper and "Entry 31 is missing" in box.screen
    assert box.press(SAVE).screen.startswith("SAVED")
    assert verify_file(stick / "rollbox/Campaign 1/players/record.jsonl").report.startswith("Incomplete")


def test_an_edit_that_was_never_loaded_is_kept(box, stick):
    table = stick / "rollbox/Ash/table.toml"
    box.press(SAVE)
    table.write_text(edited := table.read_text().replace("Tough = 4", "Tough = 9"))
    assert "table-edited-1-gm.toml" in box.press(SAVE).screen
    assert table.with_name("table-edited-1-gm.toml").read_text() == edited
    assert "Tough = 4" in table.read_text()


@pytest.mark.parametrize(
    ("title", "folder"),
    [
        ("../../etc", "etc"),
        ("/tmp/x", "tmp x"),
        ("..", "Campaign"),
        ("a\\b:c*?.", "a b c"),
        ("CON", "Campaign CON"),
        ("Zoë's 灰", "Zoes Hui"),
        ("\U0001f3b2" * 40, "game die game die game die game die game"),
    ],
)
def test_no_name_leads_outside_its_folder(stick, title, folder):
    assert next(layout.folders_for(stick, title)) == stick / "rollbox" / folder


def test_whatever_has_the_folders_name_is_left_alone(box, stick, tmp_path):
    (stick / "rollbox").write_text("mine")
    assert "Something else on it is called rollbox" in box.press(SAVE).screen
    (stick / "rollbox").unlink()
    (stick / "rollbox").mkdir()
    (stick / "rollbox/Ash").write_text("mine")
    (tmp_path / "elsewhere").mkdir()
    (stick / "rollbox/Ash (2)").symlink_to(tmp_path / "elsewhere")
    assert "rollbox/Ash (3)" in box.press(SAVE).screen
    assert not files(tmp_path / "elsewhere")


def test_on_a_pi_an_empty_mount_point_is_no_stick_and_pulling_waits_for_the_unmount(stick, monkeypatch):
    assert not Drive(stick).present and Drive(Path("/")).present
    mounts = [
        f"systemd-1 {stick} autofs rw 0 0\n" + f"/dev/sda1 {stick} exfat rw 0 0\n" * n for n in (1, 1, 0)
    ]
    monkeypatch.setattr(Path, "read_bytes", lambda path: mounts.pop(0).encode())
    monkeypatch.setattr(drive.time, "sleep", lambda seconds: None)
    Drive(stick).await_unmount()
    assert not mounts


@pytest.mark.parametrize("number", [errno.EROFS, errno.EIO, errno.EACCES, errno.ENOENT])
@pytest.mark.parametrize(
    ("lock", "mounted", "title"),
    [
        ("1", True, "read-only"),
        ("0", True, "damaged"),
        (None, True, "pulled out"),
        ("0", False, "pulled out"),
    ],
)
def test_on_a_pi_the_stick_itself_says_what_is_wrong_whatever_the_error(
    stick, tmp_path, monkeypatch, number, lock, mounted, title
):
    device = stick.stat().st_dev
    monkeypatch.setattr(drive, "BLOCK_DEVICES", tmp_path)
    monkeypatch.setattr(Drive, "present", mounted)
    if lock:
        (folder := tmp_path / f"{os.major(device)}:{os.minor(device)}").mkdir()
        (folder / "ro").write_text(f"{lock}\n")
    with pytest.raises(drive.StickError) as raised, Drive(stick).explained():
        raise OSError(number, os.strerror(number))
    assert raised.value.title == f"Stick {title}"


@pytest.mark.parametrize("back_at_once", [False, True])
def test_a_save_that_hangs_as_its_stick_is_pulled_is_given_up_and_the_next_works(box, stick, back_at_once):
    away = stick.with_name("away")
    with held_at(0.1) as reached:
        hurry(box, SAVE)
        assert reached.wait(60)
        hung = box.box.stick.errand
        box.rig.advance(60)
        assert not hung.outcome.done(), "a stick that is still in may just be slow"
        stick.rename(away)
        box.rig.advance(1)
        if back_at_once:
            away.rename(stick)
        box.rig.advance(16)
        assert box.screen.startswith("STICK PULLED OUT") and not box.box.stick.errand
        stick.mkdir(exist_ok=True)
        box.box.stick.start(later := Errand(lambda drive: "Done", lambda outcome: ""))
        assert later.outcome.result(60) == "Done"


def test_work_that_goes_on_without_its_stick_is_left_to_finish(stick):
    port, beats, heard = Stick(Drive(stick, mounted=False)), Queue(), Queue()

    def work(drive):
        stick.rmdir()
        for _ in iter(beats.get, None):
            heard.put(heartbeat())
        return "Done"

    port.start(errand := Errand(work, lambda outcome: ""))
    for now in range(0, 100, 10):
        beats.put(now)
        heard.get(timeout=60)
        port.step(now)
    beats.put(None)
    assert errand.outcome.result(60) == "Done"


def test_the_simulator_takes_a_folder_for_the_stick(stick, tmp_path, capsys):
    assert main(["sim", "--stick", str(stick), "--keys", f"{CHECK} PUSH {SAVE}"]) == 0
    shutil.copytree(stick, tmp_path / "copy")
    assert main(["sim", "--stick", str(tmp_path / "copy"), "--keys", f"{LOAD} # 8 3 1 ROLL"]) == 0
    assert "Price in all" in capsys.readouterr().out.rpartition("LOADED")[2]
