"""Taking harm, and recovering from it."""

from collections.abc import Sequence

from rules.rustbelt import ledger
from rules.rustbelt.forms import harm as forms
from rules.rustbelt.wording import harm as words
from rules.steps import Fact, Pick, Procedure, Show, Tally
from rules.table import Table
from rules.words import Banner, Line, Lines, Row, Text


def book(table: Table, bookings: Sequence[ledger.Booking]) -> Procedure[Lines]:
    """Each gets a line of the slip, and the screen that is returned has them all."""
    shown: list[Line] = []
    for place, (seat, kind, amount, as_price) in enumerate(bookings, 1):
        sheet = table.sheet(seat)
        edit, paid_off = yield from ledger.take(sheet, kind, amount, as_price=as_price)
        yield from table.write(ledger.LAST_BOOKED, seat)
        row, notes = words.booked(sheet.name, edit, amount, paid_off)
        if paid_off and place == len(bookings):
            notes += words.still_owes(sheet)
        data = {"seat": seat, "what": kind, "amount": amount, "price": paid_off}
        yield Fact(
            "booking", (row, *notes), data, (Tally(ledger.DAMAGE_TAKEN, sheet.name, amount - paid_off),)
        )
        shown += [Row(sheet.name, words.changed(edit)), *(notes if len(bookings) == 1 else ())]
    return Banner("PRICE TAKEN" if bookings[0].as_price else "DAMAGE TAKEN"), *shown


def take_harm(table: Table) -> Procedure[None]:
    yield Show((yield from book(table, [(yield from forms.enter_harm(table))])))


def recover(table: Table) -> Procedure[None]:
    seat, kind, amount, _ = yield from forms.enter_recovery(table)
    sheet = table.sheet(seat)
    group, name = ledger.TAKEN.get(kind, (ledger.INJURIES.key, ""))
    harms = {each: points for each, points in sheet.group(group).items() if points and name in ("", each)}
    if not harms:
        yield Show((Banner(sheet.name), Text(f"has no {kind} to recover.")))
        return
    options = tuple(words.injury(*each) for each in harms.items())
    name = list(harms)[(yield Pick("injury", "Which Injury?", options)) if len(harms) > 1 else 0]
    amount = min(amount, harms[name])
    row = Row(sheet.name, words.changed((yield from ledger.add(sheet, (group, name), -amount))))
    yield from table.write(ledger.LAST_BOOKED, seat)
    yield Fact("booking", (row,), {"seat": seat, "what": kind, "amount": -amount})
    yield Show((Banner("RECOVERED"), row))
