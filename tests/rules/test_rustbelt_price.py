"""Owing, taking and splitting a Price, through keys."""

import random

import pytest

from firmware_py.pages.result import ResultPage
from tests.rules.facts import injuries, tally

PUSH_FOR_3 = "1 7 0 1 5 ROLL PUSH"
ALLIES = "1 7 0 PUSH 2 5 0 3 1 ROLL PUSH"
BRUG_AND_MO = '[[character]]\nname = "Kitt"\nseat = 1\n[[npc]]\nname = "Brug"\n[[npc]]\nname = "Mo"\n'


def amounts(box, seat, *names):
    return tuple(tally(box, seat).get(name, 0) for name in names)


@pytest.mark.parametrize(("digit", "kind"), [(1, "Blood"), (2, "Sweat"), (3, "Tears"), (4, "Injury")])
def test_a_price_is_taken_in_two_presses_from_the_result(sit, digit, kind):
    box = sit(5).press(PUSH_FOR_3)
    assert box.hints["GIVE"] == "Price"
    assert box.press(f"GIVE {digit}").slip.count(f"Seat 1 {kind} 0 -> 3, Price") == 1
    harm, injured = ({}, [3]) if kind == "Injury" else ({kind: 3}, [])
    assert (tally(box, 1), injuries(box, 1)) == ({"Paid": 3, "Tonight": 3, **harm}, injured)


@pytest.mark.parametrize("keys", ["", "GIVE *", "GIVE * *", "GIVE * * *", "GIVE 1 # 9 2"])
def test_a_price_that_is_left_or_undone_is_owed_from_evening_to_evening(sit, keys):
    box = sit(5).press(f"{PUSH_FOR_3} {keys}")
    assert "still owed 3" in box.press("# 8 3 1").screen
    assert "still owed 3" in box.press("# 0 6 PUSH").paper
    assert tally(box.restart(), 1) == {"Paid": 3, "Owed": 3}


def test_two_payers_are_listed_by_seat_and_give_stays_the_key_once_one_has_paid(sit):
    box = sit(9, 6).press("# 1 1 5 0 2 5 0 ROLL PUSH PUSH 7 ROLL 4 ROLL")
    buttons = {"ROLL": "Again", "GIVE": "Price", "PUSH": "Damage"}
    assert buttons.items() <= box.hints.items()
    assert box.press("GIVE").screen == "Who takes their Price?\n1 Seat 1 owes 5\n2 Seat 2 owes 3"
    assert "Seat 2 Tears 0 -> 3" in box.press("2 3").screen
    assert buttons.items() <= box.hints.items()
    assert tally(box.press("GIVE 1"), 1) == {"Paid": 5, "Tonight": 5, "Blood": 5}
    assert "GIVE" not in box.hints


def test_a_payers_key_is_still_their_seat_after_another_has_paid(sit):
    box = sit(9, 8, 7, 6).press("# 2 1 5 0 5 5 0 7 5 0 0 5 0 ROLL PUSH PUSH PUSH GIVE 5 1 GIVE")
    assert box.screen.splitlines()[1:] == ["0 GM owes 6", "7 Seat 7 owes 3"]
    assert tally(box.press("7 2"), 7) == {"Paid": 3, "Tonight": 3, "Sweat": 3}


def test_star_after_a_price_is_taken_goes_home_and_leaves_it_taken(sit):
    box = sit(5).press(f"{PUSH_FOR_3} GIVE 1")
    entries = box.entries
    assert box.press("*").page.home and box.press("2 3").entries == entries
    assert tally(box, 1) == {"Paid": 3, "Tonight": 3, "Blood": 3}


def test_three_payers_are_picked_by_seat(sit):
    box = sit(9, 8, 7, 6).press("# 2 1 5 0 5 5 0 7 5 0 0 5 0 ROLL PUSH PUSH PUSH GIVE")
    assert "0 GM owes 6" in box.screen
    assert tally(box.press("7 2"), 7) == {"Paid": 3, "Tonight": 3, "Sweat": 3}


