"""A fight from round to round, the whole party's check, and what Injuries and Effects bring to a roll."""

import pytest

from tests.gallery import EXAMPLE_TABLE
from tests.rules.facts import shows_it_all
from tests.sheets import group_of

FOREMAN = "# 8 5 1 3 ROLL"
BLOWS = f"{FOREMAN} # 2 2 1 0 3 1 0 ROLL"  # It is Zoë's Tough 6 against his 8.
TRAP = "# 6 5 1 2 1 ROLL"  # Kitt keeps Effect 1, at 21.


@pytest.fixture
def play(sit):
    return lambda keys, *dice: sit(*dice, table=EXAMPLE_TABLE).press(keys)


def group(box, seat, key="harm"):
    return group_of(box.campaign.table.sheet(seat), key)


def outcomes(box):
    return {
        each["seats"][0]: (each["performance"], each["goal"], each["price"])
        for each in box.facts("outcome")[-1]["outcomes"]
    }


def tallies(box):
    return {(label, name): n for label, name, n, _ in box.entries[-1]["private"]["move"]["tallies"]}


def test_damage_from_a_result_pays_off_no_price(play):
    box = play(f"{BLOWS} PUSH PUSH 1 0 GIVE 8 ROLL", 3, 6)
    assert (group(box, 2), group(box, 3)) == ({"Owed": 5, "Sweat": 8}, {"Blood": 10})
    assert group(box.press("GIVE 1"), 2) == {"Blood": 5, "Sweat": 8}
    assert tallies(box) == {
        ("Won", "Zoë"): 1,
        ("Won", "Foreman"): 1,
        ("Price paid", "Zoë"): 5,
        ("Costliest Push", "Zoë"): 5,
        ("Damage taken", "Zoë"): 8,
        ("Damage taken", "Foreman"): 10,
    }


def test_the_next_round_has_the_same_numbers_and_weapons_even_after_a_restart(play):
    box = (
        play(f"{BLOWS} PUSH PUSH 1 0 GIVE 8 ROLL ROLL ROLL", 3, 6, 6, 4)
        .restart()
        .press("PUSH ROLL ROLL ROLL")
    )
    assert outcomes(box) == {2: (12, True, 0), 3: (12, True, 0)}
    assert (group(box, 2), group(box, 3)) == ({"Owed": 5, "Sweat": 16}, {"Blood": 20})


def test_only_a_winner_deals_damage_and_only_once(play):
    box = play(f"{BLOWS} GIVE PUSH 1 0 ROLL PUSH", 3, 6)
    assert (group(box, 2), group(box, 3)) == ({"Blood": 10}, {})
    assert "PUSH" not in box.hints


def test_no_damage_is_dealt_until_it_has_been_typed(play):
    box = play(f"{BLOWS} GIVE PUSH ROLL ROLL", 3, 6)
    assert not box.facts("booking")
    assert box.press("0 ROLL").hints["PUSH"] == "Damage" and not box.facts("booking")


def test_with_several_foes_a_winner_says_whom_they_hit(play):
    box = play(f"{FOREMAN} # 2 1 2 0 2 1 0 3 1 0 ROLL GIVE GIVE PUSH 1 2 3 ROLL", 10, 1, 1)
    assert [group(box, seat) for seat in (1, 2, 3)] == [{}, {}, {"Blood": 12}]


def test_with_two_payers_the_damage_is_still_on_push(play):
    box = play(f"{FOREMAN} # 1 2 1 0 3 1 0 ROLL PUSH PUSH 7 ROLL 4 ROLL PUSH 1 0 ROLL", 7, 8)
    assert (group(box, 2), group(box, 3)) == ({"Owed": 3, "Blood": 10}, {"Owed": 5})
    assert tallies(box)["Deadlocks", ""] == 1


def test_a_correction_that_changes_who_won_takes_the_damage_back(play):
    box = play(f"{BLOWS} GIVE PUSH 1 0 ROLL # 9 1", 3, 6, 10)
    [line, _] = [line for line in box.screen.splitlines() if "Advantage" in line]
    assert group(box.press(f"{line[0]} 1 ROLL GIVE"), 2) == {}
    assert outcomes(box) == {2: (16, True, 0), 3: (14, False, 0)}


def test_a_doubled_roll_never_throws_the_next_round(play):
    assert len(play(BLOWS.removesuffix("ROLL"), 6, 4).press("ROLL ROLL ROLL", 0.15).facts("throw")) == 1


def test_a_lost_check_offers_the_harm_of_its_danger(play):
    assert group(play("1 2 0 2 0 ROLL GIVE PUSH 3 6 ROLL", 1), 1) == {"Tears": 6}


def test_everyone_checks_alone_against_the_one_challenge(play):
    box = play("PUSH ROLL 1 0 1 5 ROLL PUSH GIVE 2", 3, 9)
    assert outcomes(box) == {1: (7, True, 8), 2: (15, True, 0)}
    assert group(box, 1) == {"Sweat": 8}


def test_whoever_lacks_the_attribute_types_it_and_each_may_have_their_own_advantage(play):
    box = play("PUSH ROLL 2 5 GIVE 1 0 1 5 ROLL GIVE", 3, 9, 4)
    assert outcomes(box) == {1: (16, True, 0), 2: (9, False, 0)}


@pytest.mark.parametrize(("which", "challenge"), [("", 25), ("2", 10)])
def test_overcoming_an_injury_offers_its_challenge(play, which, challenge):
    box = play(f"# 8 1 1 4 3 1 ROLL # 8 1 1 4 7 ROLL 1 1 0 GIVE {which} ROLL", 6)
    assert box.facts("check") == [{"seat": 1, "performance": 10, "challenge": challenge}]


