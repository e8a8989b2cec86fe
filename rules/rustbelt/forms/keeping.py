"""Keeping the ledger: shares, bookings and scores."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.rustbelt import ledger
from rules.rustbelt.book.sides import Roller, Side
from rules.rustbelt.wording import sheets
from rules.seating import LAST_SEAT, enter_seat, seat_field
from rules.steps import Button, Label, Listed, Number, Pick, Procedure, Ready, Show, Switch, T
from rules.table import SEATS, Sheet, Table
from rules.words import Row, Text

_AMOUNTS = range(1, 1000)


class Booking(NamedTuple):
    seat: int
    kind: str
    amount: int
    as_price: bool = False


def pick(
    name: str, title: str, options: Mapping[T, Label], if_none: str, keys: tuple[int, ...] = ()
) -> Procedure[T | None]:
    if not options:
        yield Show((Text(if_none),))
        return None
    picked: int = yield Pick(name, title, tuple(options.values()), keys)
    return list(options)[picked]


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


def pick_kind(sheet: Sheet, amount: int, kinds: int) -> Procedure[str]:
    """One of the first so many kinds."""
    options = tuple(sheets.kinds(sheet).values())[:kinds]
    headline = (Row(sheet.name, f"takes {amount}"),)
    picked: int = yield Pick("kind", "Take the Price as what?", options, shows=headline, leave="later")
    return ledger.KINDS[picked]


def _enter_kind(sheet: Sheet) -> Procedure[str]:
    kinds = sheets.kinds(sheet)
    words = {digit: ("Kind", kind.capitalize()) for digit, kind in enumerate(ledger.KINDS, 1)}
    digit: int = yield Listed("kind", "Kind", None, kinds, ask="which kind?", words=words)
    return ledger.KINDS[digit - 1]


def enter_harm(table: Table) -> Procedure[Booking]:
    """An amount within what is owed is taken for Price, and any other for damage. GIVE switches it."""
    debts = {seat: table.sheet(seat).number(*ledger.OWED) for seat in SEATS}
    notes = {seat: f"owes {n}" for seat, n in debts.items() if n}
    seat = yield replace(seat_field(default=table.read(LAST_SEAT), ask="who?"), notes=notes)
    kind = yield from _enter_kind(table.sheet(seat))
    owed = debts[seat]
    amount = yield Number("amount", "Amount", min(owed, _AMOUNTS[-1]) or None, _AMOUNTS)
    tabs = ("As Price", "As damage") if owed else ("", "")
    as_price = yield Switch("as price", Button.GIVE, tabs, default=int(amount <= owed), early=True)
    if as_price and owed:
        note = f"Price, leaving {owed - amount or 'none'} owed"
        if amount > owed:
            note = f"{owed} Price and {amount - owed} damage"
    else:
        note = f"Damage, leaving {owed} owed" if owed else "Damage"
    yield Ready("Take harm", notes=(Text(note),), confirm="Take it")
    return Booking(seat, kind, amount, bool(as_price))


def enter_recovery(table: Table) -> Procedure[Booking]:
    seat = yield from enter_seat(table, "who?")
    kind = yield from _enter_kind(table.sheet(seat))
    amount = yield Number("amount", "Amount to recover", None, _AMOUNTS)
    yield Ready("Recover", confirm="Recover")
    return Booking(seat, kind, amount)


def enter_price(table: Table) -> Procedure[tuple[int, int, int]]:
    """The seat, and its Price in all and tonight."""
    seat = yield seat_field(ask="whose?")
    sheet = table.sheet(seat)
    was, was_tonight = sheet.number(*ledger.PRICE), sheet.number(*ledger.TONIGHT)
    price = yield Number("price", "Paid in all", was, range(10_000))
    likely = min(price, max(0, was_tonight + price - was))
    tonight = yield Number("tonight", "Tonight", likely, range(price + 1))
    yield Ready("Price", notes=(sheets.price_was(sheet),), confirm="Set it")
    return seat, price, tonight


def enter_psyche(table: Table) -> Procedure[tuple[int, str, int]]:
    """The seat, a part of its Psyche and that part's score."""
    seat = yield from enter_seat(table, "whose?")
    sheet = table.sheet(seat)
    scores = sheet.group(ledger.PSYCHE.key)
    names = [
        name
        for part in sheets.COMPONENTS
        for name in [n for n in scores if sheets.component(n) == part] or [part]
    ]
    yield Ready("Psyche", review=(Row(sheet.name), Text("Next, pick the part to change.")), confirm="Next")
    name = names[
        (yield Pick("part", "Change which part?", tuple((n, str(scores.get(n, ""))) for n in names)))
    ]
    unit, _ = sheets.COMPONENTS[sheets.component(name)]
    score = yield Number("score", unit, scores.get(name, 0), range(100), caption=sheet.name)
    yield Ready(sheets.component(name), notes=(Text(sheets.band(name, score).value),), confirm="Set it")
    return seat, name, score


def enter_influence(table: Table) -> Procedure[tuple[int, int, int]]:
    """The target's seat, the influencer's, and the value."""
    seat = yield seat_field(ask="over whom?")
    by = yield seat_field("by", taken=[seat], ask="by whom?")
    over = (Row(f"over {table.name(seat)}"),)
    value = yield Number("value", "Value", None, _AMOUNTS, shows=over)
    yield Ready("Influence", confirm="Set it")
    return seat, by, value


def enter_effect() -> Procedure[tuple[int, int]]:
    """The maker's seat, and the value."""
    seat = yield seat_field(ask="made by whom?")
    value = yield Number("value", "Value", None, _AMOUNTS)
    yield Ready("Effect", confirm="Keep it")
    return seat, value