def test_a_price_splits_evenly_unless_told_otherwise_and_each_share_can_be_taken(sit):
    box = sit(4, 6).press(f"{ALLIES} GIVE")
    assert box.screen.startswith("Who pays? Price 9")
    assert box.press("PUSH ROLL").slip.endswith("Seat 1 pays 5\nSeat 2 pays 4")
    assert tally(box.press("GIVE 2 2"), 2) == {"Paid": 4, "Tonight": 4, "Sweat": 4}
    assert tally(box, 1) == {"Paid": 5, "Tonight": 5, "Owed": 5}


def test_a_price_that_has_been_taken_cannot_be_split(sit):
    box = sit(4, 6).press(f"{ALLIES} GIVE GIVE 1")
    assert tally(box, 1) == {"Paid": 9, "Tonight": 9, "Blood": 9} and "GIVE" not in box.hints
    assert not box.press("GIVE PUSH ROLL").facts("split")


@pytest.mark.parametrize(
    ("keys", "blood", "owed"),
    [
        ("ROLL", 12, 0),
        ("GIVE ROLL", 12, 12),
        ("1 0 ROLL GIVE", 10, 12),
        ("1 0 ROLL PUSH", 10, 2),
        ("1 2 ROLL GIVE", 12, 12),
        ("2 0 ROLL PUSH", 20, 0),
        ("1 0 GIVE ROLL", 10, 12),
        ("1 0 GIVE GIVE ROLL", 10, 2),
        ("1 0 ROLL ROLL", 0, 12),
        ("1 2 ROLL ROLL", 0, 12),
    ],
)
def test_while_a_price_is_owed_a_typed_amount_is_booked_only_as_the_table_says(sit, keys, blood, owed):
    box = sit(1).press(f"1 7 0 2 0 ROLL PUSH # 8 1 1 1 {keys}")
    assert amounts(box, 1, "Blood", "Owed") == (blood, owed)


@pytest.mark.parametrize(
    ("keys", "taken", "owed"),
    [
        ("7 1 4 ROLL 2", [("Blood", 4), ("Sweat", 8)], 0),
        ("7 1 1 ROLL 7 4 6 ROLL 3", [("Blood", 1), ("Injury", 6), ("Tears", 5)], 0),
        ("7 1 4 ROLL 8", [("Blood", 4)], 8),
        ("7 1 4 ROLL 8 GIVE 3", [("Blood", 4), ("Tears", 8)], 0),
        ("7 1 4 ROLL", [], 12),
    ],
)
def test_a_price_can_be_taken_as_several_kinds(sit, keys, taken, owed):
    box = sit(1).press(f"1 7 0 2 0 ROLL PUSH GIVE {keys}")
    assert [(each["what"], each["price"]) for each in box.facts("booking")] == taken
    assert tally(box, 1).get("Owed", 0) == owed


@pytest.mark.parametrize(
    ("die", "answer", "manaburn"), [(10, "", 0), (1, "GIVE", 0), (1, "PUSH", 4), (8, "PUSH", 0)]
)
def test_a_down_payment_is_owed_however_the_roll_goes(sit, die, answer, manaburn):
    box = sit(die).press(f"# 7 1 1 5 0 1 5 0 5 ROLL {answer}")
    assert tally(box, 1)["Owed"] == 5
    assert amounts(box, 1, "Manaburn", "Paid") == (manaburn, 5 + manaburn)


def test_a_down_payment_is_taken_as_real_harm(sit):
    box = sit(10).press("# 7 1 1 5 0 1 5 0 5 ROLL GIVE")
    assert box.screen.endswith("4 Injury\n5 Split it")
    assert tally(box.press("1"), 1) == {"Paid": 5, "Tonight": 5, "Blood": 5}


def test_the_odds_of_magic_are_net_of_the_down_payment(sit):
    box = sit().press("# 7 1 1 5 0 1 5 0 0")
    assert "10% pass" in box.screen
    assert "60% pass" in box.press("* 0 5").screen
    assert box.screen.endswith("Price about 2")


