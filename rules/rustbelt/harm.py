"""Taking harm, and recovering from it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.rustbelt.ledger import KINDS
from rules.seating import LAST_SEAT, enter_seat, seat_field
from rules.sheet import Edit
from rules.steps import Button, Choice, Fact, Listed, Number, Pick, Procedure, Ready, Show, Switch, Tally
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


def injury(label: str, points: int) -> str:
    unlabelled = label.rstrip("0123456789 ") == ledger.INJURY
    return f"Injury {points}" if unlabelled else f"Injury {points}, {label}"


def changed(edit: Edit) -> str:
    name = ledger.INJURY if edit.group == ledger.INJURIES.key else edit.name
    return f"{name} {edit.old or 0} -> {edit.new or 0}"


def still_owes(sheet: Sheet) -> Lines:
    return (Row(sheet.name, f"still owes {owed}"),) if (owed := sheet.number(*ledger.OWED)) else ()


def listed(sheet: Sheet, kinds: Sequence[str]) -> list[tuple[str, str]]:
    """Each kind, with what the character has of it."""
    amounts = {kind: sheet.public.number(*key) for kind, key in ledger.TAKEN.items()}
    return [(kind.capitalize(), str(amounts.get(kind) or "")) for kind in kinds]


def enter_kind(sheet: Sheet, kinds: tuple[str, ...] = KINDS, ask: str = "which kind?") -> Procedure[str]:
    words = {digit: ("Kind", kind.capitalize()) for digit, kind in enumerate(kinds, 1)}
    options = dict(enumerate(listed(sheet, kinds), 1))
    digit: int = yield Listed("kind", "Kind", None, options, ask=ask, words=words)
    return kinds[digit - 1]


def book(table: Table, bookings: Sequence[Booking]) -> Procedure[Lines]:
    """Each gets a line of the slip, which says whose it is. The screen that is returned has them all."""
    shown: list[Line] = []
    for place, (seat, kind, amount, as_price) in enumerate(bookings, 1):
        sheet = table.sheet(seat)
        if kind == ledger.INJURY:  # Each Injury stands on its own. The other kinds add up.
            name = ledger.INJURIES.free_name(ledger.injuries(sheet))
            edit = yield from sheet.set(ledger.INJURIES.key, name, amount)
        else:
            edit = yield from ledger.add(sheet, ledger.TAKEN[kind], amount)
        if paid_off := min(amount, sheet.number(*ledger.OWED)) if as_price else 0:
            yield from ledger.add(sheet, ledger.OWED, -paid_off)
        yield from sheet.write(ledger.PLAYED, True)
        yield from table.write(ledger.LAST_BOOKED, seat)

        what = {0: ", damage", amount: ", Price"}.get(paid_off, "")
        notes = () if what else texts(f"{paid_off} as Price, {amount - paid_off} as damage", small=True)
        if kind == ledger.INJURY:
            overcome = f"Challenge {character.injury_challenge(amount)} to overcome it"
            faint = "Tough checks to stay conscious" * character.may_pass_out(amount)
            notes += texts(overcome, faint, small=True)
        if paid_off and place == len(bookings):
            notes += still_owes(sheet)
        data = {"seat": seat, "what": kind, "amount": amount, "price": paid_off}
        tally = Tally(ledger.DAMAGE_TAKEN, sheet.name, amount - paid_off)
        yield Fact("booking", (Row(sheet.name, changed(edit) + what), *notes), data, (tally,))
        shown += [Row(sheet.name, changed(edit)), *(notes if len(bookings) == 1 else ())]
    return Banner("PRICE TAKEN" if bookings[0].as_price else "DAMAGE TAKEN"), *shown


def _would_be(amount: int, owed: int, as_price: bool) -> str:
    if not (as_price and owed):
        return f"Damage, leaving {owed} owed" if owed else "Damage"
    left = owed - amount
    return f"{owed} Price and {-left} damage" if left < 0 else f"Price, leaving {left or 'none'} owed"


def take_harm(table: Table) -> Procedure[None]:
    """The amount on offer is the Price owed. While one is, an amount that is typed could be either thing."""
    debts = {seat: min(_AMOUNTS[-1], table.sheet(seat).number(*ledger.OWED)) for seat in SEATS}
    notes = {seat: f"owes {n}" for seat, n in debts.items() if n}
    seat = yield replace(seat_field(default=table.read(LAST_SEAT), ask="who?"), notes=notes)
    kind = yield from enter_kind(table.sheet(seat))
    owed = debts[seat]
    all_owed = {_ALL_OWED: ("Price owed", str(owed))}
    typed = yield Number("amount", "Amount", _ALL_OWED if owed else None, _AMOUNTS, words=all_owed)
    tabs = ("As Price", "Ask me", "As damage") if owed else ("", "", "")
    said = yield Switch("as price", Button.GIVE, tabs, _UNSAID if owed else _DAMAGE, early=True)
    amount, asks = typed or owed, typed and said == _UNSAID
    note = "Next: Price or damage?" if asks else _would_be(amount, owed, said != _DAMAGE)
    yield Ready("Take harm", notes=(Text(note),), confirm="Next" if asks else "Take it")
    as_price = said != _DAMAGE
    if asks:
        shows = (
            Row("Price or damage?", bold=True),
            Row(table.name(seat), f"takes {amount} {kind}"),
            Row("As damage", f"still owes {owed}", small=True),
            Row("As Price", f"then owes {max(0, owed - amount)}", small=True),
        )
        as_price, _ = yield Choice("as price", None, shows, no="Damage", yes="Price")
    yield Show((yield from book(table, [Booking(seat, kind, amount, as_price)])))


def recover(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "who?")
    sheet = table.sheet(seat)
    kind = yield from enter_kind(sheet)
    amount = yield Number("amount", "Amount to recover", None, _AMOUNTS)
    yield Ready("Recover", confirm="Recover")
    group, name = ledger.TAKEN.get(kind, (ledger.INJURIES.key, ""))
    harms = {each: points for each, points in sheet.group(group).items() if points and name in ("", each)}
    if not harms:
        yield Show((Banner(sheet.name), Text(f"has no {kind} to recover.")))
        return
    options = tuple(injury(*each) for each in harms.items())
    name = list(harms)[(yield Pick("injury", "Which Injury?", options)) if len(harms) > 1 else 0]
    amount = min(amount, harms[name])
    row = Row(sheet.name, changed((yield from ledger.add(sheet, (group, name), -amount))))
    yield from table.write(ledger.LAST_BOOKED, seat)
    yield Fact("booking", (row,), {"seat": seat, "what": kind, "amount": -amount})
    yield Show((Banner("RECOVERED"), row))
