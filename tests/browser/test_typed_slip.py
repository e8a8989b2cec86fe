"""What docs/check.html makes of one slip, typed in."""

import random
import re
from itertools import islice
from pathlib import Path

import pytest

from firmware_py.dice import scheme
from rules import catalogue
from tests.browser.checker import each, is_too_wide
from tests.firmware_py.test_export import played_at_random

MANUAL = (Path(__file__).parents[2] / "docs/play/dice.md").read_text(encoding="utf-8")
KEYS = re.findall(r"^\| \d \| `\w{32}` \| `(.+)` \|$", MANUAL, re.MULTILINE)
VECTORS = re.findall(r"^\| (\d) \| `?(\d+|none)`? \| (d\d+) \| ([\d ]+) \|$", MANUAL, re.MULTILINE)
SLIP = {"zero": KEYS[0], "key": KEYS[1], "cut": "0042", "die": "d10", "faces": "6 [8] 7"}


def test_the_manuals_vectors(checker):
    assert len(VECTORS) >= 4
    for position, cut, die, faces in VECTORS:
        typed = {"zero": KEYS[0], "key": KEYS[int(position)], "cut": cut.replace("none", ""), "die": die}
        assert checker.slip(**typed, faces=faces).startswith("Good")
        assert f"gives {faces}, not" in checker.slip(**typed, faces=faces + "0")
    assert not is_too_wide(checker.tab)


def test_a_slip_from_the_box(checker, sit):
    paper = sit(entropy=random.Random(4).randbytes).press("# 0 1 0 0 7 ROLL 2 5 9 0 0 ROLL").paper
    zero, key = re.findall(r"\d{4} \w{26}", paper)
    faces = re.search(rf"^([][\d \n]+d10)\n{key}", paper, re.MULTILINE)[1]
    assert "back to key 0" in checker.slip(zero=zero, key=key, cut="007", die="d10", faces=faces)


def test_the_last_key_of_a_chain(checker):
    keys = scheme.chain(b"\xff" * 16)
    zero, key = scheme.key_line(0, keys[0]), scheme.key_line(scheme.CHAIN_LENGTH, keys[-1])
    face = next(scheme.faces(keys[-1], "", 100))
    assert checker.slip(zero=zero, key=key, die="d%", faces=str(face)).startswith("Good")


@pytest.mark.parametrize(
    "change",
    [
        {"key": KEYS[1].lower(), "zero": KEYS[0].lower(), "die": "D10"},
        {"key": KEYS[1].replace("0", "O"), "zero": KEYS[0].replace("0", "o"), "cut": "OO42", "die": "d1O"},
        {"key": KEYS[1].replace("1", "l"), "die": "dI0"},
        {"key": KEYS[1].replace(" ", ""), "zero": " ".join(KEYS[0]), "cut": " 00 42 ", "die": " d 10 "},
        {"cut": "CUT 0042", "die": "10", "faces": "6,8,\n7\n"},
        {"die": "3d10", "faces": "6[8]7"},
        {"die": "3d10-1"},
        {"die": "3d10dl1"},
        {"die": "(3d10ro<=1dh1 + -2) x 5"},
        {"die": "", "faces": "6  [8]  7      d10"},
        {"faces": "6 8\nHunger: 7"},
    ],
    ids=lambda change: " ".join(change),
)
def test_typing_is_forgiven(checker, change):
    assert checker.slip(**SLIP | change).startswith("Good")


def test_mixed_dice_have_a_key_line_for_each_kind(checker):
    fudge = {"die": "4dF", "faces": "1 2 4 6", "key": KEYS[2]}
    twenty = {"die": "d20", "faces": "6", "key": KEYS[3]}
    assert checker.slip(fudge, twenty, {}, **SLIP).startswith("Good")
    assert "key 3 as a d20 gives 6, not 20" in checker.slip(fudge, twenty | {"faces": "20"}, **SLIP)
    assert "you typed key 1 and key 3" in checker.slip(twenty, **SLIP)
    stranger = fudge | {"key": scheme.key_line(2, bytes(16))}
    assert "does not lead back to that key 1" in checker.slip(stranger, **SLIP | {"zero": ""})


def test_a_slip_of_mixed_dice_typed_as_it_is_printed(checker, sit):
    seat = sit(table='game = "dice"\nrolls = { mixed = "3d%dl1+4dF-9d6ro<=3kh2+9d2!" }').press("1 1 ROLL")
    throws = re.findall(r"(\S+)\n([][()+>\d \n]+d\d+)\n(\d{4} \w{26})", seat.slip)
    first, *more = (dict(zip(("die", "faces", "key"), throw, strict=True)) for throw in throws)
    assert len(more) == 3
    assert checker.slip(*more, **first, zero=re.search(r"0000 \w{26}", seat.paper)[0]).startswith("Good")