def test_the_summary_leaves_out_npcs_who_did_not_play(sit):
    box = sit(1, 1, table=BRUG_AND_MO).press("# 8 5 1 3 ROLL # 8 5 2 4 ROLL")
    box.press("3 1 5 0 1 5 ROLL PUSH 4 1 5 0 1 5 ROLL PUSH # 0 6 PUSH").restart([1])
    summary = box.press("4 ROLL ROLL GIVE # 0 6 PUSH").paper.partition("SUMMARY")[2]
    assert "Kitt" not in summary, "She has nothing to tell."
    assert "Mo\nPrice in all 9\nOf that, still owed 9" in summary
    assert "Brug" not in summary


ROLLS = [
    "1 2 0 1 5 ROLL",
    "2 2 0 PUSH 3 2 0 2 5 ROLL",
    "# 1 1 5 0 2 5 0 ROLL",
    "# 2 1 1 0 PUSH 2 1 0 3 GIVE 2 5 0 4 1 0 ROLL",
    "# 7 4 1 2 0 2 5 0 5 0 6 ROLL",
    "# 7 3 2 5 0 PUSH 1 5 0 2 0 1 2 0 3 ROLL",
    "# 5 1 3 5 0 1 5 0 ROLL",
    "# 8 1 1 1 2 ROLL",
    "# 8 1 2 2 9 GIVE GIVE ROLL",
    "# 8 1 3 4 1 0 ROLL",
]


ELSEWHERE = ("", "NPCs", "Again", "Take harm")


def play_on(box, chance):
    """Answer at random up to a result, and then take up some of its offers."""
    for _ in range(1000):
        buttons = [key for key in ("ROLL", "GIVE", "PUSH") if box.hints.get(key, "") not in ELSEWHERE]
        if isinstance(box.page, ResultPage):
            # Here "Next" starts another roll of the fight, where on a form it only moves on a field.
            buttons = [key for key in buttons if box.hints[key] != "Next"]
            if not buttons or chance.random() < 0.2:
                return
            box.press(chance.choice(buttons))
        else:
            box.press(chance.choice([*buttons, *buttons, *"1234"]))
    pytest.fail(f"No result follows:\n{box.screen}\n{box.hints}")


@pytest.mark.parametrize("seed", range(4))
def test_what_is_owed_and_what_was_taken_add_up_to_the_price_paid(sit, seed):
    """The totals are worked out from the record's facts, and held against the sheets."""
    chance = random.Random(seed)
    box = sit(entropy=chance.randbytes)
    paid = taken = 0
    for keys in chance.sample(ROLLS, len(ROLLS)):
        before = len(box.entries)
        play_on(box.press(keys), chance)
        paid += {"# 7 4": 5, "# 7 3": 12}.get(keys[:5], 0)
        for entry in box.entries[before:]:
            prices = sum(side["price"] for side in entry["data"].get("outcomes", ()))
            paid += prices
            taken += prices if keys.startswith("# 7") else 0
            taken += entry["data"]["price"] if entry["kind"] == "booking" else 0
    sheets = [tally(box, seat) for seat in (1, 2, 3, 4)]
    assert taken > 0
    assert sum(each.get("Paid", 0) for each in sheets) == paid
    assert sum(each.get("Owed", 0) for each in sheets) + taken == paid


@pytest.mark.parametrize(
    ("dice", "keys", "button"),
    [
        ((4, 6, 1), "# 2 1 7 0 PUSH 2 5 0 3 GIVE 3 0 0 ROLL", "PUSH"),
        ((9, 6), "# 1 1 5 0 2 5 0 ROLL PUSH PUSH 7 ROLL 4", "ROLL"),
        ((10,), "# 7 1 1 5 0 2 5 0 5 ROLL", "GIVE"),
    ],
)
def test_a_hurried_second_jab_never_takes_up_a_results_offer(sit, dice, keys, button):
    box = sit(*dice).press(keys).press(f"{button} {button}", 0.15)
    assert box.hints[button]
    assert isinstance(box.page, ResultPage)
    assert not box.facts("split")
