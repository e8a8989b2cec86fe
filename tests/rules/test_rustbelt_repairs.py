"""Putting a Rustbelt roll right, with its dice standing and its ledger following."""

from tests.rules.facts import last, performances, prices, tally, thrown

SHORT_BY_2 = "1 7 1 1 5 ROLL"


def correct(box, what, keys):
    [line] = [line for line in box.press("# 9 1").screen.splitlines() if what in line]
    return box.press(f"{line[0]} {keys} ROLL")


def test_a_forgotten_advantage_adds_a_die(sit):
    box = correct(sit(3, 6, 9).press(SHORT_BY_2), "Advantage 1", "2")
    assert thrown(box) == [[3, 6], [9]]
    assert last(box, "check") == {"seat": 1, "performance": 9 + 7, "challenge": 15}
    assert prices(box) == {1: (True, 0)}


def test_an_advantage_too_many_takes_away_the_last_die(sit):
    box = correct(sit(3, 6).press(SHORT_BY_2), "Advantage 1", "0")
    assert last(box, "check") == {"seat": 1, "performance": 3 + 7, "challenge": 15}
    assert thrown(box) == [[3, 6]] and box.page.choice.seat == 1


def test_one_sides_forgotten_advantage_leaves_the_others_dice(sit):
    box = correct(sit(2, 6, 1, 8).press("# 1 1 5 0 2 5 1 ROLL"), "Advantage 0", "1")
    assert thrown(box) == [[2, 6, 1], [8]]
    assert performances(box) == {1: 8 + 5, 2: 6 + 5} and box.page.choice.seat == 2


def test_a_wrong_seats_price_moves_to_the_right_one(sit):
    box = correct(sit(3, 6).press(f"{SHORT_BY_2} PUSH GIVE 1"), "Who rolls", "2").press("PUSH")
    assert tally(box, 1) == {}
    assert tally(box, 2) == {"Paid": 2, "Tonight": 2, "Owed": 2}


def test_a_price_that_was_taken_later_is_capped_at_what_the_corrected_roll_costs(sit):
    box = correct(sit(3, 6).press(f"{SHORT_BY_2} PUSH # 8 1 1 1 2 ROLL PUSH"), "Challenge", "1 4").press(
        "PUSH"
    )
    assert "Blood 0 -> 1" in box.slip
    assert tally(box, 1) == {"Paid": 1, "Tonight": 1, "Blood": 1}


def test_a_booking_of_all_that_was_owed_follows_the_corrected_price(sit):
    box = correct(sit(3, 6).press(f"{SHORT_BY_2} PUSH # 8 1 1 1 ROLL"), "Challenge", "1 4").press("PUSH")
    assert tally(box, 1) == {"Paid": 1, "Tonight": 1, "Blood": 1}
