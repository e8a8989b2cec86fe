"""When the whole action is resolved: the verdict, and the Price in the ledger."""

from collections.abc import Mapping
from typing import Any

from rules.rustbelt import forms, ledger
from rules.rustbelt.book.sides import Outcomes, Roller, Side
from rules.rustbelt.wording.results import Words
from rules.steps import Button, Fact, Offer, Procedure, Show, Tally
from rules.table import Table
from rules.words import Banner, Row, Text


def fallout(table: Table, outcomes: Outcomes, words: Words, kind: str = "", **more: Any) -> Procedure[None]:
    """Record the outcome and charge each side's first member. Allies may then split the Price."""
    paper, screen = words
    sides = [
        {
            "seats": [roller.seat for roller in side.team],
            "performance": side.performance,
            "goal": outcome.goal,
            "price": outcome.price,
        }
        for side, outcome in outcomes.items()
    ]
    charges = {side.team[0]: outcome.price for side, outcome in outcomes.items() if outcome.price}
    yield Fact("outcome", paper, {"outcomes": sides, **more}, (yield from _charge(table, charges, kind)))
    yield Show(screen)
    shared = {side: each.price for side, each in outcomes.items() if each.price and len(side.team) > 1}
    if shared:
        yield Offer("split", ((Button.PUSH, "split Price"),))
        for side, price in shared.items():
            yield from _split(table, side, price, kind)


def _split(table: Table, side: Side, price: int, kind: str) -> Procedure[None]:
    shares = yield from forms.enter_shares(side, price)
    tallies = yield from _charge(table, shares | {side.team[0]: shares[side.team[0]] - price}, kind)
    rows = tuple(Row(roller.name, f"pays {share}") for roller, share in shares.items())
    data = {"shares": [{"seat": roller.seat, "price": share} for roller, share in shares.items()]}
    yield Fact("split", (Text(f"Price {price} is split:"), *rows), data, tallies)
    yield Show((Banner("PRICE SPLIT"), *(rows if len(rows) <= 3 else (Text("The slip has the shares."),))))


def _charge(table: Table, charges: Mapping[Roller, int], kind: str) -> Procedure[tuple[Tally, ...]]:
    tallies = []
    for roller, price in charges.items():
        tallies.append((yield from ledger.charge(table.sheet(roller.seat), price, kind)))
    return tuple(tallies)
