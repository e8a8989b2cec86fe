"""Each action of the Dice game, from its first key to its last line."""

from collections.abc import Sequence

from rules import everyone
from rules.counting import offer_counters
from rules.dice import book, ledger
from rules.dice.book import Attempt, Reading
from rules.dice.forms import rolls as forms
from rules.dice.forms.written import describe
from rules.dice.wording import bids, results, rolls
from rules.seating import LAST_SEAT, enter_party, enter_seat
from rules.steps import Button, Procedure, Sequel, Throw
from rules.table import Sheet, Table
from rules.words import Lines, Text


def roll(table: Table, *, at_home: bool) -> Procedure[None]:
    """The Dice game's home screen, or else the plain dice of every game, which keep nothing for next time."""
    seats = (yield from everyone.party(table)) or [(yield from enter_seat(table, "Who rolls?"))]
    attempts = yield from forms.attempts(table, seats, at_home=at_home)
    if at_home:
        yield from table.write(LAST_SEAT, seats[0])
    for attempt in attempts:
        yield from table.sheet(attempt.seat).show(ledger.ROLLS, attempt.title)
    readings = yield from _throw(attempts)
    if len(attempts) > 1:
        yield from results.ranked(table, attempts, readings)
        return
    total = yield from results.outcome(attempts[0], readings[0])
    yield from offer_counters(table, total)
    if not (at_home and attempts[0].title):
        yield Sequel(
            Button.PUSH, "More dice", "roll" if at_home else "plain dice", {"seat": seats[0], "plain": 1}
        )


def _throw(attempts: Sequence[Attempt]) -> Procedure[list[list[Reading]]]:
    """A throw has one kind of die, so each term has a key of its own, which those who roll it share."""
    readings: list[list[Reading]] = [[] for _ in attempts]
    while due := {
        place: attempt.roll.terms[len(readings[place])]
        for place, attempt in enumerate(attempts)
        if len(readings[place]) < len(attempt.roll.terms)
    }:
        sides = next(iter(due.values())).thrown[1]
        alike = {place: term for place, term in due.items() if term.thrown[1] == sides}
        dice = yield Throw(sides, tuple(rolls.hand(attempts[place], term) for place, term in alike.items()))
        for (place, term), faces in zip(alike.items(), dice, strict=True):
            readings[place].append(book.read(term, faces))
    return readings


def sealed_bids(table: Table) -> Procedure[None]:
    seats = yield from enter_party(table, bids.TITLE)
    bidders = tuple((seat, table.name(seat)) for seat in seats)
    yield bids.called(bidders)
    yield from bids.revealed(bidders, (yield bids.question(bidders)))


def with_shared(table: Table, sheet: Sheet) -> Lines:
    saved = ledger.saved_rolls(table, sheet).items()
    return tuple(Text(f"{number} {title}:  {describe(value)}") for number, (title, value) in saved)


def own_rolls(table: Table, sheet: Sheet) -> Lines:
    return with_shared(table, sheet)[: len(sheet.group(ledger.ROLLS))]
