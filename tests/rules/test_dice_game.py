"""Any dice, by keys."""

import random
import re
from pathlib import Path

import pytest

from firmware_py.cli import main
from firmware_py.dice import dealer, scheme
from firmware_py.record.reader import FILE_NAME
from firmware_py.verify import verify_file
from rules import catalogue
from rules.dice.notation import Refusal, parse
from rules.hand import MOST_ADDED
from tests.rules.facts import last, prices, thrown

MANUAL = (Path(__file__).parents[2] / "docs/play/any-dice.md").read_text(encoding="utf-8")
TABLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
ZOE = '[[character]]\nname = "Zoë"\nseat = 2\nrolls = { attack = "d20+2", luck = "d%" }\n'
BARE = 'game = "dice"'


def saved(notation):
    return f'{BARE}\n[[character]]\nname = "Kitt"\nseat = 1\nrolls = {{ hero = "{notation}" }}'


def rolled(box):
    return [(each["roll"], each["total"]) for each in box.facts("outcome")]


def correct(box, label, keys):
    line = next(line for line in box.press("# 9 1").screen.splitlines() if re.match(rf"\d .*{label}", line))
    return box.press(f"{line[0]} {keys} ROLL")


def sound(box):
    return verify_file(box.data / FILE_NAME).sound


@pytest.mark.parametrize(
    ("keys", "dice", "roll", "total"),
    [
        ("2 6", [3, 4], "2d6", 7),
        ("1 1 0 0", [100], "1d100", 100),
        ("1 1 0", [10], "1d10", 10),
        ("1 1 0 PUSH 3", [7], "1d10+3", 10),
        ("1 1 2 1 2", [12], "1d12+12", 24),
        ("4 6 PUSH 3", [5, 1, 2, 6], "4d6kh3", 13),
        ("2 2 0 GIVE 1 PUSH GIVE 1 1 2", [17, 9], "2d20kl1-1", 8),
        ("4 9 2", [1, 3, 5, 6], "4dF+2", 3),
        ("1 GIVE 3 0 2", [30], "1d30+2", 32),
        ("2 GIVE 3 PUSH 1", [3, 1], "2d3+1", 5),
        ("0 4", [2] * 10, "10d4", 20),
        ("GIVE 4 0 8", [8] * 40, "40d8", 320),
    ],
)
def test_plain_dice(sit, keys, dice, roll, total):
    box = sit(*dice).press(f"# 0 9 1 {keys} ROLL")
    assert rolled(box) == [(roll, total)]
    assert f"\nTOTAL {total}" in box.slip
    assert f"TOTAL {total}" in box.screen


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game_has_plain_dice_that_outlast_a_restart_and_touch_no_ledger(sit, game):
    box = sit(3, 4, table=f'game = "{game}"').press("# 0 9 0 2 6 ROLL")
    assert not box.entries[-1]["private"].get("ledger")
    assert rolled(correct(box.restart(), "Add", "2")) == [("2d6", 7), ("2d6+2", 9)]


def test_plain_dice_wait_for_an_open_roll(sit):
    box = sit(3, 6, 2).press("1 7 2 1 5 ROLL # 0")
    assert "Plain dice" not in box.screen
    assert "Plain dice" in box.press("* * PUSH # 0").screen


def test_saved_rolls_are_numbered_as_written_and_then_the_tables(sit):
    box = sit(12, 5, 1, 2, 6, 3, 4, 1, 1, table=TABLE)
    assert "1 attack\n2 stats\n3 reaction" in box.press("1").screen
    box.press("1 ROLL 1 2 ROLL 1 3 ROLL 0 1 ROLL")
    assert rolled(box) == [("1d20+5", 17), ("4d6kh3", 13), ("2d6", 7), ("2d6", 2)]


def test_a_list_of_more_than_nine_rolls(sit):
    rolls = ", ".join(f'r{number} = "d6+{number}"' for number in range(1, 26))
    box = sit(1, 1, 1, 1, table=f"{BARE}\nrolls = {{ {rolls} }}").press("1 1 ROLL 1 1 2 ROLL 1 7 ROLL")
    assert [total for _, total in rolled(box)] == [2, 13, 8]
    assert "50%" in box.press("1 0 2 6").screen


@pytest.mark.parametrize(("table", "keys"), [(BARE, "1 2 6 ROLL"), (TABLE, "1 PUSH 2 ROLL")])
def test_2d6_takes_four_presses_and_nothing_of_the_roll_before(sit, table, keys):
    box = sit(table=table).press("1" + " PUSH" * (table == TABLE) + " 2 2 0 5 PUSH 1 1 5 ROLL")
    box.press(keys)
    assert [(each["roll"], each["target"]) for each in box.facts("outcome")] == [
        ("2d20kh1+5", 15),
        ("2d6", None),
    ]


