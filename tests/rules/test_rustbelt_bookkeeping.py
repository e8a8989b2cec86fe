"""What the Rustbelt keeps between rolls: shares, debts, totals, rematches and the summary's list."""

import pytest

from rules.rustbelt import pairings
from tests.gallery import EXAMPLE_TABLE
from tests.rules.facts import last, tally

OWES_12 = "1 7 0 2 0 ROLL PUSH"  # The die has to be a 1.
PAIRS = [(1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (1, 7), (1, 8), (1, 9), (2, 3), (2, 4)]


def kept(box):
    conflicts = pairings.listed(box.campaign.table).values()
    return [tuple(team[0].seat for team in each.teams) for each in conflicts]


@pytest.mark.parametrize(
    ("challenge", "typed", "shares"),
    [("2 4", "", [2, 2, 2]), ("2 5", "", [3, 2, 2]), ("2 6", "", [3, 3, 2]), ("2 6", "7", [0, 7, 1])],
)
def test_odd_points_go_to_the_payer_and_then_to_the_allies_in_order(sit, challenge, typed, shares):
    box = sit(1, 1, 1).press(f"1 5 0 PUSH 2 5 0 PUSH 3 5 0 {challenge} ROLL PUSH GIVE PUSH {typed} ROLL")
    assert [each["price"] for each in last(box, "split")["shares"]] == shares


@pytest.mark.parametrize(("challenge", "may_split"), [("1 1", False), ("1 2", True)])
def test_a_price_of_one_cannot_be_split(sit, challenge, may_split):
    screen = sit(5).press(f"1 5 0 {challenge} ROLL PUSH GIVE").screen
    assert ("Split it" in screen) == may_split and "Leave owed" not in screen


def test_a_payment_goes_to_the_oldest_debt(sit):
    box = sit(1, 1).press(f"{OWES_12} 1 7 0 1 5 ROLL PUSH # 8 1 1 1 1 3 ROLL PUSH # 9 6 PUSH")
    assert tally(box, 1) == {"Paid": 12, "Tonight": 12, "Blood": 12}


@pytest.mark.parametrize(
    ("keys", "totals"),
    [
        ("1 5 ROLL", {"Paid": 15, "Tonight": 3, "Owed": 15}),
        ("0 5 ROLL", {"Paid": 5, "Owed": 5}),
        ("1 2 ROLL", {"Paid": 12, "Owed": 12}),
    ],
)
def test_a_total_set_on_a_later_evening_counts_only_its_rise_as_tonights(sit, keys, totals):
    box = sit(1).press(f"{OWES_12} # 0 6 PUSH").restart().press(f"# 8 7 1 {keys}")
    assert tally(box, 1) == totals and "It was 12" in box.slip


@pytest.mark.parametrize(("table", "listed"), [(None, ["Seat 1", "Seat 3"]), (EXAMPLE_TABLE, ["Kitt"])])
def test_a_quiet_evenings_summary_has_the_old_harm_of_players_alone(sit, table, listed):
    box = sit(table=table).press("# 8 1 1 1 3 ROLL # 8 1 3 4 9 ROLL # 8 1 0 1 3 ROLL # 0 6 PUSH")
    summary = box.restart().press("# 8 4 ROLL # 0 6 PUSH").paper.partition("SUMMARY")[2].splitlines()
    assert [name for name in ("Kitt", "Zoe", "Seat 1", "Seat 3", "GM") if name in summary] == listed


def test_the_five_latest_conflicts_are_kept_for_a_rematch(sit):
    box = sit(*[9, 1] * 7)
    for first, second in [*PAIRS[:6], PAIRS[3]]:
        box.press(f"# 1 {first} 5 0 {second} 5 0 ROLL GIVE")
    assert kept(box) == [(1, 5), (1, 7), (1, 6), (1, 4), (1, 3)]


def test_a_tenth_pairing_takes_the_place_of_the_oldest(sit):
    box = sit(*[5] * 20)
    for first, second in PAIRS:
        box.press(f"# 2 {first} 5 0 {second} 5 0 ROLL")
    assert kept(box) == PAIRS[1:]


def test_a_pairing_that_begins_in_round_two_is_done_for_that_round(sit):
    box = sit(*[5] * 8).press("# 2 1 5 0 2 5 0 ROLL # 2 3 5 0 4 5 0 ROLL ROLL ROLL # 2 5 5 0 6 5 0 ROLL # 3")
    assert box.screen.splitlines() == [
        "Again: which? round 2",
        "1 Seat 1 v Seat 2 done",
        "2 Seat 3 v Seat 4",
        "3 Seat 5 v Seat 6 done",
    ]
    assert kept(box.press("GIVE 2")) == [(1, 2), (5, 6)]


def test_an_interference_is_no_pairing_and_needs_all_its_sides(sit):
    box = sit(5, 5, 5).press("# 4 3 2 1 5 0 2 5 0 3 5 0 ROLL # 3")
    assert box.screen == "Which one again?\n1 Seat 1 and 2 more interference"
    assert kept(box.press("# 8 0 3 ROLL")) == []


def test_passing_a_check_past_an_interferer_deals_no_blow(sit):
    assert "PUSH" not in sit(9, 1).press("# 4 1 1 1 5 0 2 5 0 1 0 ROLL GIVE").hints


@pytest.mark.parametrize(("roll", "is_out"), [("1 5 0 1 0 ROLL", True), ("# 2 1 5 0 2 5 0 ROLL", False)])
def test_only_a_conflict_brings_back_whoever_has_fled(sit, roll, is_out):
    box = sit(5, 5).press(f"# 8 0 1 GIVE ROLL {roll} # 0 6 PUSH")
    assert ("fled" in box.paper.partition("SUMMARY")[2].partition("\n#")[0]) == is_out


def test_the_summary_has_someone_whose_only_mark_is_a_price_owed(sit):
    box = sit(table='[[character]]\nname = "Kitt"\nseat = 1\nharm = { owed = 4 }').press("# 0 6 PUSH")
    assert "Kitt\nPrice in all 0\nOf that, still owed 4" in box.paper
