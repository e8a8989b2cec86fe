"""Harming or healing by a roll's total, from its result."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules import wounds
from rules.counters import COUNTERS
from rules.edits import Address
from rules.seating import seat_field
from rules.sheet_form import SheetLine
from rules.steps import (
    Button,
    Fact,
    FollowUp,
    Gist,
    Listed,
    Mode,
    Offer,
    Procedure,
    Ready,
    Show,
    Toggle,
    Who,
)
from rules.table import SEATS, Table
from rules.words import Banner, Row, Text

_OFFER = Offer((FollowUp("counter", Button.GIVE, "Harm, heal"),))


class _Harm(NamedTuple):
    """This much comes off each of these counters. An amount below 0 heals."""

    lines: Sequence[SheetLine]
    amount: int


def _counters(table: Table, seat: int, done: Collection[Address]) -> dict[int, SheetLine]:
    """By number: the character's own, and then the table's."""
    sheets = (table.sheet(seat).with_secrets, table.own)
    lines = (SheetLine(sheet, COUNTERS, name) for sheet in sheets for name in sheet.values(COUNTERS))
    return {number: line for number, line in enumerate(lines, 1) if line.address not in done}


def offer_counters(table: Table, total: int, already: Collection[Address] = ()) -> Procedure[None]:
    """The total may change several counters, but each only once, and none that it has changed `already`."""
    done = list(already)
    while total > 0:
        by_seat = {seat: _counters(table, seat, done) for seat in SEATS}
        if not any(by_seat.values()):
            return
        yield _OFFER
        lines, amount = yield from _enter_harm(table, total, by_seat)
        done += [line.address for line in lines]
        rows = []
        for sheet, _, name in lines:
            rows.append(Row(sheet.name, (yield from wounds.deal(sheet, name, amount))))
        yield Fact("edit", tuple(Text(f"{row.name}:  {row.value}") for row in rows))
        yield Gist(result=rows[0].value.partition(",")[0])
        yield Show((Banner(f"{'HARM' if amount > 0 else 'HEAL'} {abs(amount)}"), *rows))


def _forecast(line: SheetLine, amount: int) -> str:
    if line.sheet.is_secret(COUNTERS, line.name):
        return f"takes {amount}" if amount > 0 else f"heals {-amount}"
    return f"{line.value} -> {line.value.plus(-amount)}"


def _enter_harm(table: Table, total: int, by_seat: Mapping[int, Mapping[int, SheetLine]]) -> Procedure[_Harm]:
    lacking = [seat for seat, counters in by_seat.items() if not counters]
    seat = yield seat_field(taken=lacking, caption=f"Harm or heal {total}", ask="who?")
    heals = yield Mode("add", Button.PUSH, ("Or heal", "Or harm"))
    counters, sign, verb = by_seat[seat], -1 if heals else 1, "Heal" if heals else "Harm"
    options = {number: (line.label[0], _forecast(line, sign * total)) for number, line in counters.items()}
    # Each character's list has its own name, so that a corrected seat is asked for its own counter.
    field = Listed(f"counter of {table.sheet(seat).holder}", "Counter", 1 if 1 in options else None, options)
    first = counters[(yield replace(field, caption=table.name(seat), ask=f"{verb.lower()} which?"))]
    lines = yield from _enter_others(first, by_seat)
    halved = yield Toggle("half", Button.GIVE, ("Half" if total > 1 else "", "Whole"))
    amount = total // 2 if halved else total
    review = (Row(f"{line.sheet.name}, {line.name}", _forecast(line, sign * amount)) for line in lines)
    yield Ready(verb, review=tuple(review), confirm=f"{verb} {amount}")
    return _Harm(lines, sign * amount)


def _enter_others(
    first: SheetLine, by_seat: Mapping[int, Mapping[int, SheetLine]]
) -> Procedure[list[SheetLine]]:
    """Further seats may be typed, for the same counter on their sheets."""
    lines, alike = [first], {}
    for seat, counters in by_seat.items():
        for line in counters.values():
            is_alike = line.sheet.holder and line.name == wounds.counter_called(line.sheet, first.name)
            if is_alike and first.sheet.holder and line.address != first.address:
                alike[seat] = line
    while alike:
        field = Who(f"also {len(lines)}", "Seat", None, tuple(alike), anyone=False, fix=None, optional=True)
        if (seat := (yield replace(field, new_row=True, ask="0-9 adds a seat"))) is None:
            break
        lines.append(alike.pop(seat))
    return lines