def test_plain_dice_do_not_change_what_the_next_digit_means(sit):
    box = sit(table=TABLE).press("1 PUSH 3 8 1 ROLL 1")
    assert box.hints["ROLL"] == "Again" and box.screen.endswith("3d8+1")
    box.press("ROLL ROLL 1 ROLL ROLL 1 2 ROLL")
    assert [roll for roll, _ in rolled(box)] == ["3d8+1", "3d8+1", "3d8+1", "4d6kh3"]


@pytest.mark.parametrize("keys", ["1 0 6", "2 0 6", "1 2 6"])
def test_a_count_typed_with_two_digits_is_not_rolled_as_something_else(sit, keys):
    assert rolled(sit(table=BARE).press(f"1 {keys} ROLL")) == []


def test_corrections_leave_the_dice_standing(sit):
    box = sit(5, 1, 2, 6, table=TABLE + ZOE).press("1 PUSH 3 6 PUSH PUSH 9 ROLL")
    assert correct(box, "Add", "2").slip.endswith("TOTAL 10 SUCCESS\nNeeded 9 or more")
    assert correct(box, "To beat", "1 2").slip.endswith("TOTAL 10 FAILURE\nNeeded 12 or more, missed by 2")
    assert last(correct(box, "Count", "4"))["total"] == 16
    assert last(correct(box, "Keep", "3"))["total"] == 15
    assert "Zoe 4d6kh3+2\n[5] (1) [2] [6]" in correct(box, "Who rolls", "2").slip
    assert last(correct(box, "Count", "2")) == {"seat": 2, "roll": "2d6+2", "total": 8, "target": 12}
    assert thrown(box) == [[5, 1, 2], [6]]
    assert sound(box)


def test_a_wrong_seat_takes_that_seats_roll_only_if_its_dice_are_the_same(sit):
    box = sit(11, table=TABLE + ZOE).press("1 1 ROLL")
    assert last(correct(box, "Who rolls", "2")) == {"seat": 2, "roll": "1d20+2", "total": 13, "target": None}
    assert "not corrected" in correct(box, "Roll", "2").screen.lower()
    assert len(box.facts("throw")) == 1


def test_going_to_and_fro_between_saved_rolls_throws_no_die_twice(sit):
    box = sit(table=f'{BARE}\nrolls = {{ a = "d6+d8", b = "d6", c = "3d6ro<=3+d8+d4" }}').press("1 1 ROLL")
    totals = {}
    for number in "231231":
        correct(box, "Roll", number).press("*")
        roll, total = rolled(box)[-1]
        assert totals.setdefault(roll, total) == total
    assert [entry["sides"] for entry in box.entries if "faces" in entry].count(8) == 1
    assert sound(box)


def test_plain_dice_leave_the_last_real_roll_open_to_repair(sit):
    box = sit(3, 6, 2, 4, 4).press("1 7 2 1 2 ROLL # 0 9 0 2 6 ROLL")
    correct(box, "Challenge", "1 5")
    assert prices(box.press("PUSH")) == {1: (True, 2)}


def test_a_void_shows_every_term_and_forgets_the_roll(sit):
    box = sit(77, 1, 5, table=saved("d%+2dF")).press("1 1 ROLL # 9 3 PUSH")
    assert "These dice do not count:\nKitt hero 1d100\n77\nKitt hero 2dF\n1 5" in box.slip
    assert "ROLL" not in box.press("1").hints


def test_the_same_again_takes_three_presses_and_is_each_seats_own(sit):
    box = sit(table=TABLE + ZOE).press("1 2 1 2 ROLL 2 PUSH GIVE 1 2 GIVE 7 PUSH 1 PUSH GIVE 0 2 ROLL")
    box.restart().press("1 ROLL ROLL 2 ROLL ROLL")
    first, second, *again = [(each["roll"], each["target"]) for each in box.facts("outcome")]
    assert [first, second] == again == [("4d6kh3", 12), ("12d7kl2+1", None)]


@pytest.mark.parametrize(
    ("change", "roll", "target"), [("PUSH", "5d6kh3", None), ("GIVE", "3d6", None), ("9", "4d6kh3", 9)]
)
def test_the_same_again_takes_an_edge_or_another_target(sit, change, roll, target):
    outcome = sit(table=TABLE).press(f"1 2 ROLL 1 ROLL {change} ROLL").facts("outcome")[1]
    assert (outcome["roll"], outcome["target"]) == (roll, target)


