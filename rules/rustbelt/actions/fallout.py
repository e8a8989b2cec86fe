"""When the whole action is resolved: the verdict, the Price, and what the result offers to do with it."""

from collections.abc import Mapping
from typing import Any

from rules.rustbelt import ledger
from rules.rustbelt.book.sides import Outcomes, Roller, Side
from rules.rustbelt.forms import keeping
from rules.rustbelt.wording import results, sheets
from rules.rustbelt.wording.results import Words
from rules.steps import Button, Fact, Offer, Pick, Procedure, Show, Tally, announce
from rules.table import Table
from rules.words import Banner, Row, Text

_HARMS = 4  # A down-payment is one of the first kinds, which are real harm.


def fallout(
    table: Table, outcomes: Outcomes, words: Words, paid_down: int | None = None, **more: Any
) -> Procedure[None]:
    """Record the outcome and charge each side's first member.

    Only magic has anything `paid_down`. That is owed, and the rest of its Price is manaburn at once.
    """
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
    owing = {side.team[0]: outcome.price for side, outcome in outcomes.items() if outcome.price}
    kind = "" if paid_down is None else ledger.MANABURN
    tallies = yield from _charge(table, owing, kind)
    if kind:
        owing = {side.team[0]: paid_down for side in outcomes if paid_down}
        tallies += yield from _charge(table, owing)
    yield Fact("outcome", paper, {"outcomes": sides, **more}, tallies)
    yield Show(screen)
    yield from _settle(table, outcomes, owing, kind)


def _settle(table: Table, outcomes: Outcomes, owing: dict[Roller, int], kind: str) -> Procedure[None]:
    """Allies may split their Price, and each payer may take theirs. It can be left at any point.

    Each payer has a button of their own if there are enough. Otherwise GIVE asks who.
    """
    shared = {side: each.price for side, each in outcomes.items() if each.price and len(side.team) > 1}
    named = len(outcomes) > 1 or bool(shared)
    overflows = len(outcomes) > 2  # A result this long needs ROLL to turn its screens.
    while shared or owing:
        buttons = (Button.GIVE,) if shared else (Button.GIVE, Button.PUSH)
        payers = dict(zip(buttons, owing, strict=False)) if len(owing) <= len(buttons) else {}
        if shared:
            tabs = results.tabs_to_split(owing, () if kind else shared, evenly=not overflows)
        else:
            tabs = results.tabs_to_take(payers, owing, named=named, crowded=overflows)
        debts = tuple((table.sheet(payer.seat).holder, *ledger.OWED) for payer in owing)
        pressed = yield Offer("split", tuple(tabs.items()), "Price can wait" if owing else "", debts)
        if shared and pressed is not Button.GIVE:
            for side, price in shared.items():
                shares = yield from _split(table, side, price, kind, evenly=pressed is Button.ROLL)
                if not kind:
                    owing = {roller: amount for roller, amount in (owing | shares).items() if amount}
            shared = {}
            continue
        payer = payers.get(pressed) or (yield from _pick_payer(owing))
        yield from _take(table, payer, owing.pop(payer), _HARMS if kind else len(ledger.KINDS))
        if not kind:  # What has been taken can no longer be shared.
            shared = {side: price for side, price in shared.items() if payer not in side.team}


def _pick_payer(owing: Mapping[Roller, int]) -> Procedure[Roller]:
    options = tuple((roller.name, f"owes {amount}") for roller, amount in owing.items())
    seats = tuple(roller.seat for roller in owing)
    picked: int = yield Pick("payer", "Who takes their Price?", options, keys=seats, leave="later")
    return list(owing)[picked]


def _take(table: Table, payer: Roller, amount: int, kinds: int) -> Procedure[None]:
    sheet = table.sheet(payer.seat)
    kind = yield from keeping.pick_kind(sheet, amount, kinds)
    yield from book(table, keeping.Booking(payer.seat, kind, amount, as_price=True))


def book(table: Table, booking: keeping.Booking) -> Procedure[None]:
    seat, kind, amount, as_price = booking
    sheet = table.sheet(seat)
    paid_off = yield from ledger.take(sheet, kind, amount, as_price=as_price)
    yield from table.write(ledger.LAST_BOOKED, seat)
    lines = sheets.booked(sheet, kind, amount, paid_off)
    yield from announce("booking", lines, seat=seat, what=kind, amount=amount, price=paid_off)


def _split(table: Table, side: Side, price: int, kind: str, *, evenly: bool) -> Procedure[dict[Roller, int]]:
    shares = keeping.even_shares(side, price) if evenly else (yield from keeping.enter_shares(side, price))
    tallies = yield from _charge(table, shares | {side.team[0]: shares[side.team[0]] - price}, kind)
    rows = tuple(Row(roller.name, f"pays {share}") for roller, share in shares.items())
    data = {"shares": [{"seat": roller.seat, "price": share} for roller, share in shares.items()]}
    yield Fact("split", (Text(f"Price {price} is split:"), *rows), data, tallies)
    now = (
        Row(each.name, f"took {share} {kind}" if kind else f"owes {share}") for each, share in shares.items()
    )
    yield Show((Banner("PRICE SPLIT"), *now))
    return shares


def _charge(table: Table, charges: Mapping[Roller, int], kind: str = "") -> Procedure[tuple[Tally, ...]]:
    tallies = []
    for roller, price in charges.items():
        tallies.append((yield from ledger.charge(table.sheet(roller.seat), price, kind)))
    return tuple(tallies)