def test_the_list_of_injuries_names_their_owner_and_not_the_last_roller(play):
    assert play("# 8 1 1 4 7 ROLL 1 1 0 PUSH 2 1 0 GIVE").screen.startswith("Kitt: overcome which?")


@pytest.mark.parametrize("end", ["# 8 4 ROLL", "# 0 6 PUSH"])
def test_an_injury_under_5_ends_with_its_scene(play, end):
    box = play(f"{FOREMAN} # 8 1 1 4 4 ROLL # 8 1 1 4 5 ROLL # 8 1 3 4 1 ROLL {end}")
    assert "Kitt Injury 4 ends\nForeman Injury 1 ends" in box.paper
    box.restart()
    assert ([*group(box, 1, "injuries").values()], group(box, 3, "injuries")) == ([5], {})


@pytest.mark.parametrize(
    "keys", ["2 1 0 GIVE", "# 4 1 2 2 1 0 1 1 0 GIVE", "# 7 1 2 1 0 GIVE 1 0 0"], ids=str
)
def test_an_effect_can_be_the_challenge(play, keys):
    box = play(f"{TRAP} {keys} ROLL", 6, 8)
    assert box.facts("check") == [{"seat": 2, "performance": 12, "challenge": 21}]


@pytest.mark.parametrize(
    ("keys", "after"),
    [
        ("# 1 1 PUSH 1 2 1 0 ROLL GIVE", (11, False, 0)),
        ("# 2 2 1 0 1 PUSH 1 ROLL PUSH", (11, True, 10)),
        ("# 4 1 2 2 1 0 1 PUSH 1 1 5 ROLL PUSH PUSH", (11, True, 14)),
    ],
)
def test_an_effect_stands_as_a_side_at_its_value_with_no_dice(play, keys, after):
    box = play(f"{TRAP} {keys}", 5, 5)
    assert outcomes(box) == {1: (21, True, 0), 2: after}
    assert [len(each["hands"]) for each in box.facts("throw")] == [1]
    assert box.press("ROLL ROLL").facts("standings")[-1] == box.facts("standings")[0]


def test_two_effects_meet_with_no_throw_at_all(play):
    box = play(f"{TRAP} # 6 5 2 1 4 ROLL # 2 1 PUSH 1 2 PUSH 2 ROLL").restart().press("PUSH")
    assert outcomes(box) == {1: (21, True, 0), 2: (14, True, 7)}


def test_influence_says_who_won_before_it_asks_for_extra_points(play):
    assert play("# 5 1 1 2 0 2 7 0 ROLL GIVE", 9, 2).screen.startswith("Kitt wins\nExtra points")


def test_an_effect_can_have_a_label_which_then_names_it(play):
    box = play(f"{TRAP} PUSH 2 9 9 3 3 ROLL").restart()
    assert "1 Axe value 21" in box.press("# 6 3").screen
    assert "Effect 1, Axe 21" in box.press("# 8 3 1 ROLL").slip


def test_an_influence_can_have_a_label_which_a_new_one_does_not_inherit(play):
    box = play("# 5 1 1 2 0 2 7 0 ROLL GIVE ROLL PUSH 2 9 3 3 ROLL", 9, 2).restart()
    assert "Influence of Kitt, Awe 16" in box.press("# 8 3 2 ROLL").slip
    assert "Influence of Kitt 12" in box.press("# 5 4 2 1 1 2 ROLL # 8 3 2 ROLL").slip


@pytest.mark.parametrize("keys", ["2 1 0 GIVE", "# 1 1 PUSH"])
def test_every_one_of_many_effects_can_be_brought_into_view(play, keys):
    box = play(f"{TRAP} " * 9 + keys)
    assert box.screen.count("by Kitt value 21") == 9 and shows_it_all(box)


AXE = "2 9 9 3 3 ROLL"


@pytest.mark.parametrize(
    ("keys", "points"),
    [("1 2 0 2 0 ROLL PUSH GIVE 4", 12), ("1 2 0 2 0 ROLL GIVE PUSH 4 6 ROLL", 6), ("# 8 1 1 4 9 ROLL", 9)],
    ids=["price", "danger", "menu"],
)
def test_an_injury_is_offered_a_name_as_it_is_taken(play, keys, points):
    box = play(keys, 1)
    assert box.hints["PUSH"] == "Name it"
    assert box.press(f"PUSH {AXE}").slip.endswith(f"Kitt: Injury {points}, Axe")
    assert "PUSH" not in box.hints
    assert group(box.restart(), 1, "injuries") == {"Axe": points}


def test_an_injury_from_a_blow_is_offered_a_name(play):
    box = play(f"{BLOWS} GIVE PUSH GIVE GIVE GIVE 1 0 ROLL", 3, 6)
    assert box.hints["PUSH"] == "Name it"
    assert group(box.press(f"PUSH {AXE}"), 2, "injuries") == {"Axe": 10}


def test_an_injury_can_be_named_while_damage_is_still_on_offer(play):
    box = play(f"{BLOWS} PUSH GIVE 4", 3, 6)
    assert box.hints["PUSH"] == "Damage/Name it"
    assert box.press("PUSH").screen == "Which?\n1 Damage\n2 Zoë name Injury 5"
    assert box.press(f"2 {AXE}").hints["PUSH"] == "Damage"
    box.press("PUSH 1 0 8 ROLL")
    assert (group(box, 2, "injuries"), group(box, 2), group(box, 3)) == (
        {"Axe": 5},
        {"Blood": 8},
        {"Blood": 10},
    )
