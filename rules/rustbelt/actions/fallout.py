"""When the whole action is resolved: the verdict, the Price, and what the result offers to do next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.rustbelt import ledger
from rules.rustbelt.actions.harm import book
from rules.rustbelt.book.sides import Outcomes, Roller, Side, Team
from rules.rustbelt.forms import harm as forms
from rules.rustbelt.wording import harm as words
from rules.rustbelt.wording.results import Words
from rules.steps import Button, Fact, Offer, Pick, Procedure, Sequel, Show, Tally
from rules.table import Table
from rules.words import Banner, Line, Row, Text

Foes = Mapping[Roller, Team]  # It has those whom each winner may have hit.


def fallout(
    table: Table,
    outcomes: Outcomes,
    said: Words,
    paid_down: int | None = None,
    *,
    foes: Foes | None = None,
    again: Sequel | None = None,
    **more: Any,
) -> Procedure[None]:
    """Record the outcome and charge each side's first member.

    Only magic has anything `paid_down`. That is owed, and the rest of its Price is manaburn at once.
    """
    paper, screen = said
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
    tallies, burnt = yield from _charge(table, owing, kind)
    if kind:
        owing = {side.team[0]: paid_down for side in outcomes if paid_down}
        tallies += (yield from _charge(table, owing))[0]
    for side, outcome in outcomes.items():
        tallies += [Tally("Won" if outcome.goal else "Lost", roller.name, 1) for roller in side.team]
    yield Fact("outcome", (*paper, *burnt), {"outcomes": sides, **more}, tuple(tallies))
    yield Show(screen)
    yield from _settle(table, outcomes, owing, kind, foes or {}, again)


def _settle(
    table: Table, outcomes: Outcomes, owing: dict[Roller, int], kind: str, foes: Foes, again: Sequel | None
) -> Procedure[None]:
    """Allies may split their Price, payers may take theirs, and winners may deal damage. All of it can wait.

    Each payer has a button of their own if there are enough. Otherwise GIVE asks who.
    """
    shared = {side: each.price for side, each in outcomes.items() if each.price and len(side.team) > 1}
    named = len(outcomes) > 1 or bool(shared)
    overflows = len(outcomes) > 2  # A result this long needs ROLL to turn its screens.
    while True:
        if again and not (overflows and owing):
            yield replace(again, label="Again") if len(owing) == 2 else again  # Two names leave little room.
        if not (shared or owing or foes):
            return
        buttons = (Button.GIVE,) if shared else (Button.GIVE, Button.PUSH)
        payers = dict(zip(buttons, owing, strict=False)) if len(owing) <= len(buttons) else {}
        if shared:
            tabs = words.tabs_to_split(evenly=len(outcomes) <= 2, owed=bool(owing))
        else:
            tabs = words.tabs_to_take(payers, owing, named=named)
        free = (each for each in (Button.PUSH, Button.ROLL)[: 1 if overflows else 2] if each not in tabs)
        if hit := next(free, None) if foes else None:
            tabs[hit] = "Damage"
        debts = tuple((table.sheet(payer.seat).holder, *ledger.OWED) for payer in owing)
        pressed = yield Offer("split", tuple(tabs.items()), "Price can wait" if owing else "", debts)
        if pressed is hit:
            bookings = yield from _deal_damage(table, foes)
            foes = {} if bookings else foes
        elif shared and pressed is not Button.GIVE:
            for side, price in shared.items():
                shares = yield from _split(table, side, price, kind, evenly=pressed is Button.ROLL)
                if not kind:
                    owing = {roller: amount for roller, amount in (owing | shares).items() if amount}
            shared, bookings = {}, []
        else:
            payer = payers.get(pressed) or (yield from _pick_payer(owing))
            bookings = yield from forms.enter_price(table, payer.seat, owing[payer], harm_only=bool(kind))
            owing[payer] -= sum(each.amount for each in bookings)
            owing = {roller: amount for roller, amount in owing.items() if amount}
            if not kind:  # What has been taken can no longer be shared.
                shared = {side: price for side, price in shared.items() if payer not in side.team}
        if bookings:
            shown, overflows = (yield from book(table, bookings)), False
            # The tab of a sole payer has no room for their name.
            debt = words.still_owes(table.sheet(next(iter(owing)).seat)) if len(owing) == 1 else ()
            yield Show((*shown, *(each for each in debt if each not in shown)))


def _pick_payer(owing: Mapping[Roller, int]) -> Procedure[Roller]:
    options = tuple((roller.name, f"owes {amount}") for roller, amount in owing.items())
    seats = tuple(roller.seat for roller in owing)
    picked: int = yield Pick("payer", "Who takes their Price?", options, keys=seats, leave="later")
    return list(owing)[picked]


def _deal_damage(table: Table, foes: Foes) -> Procedure[list[ledger.Booking]]:
    blows = yield from forms.enter_blows(table, foes)
    for hitter, blow in blows.items():
        yield from table.sheet(hitter.seat).write(ledger.WEAPON, (blow.kind, blow.amount))
    return list(blows.values())


def _split(table: Table, side: Side, price: int, kind: str, *, evenly: bool) -> Procedure[dict[Roller, int]]:
    shares = forms.even_shares(side, price) if evenly else (yield from forms.enter_shares(side, price))
    tallies, burnt = yield from _charge(table, shares | {side.team[0]: shares[side.team[0]] - price}, kind)
    rows = tuple(Row(roller.name, f"pays {share}") for roller, share in shares.items())
    data = {"shares": [{"seat": roller.seat, "price": share} for roller, share in shares.items()]}
    yield Fact("split", (Text(f"Price {price} is split:"), *rows, *burnt), data, tuple(tallies))
    now = (
        Row(each.name, f"took {share} {kind}" if kind else f"owes {share}") for each, share in shares.items()
    )
    yield Show((Banner("PRICE SPLIT"), *now))
    return shares


def _charge(
    table: Table, charges: Mapping[Roller, int], kind: str = ""
) -> Procedure[tuple[list[Tally], list[Line]]]:
    """A Price of a known `kind` is taken at once, and has a line on the slip as any booking does."""
    lines: list[Line] = []
    for roller, price in charges.items():
        edit = yield from ledger.charge(table.sheet(roller.seat), price, kind)
        lines += [Row(roller.name, words.changed(edit))] if kind and price else []
    return [Tally(ledger.PRICE_PAID, roller.name, price) for roller, price in charges.items()], lines
