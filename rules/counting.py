"""Harming or healing by a roll's total, from its result."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rules.counters import COUNTERS
from rules.edits import Address
from rules.seating import seat_field
from rules.sheet_form import SheetLine
from rules.sheet_page import change
from rules.steps import Button, FollowUp, Listed, Mode, Offer, Procedure, Ready
from rules.table import SEATS, Table
from rules.words import Row

_OFFER = Offer((FollowUp("counter", Button.GIVE, "Harm, heal"),))


def _counters(table: Table, seat: int, done: Collection[Address]) -> dict[int, SheetLine]:
    """By number: the character's own, and then the table's."""
    sheets = (table.sheet(seat).with_secrets, table.own)
    lines = (SheetLine(sheet, COUNTERS, name) for sheet in sheets for name in sheet.values(COUNTERS))
    return {number: line for number, line in enumerate(lines, 1) if line.address not in done}


def offer_counters(table: Table, total: int) -> Procedure[None]:
    """The total may change several counters, but each only once."""
    done: list[Address] = []
    while total > 0:
        by_seat = {seat: _counters(table, seat, done) for seat in SEATS}
        if not any(by_seat.values()):
            return
        yield _OFFER
        line, amount = yield from _enter_counter(table, total, by_seat)
        done.append(line.address)
        yield from change(table, line.sheet.add(COUNTERS, line.name, amount))


def _enter_counter(
    table: Table, total: int, by_seat: Mapping[int, Mapping[int, SheetLine]]
) -> Procedure[tuple[SheetLine, int]]:
    lacking = [seat for seat, counters in by_seat.items() if not counters]
    seat = yield seat_field(taken=lacking, caption=f"Harm or heal {total}", ask="who?")
    adds = yield Mode("add", Button.PUSH, ("Or heal", "Or harm"))
    counters, amount = by_seat[seat], total if adds else -total
    options = {
        number: (line.label[0], f"{line.value} -> {line.value.plus(amount)}")
        for number, line in counters.items()
    }
    first, verb = 1 if 1 in options else None, "Heal" if adds else "Harm"
    # Each character's list has its own name, so that a corrected seat is asked for its own counter.
    field = Listed(f"counter of {table.sheet(seat).holder}", "Counter", first, options)
    number = yield replace(field, caption=table.name(seat), ask=f"{verb.lower()} which?")
    yield Ready(table.name(seat), review=(Row(*options[number]),), confirm=f"{verb} {total}")
    return counters[number], amount
