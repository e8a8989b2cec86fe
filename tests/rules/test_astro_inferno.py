import pytest

from firmware_py.record.entry import public
from rules.astro_inferno import ledger
from tests.rules.facts import form, last, sheet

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
        (17, "FAILURE\nBrings a negative aspect"),
        (20, "BOTCH\nBrings a negative truth"),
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
    box = play(3, 19).press(VERSE)
    assert '"The hull gives way"\nYet to act: Seat 1, Seat 2' in box.slip
    assert last(box.press("2 1 5 ROLL"), "verse") == {"to_act": [1]}
    assert last(box.press("PUSH 1"), "spent") == {"seat": 2, "use": "An extra action", "left": 1}
    assert '"Two more arrive"' in box.press("1 ROLL PUSH 1 ROLL").slip
    assert last(box, "verse") == {"to_act": []} and "All have acted" in box.slip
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
        (17, "17\n17 fails at any goal\nBrings a negative aspect"),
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
    box = sit(19, 19, table='game = "astro_inferno"').press("# 2 1 2 ROLL ROLL")
    box.press("1 ROLL PUSH ROLL 2 ROLL PUSH 9 2 9 9 ROLL")
    assert box.facts("trouble") == [{"number": 3}] and '"Wax"' in box.slip


@pytest.mark.parametrize("before", ["", "# 6 1 1 1 ROLL", f"{VERSE} # 7"])
@pytest.mark.parametrize(("die", "brings"), [(19, "a negative aspect"), (20, "a negative truth")])
def test_outside_a_fight_a_failure_triggers_no_trouble(play, before, die, brings):
    box = play(die).press(f"{before} 1 ROLL")
    assert brings in box.screen and brings in box.slip and "Trouble" not in box.slip
    assert not last(box)["triggered"] and not {"ROLL", "PUSH"} & box.hints.keys()


def test_a_failure_outside_a_fight_uses_no_troubles_number(play):
    assert "Trouble 1 stands" in play(19).press(f"1 ROLL {VERSE}").slip


@pytest.mark.parametrize("before", [VERSE, f"{VERSE} # 3 PUSH 1"])
@pytest.mark.parametrize("die", [19, 20])
def test_in_a_fight_a_failure_triggers_a_trouble_instead(play, before, die):
    box = play(die).press(f"{before} 1 ROLL")
    assert "Trouble 2 is triggered" in box.screen and "negative" not in box.screen + box.slip
    assert ("as an end trouble" in box.slip) == (die == 20)
    assert last(box)["triggered"] and box.hints["PUSH"] == "Name it"


@pytest.mark.parametrize(
    ("before", "first", "second"),
    [("", "negative aspect", "negative truth"), (f"{VERSE} *", "trouble 2", "botch, trouble 3")],
)
def test_a_roll_for_everyone_brings_the_same(play, before, first, second):
    box = play(19, 20).press(f"{before} PUSH 1 2 ROLL ROLL ROLL ROLL")
    assert f"1. Seat 1 {first}\n2. Seat 2 {second}" in box.slip


def test_a_void_of_the_fights_start_ends_its_triggered_troubles(play):
    assert not last(play(19).press(f"{VERSE} # 9 3 PUSH 1 ROLL"))["triggered"]


def test_a_failure_that_is_corrected_during_a_later_fight_still_triggers_nothing(play):
    box = play(15).press(f"1 1 0 0 ROLL {VERSE} # 9 1 1 1 2 ROLL")
    assert box.facts("correction") and "negative aspect" in box.slip and not last(box)["triggered"]


@pytest.mark.parametrize("spend", ["PUSH 1", "# 4 1 ROLL 1"])
def test_an_extra_action_needs_no_roll(play, spend):
    box = play(3).press(f"{VERSE} 1 1 5 ROLL {spend}")
    assert "needs no roll" in box.screen and "needs no roll" in box.slip
    assert box.hints["ROLL"] == "Seat 2 acts" and "To act: Seat 2." in box.press("*").screen


def test_an_extra_action_that_is_taken_back_returns_its_plus_and_no_turn(play):
    box = play(3).press(f"{VERSE} 1 1 5 ROLL PUSH 1 # 9 2")
    assert sheet(box, 1).number(*ledger.PLUS) == 2 and "To act: Seat 2." in box.press("* *").screen