@pytest.mark.parametrize(
    "saved",
    [
        '"2d66"',
        '"(2d6+6)*5"',
        '"8d6/2"',
        '"3d20<=12"',
        '"1d20+-5"',
        '"4d6kh3+1d8+2"',
        '{ dice = "d%", under = 45 }',
        '{ dice = "2d6+1", results = { "6-" = "Miss", "7+" = "Hit" } }',
    ],
)
def test_every_kind_of_roll_by_its_printed_die_or_by_the_roll_itself(checker, sit, saved):
    seat = sit(table=f'game = "dice"\n[rolls]\nit = {saved}').press("1 1 ROLL")
    zero, roll = re.search(r"0000 \w{26}", seat.paper)[0], saved.split('"')[1]
    printed = re.findall(r"\n([][()+>\d \n]+)(d\d+)\n(\d{4} \w{26})", seat.slip)
    for typed in "", roll:
        first, *more = ({"die": typed or die, "faces": faces, "key": key} for faces, die, key in printed)
        assert checker.slip(*more, **first, zero=zero).startswith("Good")
        false = re.sub(r"\d+", lambda face: str(int(face[0]) % 2 + 1), first["faces"], count=1)
        assert checker.slip(*more, **first | {"faces": false}, zero=zero).startswith("No match")


@pytest.mark.parametrize("repeated", [True, False])
def test_each_term_of_a_whole_roll_has_its_own_die(checker, repeated):
    roll, keys = "4d6kh3+1d8+2", scheme.chain(bytes(16))
    fours = " ".join(map(str, islice(scheme.faces(keys[1], "", 6), 4)))
    as_a_d8, as_a_d6 = (str(next(scheme.faces(keys[2], "", sides))) for sides in (8, 6))
    assert as_a_d8 != as_a_d6
    sixes = {"die": roll, "faces": fours, "key": scheme.key_line(1, keys[1])}
    eight = {"die": roll if repeated else "", "key": scheme.key_line(2, keys[2])}
    assert checker.slip(eight | {"faces": as_a_d8}, **sixes).startswith("Good so far: 5 dice")
    assert checker.slip(eight | {"faces": as_a_d6}, **sixes).startswith("No match")
    assert "Add a key line for each" in checker.slip(**sixes | {"key": eight["key"], "faces": as_a_d6})


def test_a_d66_is_two_d6_and_an_older_boxs_is_one_die(checker):
    typed = {"key": KEYS[3], "cut": "", "die": "1d66"}
    tens, units, *_ = islice(scheme.faces(bytes(range(16)), "", 6), 2)
    assert checker.slip(**typed, faces=f"{tens} {units}").startswith("Good")
    assert checker.slip(**typed, faces=str(next(scheme.faces(bytes(range(16)), "", 66)))).startswith("Good")


def test_honest_dice_are_never_called_false_before_the_page_has_said_what_it_needs(checker, sit):
    seat = sit().press("# 0 1 4 2 ROLL # 1 1 5 2 2 5 2 ROLL GIVE # 0 1 7 ROLL")
    [throw] = (entry for entry in seat.entries if entry["kind"] == "throw")
    zero, key = re.findall(r"\d{4} \w{26}", seat.paper)
    both, second = (" ".join(map(str, throw["faces"][start:])) for start in (0, 3))
    typed = {"zero": zero, "key": key, "cut": "42", "die": "d10", "faces": both}
    assert checker.slip(**typed).startswith("Good: 6 dice")
    for change, words in ({"faces": second}, "first roller's dice"), ({"cut": "7"}, "not a later one"):
        assert words in checker.slip(**typed | change) and checker.tone("#slip-verdict") == "unsure"
    assert not is_too_wide(checker.tab)
    checker.tab.click("#insist")
    assert checker.tone("#slip-verdict") == "bad"


def test_without_key_0_it_says_what_is_left_unchecked(checker):
    assert "Add key 0" in checker.slip(**SLIP | {"zero": ""}) and checker.tone("#slip-verdict") == "unsure"
    assert "Add key 0" not in checker.slip(**SLIP) and checker.tone("#slip-verdict") == "sound"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"faces": "6 7 8"}, "gives 6 8 7, not 6 7 8"),
        ({"cut": "42"}, "With the cut 42"),
        ({"cut": ""}, "With no cut, key 1 as a d10 gives 10 2 1"),
        ({"die": "d6"}, "not 6 8 7"),
        ({"key": KEYS[1].replace("0001", "0002")}, "does not lead back"),
        ({"zero": scheme.key_line(0, bytes(16))}, "does not lead back"),
        ({"key": KEYS[1][:-1]}, "4 digits, then 26"),
        ({"key": KEYS[1].replace("W", "U")}, "never has a U"),
        ({"key": KEYS[1].replace(" 7", " T")}, "0 to 7 after its first four, where you typed T"),
        ({"key": KEYS[1].replace("0001", "000T")}, "starts with 000T"),
        ({"key": KEYS[0]}, "rolls nothing"),
        ({"zero": KEYS[1]}, "start with 0000"),
        ({"cut": "x"}, "digits only"),
        ({"faces": ""}, "Type the faces"),
        ({"faces": "6 eight"}, "as the numbers"),
        ({"die": ""}, "Type the die"),
        ({"die": "d10+d6"}, "Add a key line for each"),
        ({"die": "d10 d6"}, "Type the die"),
        ({"die": "4d10"}, "Type all of them"),
        ({"die": "d0"}, "Type the die"),
        ({"die": "d257"}, "Type the die"),
    ],
)
def test_what_is_wrong_or_proves_nothing(checker, change, words):
    verdict = checker.slip(**SLIP | change)
    assert words in verdict
    assert not verdict.startswith("Good") and checker.tone("#slip-verdict") in ("calm", "unsure")


