"""Taking harm, and recovering from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.groups import Scores
from rules.rustbelt import debts, ledger, offers
from rules.rustbelt.book import character
from rules.rustbelt.ledger import KINDS
from rules.rustbelt.offers import Offered
from rules.seating import LAST_SEAT, enter_seat, seat_field
from rules.sheet import Edits
from rules.steps import (
    Button,
    Choice,
    Fact,
    Fix,
    Gist,
    Listed,
    Number,
    Pick,
    Procedure,
    Ready,
    Show,
    Spell,
    Tally,
    Toggle,
    announce,
)
from rules.table import SEATS, Sheet, Table
from rules.words import Banner, Line, Row, Text, texts

_AMOUNTS = range(1, 1000)
_ALL_OWED = 0  # No digit types this default, so it is never mistaken for a hit of the same size.
_DAMAGE, _PRICE, _UNSAID = range(3)  # GIVE goes through these, to say what an amount is taken as.


class Booking(NamedTuple):
    """An amount of one kind of harm, for a seat to take."""

    seat: int
    kind: str
    amount: int
    as_price: bool = False
    debt: str | None = None  # As Price it pays this debt, or else the oldest.
    weapon: str = ""
    working: str = ""  # The sum that the amount came from, in words.


def injury_in_words(label: str, points: int) -> str:
    unlabelled = label.rstrip("0123456789 ") == ledger.INJURY
    return f"Injury {points}" if unlabelled else f"Injury {points}, {label}"


def change(sheet: Sheet, group: Scores, name: str, edits: Edits) -> Procedure[str]:
    """Make edits to one kind of harm, and reveal it. Returns words for the slip, as in "Blood 3 -> 8"."""
    was = sheet.with_secrets.number(group, name)
    yield from edits
    yield from sheet.show(group, name)
    title = ledger.INJURY if group is ledger.INJURIES else name
    return f"{title} {was} -> {sheet.number(group, name)}"


def enter_kind(kinds: tuple[str, ...] = KINDS, ask: str = "which kind?") -> Procedure[str]:
    options = {digit: kind.capitalize() for digit, kind in enumerate(kinds, 1)}
    digit: int = yield Listed("kind", "Kind", None, options, fix=Fix.NUMBER, ask=ask)
    return kinds[digit - 1]


def _offer_to_name(sheet: Sheet, seat: int, name: str, points: int) -> Offered:
    def name_injury() -> Procedure[Sequence[Offered]]:
        words = yield Spell("label", "Name the Injury", taken=tuple(sheet.items(ledger.INJURIES)))
        yield from sheet.rename(ledger.INJURIES, name, words)
        yield from announce("label", (Text(f"{sheet.name}:  {injury_in_words(words, points)}"),), label=words)
        return ()

    return Offered(
        offers.NAME_INJURY.of(f"{seat} {name}", seat, sheet.name, f"name Injury {points}"), name_injury
    )


def take(table: Table, bookings: Sequence[Booking]) -> Procedure[list[Offered]]:
    """Put this harm on the sheets, and print and show it. Returns the offers to name any Injuries."""
    shown: list[Line] = []
    namings = []
    for number, (seat, kind, amount, as_price, debt, weapon, working) in enumerate(bookings, 1):
        sheet = table.sheet(seat)
        # Each Injury stands on its own. The other kinds add up.
        new_injury = ledger.INJURIES, ledger.INJURIES.free_name(sheet.items(ledger.INJURIES))
        group, name = ledger.TAKEN.get(kind, new_injury)
        price = min(amount, sheet.with_secrets.number(*ledger.OWED)) if as_price else 0
        damage = amount - price
        edits = debts.pay(sheet, group, name, price, debt) + sheet.add(group, name, damage)
        old_and_new = yield from change(sheet, group, name, edits)
        yield from sheet.write(ledger.PLAYED, True)
        yield from table.write(ledger.LAST_BOOKED, seat)

        notes: list[Line] = []
        if price and damage:
            cause = ""
            notes.append(Text(f"{price} as Price, {damage} as damage"))
        else:
            cause = f", {weapon or 'damage'}" if damage else ", Price"
        notes += texts(working)
        if kind == ledger.INJURY:
            notes.append(Text(f"Challenge {character.injury_challenge(amount)} to overcome"))
            if character.may_pass_out(amount):
                notes.append(Text("Tough checks to stay conscious"))
            namings.append(_offer_to_name(sheet, seat, name, amount))
        owed = sheet.number(*ledger.OWED)
        if price and owed and number == len(bookings):
            notes.append(Row(sheet.name, f"still owes {owed}"))
        data = {"seat": seat, "what": kind, "amount": amount, "price": price}
        tally = Tally(ledger.DAMAGE_TAKEN, sheet.name, damage)
        yield Fact("booking", (Row(sheet.name, old_and_new + cause), *notes), data, (tally,))
        shown.append(Row(sheet.name, old_and_new))
        if len(bookings) == 1:
            shown += notes
    yield Gist(result=", ".join(f"{each.kind.capitalize()} {each.amount}" for each in bookings))
    headline = Banner("PRICE TAKEN" if bookings[0].as_price else "DAMAGE TAKEN")
    yield Show((headline, *shown))
    return namings


def _preview(amount: int, owed: int, as_price: bool) -> str:
    """What taking this amount would do to the Price that is owed, in words."""
    if not (as_price and owed):
        return f"Damage, leaving {owed} owed" if owed else "Damage"
    left = owed - amount
    return f"{owed} Price and {-left} damage" if left < 0 else f"Price, leaving {left or 'none'} owed"


def from_the_menu(table: Table) -> Procedure[None]:
    owed = {seat: table.sheet(seat).number(*ledger.OWED) for seat in SEATS}
    notes = {seat: f"owes {amount}" for seat, amount in owed.items() if amount}
    seat = yield replace(seat_field(default=table.read(LAST_SEAT), ask="who?"), notes=notes)
    namings = yield from enter_harm(table, seat)
    yield Gist(f"{table.name(seat)} takes")
    yield from offers.offer(namings)


def enter_harm(table: Table, seat: int) -> Procedure[Sequence[Offered]]:
    """Ask for a kind and an amount of harm, and take it. Returns the offer to name an Injury.

    While a Price is owed, that is the default. A typed amount could then be Price or damage, so the box asks
    which, unless GIVE has said.
    """
    kind = yield from enter_kind()
    owed = min(_AMOUNTS[-1], table.sheet(seat).with_secrets.number(*ledger.OWED))
    words = {_ALL_OWED: ("Price owed", str(owed))}
    typed = yield Number(
        "amount", "Amount", _ALL_OWED if owed else None, _AMOUNTS, fix=Fix.NUMBER, words=words
    )
    tabs = ("As Price", "Ask me", "As damage") if owed else ("", "", "")
    taken_as = yield Toggle("as price", Button.GIVE, tabs, _UNSAID if owed else _DAMAGE)
    amount = owed if typed == _ALL_OWED else typed
    as_price = taken_as != _DAMAGE
    must_ask = typed != _ALL_OWED and taken_as == _UNSAID
    note = "Next: Price or damage?" if must_ask else _preview(amount, owed, as_price)
    yield Ready("Take harm", notes=(Text(note),), confirm="Next" if must_ask else "Take it")
    if must_ask:
        shows = (
            Row("Price or damage?", bold=True),
            Row(table.name(seat), f"takes {amount} {kind}"),
            Row("As damage", f"still owes {owed}"),
            Row("As Price", f"then owes {max(0, owed - amount)}"),
        )
        as_price, _ = yield Choice("as price", None, shows, no="Damage", yes="Price")
    return (yield from take(table, [Booking(seat, kind, amount, as_price)]))


def recover(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "who?")
    sheet = table.sheet(seat)
    kind = yield from enter_kind()
    amount = yield Number("amount", "Amount to heal", None, _AMOUNTS, fix=Fix.NUMBER)
    yield Ready("Heal", confirm="Heal")
    if kind == ledger.INJURY:
        group: Scores = ledger.INJURIES
        harms = ledger.injuries(sheet.with_secrets)
    else:
        group, name = ledger.TAKEN[kind]
        harms = {each: points for each, points in sheet.with_secrets.values(group).items() if each == name}
    if not harms:
        yield Show((Banner(sheet.name), Text(f"has no {kind} to heal.")))
        return
    picked = 0
    if len(harms) > 1:
        picked = yield Pick(
            "injury", "Which Injury?", tuple(injury_in_words(*each) for each in harms.items())
        )
    name = list(harms)[picked]
    old_and_new = yield from change(sheet, group, name, sheet.add(group, name, -amount))
    row = Row(sheet.name, old_and_new)
    yield from table.write(ledger.LAST_BOOKED, seat)
    yield Fact("booking", (row,), {"seat": seat, "what": kind, "amount": -min(amount, harms[name])})
    yield Gist(f"{sheet.name} recovers", f"{kind.capitalize()} {amount}")
    yield Show((Banner("HEALED"), row))
