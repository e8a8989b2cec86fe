import pytest

from firmware_py.record.entry import public
from rules.astro_inferno import ledger
from tests.rules.facts import last, sheet

TABLE = (
    'game = "Astro Inferno"\ntroubles = ["The hull gives way", "She smiles"]\ntriggered = ["Two more arrive"]'
)
VERSE = "# 2 1 2 ROLL 1 1 ROLL"


@pytest.fixture
def play(sit):
    return lambda *dice: sit(*dice, table=TABLE)


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (1, "PERFECT\nEarns 2 x 4 = 8"),
        (8, "SUCCESS\nEarns 2"),
        (17, "FAILURE\nTrouble 1"),
        (20, "BOTCH\nTrouble"),
    ],
)
def test_an_action(play, die, words):
    assert words in play(die).press("1 2 0 ROLL").slip


@pytest.mark.parametrize(
    ("die", "harm"), [(3, "UNHARMED"), (8, "NEGATIVE ASPECT"), (9, "DAMAGE"), (20, "THROUGH ARMOUR")]
)
def test_a_defense_with_a_minus_never_triggers_a_trouble(play, die, harm):
    slip = play(die).press("# 1 1 1 0 GIVE 2 ROLL").slip
    assert harm in slip.splitlines()
    assert "Trouble" not in slip


def test_a_verse_from_its_trouble_to_the_next(play):
    box = play(3, 19, 12).press(VERSE)
    assert '"The hull gives way"\nYet to act: Seat 1, Seat 2' in box.slip
    assert last(box.press("2 1 5 ROLL"), "verse") == {"to_act": [1]}
    assert last(box.press("PUSH 1"), "spent") == {"seat": 2, "use": "An extra action", "left": 1}
    assert '"Two more arrive"' in box.press("1 ROLL PUSH 1 ROLL").slip
    assert last(box.press("2 ROLL"), "verse") == {"to_act": []}
    assert "All have acted" in box.slip
    assert last(box.press("# 4 2 ROLL 3"), "spent") == {"seat": 2, "use": "A truth", "left": 0}
    assert '"The hull gives way"\nREDIRECTED' in box.press("# 3 2").slip
    assert "VERSE 2" in box.press("# 2 ROLL ROLL ROLL").slip


def test_unspent_plus_lapses_with_the_verse(play):
    box = play(3).press(f"{VERSE} 1 1 5 ROLL")
    assert sheet(box, 1).number(*ledger.PLUS) == 2
    assert sheet(box.press("# 3 PUSH 1"), 1).number(*ledger.PLUS) == 0


def test_a_hinted_trouble_due_later_keeps_its_words_until_it_resolves(play):
    frames = [play().press(f"# 6 2 2 {line}").frame for line in (1, 2)]
    assert frames[0] == frames[1]
    box = play().press(f"# 6 2 2 2 ROLL {VERSE} # 3 PUSH 1 # 2 ROLL")
    assert box.campaign.table.read(ledger.VERSE) == 2
    assert "smiles" not in box.paper + str([*map(public, box.entries)])
    assert '"She smiles"\nCOME TRUE' in box.press("# 3 PUSH 3").slip


def test_ending_the_fight_asks_before_it_reveals_what_never_came(play):
    box = play().press("# 6 3 2 2 ROLL # 7 GIVE")
    assert "smiles" not in box.paper
    assert 'Trouble 1 never came.\n"She smiles"' in box.press("# 7 PUSH").slip


@pytest.mark.parametrize("edit", ['"New", "She smiles"', '"She frowns"'])
def test_editing_the_file_never_gives_a_trouble_other_words(play, tmp_path, edit):
    box = play().press("# 2 1 ROLL 2 2 ROLL")
    (tmp_path / "table0.toml").write_text(TABLE.replace('"She smiles"', edit))
    assert "She smiles" in box.restart().press("# 3 PUSH 3").slip


def test_a_hint_keeps_its_words_through_a_new_line_above_it_and_a_correction(play, tmp_path):
    box = play(5).press("1 1 0 0 ROLL # 2 1 ROLL 2 2 ROLL")
    (tmp_path / "table0.toml").write_text(TABLE.replace('"She smiles"', '"New", "She smiles"'))
    box.restart().press("# 9 1 1 1 2 ROLL")
    assert box.facts("correction") and not box.facts("void")
    assert "She smiles" in box.press("# 3 PUSH 3").slip


def test_the_cursor_does_not_betray_a_hinted_line(sit):
    table = f'game = "astro inferno"\ntroubles = {list("abcdefghijkl")}'
    assert sit(table=table).press("# 6 1 2 1").frame == sit(table=table).press("# 6 1 2 5").frame


def test_the_surprised_lose_their_first_action_but_still_defend(play):
    box = play(15, 4).press(f"{VERSE} # 5 2 1 0 ROLL")
    assert box.slip.endswith("SURPRISED\nDefends, but does not act.\nYet to act: Seat 1")
    assert last(box.press("# 1 2 ROLL")) == {"result": "success", "plus": 1, "harm": "none"}


def test_a_verse_must_be_resolved_before_the_next(play):
    assert "still running" in play().press(f"{VERSE} # 2").screen


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (1, "[1]\nAs a 0, beats goal by 18\nEarns 2 x 3 = 6 [+]"),
        (7, "[7]\nBeats goal 18 by 11\nEarns 2 [+]"),
        (17, "17\n17 fails at any goal\nTrouble 1 is triggered."),
    ],
)
def test_the_screen_follows_the_die_to_its_result(play, die, words):
    assert play(die).press("1 1 6 2 ROLL").screen.endswith(words)


def test_a_corrected_seat_gives_the_action_back_and_takes_the_plus(play):
    box = play(3).press(f"{VERSE} 1 1 5 ROLL # 9 1 3 2 ROLL")
    assert last(box, "verse") == {"to_act": [1]}
    assert "has no [+]" in box.press("# 4 1 ROLL").screen
    assert [sheet(box, seat).number(*ledger.PLUS) for seat in (1, 2)] == [0, 2]
    assert "has 2 [+]" in box.press("# 4 2").screen


@pytest.mark.parametrize("reveal", ["# 3 PUSH 3", "# 7 PUSH"])
def test_a_void_says_that_a_hinted_trouble_has_been_shown(play, reveal):
    assert "the words of hinted trouble 1" in play().press(f"# 2 1 ROLL 2 2 ROLL {reveal} # 9 3").screen
    assert "hinted" not in play().press(f"# 2 1 ROLL 1 2 ROLL {reveal} # 9 3").screen


def test_no_phrase_is_on_the_screen_before_it_is_drawn(play):
    box = play(19)
    keys = "# 2 1 ROLL 1 2 ROLL 1 ROLL PUSH 1"
    screens = [box.press(key).screen for key in keys.split()]
    assert not any("hull" in each or "Two more" in each for each in screens)


def test_a_hinted_troubles_label_is_kept_until_it_resolves(sit):
    box = sit(table='game = "astro_inferno"').press("# 2 1 ROLL 2 PUSH ROLL 9 2 9 9 ROLL")
    assert "Wax" not in box.paper + box.screen + str([public(each) for each in box.entries])
    assert '"Wax"' in box.press("# 3 PUSH 3").slip


def test_a_triggered_trouble_takes_a_label_and_needs_none(sit):
    box = sit(19, 19, table='game = "astro_inferno"').press("1 ROLL PUSH ROLL 1 ROLL PUSH 9 2 9 9 ROLL")
    assert box.facts("trouble") == [{"number": 2}] and '"Wax"' in box.slip