def test_the_same_again_follows_a_roll_that_the_file_has_moved_or_removed(sit, tmp_path):
    box = sit(table=TABLE).press("1 2 ROLL")
    [file] = tmp_path.glob("table*.toml")
    file.write_text(TABLE.replace('attack = "1d20+5", ', ""), encoding="utf-8")
    box.restart().press("1 ROLL ROLL")
    file.write_text(TABLE.replace(', stats = "4d6kh3"', ""), encoding="utf-8")
    box.restart().press("1 ROLL ROLL")
    assert [roll for roll, _ in rolled(box)] == ["4d6kh3", "4d6kh3"]
    assert box.page.state.slot.field.name == "roll"


def test_the_manuals_slip(sit):
    printed = re.search(r"\n    (Kitt  hero.*?TOTAL 17)", MANUAL, re.DOTALL)[1]
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    lines[2] = "(dice given, not rolled)"
    assert sit(5, 1, 2, 6, 4, table=saved("4d6ro<=1kh3+2")).press("1 1 ROLL").slip.splitlines()[1:] == lines


@pytest.mark.parametrize(
    ("notation", "dice", "words", "total"),
    [
        ("2d6!kh1", [6, 3, 4], ["[6] (3) +(4)", "Added: 4", "Dropped: 3, 4"], 6),
        ("2d6!!kh1", [6, 3, 4], ["[6] (3) +[4]", "Added into a die: 6 + 4 = 10"], 10),
        ("3d4!!dl1", [4, 1, 4, 4, 2, 3], ["4 + 4 + 2 = 10", "4 + 3 = 7", "Dropped: 1"], 17),
        ("3d6ro<=2", [1, 4, 2, 1, 5], ["1> [4] 2> +[1] +[5]", "Replaced: 1 by 1, 2 by 5"], 10),
        ("4d10>=8!+1", [8, 7, 10, 1, 9], ["[8] 7 [10] 1 +[9]", "3 dice are 8 or more", "3 + 1 = 4"], 4),
        ("3d6dh1", [4, 4, 4], ["[4] [4] (4)"], 8),
        ("4dF-2", [1, 2, 4, 6], ["[-] [-] [ ] [+]", "-1 - 2 = -3"], -3),
        ("d4-2d6-3", [1, 6, 2], ["1d4-2d6-3", "-2d6: 6 + 2 = 8", "1 - 8 - 3 = -10"], -10),
    ],
)
def test_a_slip_shows_every_die_and_what_became_of_it(sit, notation, dice, words, total):
    box = sit(*dice, table=saved(notation)).press("1 1 ROLL")
    assert [each for each in words if each not in box.slip] == []
    assert box.slip.endswith(f"\nTOTAL {total}")
    assert sound(box)


def test_a_target_brings_the_odds_and_a_verdict(sit):
    box = sit(3, 3, 9, table=TABLE)
    assert "%" not in box.press("1 3").screen
    assert "42% to hit" in box.press("8").screen
    assert box.press("ROLL").slip.endswith("TOTAL 6 FAILURE\nNeeded 8 or more, missed by 2")
    assert box.press("1 1 1 4 ROLL").slip.endswith("TOTAL 14 SUCCESS\nNeeded 14 or more")


@pytest.mark.parametrize(("notation", "cause"), [("d6!", "it adds dice"), ("3d100kh1", "it is too large")])
def test_a_roll_with_no_odds_says_why(sit, notation, cause):
    assert f"No odds: {cause}" in sit(table=saved(notation)).press("1 1 5").screen


@pytest.mark.parametrize(
    ("notation", "keys", "total"),
    [
        ("d%", "0 0", 100),
        ("3d100", "7 3 0 5 4 0", 118),
        ("d%!", "0 0 0 1", 101),
        ("4dF", "GIVE 0 PUSH PUSH", 1),
        ("2d6!!kh1", "6 3 6 2", 14),
        ("3d6ro<=2dl1", "1 4 2 1 5", 9),
        ("d20+2d4-1", "1 7 ROLL 4 2", 22),
    ],
)
def test_real_dice(sit, notation, keys, total):
    box = sit(table=saved(notation)).press(f"# 0 3 1 ROLL 1 1 ROLL {keys} ROLL")
    assert [each for _, each in rolled(box)] == [total]
    assert "(real dice, typed in)" in box.slip
    assert sound(box)


