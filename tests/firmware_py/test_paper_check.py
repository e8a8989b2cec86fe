import random
import re
import shlex
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from firmware_py.dice import scheme

DOCS = Path(__file__).parents[2] / "docs"
KEY_LINE = r"\d{4} \w{26}"


def check(*arguments):
    # -I and -S leave it nothing to import but the standard library.
    command = [sys.executable, "-I", "-S", DOCS / "check_roll.py", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "Traceback" not in done.stderr
    return done.returncode


@pytest.fixture
def paper(sit):
    """Key 0's line, then the faces and key line of an uncut roll and of one with the cut 007."""
    seat = sit(entropy=random.Random(4).randbytes).press("1 7 5 0 0 ROLL # 0 1 0 0 7 ROLL 2 5 9 0 0 ROLL")
    assert "CUT 007" in seat.paper
    uncut, cut = re.findall(rf"^([][\d \n]+d10)\n({KEY_LINE})$", seat.paper, re.MULTILINE)
    return re.search(KEY_LINE, seat.paper)[0], uncut, cut


def test_real_slips_pass(paper):
    zero, (faces, key), (cut_faces, cut_key) = paper
    assert check(zero, key, "", "10", faces) == 0
    assert check(zero, cut_key, "007", "d10", *cut_faces.split()) == 0


def test_case_and_look_alike_letters_are_forgiven(paper):
    zero, (faces, key), _ = paper
    assert (
        check(zero.replace("0", "O").replace("1", "I"), key.lower().replace("1", "l"), "", "10", faces) == 0
    )


def test_anything_changed_fails(paper):
    zero, (other_faces, other_key), (faces, key) = paper
    changed = re.sub(r"\d+(?=\D*d10$)", lambda last: str(int(last[0]) % 10 + 1), faces)
    assert check(zero, key, "007", "10", changed) == 1
    assert check(zero, key, "7", "10", faces) == 1
    assert check(zero, key, "007", "6", faces) == 1
    assert check(zero, key.replace("0002", "0003", 1), "007", "10", faces) == 1
    assert check(scheme.key_line(0, bytes(16)), key, "007", "10", faces) == 1
    assert check(zero, other_key, "007", "10", other_faces) == 1


def test_what_proves_nothing_is_refused(paper):
    zero, (faces, key), _ = paper
    assert check() == 1
    assert check(zero, key, "", "10", "") == 1
    assert check(zero, key, "", "0", faces) == 1
    assert check(zero, key[:-1], "", "10", faces) == 1
    assert check(key, key, "", "10", faces) == 1
    own = scheme.key_line(0, bytes(16))
    assert check(own, own, "", "10", str(next(scheme.faces(bytes(16), "", 10)))) == 1


@pytest.mark.parametrize("sides", [2, 6, 10, 20, 100])
def test_it_agrees_with_the_box_on_a_long_throw_at_the_chains_end(sides):
    keys = scheme.chain(b"\xff" * 16)
    faces = map(str, islice(scheme.faces(keys[-1], "12", sides), 200))
    lines = scheme.key_line(0, keys[0]), scheme.key_line(scheme.CHAIN_LENGTH, keys[-1])
    assert check(*lines, "12", str(sides), *faces) == 0


def test_the_manuals_examples_pass():
    examples = re.findall(
        r"python3 docs/check_roll.py (.+)", (DOCS / "play/dice.md").read_text(encoding="utf-8")
    )
    assert [check(*shlex.split(example)) for example in examples] == [0, 0]


def test_mixed_dice_are_checked_throw_by_throw(sit):
    seat = sit(table='game = "dice"\nrolls = { mixed = "2d%+4dF-4d6ro<=3kh2+6d2!" }')
    seat.press("# 0 1 7 ROLL 1 1 ROLL")
    zero = re.search(KEY_LINE, seat.paper)[0]
    printed = re.findall(rf"^([][()+>\d \n]+d\d+)\n({KEY_LINE})$", seat.slip, re.MULTILINE)
    throws = [[key, die, faces] for die, (faces, key) in zip(["d%", "dF", "6", "D2"], printed, strict=True)]

    def check_all(first, *later):
        return check(zero, first[0], "7", *first[1:], *(word for throw in later for word in throw))

    assert check_all(*throws) == 0
    assert check_all(*([key, die, *faces.split()] for key, die, faces in throws)) == 0
    assert check_all(throws[0], throws[2]) == 1
    assert check_all(throws[0], [*throws[1][:2], throws[2][2]]) == 1
    assert check_all(throws[0], throws[1][:2]) == 1
