"""When the whole action is resolved: the verdict, the Price that it charges, and what the result offers."""

from collections.abc import Sequence
from typing import Any

from rules.rustbelt import ledger, offers
from rules.rustbelt.bills import Bill, charge
from rules.rustbelt.book.sides import Cause, Outcome, Outcomes
from rules.rustbelt.offers import Offered
from rules.rustbelt.wording.dialogue import COSTLIEST
from rules.rustbelt.wording.results import Words
from rules.steps import Fact, Procedure, Show, Tally
from rules.table import Table


def fallout(
    table: Table,
    outcomes: Outcomes,
    words: Words,
    paid_down: int | None = None,
    *,
    follow_ups: Sequence[Offered] = (),
    **data: Any,
) -> Procedure[None]:
    """Record the outcome with any further `data`, charge each side's first member, and make the offers.

    `paid_down` is None except in magic. There it is left owed, and the rest of the Price is manaburn at once.
    """
    printed, shown = words
    sides = [
        {
            "seats": [roller.seat for roller in side.team],
            "performance": side.performance,
            "goal": outcome.goal,
            "price": outcome.price,
        }
        for side, outcome in outcomes.items()
    ]
    owing = {side.team[0]: outcome.price for side, outcome in outcomes.items() if outcome.price}
    kind = "" if paid_down is None else ledger.MANABURN
    tallies, harm_lines = yield from charge(table, owing, kind)
    if kind:
        owing = {side.team[0]: paid_down for side in outcomes if paid_down}
        down_payments, _ = yield from charge(table, owing)
        tallies += down_payments
    for side, outcome in outcomes.items():
        tallies += [Tally("Won" if outcome.goal else "Lost", roller.name, 1) for roller in side.team]
        tallies += [Tally(COSTLIEST, roller.name, _pushed_for(outcome)) for roller in side.team]
    yield Fact("outcome", (*printed, *harm_lines), {"outcomes": sides, **data}, tuple(tallies))
    yield Show(shown)
    bills: list[Offered] = []
    for side, outcome in outcomes.items():
        payer, *allies = side.team
        bills += Bill(table, payer, owing.get(payer, 0), tuple(allies), outcome.price, kind).offered
    yield from offers.offer([*bills, *follow_ups])


def _pushed_for(outcome: Outcome) -> int:
    """The gap that the side's largest Push made up, whoever pays for it and however much was paid down."""
    return max((sum(each.terms) for each in outcome.paid if each.cause is Cause.PUSH), default=0)
