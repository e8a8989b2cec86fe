"""`rollbox sim` with a key script."""

import io
import os
import re
import select
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from firmware_py import cli
from firmware_py.record.reader import FILE_NAME, Reader

CHECK = "1 7 2 1 5 ROLL PUSH"


@pytest.fixture
def sim(capsys):
    def run(keys, *options):
        status = cli.main(["sim", "--keys", keys, *map(str, options)])
        return status, *capsys.readouterr()

    return run


def kinds(data):
    with closing(Reader(data / FILE_NAME)) as reader:
        return [entry["kind"] for entry in reader.entries()]


def test_a_check_goes_to_standard_output_and_spare_faces_are_left_over(sim):
    status, paper, errors = sim(CHECK.lower(), "--dice", "3,6,2,9")
    assert (status, errors) == (0, "")
    for words in ("3  [6]  2", "Performance 13", "Challenge 15", "PUSH", "PRICE 2"):
        assert words in paper


def test_with_no_data_folder_each_script_gets_a_new_box(sim, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert all("A new record" in sim("")[1] for _ in range(2))
    assert not any(tmp_path.iterdir())


def test_each_new_box_has_dice_of_its_own(sim):
    keys = [key for _ in range(2) for key in re.findall(r"^000[01] \w{26}$", sim("1 7 2 1 0 ROLL")[1], re.M)]
    assert len(set(keys)) == 4


def test_a_data_folder_keeps_an_open_question_and_voids_nothing(sim, tmp_path):
    sim("1 7 2 1 5 ROLL", "--dice", "3,6,2", "--data", tmp_path)
    assert "PRICE 2" in sim("PUSH", "--data", tmp_path)[1]
    assert "void" not in kinds(tmp_path)


def test_screens_are_saved_at_the_start_and_after_each_key(sim, tmp_path):
    sim(CHECK, "--dice", "3,6,2", "--screens", tmp_path / "new")
    files = sorted((tmp_path / "new").iterdir())
    assert [file.name for file in files] == [f"{number:04}.png" for number in range(8)]
    pictures = set()
    for file in files:
        with Image.open(file) as picture:
            assert picture.size == (128, 64)
            pictures.add(picture.tobytes())
    assert len(pictures) == 8


def test_keys_from_standard_input_are_played_as_they_come_and_a_second_process_is_refused(sim, tmp_path):
    code = "import sys, firmware_py.cli; sys.exit(firmware_py.cli.main())"
    command = [sys.executable, "-c", code, "sim", "--keys", "-", "--dice", "3,6,2", "--data", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as box:
        for keys, words in ((b"1 7 2 1 5 ROLL ", b"Performance 13"), (b"PUSH\n", b"PRICE 2")):
            box.stdin.write(keys)
            line = b""
            while words not in line:
                assert select.select([box.stdout], [], [], 20)[0]
                line = box.stdout.readline()
                assert line
        refused = sim("ROLL", "--data", tmp_path)
        box.communicate()
    assert box.returncode == 0
    assert refused == (1, "", f"rollbox: Another rollbox is already using the record in {tmp_path}\n")


def test_slips_go_to_a_port_that_never_answers(sim, tmp_path):
    (settings := tmp_path / "hardware.toml").write_text("[printer]\nline_seconds = 0\n")
    wire, port = os.openpty()
    with os.fdopen(wire, "rb", buffering=0) as far_end, os.fdopen(port, "rb"):
        result = sim(CHECK, "--dice", "3,6,2", "--printer", os.ttyname(port), "--settings", settings)
        sent = b""
        while not sent.endswith(b"PRICE 2\n\x1b!\0\n\n\n"):
            assert select.select([far_end], [], [], 20)[0], sent
            sent += far_end.read(4096)
    assert result == (0, "", "") and b"Performance 13" in sent


def test_with_a_missing_port_play_goes_on_and_the_slips_wait(sim, tmp_path, caplog):
    assert sim(CHECK, "--dice", "3,6,2", "--printer", tmp_path / "no port", "--data", tmp_path)[:2] == (0, "")
    assert "No printer: 2 waiting" in caplog.text
    assert "PRICE 2" in sim("", "--data", tmp_path)[1]


def test_the_self_test_keeps_off_a_real_port(sim, tmp_path):
    status, paper, _ = sim("# 0 7 * * * *", "--printer", tmp_path / "no port")
    assert status == 0 and "SELF-TEST" in paper and "No printer" not in paper


@pytest.mark.parametrize(
    ("keys", "dice", "cause"),
    [
        ("1 7 ROLLL", "3", 'no key "ROLLL"'),
        ("17215", "3", 'no key "17215"'),
        (CHECK, "3,x", 'no die has the face "x"'),
        (CHECK, "3,0,2", 'no die has the face "0"'),
        (CHECK, "3,11,2", "a d10 has no face 11"),
        (CHECK, "3,6", "ran out"),
    ],
)
def test_a_bad_key_or_face_is_one_clear_line_and_rolls_nothing(sim, keys, dice, cause):
    status, paper, errors = sim(keys, "--dice", dice)
    assert status == 1 and cause in errors and errors.count("\n") == 1 and "CHECK" not in paper


def test_a_bad_key_on_standard_input_keeps_what_came_before(sim, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{CHECK} {'x' * 10_000}"))
    status, paper, errors = sim("-", "--dice", "3,6,2")
    assert status == 1 and "PRICE 2" in paper and "no key" in errors and len(errors) < 200


def test_a_newer_record_is_refused_untouched(sim, tmp_path):
    sim("", "--data", tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (tmp_path / FILE_NAME).read_bytes()
    status, paper, errors = sim(CHECK, "--data", tmp_path)
    assert (status, paper) == (1, "") and "newer rollbox" in errors and errors.count("\n") == 1
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_screens_need_keys(tmp_path, capsys):
    assert cli.main(["sim", "--screens", str(tmp_path)]) == 1
    assert "--screens needs --keys" in capsys.readouterr().err
