"""When the whole action is resolved: the verdict, the Price, and what the result offers to do next."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.rustbelt import harm, ledger
from rules.rustbelt.book.sides import Outcomes, Roller, Side, Team
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import HARMS, KINDS
from rules.rustbelt.wording.results import Words
from rules.steps import Button, Fact, Number, Offer, Pick, Procedure, Ready, Sequel, Show, Switch, Tally, Who
from rules.table import Table
from rules.words import Banner, Line, Row, Text

Foes = Mapping[Roller, Team]  # It has those whom each winner may have hit.
_USUAL_DAMAGE = range(41)
_PRICES_THAT_FIT = 100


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
            tabs = {Button.ROLL: "Even split", Button.PUSH: "Uneven"}
            tabs = tabs if len(outcomes) <= 2 else {Button.PUSH: "Split"}
            tabs |= {Button.GIVE: "No split"} if owing else {}
        else:
            tabs = _tabs_to_take(payers, owing, named=named)
        free = (each for each in (Button.PUSH, Button.ROLL)[: 1 if overflows else 2] if each not in tabs)
        if hit := next(free, None) if foes else None:
            tabs[hit] = "Damage"
        debts = tuple((table.sheet(payer.seat).holder, *ledger.OWED) for payer in owing)
        pressed = yield Offer("split", tuple(tabs.items()), "Price can wait" if owing else "", debts)
        if pressed is hit:
            bookings = yield from _enter_blows(table, foes)
            foes = {} if bookings else foes
        elif shared and pressed is not Button.GIVE:
            for side, price in shared.items():
                shares = yield from _split(table, side, price, kind, evenly=pressed is Button.ROLL)
                if not kind:
                    owing = {roller: amount for roller, amount in (owing | shares).items() if amount}
            shared, bookings = {}, []
        else:
            payer = payers.get(pressed) or (yield from _pick_payer(owing))
            bookings = yield from _enter_price(table, payer.seat, owing[payer], harm_only=bool(kind))
            owing[payer] -= sum(each.amount for each in bookings)
            owing = {roller: amount for roller, amount in owing.items() if amount}
            if not kind:  # What has been taken can no longer be shared.
                shared = {side: price for side, price in shared.items() if payer not in side.team}
        if bookings:
            shown, overflows = (yield from harm.book(table, bookings)), False
            # The tab of a sole payer has no room for their name.
            debt = harm.still_owes(table.sheet(next(iter(owing)).seat)) if len(owing) == 1 else ()
            yield Show((*shown, *(each for each in debt if each not in shown)))


def _tabs_to_take(
    payers: Mapping[Button, Roller], owing: Mapping[Roller, int], *, named: bool
) -> dict[Button, str]:
    """A payer is `named` if there were others in the roll."""
    amounts = {payer: f" {n}" if sum(owing.values()) < _PRICES_THAT_FIT else "" for payer, n in owing.items()}
    if len(owing) == 1:
        return {Button.GIVE: "Price" + "".join(amounts.values()) if named else "Take Price"}
    tabs = {button: f"{payer.name}:{amounts[payer]}".rstrip(":") for button, payer in payers.items()}
    return tabs or ({Button.GIVE: "Prices"} if owing else {})


def _pick_payer(owing: Mapping[Roller, int]) -> Procedure[Roller]:
    options = tuple((roller.name, f"owes {amount}") for roller, amount in owing.items())
    seats = tuple(roller.seat for roller in owing)
    picked: int = yield Pick("payer", "Who takes their Price?", options, keys=seats, leave="later")
    return list(owing)[picked]


def _enter_price(table: Table, seat: int, price: int, *, harm_only: bool) -> Procedure[list[Booking]]:
    """All of it as one kind, or a part at a time. Once a part is named, the rest may be left owed."""
    sheet, kinds = table.sheet(seat), HARMS if harm_only else KINDS
    parts: list[Booking] = []
    while left := price - sum(part.amount for part in parts):
        more = ["Split it"] * (left > 1) + ["Leave owed"] * bool(parts)
        title = f"Take the other {left} as?" if parts else f"{sheet.name} takes {left} as?"
        leave = "back" if parts else "later"
        picked = yield Pick("kind", title, (*harm.listed(sheet, kinds), *more), leave=leave)
        if picked < len(kinds):
            kind, amount = kinds[picked], left
        elif more[picked - len(kinds)] == "Split it":
            kind = yield from harm.enter_kind(sheet, kinds, "first part as?")
            amount = yield Number("amount", f"How much of the {left}?", None, range(1, left))
            yield Ready("Price", confirm="Next")
        else:
            break
        parts.append(Booking(seat, kind, amount, as_price=True))
    return parts


def _enter_blows(table: Table, foes: Foes) -> Procedure[list[Booking]]:
    """What each winner's weapon does, and to whom. It is offered as it was at their last blow."""
    blows = {}
    for hitter, others in foes.items():
        key, seats = f"blow {hitter.seat}", tuple(each.seat for each in others)
        kind, amount = table.sheet(hitter.seat).read(ledger.WEAPON)
        tabs = tuple(f"Or {each}" for each in (*HARMS[1:], HARMS[0]))
        kind = HARMS[(yield Switch(f"{key} kind", Button.GIVE, tabs, HARMS.index(kind)))]
        hits = f"{hitter.name} hits {others[0].name if len(others) == 1 else ''}".strip()
        field = Number(key, f"Damage, as {kind}", amount, range(100), usual=_USUAL_DAMAGE, new_row=True)
        if amount := (yield replace(field, caption=hits, ask="The weapon's worth, or 0")):
            shows = (Text(f"It does {amount} {kind}.", small=True),)
            whom = Who(f"{key} at", "Seat", None, seats, caption=hitter.name, ask="hits whom?", shows=shows)
            blows[hitter] = Booking(seats[0] if len(seats) == 1 else (yield whom), kind, amount)
    review = tuple(Row(table.name(each.seat), f"takes {each.amount} {each.kind}") for each in blows.values())
    yield Ready("Damage", review=review or (Text("Nobody is hurt."),), confirm="Deal it")
    for hitter, blow in blows.items():
        yield from table.sheet(hitter.seat).write(ledger.WEAPON, (blow.kind, blow.amount))
    return list(blows.values())