def test_real_dice_are_told_which_die_to_roll_again(sit):
    box = sit(table=saved("3d6ro<=2+2d4!")).press("# 0 3 1 ROLL 1 1 ROLL")
    assert "Roll die 2 again" in box.press("5 1 2").screen
    assert "Roll die 3 again" in box.press("3").screen
    assert "Die 2 adds a d4" in box.press("3 ROLL").restart().press("1 4").screen


@pytest.mark.parametrize("real", [False, True])
def test_a_run_of_added_dice_ends_at_the_bound(sit, real):
    twos = 1 + MOST_ADDED
    box = sit(*[2] * (twos + 5), table=saved("d2!!"))
    box.press(f"# 0 3 1 ROLL 1 1 ROLL {'2 ' * twos} ROLL" if real else "1 1 ROLL")
    assert rolled(box) == [("1d2!!", 2 * twos)]
    assert f"No more than {MOST_ADDED} dice are added" in box.slip.replace("\n", " ")
    assert sound(box)


def test_the_longest_roll_never_runs_out_of_keys(sit, monkeypatch):
    monkeypatch.setattr(scheme, "CHAIN_LENGTH", dealer.RESERVE + 1)
    box = sit(table=saved("+".join(f"d{sides}" for sides in range(60, 101) if sides != 66))).press(
        "1 1 ROLL 1 ROLL ROLL"
    )
    assert len(box.facts("throw")) == 80
    assert [each["cause"] for each in box.facts("opening")] == ["evening", "spent", "spent"]
    assert sound(box)


def test_the_closing_slip_counts_a_d100_in_ranges(sit):
    box = sit(table=saved("39d100+d33")).press("1 1 ROLL # 0 6 PUSH")
    faces = next(entry["faces"] for entry in box.entries if entry.get("sides") == 100)
    counts = re.findall(r"(\d+)-(\d+)x(\d+)", box.slip.partition("d100")[2])
    tens = sorted({(face - 1) // 10 * 10 for face in faces})
    assert [(int(low), int(high)) for low, high, _ in counts] == [(n + 1, n + 10) for n in tens]
    assert all(sum(int(low) <= face <= int(high) for face in faces) == int(n) for low, high, n in counts)
    assert re.search(r"d33, face x times: (\d+-)?\d+x1 The", box.slip.replace("\n", " "))
    assert sound(box)


def test_sealed_bids_are_revealed_on_one_slip(sit):
    box = sit(table=TABLE + ZOE).press("# 1 1 2 0 ROLL 4 1 7 ROLL 9 3 8 ROLL")
    assert not re.search("417|938", box.paper.rpartition("SEALED BIDS")[2] + box.screen)
    assert box.press("0 ROLL").slip.endswith("BIDS\nBidding: Kitt, Zoe, GM\nZoe 938\nKitt 417\nGM 0")


def test_a_restart_in_the_middle_of_the_bids_asks_for_them_all_again(sit):
    box = sit(table=TABLE + ZOE).press("# 1 ROLL 5 ROLL").restart().press("6 ROLL 7 ROLL")
    assert len(box.facts("void bids")) == 1
    assert box.facts("bids") == [{"seats": [1, 2], "bids": [6, 7]}]


def test_the_list_of_saved_rolls(sit):
    box = sit(table=TABLE).press("# 2 1 ROLL")
    assert box.slip.endswith("Kitt\n1 attack: 1d20+5\n2 stats: 4d6kh3\n3 reaction: 2d6")
    assert "nothing on it" in sit(table=BARE).press("# 2 1 ROLL").screen


@pytest.mark.parametrize("notation", ["d1!", "0d6", "2d6+", "2d6kh3", "d1000", "999999999d6", "5d10>8"])
def test_check_names_the_character_the_roll_and_the_cause(tmp_path, capsys, notation):
    with pytest.raises(Refusal) as refusal:
        parse(notation)
    (file := tmp_path / "table.toml").write_text(saved(notation))
    assert main(["check", str(file)]) != 0
    said = capsys.readouterr().err
    assert [each for each in ("Kitt", "hero", str(refusal.value)) if each not in said] == []


@pytest.mark.parametrize("kind", ["text", "csv", "html", "jsonl"])
def test_exports(sit, capsys, kind):
    box = sit(table=saved("2d%+4dF+3d6ro<=3kh2+4d2!"), entropy=random.Random(1).randbytes).press("1 1 ROLL")
    [(_, total)] = rolled(box)
    assert main(["export", "--format", kind, "--data", str(box.data)]) == 0
    assert f"TOTAL {total}" in capsys.readouterr().out
