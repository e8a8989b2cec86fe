"""When the whole action is resolved: the verdict, the Price, and what the result offers to do next."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from rules.rustbelt import debts, harm, ledger
from rules.rustbelt.book.sides import Outcomes, Roller, Side, Team
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import HARMS, KINDS
from rules.rustbelt.wording.results import Words
from rules.steps import (
    Button,
    Fact,
    FollowUp,
    Number,
    Offer,
    Pick,
    Procedure,
    Ready,
    Sequel,
    Show,
    Switch,
    Tally,
    Who,
)
from rules.table import Table
from rules.words import Banner, Line, Row, Text

Foes = Mapping[Roller, Team]  # It has those whom each winner may have hit.
_USUAL_DAMAGE = range(41)
_PRICES_THAT_FIT = 100
_PRICE, _SPLIT, _EVEN_SPLIT, _DAMAGE = "price", "split", "even split", "damage"


class Extra(NamedTuple):
    """One more thing that a result offers, on PUSH, once nothing else needs that button."""

    name: str
    label: str
    run: Callable[[], Procedure[None]]

    @property
    def follow_up(self) -> FollowUp:
        return FollowUp(self.name, Button.PUSH, self.label)


def fallout(
    table: Table,
    outcomes: Outcomes,
    said: Words,
    paid_down: int | None = None,
    *,
    foes: Foes | None = None,
    again: Sequel | None = None,
    extra: Extra | None = None,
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
    yield from _settle(table, outcomes, owing, kind, foes or {}, again, extra)


def _settle(
    table: Table,
    outcomes: Outcomes,
    owing: dict[Roller, int],
    kind: str,
    foes: Foes,
    again: Sequel | None,
    extra: Extra | None,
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
        if shared:
            offered = _to_split(table, owing, evenly=len(outcomes) <= 2)
        else:
            offered = _to_take(table, owing, named=named)
        taken = [each.button for each in offered]
        free = [each for each in (Button.PUSH, Button.ROLL)[: 1 if overflows else 2] if each not in taken]
        if foes and free:
            offered.append(FollowUp(_DAMAGE, free[0], "Damage"))
        elif extra and Button.PUSH in free:
            offered.append(extra.follow_up)
        if not offered:
            return
        picked = yield Offer(tuple(offered), "Price can wait" if owing else "")
        bookings: list[Booking] = []
        if extra and picked == extra.name:
            yield from extra.run()
            extra = None
        elif picked == _DAMAGE:
            bookings = yield from _enter_blows(table, foes)
            foes = {} if bookings else foes
        elif picked in (_SPLIT, _EVEN_SPLIT):
            for side, price in shared.items():
                shares = yield from _split(table, side, price, kind, evenly=picked == _EVEN_SPLIT)
                if not kind:
                    owing = {roller: amount for roller, amount in (owing | shares).items() if amount}
            shared = {}
        else:
            payer = {_price_of(each): each for each in owing}.get(picked) or (yield from _pick_payer(owing))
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


def _price_of(payer: Roller) -> str:
    return f"{_PRICE} {payer.seat}"


def _while_owed(table: Table, owing: Mapping[Roller, int], name: str, button: Button, tab: str) -> FollowUp:
    """A Price that has been taken from the menu since, even in part, is finished there."""
    owed = {table.sheet(payer.seat).holder: amount for payer, amount in owing.items()}
    return FollowUp(name, button, tab, partial(_is_owed, debts.debt_of(table.own), owed))


def _is_owed(debt: str, owed: Mapping[str, int], now: Table) -> bool:
    return all(debts.left_of(now.sheet_of(holder), debt) == amount for holder, amount in owed.items())


def _to_split(table: Table, owing: Mapping[Roller, int], *, evenly: bool) -> list[FollowUp]:
    tabs = [(_SPLIT, Button.PUSH, "Uneven" if evenly else "Split")]
    if evenly:
        tabs.append((_EVEN_SPLIT, Button.ROLL, "Even split"))
    if owing:
        tabs.append((_price_of(*owing) if len(owing) == 1 else _PRICE, Button.GIVE, "No split"))
    return [_while_owed(table, owing, *each) for each in tabs]


def _to_take(table: Table, owing: Mapping[Roller, int], *, named: bool) -> list[FollowUp]:
    """A payer is `named` if there were others in the roll."""
    if len(owing) > 2:
        return [_while_owed(table, owing, _PRICE, Button.GIVE, "Prices")]
    offered = []
    for button, (payer, price) in zip((Button.GIVE, Button.PUSH), owing.items(), strict=False):
        amount = f" {price}" if sum(owing.values()) < _PRICES_THAT_FIT else ""
        if len(owing) == 1:
            tab = f"Price{amount}" if named else "Take Price"
        else:
            tab = f"{payer.name}:{amount}".rstrip(":")
        offered.append(_while_owed(table, {payer: price}, _price_of(payer), button, tab))
    return offered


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
        parts.append(Booking(seat, kind, amount, True, debts.debt_of(sheet)))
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
        sheet = table.sheet(roller.seat)
        yield from debts.charge(sheet, price)
        if kind and price:
            line = ledger.TAKEN[kind]
            lines.append(Row(roller.name, (yield from harm.changed(sheet, line, sheet.add(*line, price)))))
        elif price:
            yield from debts.owe(sheet, price)
    return [Tally(ledger.PRICE_PAID, roller.name, price) for roller, price in charges.items()], lines
