"""Harm as it is typed: a Price and its shares, the blows of a fight, and any other booking."""

from collections.abc import Mapping
from dataclasses import replace

from rules.rustbelt import ledger
from rules.rustbelt.book.sides import Roller, Side, Team
from rules.rustbelt.ledger import HARMS, KINDS, Booking
from rules.rustbelt.wording import harm
from rules.seating import LAST_SEAT, enter_seat, seat_field
from rules.steps import Button, Choice, Listed, Number, Pick, Procedure, Ready, Switch, Who
from rules.table import SEATS, Sheet, Table
from rules.words import Row, Text

AMOUNTS = range(1, 1000)
_USUAL_DAMAGE = range(41)
_ALL_OWED = 0  # No digit types this default, so it is never mistaken for a hit of the same size.
_DAMAGE, _PRICE, _UNSAID = range(3)


def even_shares(side: Side, price: int) -> dict[Roller, int]:
    """Whatever will not divide goes a point at a time, from the first member on."""
    each, over = divmod(price, len(side.team))
    return {roller: each + (place < over) for place, roller in enumerate(side.team)}


def enter_shares(side: Side, price: int) -> Procedure[dict[Roller, int]]:
    """What each member pays. The first pays whatever the allies do not."""
    first, *allies = side.team
    even, shares = even_shares(side, price), {first: price}
    for ally in allies:
        left = shares[first]
        share = min(left, even[ally])
        field = Number(f"share {ally.seat}", f"Their share of {price}", share, range(left + 1))
        shares[ally] = yield replace(field, new_row=True, caption=ally.name)
        shares[first] -= shares[ally]
    yield Ready("Split", notes=(Row(first.name, f"would have {shares[first]}"),), confirm="Split it")
    return shares


def _enter_kind(sheet: Sheet, kinds: tuple[str, ...] = KINDS, ask: str = "which kind?") -> Procedure[str]:
    words = {digit: ("Kind", kind.capitalize()) for digit, kind in enumerate(kinds, 1)}
    options = dict(enumerate(harm.listed(sheet, kinds), 1))
    digit: int = yield Listed("kind", "Kind", None, options, ask=ask, words=words)
    return kinds[digit - 1]


def enter_price(table: Table, seat: int, price: int, *, harm_only: bool) -> Procedure[list[Booking]]:
    """All of it as one kind, or a part at a time. Once a part is named, the rest may be left owed."""
    sheet, kinds = table.sheet(seat), HARMS if harm_only else KINDS
    parts: list[Booking] = []
    while left := price - sum(part.amount for part in parts):
        more = ["Split it"] * (left > 1) + ["Leave owed"] * bool(parts)
        options = (*harm.listed(sheet, kinds), *more)
        title = f"Take the other {left} as?" if parts else f"{sheet.name} takes {left} as?"
        picked = yield Pick("kind", title, options, leave="back" if parts else "later")
        if picked < len(kinds):
            kind, amount = kinds[picked], left
        elif options[picked] == "Split it":
            kind = yield from _enter_kind(sheet, kinds, "first part as?")
            amount = yield Number("amount", f"How much of the {left}?", None, range(1, left))
            yield Ready("Price", confirm="Next")
        else:
            break
        parts.append(Booking(seat, kind, amount, as_price=True))
    return parts


def enter_blows(table: Table, foes: Mapping[Roller, Team]) -> Procedure[dict[Roller, Booking]]:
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
    return blows


def enter_harm(table: Table) -> Procedure[Booking]:
    """The amount on offer is the Price owed. While one is, an amount that is typed could be either thing."""
    debts = {seat: min(AMOUNTS[-1], table.sheet(seat).number(*ledger.OWED)) for seat in SEATS}
    notes = {seat: f"owes {n}" for seat, n in debts.items() if n}
    seat = yield replace(seat_field(default=table.read(LAST_SEAT), ask="who?"), notes=notes)
    kind = yield from _enter_kind(table.sheet(seat))
    owed = debts[seat]
    all_owed = {_ALL_OWED: ("Price owed", str(owed))}
    typed = yield Number("amount", "Amount", _ALL_OWED if owed else None, AMOUNTS, words=all_owed)
    tabs = ("As Price", "Ask me", "As damage") if owed else ("", "", "")
    said = yield Switch("as price", Button.GIVE, tabs, _UNSAID if owed else _DAMAGE, early=True)
    amount, asks = typed or owed, typed and said == _UNSAID
    note = "Next: Price or damage?" if asks else harm.would_be(amount, owed, said != _DAMAGE)
    yield Ready("Take harm", notes=(Text(note),), confirm="Next" if asks else "Take it")
    as_price = said != _DAMAGE
    if asks:
        shows = harm.price_or_damage(table.name(seat), kind, amount, owed)
        as_price, _ = yield Choice("as price", None, shows, no="Damage", yes="Price")
    return Booking(seat, kind, amount, as_price)


def enter_recovery(table: Table) -> Procedure[Booking]:
    seat = yield from enter_seat(table, "who?")
    kind = yield from _enter_kind(table.sheet(seat))
    amount = yield Number("amount", "Amount to recover", None, AMOUNTS)
    yield Ready("Recover", confirm="Recover")
    return Booking(seat, kind, amount)