def test_a_second_check_in_a_verse_is_warned_of(play):
    box = play(9).press(f"{VERSE} 1")
    assert "No action left" not in box.screen
    assert "No action left" in box.press("ROLL 1").screen


ACTED = f"{VERSE} ROLL ROLL ROLL ROLL"


def test_roll_leads_through_a_whole_verse_in_the_order_of_the_text(play):
    box, offered = play(9, 9, 9, 9).press(VERSE), []
    for keys in ("ROLL", "ROLL", "1 ROLL", "2 ROLL", "3", "ROLL ROLL ROLL"):
        offered.append(box.hints["ROLL"])
        box.press(f"ROLL {keys}")
    assert offered == ["Seat 1 acts", "Seat 2 acts", "Defenses", "Defenses", "Resolve", "Next verse"]
    assert [each["hands"][0]["seat"] for each in box.facts("throw")] == [1, 2, 1, 2]
    assert ["harm" in each for each in box.facts("outcome")] == [False, False, True, True]
    assert last(box, "resolution") == {"troubles": {"1": "Come true"}}
    assert box.screen.startswith("VERSE 2") and box.hints["ROLL"] == "Seat 1 acts"


def test_the_next_to_act_is_seen_before_they_roll_and_another_may_go_first(play):
    box = play(9).press(f"{VERSE} ROLL")
    assert form(box) == {"seat": 1, "goal": 10, "modifier": 0} and not box.facts("throw")
    assert box.press("* 2 ROLL").hints["ROLL"] == "Seat 1 acts"


def test_home_lights_the_next_to_act_after_a_restart(play):
    assert form(play(9).press(f"{VERSE} ROLL ROLL").restart())["seat"] == 2


@pytest.mark.parametrize("defenses", ["", "ROLL 2 ROLL"])
def test_those_who_are_not_in_danger_need_not_defend(play, defenses):
    box = play(9, 9, 9).press(f"{ACTED} {defenses} ROLL")
    assert ("Seat 2 done" in box.screen) == bool(defenses) and box.hints["ROLL"] == "Resolve"
    assert "RESOLVE" in box.press("ROLL 1").slip.upper().splitlines()[0]
    assert last(box, "resolution") == {"troubles": {"1": "Prevented"}} and box.hints["ROLL"] == "Next verse"
    assert "then # 3 resolve" in box.restart().press("# 9 3 PUSH *").screen


def test_a_defense_before_all_have_acted_is_not_the_verses_own(play):
    box = play(9, 9, 9, 9).press(f"{VERSE} # 1 1 ROLL")
    assert box.hints["ROLL"] == "Seat 1 acts"
    assert box.press("ROLL ROLL ROLL ROLL ROLL 2 ROLL").hints["ROLL"] == "Defenses"


def test_everyone_defends_at_once_and_again_in_the_next_verse(play):
    box = play(*[9] * 6).press(f"{ACTED} ROLL PUSH 1 2 ROLL ROLL ROLL ROLL")
    assert box.hints["ROLL"] == "Resolve"
    assert box.press("ROLL 1 ROLL ROLL ROLL ROLL ROLL ROLL ROLL ROLL").hints["ROLL"] == "Defenses"


def test_a_void_or_a_corrected_seat_gives_a_defense_back(play):
    box = play(9, 9, 9).press(f"{ACTED} ROLL 1 ROLL # 9 1 3 2 ROLL ROLL")
    assert "Seat 2 done" in box.screen and "Seat 1 done" not in box.screen
    assert "done" not in box.press("# 9 3 PUSH # 1").screen


def test_a_void_gives_an_action_back(play):
    assert form(play(9, 9).press(f"{ACTED} # 9 3 PUSH *"))["seat"] == 2


def test_the_next_step_passes_over_the_surprised_until_the_defenses(play):
    box = play(15, 9, 9).press(f"{VERSE} # 5 1 1 0 ROLL")
    assert box.hints["ROLL"] == "Seat 2 acts"
    assert box.press("ROLL ROLL ROLL 2 ROLL").hints["ROLL"] == "Defenses"


@pytest.mark.parametrize("keys", ["# 2", "# 3 GIVE", "# 6 2 1 1 ROLL", "# 4 1 ROLL", "2 ROLL PUSH 1 ROLL"])
def test_the_fights_other_results_offer_its_next_step_too(play, keys):
    assert play(19).press(f"{VERSE} {keys}").hints["ROLL"] == "Seat 1 acts"
