"""Conflicts and sealed bids, through keys."""

import logging

import pytest

from tests.rules.facts import form, hands, last, performances, prices

TWO = "# 1 1 5 0 2 5 0 ROLL"
HURRIED = 0.15


def bids(box):
    return {each["seat"]: each["bid"] for each in last(box, "reveal")["bids"]}


def test_nine_presses_roll_a_conflict_and_four_its_rematch(sit):
    box = sit(9, 6, 2, 8).press(TWO)
    assert len(TWO.split()) == 9
    assert box.screen.startswith("Seat 2 behind by 3\nSeat 2 [6] +5=11\nSeat 1 [9] +5=14")
    assert performances(box.press("GIVE # 3 1 ROLL")) == {1: 2 + 5, 2: 8 + 5}
    assert box.slip.splitlines()[0].split()[1] == "DIAMETRIC"


def test_a_rematch_can_be_edited(sit):
    box = sit(9, 6, 1, 2, 8, 1, 4, 4).press("# 2 1 5 0 2 5 0 3 5 0 ROLL GIVE GIVE # 3 1")
    box.press("* * 7 ROLL ROLL")
    assert hands(box) == [(1, 1), (2, 1), (3, 1)]
    assert performances(box) == {1: 2 + 5, 2: 8 + 5, 3: 1 + 7}
    assert box.press("GIVE GIVE # 3 1 * * * PUSH ROLL").facts("standings")[-1]["standings"] == [
        {"seat": 1, "performance": 9},
        {"seat": 2, "performance": 9},
    ]


def test_the_odds_show_before_a_two_sided_roll(sit):
    assert sit().press("# 1 1 5 0 2 5 0").screen.splitlines() == [
        "Diametric 0-9 adds a side",
        "Seat 1 Score 5, Adv 0",
        "Seat 2 Score 5, Adv 0",
        "Seat 1 leads 45%, or pays ~4",
        "Seat 2 leads 45%, or pays ~4",
    ]
    assert sit().press("# 2 1 5 0 2 5 0").screen.count("leads 55%") == 2


def test_roll_never_rolls_for_a_side_that_has_no_seat_yet(sit):
    box = sit(9, 6).press("# 1 ROLL 1 5 0 ROLL 1 ROLL")
    assert box.screen.startswith("1 is not on offer\nSo far: Seat 1") and form(box)["seat"] is None
    assert not box.facts("throw")


def test_the_reveal_shows_the_bids_and_how_the_price_was_reached(sit):
    box = sit(9, 6).press(f"{TWO} PUSH PUSH 3 ROLL 3 ROLL")
    assert box.slip.splitlines()[1:] == ["Seat 1 bid 3", "Seat 2 bid 3", "BIDS TIED AT 3"]
    assert box.press("PUSH 1 ROLL 5 ROLL").slip.splitlines()[1:] == [
        "Seat 1 bid 3 + 1 = 4",
        "Seat 2 bid 3 + 5 = 8",
        "Seat 2 outbids for 4 + 1 = 5",
        "Seat 2 WON PRICE 8",
        "Push 3 + Deadlock 5 = 8",
        "Seat 1 lost",
    ]
    assert "Seat 2 [6] +5=11 owes 8" in box.screen


def test_backing_down_leaves_nobody_the_winner(sit):
    box = sit(7, 7).press(f"{TWO} GIVE")
    assert "NOBODY WINS" in box.screen
    assert prices(box) == {1: (False, 0), 2: (False, 0)}


def test_ten_sides(sit):
    box = sit(*[5] * 10).press("# 1 " + " ".join(f"{seat} 5 0" for seat in "1234567890") + " ROLL PUSH")
    box.press(" ".join(f"{bid} ROLL" for bid in range(10)))
    assert prices(box) == {**dict.fromkeys(range(9), (False, 0)), 9: (True, 9)}


def test_a_sealed_bid_is_nowhere_until_the_last_is_sealed(sit, caplog):
    caplog.set_level(logging.DEBUG)
    box = sit(7, 7).press(f"{TWO} PUSH")
    paper = box.paper
    card = {path.name: path.read_bytes() for path in box.data.iterdir() if not path.name.endswith("-shm")}
    box.press("7 3 1 ROLL 8")
    assert box.paper == paper
    assert {name: (box.data / name).read_bytes() for name in card} == card
    assert not caplog.records
    assert bids(box.press("ROLL")) == {1: 731, 2: 8}


