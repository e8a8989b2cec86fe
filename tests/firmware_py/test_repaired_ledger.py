"""After any repairs, a box agrees with one on which the plays that stand were typed right at once."""

import random

import pytest

from firmware_py.export.span import choose
from firmware_py.export.totals import Totals
from rules.rustbelt import ledger
from rules.table import SEATS

FACES = (3, 6, 2, 9)
LINES = {"attribute": 1, "challenge": 2, "advantage": 3, "seat": 4}  # These are their keys under `# 9 1`.


def any_check(chance):
    """It always falls short."""
    return {
        "seat": chance.randint(1, 3),
        "attribute": chance.randint(2, 9),
        "advantage": chance.randint(0, 3),
        "challenge": chance.randint(20, 40),
    }


def digits(*numbers):
    return " ".join("".join(map(str, numbers)))


def book(box, seat, amount, as_price=True):
    """Returns how much of it paid off a Price."""
    if box.press(f"# 8 1 {seat} 1 {amount} ROLL").hints.get("PUSH") == "Price":
        box.press("PUSH" if as_price else "GIVE")
    return box.facts("booking")[-1]["price"]


def accounts(box):
    """Each seat's Price, what it owes and its Blood, and then the exported tallies."""
    table = box.campaign.runner.table("rustbelt")
    keys = (ledger.PRICE, ledger.OWED, ledger.TAKEN["Blood"])
    totals = Totals(span := choose(box.campaign.journal.reader, None))
    for each in span.read():
        totals.fold(each.entry)
    totals.finish()
    [evening] = totals.evenings.values()
    return {seat: [table.sheet(seat).number(*key) for key in keys] for seat in SEATS}, dict(+evening.tallies)


@pytest.mark.parametrize("seed", range(10))
def test_the_ledger_and_the_export_are_as_if_nothing_had_been_mistyped(sit, seed):
    chance = random.Random(seed)
    check, bookings = any_check(chance), []
    box = sit(*FACES).press(f"{digits(*check.values())} ROLL PUSH")
    for _ in range(10):
        match chance.randrange(6):
            case 0 | 1:
                field = chance.choice(list(check))
                check[field] = any_check(chance)[field]
                box.press(f"# 9 1 {LINES[field]} {digits(check[field])} ROLL")
            case 2:
                box.press("# 9 2")
            case 3 if bookings:
                bookings.pop()
                box.press("# 9 3 PUSH")
            case _:
                booking = chance.randint(1, 3), chance.randint(1, 9)
                bookings.append((*booking, book(box, *booking) > 0))
        if chance.random() < 0.3:
            box.restart(FACES[sum(len(each["faces"]) for each in box.entries if each["kind"] == "throw") :])
        box.press("PUSH" if box.campaign.mid_play else "")

    right = sit(*FACES).press(f"{digits(*check.values())} ROLL PUSH")
    for booking in bookings:
        book(right, *booking)
    assert accounts(box) == accounts(right)
    assert accounts(box)[0][check["seat"]][0] > 0 and not box.campaign.mid_play
