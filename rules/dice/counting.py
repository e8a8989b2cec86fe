"""Harming or healing by a roll's total, from its result. Several may take it, and each may save for half."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules import wounds
from rules.counters import COUNTERS
from rules.dice import book, results, saved
from rules.dice.book import Attempt, Roll, Target, Term
from rules.dice.notation import Refusal
from rules.dice.spelling import spell_to_wrap
from rules.dice.written import read
from rules.edits import Address
from rules.reading import name_key
from rules.seating import seat_field
from rules.sheet_lines import SheetLine
from rules.steps import (
    Button,
    Fact,
    Fix,
    FollowUp,
    Gist,
    Listed,
    Mode,
    Number,
    Offer,
    Procedure,
    Ready,
    Show,
    Toggle,
    Who,
)
from rules.table import SEATS, Table
from rules.words import Banner, Row, Text

_HEALING = ("heal", "cure")
_D20 = Roll((Term(1, 20),))
_OFFER = Offer((FollowUp("counter", Button.GIVE, "Harm, heal"),))


class _Harm(NamedTuple):
    """An amount to take off each of some counters. An amount below 0 heals."""

    lines: Sequence[SheetLine]
    amount: int
    saves: Sequence[Attempt] = ()  # If there are any, each line has one. Whoever succeeds takes half.


def _counters(table: Table, seat: int, done: Collection[Address]) -> dict[int, SheetLine]:
    """The counters that a seat has left to change, by number: the character's own, and then the table's."""
    sheets = (table.sheet(seat).with_secrets, table.own)
    lines = (SheetLine(sheet, COUNTERS, name) for sheet in sheets for name in sheet.values(COUNTERS))
    return {number: line for number, line in enumerate(lines, 1) if line.address not in done}


def offer_counters(
    table: Table, total: int, already: Collection[Address] = (), title: str = ""
) -> Procedure[None]:
    """Offer to harm or heal by a total, on as many counters as are picked.

    Each counter takes the total only once, and those that have had it `already` not at all. If the roll's
    `title` is such as "heal", the form starts on healing.
    """
    heals = name_key(title).startswith(_HEALING)
    done = list(already)
    while total > 0:
        by_seat = {seat: _counters(table, seat, done) for seat in SEATS}
        if not any(by_seat.values()):
            return
        yield _OFFER
        harm = yield from _enter_harm(table, total, by_seat, healing=heals)
        done += [line.address for line in harm.lines]
        yield from _deal(harm)


def _deal(harm: _Harm) -> Procedure[None]:
    """Throw any saves, and then change each counter."""
    amounts = [harm.amount] * len(harm.lines)
    notes = []
    dice = yield from results.throw(harm.saves)
    for index, (save, readings) in enumerate(zip(harm.saves, dice, strict=True)):
        succeeds = book.succeeds(save, readings)
        if succeeds:
            amounts[index] //= 2
        notes.append(Row(save.name, f"{book.total(save.roll, readings)}, {'saves' if succeeds else 'fails'}"))
    target = harm.saves[0].target if harm.saves else None
    if target:
        yield Fact(
            "saves", (Text(f"A save of {target.number} halves it."), *notes), {"target": target.number}
        )
    rows = []
    for (sheet, _, name), amount in zip(harm.lines, amounts, strict=True):
        words = yield from wounds.deal(sheet, name, amount)
        rows.append(Row(sheet.name, words))
    yield Fact("edit", tuple(Text(f"{row.name}:  {row.value}") for row in rows))
    yield Gist(result=rows[0].value.partition(",")[0])
    yield Show((Banner(f"{'HARM' if harm.amount > 0 else 'HEAL'} {abs(harm.amount)}"), *rows, *notes))


def _forecast(line: SheetLine, amount: int) -> str:
    """What taking this amount off a counter would do, in words that keep a secret counter's number back."""
    if line.sheet.is_secret(COUNTERS, line.name):
        return f"takes {amount}" if amount > 0 else f"heals {-amount}"
    return f"{line.value} -> {line.value.plus(-amount)}"