def test_the_last_three_digits_count_and_star_clears(sit):
    assert bids(sit(7, 7).press(f"{TWO} PUSH 5 5 0 0 8 ROLL 9 * ROLL * 2 ROLL")) == {1: 8, 2: 2}


def test_sealed_bids_outlast_the_menu_and_a_rule_card(sit):
    box = sit(7, 7).press(f"{TWO} PUSH 4 ROLL # 0 4 1")
    assert box.facts("card") == [{"title": "Challenges"}]
    assert bids(box.press("2 ROLL")) == {1: 4, 2: 2}


@pytest.mark.parametrize("pace", [HURRIED, 2])
def test_a_doubled_roll_never_seals_the_next_bid(sit, pace):
    box = sit(7, 7).press(f"{TWO} PUSH 4").press("ROLL ROLL ROLL", pace)
    assert "2 of 2\nSeat 2" in box.screen
    assert not box.facts("reveal")


@pytest.mark.parametrize("jabs", ["PUSH PUSH", "PUSH GIVE", "PUSH PUSH PUSH PUSH PUSH PUSH"])
def test_hurried_jabs_never_answer_for_the_next_player(sit, jabs):
    box = sit(9, 6).press(TWO).press(jabs, HURRIED)
    assert box.facts("choice") == [{"seat": 2, "choice": "push", "ground": None}]
    box.rig.advance(0.5)
    assert prices(box.press("GIVE")) == {1: (False, 0), 2: (True, 3)}


def test_nothing_else_can_start_while_dice_are_down(sit):
    box = sit(9, 6).press(TWO)
    waiting = box.page.choice
    box.press("#")
    assert box.screen.splitlines()[1:] == ["8 Harm, heal...", "9 Fix a mistake", "0 Evening, setup"]
    assert box.press("8 3 1 ROLL").page.choice == waiting
    assert box.facts("sheet") == [{"seat": 1}]


def test_interference_takes_one_roll_and_may_cost_twice(sit):
    box = sit(5, 7).press("# 4 1 2 1 6 0 2 7 0 1 5 ROLL PUSH PUSH")
    assert prices(box) == {1: (True, 7), 2: (True, 0)}
    assert "Push 3 + Push 4 = 7" in box.slip


def test_a_rematch_of_an_interfered_check_keeps_its_challenge(sit):
    box = sit(3, 3, 3).press("# 4 1 1 1 7 0 2 3 0 2 5 ROLL GIVE GIVE 1 7 0 1 0 ROLL # 3 1")
    assert box.page.state.form.values["challenge"] == 25


def test_the_result_shows_what_a_loser_paid(sit):
    box = sit(3, 3, 3).press("# 4 2 2 1 5 0 2 7 0 3 9 0 ROLL PUSH PUSH PUSH 9 ROLL 1 ROLL")
    assert box.screen.startswith("2 GOALS WON")
    [loser] = [line for line in box.screen.splitlines() if line.startswith("Seat 1")]
    assert "lost" in loser and "owes 6" in loser


@pytest.mark.parametrize(("second", "third_pays"), [("PUSH", 6), ("GIVE", 4)])
def test_an_orthogonal_price_counts_only_the_sides_that_did_not_give(sit, second, third_pays):
    box = sit(10, 8, 6).press(f"# 2 1 6 0 2 6 0 3 6 0 ROLL {second} PUSH")
    assert prices(box)[3] == (True, third_pays)


def test_a_circular_price_shows_its_parts_on_screen_and_paper(sit):
    box = sit(10, 8, 1).press("# 2 1 7 0 2 7 0 3 6 0 ROLL PUSH")
    assert box.screen.startswith("Seat 3 behind by 10 + 8")
    assert box.hints["PUSH"] == "Push 18"
    assert "Seat 3 [1] +6=7 owes 18" in box.press("PUSH").screen
    assert "Seat 3: PUSH for 10 + 8 = 18" in box.slip


def test_a_bidder_is_told_the_rule_and_that_rounds_add_up(sit):
    box = sit(7, 7).press(f"{TWO} PUSH")
    assert "Deadlock, round 1" in box.screen
    assert "pays the next bid + 1" in box.screen
    assert "on top of your 3" in box.press("3 ROLL 3 ROLL PUSH").screen


def test_the_next_round_offers_to_change_its_numbers(sit):
    box = sit(9, 6, 1, 2, 8).press("# 1 1 5 0 2 5 0 ROLL GIVE ROLL")
    assert box.hints["GIVE"] == "Change"
    assert "Seat 1 Score 6, Adv 1\nSeat 2 Score 5, Adv 0" in box.press("GIVE 6 1 ROLL ROLL").screen