def _split(table: Table, side: Side, price: int, kind: str, *, evenly: bool) -> Procedure[dict[Roller, int]]:
    """Odd points go one each, from the first member on, who also pays whatever the allies do not."""
    first, *allies = side.team
    even, over = divmod(price, len(side.team))
    shares = {first: price}
    for place, ally in enumerate(allies, 1):
        left = shares[first]
        share = min(left, even + (place < over))
        field = Number(f"share {ally.seat}", f"Their share of {price}", share, range(left + 1))
        shares[ally] = share if evenly else (yield replace(field, new_row=True, caption=ally.name))
        shares[first] -= shares[ally]
    if not evenly:
        yield Ready("Split", notes=(Row(first.name, f"would have {shares[first]}"),), confirm="Split it")
    tallies, burnt = yield from _charge(table, shares | {first: shares[first] - price}, kind)
    rows = tuple(Row(roller.name, f"pays {share}") for roller, share in shares.items())
    data = {"shares": [{"seat": roller.seat, "price": share} for roller, share in shares.items()]}
    yield Fact("split", (Text(f"Price {price} is split:"), *rows, *burnt), data, tuple(tallies))
    now = (Row(roller.name, f"took {n} {kind}" if kind else f"owes {n}") for roller, n in shares.items())
    yield Show((Banner("PRICE SPLIT"), *now))
    return shares


def _charge(
    table: Table, charges: Mapping[Roller, int], kind: str = ""
) -> Procedure[tuple[list[Tally], list[Line]]]:
    """A Price of a known `kind` is taken at once, and has a line on the slip as any booking does."""
    lines: list[Line] = []
    for roller, price in charges.items():
        edit = yield from ledger.charge(table.sheet(roller.seat), price, kind)
        lines += [Row(roller.name, harm.changed(edit))] if kind and price else []
    return [Tally(ledger.PRICE_PAID, roller.name, price) for roller, price in charges.items()], lines