def _enter_harm(
    table: Table, total: int, by_seat: Mapping[int, Mapping[int, SheetLine]], *, healing: bool
) -> Procedure[_Harm]:
    """Ask whose counter changes, who else's, whether by half, and whether they save."""
    lacking = [seat for seat, counters in by_seat.items() if not counters]
    seat = yield seat_field(taken=lacking, caption=f"Harm or heal {total}", ask="who?")
    heals = yield Mode("add", Button.PUSH, ("Or heal", "Or harm"), int(healing))
    counters = by_seat[seat]
    sign = -1 if heals else 1
    verb = "Heal" if heals else "Harm"
    options = {number: (line.label[0], _forecast(line, sign * total)) for number, line in counters.items()}
    # Each character's list has its own name, so that a corrected seat is asked for its own counter.
    field = Listed(f"counter of {table.sheet(seat).holder}", "Counter", 1 if 1 in options else None, options)
    legend = "Pick one, then add more seats"
    picked = yield replace(field, caption=table.name(seat), ask=f"{verb.lower()} which?", legend=legend)
    first = counters[picked]
    lines = yield from _enter_others(first, by_seat)
    may_save = not heals and first.sheet.holder
    has_saves = yield Toggle("saves", Button.PUSH, ("Saves", "No saves") if may_save else ("", ""))
    halved = yield Toggle("half", Button.GIVE, ("Half" if total > 1 else "", "Whole"))
    amount = total // 2 if halved else total
    review = (Row(f"{line.sheet.name}, {line.name}", _forecast(line, sign * amount)) for line in lines)
    if may_save and has_saves:
        yield Ready(verb, review=(*review, Text("Each saves for half.")), confirm="Next")
        saves = yield from _enter_saves(table, lines)
        return _Harm(lines, amount, saves)
    yield Ready(verb, review=tuple(review), confirm=f"{verb} {amount}")
    return _Harm(lines, sign * amount)


def _checks(table: Table, seat: int) -> dict[str, Roll]:
    """The saved rolls that could be a save. Each has one kind of die, and no foe or results."""
    found: dict[str, Roll] = {}
    for title, value in saved.numbered(table, table.sheet(seat).with_secrets).values():
        with suppress(Refusal):
            roll, _, named_results = read(value)
            has_another_use = value.is_attack or named_results or saved.is_for_initiative(title)
            if len(roll.terms) == 1 and not has_another_use:
                found.setdefault(title, roll)
    return found


def _enter_saves(table: Table, lines: Sequence[SheetLine]) -> Procedure[list[Attempt]]:
    """Ask for the save, among the first character's rolls. Anyone with none of that name throws a d20."""
    seats = table.seats_of(line.sheet.holder for line in lines)
    rolls = {seat: _checks(table, seat) for seat in seats}
    titles = dict(enumerate(rolls[seats[0]], 1))
    number = yield Listed("save", "Save", None, titles | {0: "A plain d20"}, ask="which roll?")
    needed = yield Number(
        "needed", "To beat", None, range(1, 100), usual=range(5, 31), fix=Fix.NUMBER, new_row=True
    )
    saves = []
    for seat in seats:
        title = titles[number] if titles.get(number) in rolls[seat] else ""
        saves.append(
            Attempt(seat, table.name(seat), rolls[seat].get(title, _D20), Target(needed), title=title)
        )
    review = (Row(each.name, spell_to_wrap(each.roll)) for each in saves)
    yield Ready("Saves", f"need {needed}", review=tuple(review), always=True)
    for save in saves:
        yield from table.sheet(save.seat).show(saved.ROLLS, save.title)
    return saves


def _enter_others(
    first: SheetLine, by_seat: Mapping[int, Mapping[int, SheetLine]]
) -> Procedure[list[SheetLine]]:
    """Ask for more seats that have a counter of the same name. Returns all the lines, `first` included."""
    lines = [first]
    if not first.sheet.holder:  # The table's own counter is changed alone.
        return lines
    alike = {}
    for seat, counters in by_seat.items():
        for line in counters.values():
            is_alike = line.sheet.holder and line.name == wounds.counter_called(line.sheet, first.name)
            if is_alike and line.address != first.address:
                alike[seat] = line
    while alike:
        field = Who(f"also {len(lines)}", "Seat", None, tuple(alike), anyone=False, fix=None, optional=True)
        seat = yield replace(field, new_row=True, ask="0-9 adds a seat")
        if seat is None:
            break
        lines.append(alike.pop(seat))
    return lines