def test_a_verdict_goes_when_the_slip_is_changed(checker):
    checker.slip(**SLIP)
    checker.tab.fill("[name=faces]", "10")
    assert each(checker.tab, "#slip-verdict") == [""]


MISTYPED = KEYS[1].replace("A9", "A8")
SIXES = {"key": KEYS[2], "faces": "1 2", "die": "d6"}


@pytest.mark.parametrize(
    ("more", "change", "likeliest"),
    [
        ([], {"key": MISTYPED}, "The key line, letter by letter"),
        ([], {"key": MISTYPED, "zero": ""}, "The key line, letter by letter"),
        ([SIXES | {"key": KEYS[2].replace("5R", "5B")}], {}, "The key line, letter by letter"),
        ([], {"zero": KEYS[0].replace("3F", "3E")}, "Key 0, letter by letter"),
        ([], {"die": "d6"}, "The die"),
        ([{"key": KEYS[3], "faces": "6", "die": "d20"}], {}, "Whether a key line is left from the last slip"),
        ([SIXES], SIXES, "Whether a key line is left from the last slip"),
    ],
    ids=["a letter", "and no key 0", "of a later key", "of key 0", "the die", "left over", "twice"],
)
def test_a_mistake_in_typing_is_suspected_before_the_slip_is(checker, more, change, likeliest):
    verdict = checker.slip(*more, **SLIP | change)
    assert checker.tone("#slip-verdict") == "unsure" and not re.search("false|missing|fails", verdict)
    assert verdict.splitlines()[1].startswith(f"1. {likeliest}")
    assert not is_too_wide(checker.tab)
    assert "fails its proof" in checker.press("#insist") and checker.tone("#slip-verdict") == "bad"


def test_the_last_slips_key_line_with_this_slips_faces(checker):
    assert "left from the last slip" in checker.slip(**SLIP | SIXES | {"key": KEYS[1]})


def test_a_key_line_that_is_left_over_can_be_removed(checker):
    assert checker.slip(SIXES, **SLIP).startswith("Good: 5 dice")
    assert checker.type(key=KEYS[2], faces="1 2 4", die="d6").press("#check").startswith("No match")
    assert checker.press("fieldset:nth-of-type(2) .remove") == ""
    assert checker.press("#check").startswith("Good: 3 dice")


def test_starting_afresh_leaves_nothing_of_the_last_slip(checker):
    assert checker.slip(SIXES, SIXES, **SLIP).startswith("No match")
    assert checker.press("#afresh") == "" and each(checker.tab, "#insist", "hidden") == [True]
    assert each(checker.tab, "#slip [name]", "value") == [""] * len(SLIP)
    assert checker.type(**SLIP).press("#check").startswith("Good: 3 dice")


def as_the_hints_say(slip):
    """Each key line, with the rows of dice between it and the one before, and the die just above it."""
    *parts, _ = re.split(r"(?m)^(\d{4} \w{26})$", slip)
    for above, key in zip(parts[::2], parts[1::2], strict=True):
        rows = re.findall(r"(?m)^((?:\w+: )?[][()+>\d ]+?)(?: d\d+)?$", above)
        yield {"key": key, "faces": "\n".join(rows), "die": above.split()[-1]}


def test_the_hint_for_faces_works_on_mixed_dice(checker, sit):
    seat = sit(table='game = "dice"\nrolls = { mixed = "4d6kh3+1d8+9d2!+2" }').press("1 1 ROLL")
    first, *more = as_the_hints_say(seat.slip)
    assert len(more) == 2
    assert checker.slip(*more, **first, zero=re.search(r"0000 \w{26}", seat.paper)[0]).startswith("Good: ")
    for hint in each(checker.tab, "label:has([name=faces]) small"):
        assert "under the key line before" in " ".join(hint.split())


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_the_hints_work_in_every_game(checker, sit, game):
    entries = played_at_random(sit, game, 4).entries
    slips = {entry["slip"]: entry["cut"] for entry in entries if "key" in entry}
    assert slips
    for number, cut in list(slips.items())[:4]:
        lines = (text for entry in entries if entry["slip"] == number for _, text in entry["lines"])
        first, *more = as_the_hints_say("\n".join(lines))
        assert checker.slip(*more, **first, cut=cut).startswith("Good")
