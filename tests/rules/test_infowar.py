import re

import pytest

from rules.infowar.ladder import level_name
from tests.rules.facts import last, shows_it_all


@pytest.fixture
def play(sit):
    return lambda *dice: sit(*dice, table='game = "infowar"')


def test_the_ladder_is_never_clamped():
    names = ["Terrible -1", "Terrible", "Fair", "Enhanced", "Enhanced +1", "Transhuman", "Transhuman +3"]
    assert [level_name(level) for level in (-4, -3, 0, 4, 5, 6, 9)] == names


def test_an_unopposed_action(play):
    box = play(1, 4, 5, 5).press("1 GIVE 1 2 1")
    assert box.screen.endswith("Seat 1 Mediocre\nModifier +2\nDifficulty Good")
    sums = "Dice: [-] [ ] [+] [+] +1\nMediocre + 2 + 1 = Great\nNeeded Good, degree +1\nSUCCESS"
    assert box.press("ROLL").slip.endswith(sums)


@pytest.mark.parametrize(("face", "verdict"), [(6, "CRITICAL SUCCESS"), (1, "CRITICAL FAILURE")])
def test_four_degrees_are_critical(play, face, verdict):
    assert play(*[face] * 4).press("1 ROLL ROLL").slip.endswith(verdict)


def test_a_correction_to_an_extreme_is_confirmed_too(play):
    box = play(3, 3, 3, 3).press("1 ROLL ROLL # 9 1 3 4 ROLL", sure=False)
    assert not box.facts("correction")
    assert box.press("PUSH").facts("outcome")[-1]["degree"] == -4


def test_a_skill_below_terrible_cannot_be_typed(play):
    assert play().press("1 GIVE 4 ROLL").facts("throw") == []


def test_a_lone_success_wins_with_the_lower_level(play):
    box = play(*[3] * 8).press("# 1 1 0 0 0 2 2 0 3 ROLL")
    assert last(box) == {"winner": 1, "levels": [0, 2], "degree": -2}
    assert "Relative degree -2" in box.slip


@pytest.mark.parametrize(("difficulty", "verdict"), [(0, "STAND-OFF"), (1, "NOBODY WINS")])
def test_no_winner(play, difficulty, verdict):
    assert play(*[3] * 8).press(f"# 1 1 0 0 {difficulty} 2 0 0 {difficulty} ROLL").slip.endswith(verdict)


def test_an_opposed_result_shows_criticals(play):
    box = play(5, 5, 5, 5, 1, 1, 1, 1).press("# 1 1 0 0 0 2 0 0 0 ROLL")
    assert box.screen.splitlines()[1:] == [
        "Seat 1 [+] [+] [+] [+] Enhanced",
        "Seat 2 [-] [-] [-] [-] Terrible -1",
        "Seat 1 critical success",
        "Seat 2 critical failure",
    ]


def test_the_ladder_is_in_view_while_a_level_is_typed(play):
    for keys in ("1", "1 0 0"):
        assert "-1 Mediocre\n0 Fair\n1 Good" in play().press(keys).screen


@pytest.mark.parametrize("faces", ["GIVE 0 PUSH PUSH", "2 3 5 6"])
def test_real_dice_are_typed_as_minus_blank_and_plus_or_as_a_d6(play, faces):
    box = play().press(f"# 0 3 1 ROLL 1 0 0 0 ROLL {faces} ROLL")
    assert "[-] [ ] [+] [+] +1\nFair + 1 = Good" in box.slip


def test_a_wrong_seat_is_corrected_with_the_dice_standing(play):
    assert "Seat 2 Fair\n3 4 5 6\n" in play(3, 4, 5, 6).press("1 ROLL ROLL # 9 1 4 2 ROLL").slip


TRAITS = 'game = "infowar"\n[[character]]\nname = "Kitt"\nseat = 1\ntraits = { Hacking = 2, Stealth = -1 }'


def test_stored_traits_are_picked_by_name_and_remembered_or_a_level_is_typed(sit):
    box = sit(*[3] * 16, table=TRAITS).press("1 2 ROLL 1 ROLL ROLL 1 1 ROLL 1 PUSH 3 ROLL")
    assert [each["level"] for each in box.facts("outcome")] == [-1, -1, 2, 3]
    assert "Kitt Stealth Mediocre" in box.paper


def test_a_loser_who_only_met_their_difficulty_is_not_said_to_succeed(play):
    box = play(*[6] * 8).press("# 1 1 0 0 0 2 GIVE 1 0 0 ROLL")
    assert box.facts("outcome")[0]["winner"] == 1
    assert "SUCCESS" not in box.slip.partition("Seat 2:")[2] and box.screen.lower().count("success") == 1


@pytest.mark.parametrize(
    ("face", "sides", "headline", "verdicts"),
    [
        (6, "1 1 0 0 2 0 0 0", "Seat 1 WINS by 1", ["critical success", "critical success"]),
        (6, "1 1 0 3 2 0 0 0", "Seat 1 WINS by 1", ["", "critical success"]),
        (6, "1 0 0 0 2 0 0 0", "STAND-OFF", ["critical success", "critical success"]),
        (1, "1 0 0 0 2 0 0 0", "NOBODY WINS", ["critical failure", "critical failure"]),
        (1, "1 1 0 0 2 0 0 0", "NOBODY WINS", ["failure", "critical failure"]),
    ],
)
def test_each_side_has_its_critical_whoever_wins(play, face, sides, headline, verdicts):
    box = play(*[face] * 8).press(f"# 1 {sides} ROLL")
    lines = box.screen.splitlines()
    assert lines[0] == headline and shows_it_all(box)
    assert lines[3:] == [f"Seat {seat} {verdict}" for seat, verdict in enumerate(verdicts, 1) if verdict]
    on_paper = box.slip.partition("Seat 1:")[2].split("Seat 2:")
    assert ["".join(re.findall(".*(?:SUCCESS|FAILURE)", side)).lower() for side in on_paper] == verdicts


def test_a_sheet_names_its_levels_in_its_lines_its_changes_and_their_repair(sit):
    box = sit(table=TRAITS).press("# GIVE 1")
    assert "1 Hacking Great\n2 Stealth Mediocre" in box.screen
    assert "Hacking Great -> Superb" in box.press("1 3 ROLL").slip
    assert "Hacking Superb -> Great" in box.press("# 9 3 PUSH").slip


def test_a_files_question_names_the_levels(sit, tmp_path):
    box = sit(table=TRAITS).press("# GIVE 1 1 3 ROLL")
    (tmp_path / "table0.toml").write_text(TRAITS.replace("Hacking = 2", "Hacking = 1"))
    screen = box.restart().screen
    assert "Superb" in screen and "Good" in screen
