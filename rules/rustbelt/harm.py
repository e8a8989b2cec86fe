"""Taking harm, and recovering from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.groups import Scores
from rules.rustbelt import debts, ledger, offers
from rules.rustbelt.book import character
from rules.rustbelt.ledger import KINDS
from rules.rustbelt.offers import Extra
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
from rules.words import Banner, Line, Lines, Row, Text, texts

_AMOUNTS = range(1, 1000)
_ALL_OWED = 0  # No digit types this default, so it is never mistaken for a hit of the same size.
_DAMAGE, _PRICE, _UNSAID = range(3)


class Booking(NamedTuple):
    seat: int
    kind: str
    amount: int
    as_price: bool = False
    debt: str | None = None  # As Price it pays this debt, or else the oldest.
    weapon: str = ""
    working: str = ""  # This is the sum that the amount came from.


def injury(label: str, points: int) -> str:
    unlabelled = label.rstrip("0123456789 ") == ledger.INJURY
    return f"Injury {points}" if unlabelled else f"Injury {points}, {label}"


def changed(sheet: Sheet, line: tuple[Scores, str], edits: Edits) -> Procedure[str]:
    """Make edits to one kind of harm. Returns it old and new, which the paper then shows."""
    group, name = line
    was = sheet.with_secrets.number(*line)
    yield from edits
    yield from sheet.show(*line)
    return f"{ledger.INJURY if group is ledger.INJURIES else name} {was} -> {sheet.number(*line)}"


def _still_owes(sheet: Sheet) -> Lines:
    return (Row(sheet.name, f"still owes {owed}"),) if (owed := sheet.number(*ledger.OWED)) else ()


def enter_kind(kinds: tuple[str, ...] = KINDS, ask: str = "which kind?") -> Procedure[str]:
    options = {digit: kind.capitalize() for digit, kind in enumerate(kinds, 1)}
    digit: int = yield Listed("kind", "Kind", None, options, fix=Fix.NUMBER, ask=ask)
    return kinds[digit - 1]


def _naming(sheet: Sheet, seat: int, name: str, points: int) -> Extra:
    def run() -> Procedure[Sequence[Extra]]:
        words = yield Spell("label", "Name the Injury", taken=tuple(sheet.items(ledger.INJURIES)))
        yield from sheet.rename(ledger.INJURIES, name, words)
        yield from announce("label", (Text(f"{sheet.name}:  {injury(words, points)}"),), label=words)
        return ()

    return Extra(offers.NAME_INJURY.of(f"{seat} {name}", seat, sheet.name, f"name Injury {points}"), run)


def book(table: Table, bookings: Sequence[Booking]) -> Procedure[list[Extra]]:
    """Each gets a line of the slip, and the screen has them all. Returns the offers to name any Injuries."""
    shown: list[Line] = []
    namings = []
    for place, (seat, kind, amount, as_price, debt, weapon, working) in enumerate(bookings, 1):
        sheet = table.sheet(seat)
        # Each Injury stands on its own. The other kinds add up.
        new_injury = ledger.INJURIES, ledger.INJURIES.free_name(sheet.items(ledger.INJURIES))
        line = ledger.TAKEN.get(kind, new_injury)
        paid_off = min(amount, sheet.with_secrets.number(*ledger.OWED)) if as_price else 0
        edits = debts.pay(sheet, *line, paid_off, debt) + sheet.add(*line, amount - paid_off)
        change = yield from changed(sheet, line, edits)
        yield from sheet.write(ledger.PLAYED, True)
        yield from table.write(ledger.LAST_BOOKED, seat)

        what = {0: f", {weapon or 'damage'}", amount: ", Price"}.get(paid_off, "")
        notes = () if what else texts(f"{paid_off} as Price, {amount - paid_off} as damage")
        notes += texts(working)
        if kind == ledger.INJURY:
            overcome = f"Challenge {character.injury_challenge(amount)} to overcome"
            faint = "Tough checks to stay conscious" if character.may_pass_out(amount) else ""
            notes += texts(overcome, faint)
            namings.append(_naming(sheet, seat, line[1], amount))
        if paid_off and place == len(bookings):
            notes += _still_owes(sheet)
        data = {"seat": seat, "what": kind, "amount": amount, "price": paid_off}
        tally = Tally(ledger.DAMAGE_TAKEN, sheet.name, amount - paid_off)
        yield Fact("booking", (Row(sheet.name, change + what), *notes), data, (tally,))
        shown += [Row(sheet.name, change), *(notes if len(bookings) == 1 else ())]
    yield Gist(result=", ".join(f"{each.kind.capitalize()} {each.amount}" for each in bookings))
    headline = Banner("PRICE TAKEN" if bookings[0].as_price else "DAMAGE TAKEN")
    yield Show((headline, *shown))
    return namings


def _would_be(amount: int, owed: int, as_price: bool) -> str:
    if not (as_price and owed):
        return f"Damage, leaving {owed} owed" if owed else "Damage"
    left = owed - amount
    return f"{owed} Price and {-left} damage" if left < 0 else f"Price, leaving {left or 'none'} owed"


def _owed(table: Table, seat: int) -> int:
    return min(_AMOUNTS[-1], table.sheet(seat).with_secrets.number(*ledger.OWED))


def take_harm(table: Table) -> Procedure[None]:
    notes = {seat: f"owes {owed}" for seat in SEATS if (owed := table.sheet(seat).number(*ledger.OWED))}
    seat = yield replace(seat_field(default=table.read(LAST_SEAT), ask="who?"), notes=notes)
    namings = yield from enter_harm(table, seat)
    yield Gist(f"{table.name(seat)} takes")
    yield from offers.offer(namings)


def enter_harm(table: Table, seat: int) -> Procedure[Sequence[Extra]]:
    """The amount on offer is the Price owed. While one is, an amount that is typed could be either thing."""
    kind = yield from enter_kind()
    owed = _owed(table, seat)
    all_owed = {_ALL_OWED: ("Price owed", str(owed))}
    field = Number("amount", "Amount", _ALL_OWED if owed else None, _AMOUNTS, fix=Fix.NUMBER)
    typed = yield replace(field, words=all_owed)
    tabs = ("As Price", "Ask me", "As damage") if owed else ("", "", "")
    said = yield Toggle("as price", Button.GIVE, tabs, _UNSAID if owed else _DAMAGE)
    amount, asks = typed or owed, typed and said == _UNSAID
    note = "Next: Price or damage?" if asks else _would_be(amount, owed, said != _DAMAGE)
    yield Ready("Take harm", notes=(Text(note),), confirm="Next" if asks else "Take it")
    as_price = said != _DAMAGE
    if asks:
        shows = (
            Row("Price or damage?", bold=True),
            Row(table.name(seat), f"takes {amount} {kind}"),
            Row("As damage", f"still owes {owed}"),
            Row("As Price", f"then owes {max(0, owed - amount)}"),
        )
        as_price, _ = yield Choice("as price", None, shows, no="Damage", yes="Price")
    return (yield from book(table, [Booking(seat, kind, amount, as_price)]))


def recover(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "who?")
    sheet = table.sheet(seat)
    kind = yield from enter_kind()
    amount = yield Number("amount", "Amount to heal", None, _AMOUNTS, fix=Fix.NUMBER)
    yield Ready("Heal", confirm="Heal")
    group, name = ledger.TAKEN.get(kind, (ledger.INJURIES, ""))
    harms = {each: points for each, points in sheet.with_secrets.values(group).items() if name in ("", each)}
    if not harms:
        yield Show((Banner(sheet.name), Text(f"has no {kind} to heal.")))
        return
    options = tuple(injury(*each) for each in harms.items())
    name = list(harms)[(yield Pick("injury", "Which Injury?", options)) if len(harms) > 1 else 0]
    row = Row(sheet.name, (yield from changed(sheet, (group, name), sheet.add(group, name, -amount))))
    yield from table.write(ledger.LAST_BOOKED, seat)
    yield Fact("booking", (row,), {"seat": seat, "what": kind, "amount": -min(amount, harms[name])})
    yield Gist(f"{sheet.name} recovers", f"{kind.capitalize()} {amount}")
    yield Show((Banner("HEALED"), row))
