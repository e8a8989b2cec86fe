"""Each action of the Dice game, from its first key to its last line."""

from collections.abc import Sequence

from rules import everyone
from rules.counting import offer_counters
from rules.dice import book, forms, results, saved
from rules.dice.book import Attempt, Reading
from rules.seating import LAST_SEAT, enter_party, enter_seat, seat_names
from rules.steps import Bids, Button, Fact, Procedure, Sequel, Show, Throw
from rules.table import Table
from rules.words import Row, texts


def roll(table: Table, *, at_home: bool) -> Procedure[None]:
    """The Dice game's home screen, or else the plain dice of every game, which keep nothing for next time."""
    seats = (yield from everyone.party(table)) or [(yield from enter_seat(table, "Who rolls?"))]
    attempts = yield from forms.attempts(table, seats, at_home=at_home)
    if at_home:
        yield from table.write(LAST_SEAT, seats[0])
    for attempt in attempts:
        yield from table.sheet(attempt.seat).show(saved.ROLLS, attempt.title)
    readings = yield from _throw(attempts)
    if len(attempts) > 1:
        yield from results.ranked(table, attempts, readings)
        return
    total = yield from results.outcome(attempts[0], readings[0])
    if not (at_home and attempts[0].title):
        action = "roll" if at_home else "plain dice"
        yield Sequel(Button.PUSH, "More dice", action, {"seat": seats[0], "plain": 1})
    yield from offer_counters(table, total)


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
        dice = yield Throw(sides, tuple(results.hand(attempts[place], term) for place, term in alike.items()))
        for (place, term), faces in zip(alike.items(), dice, strict=True):
            readings[place].append(book.read(term, faces))
    return readings


def sealed_bids(table: Table) -> Procedure[None]:
    """The round is on record before anyone bids, so that one which is given up leaves a void."""
    seats = yield from enter_party(table, "Sealed bids")
    yield Fact("bidders", texts(f"Bidding: {seat_names(table, seats)}"), {"seats": seats})
    bidders = tuple((seat, table.name(seat)) for seat in seats)
    bids = yield Bids("bids", bidders, "Sealed bids", "All are revealed together.")
    highest_first = sorted(zip(seats, bids, strict=True), key=lambda each: -each[1])
    rows = tuple(Row(table.name(seat), str(bid)) for seat, bid in highest_first)
    yield Fact("bids", rows, {"seats": seats, "bids": list(bids)})
    tied = bids.count(max(bids)) > 1
    headline = Row("A tie for highest", bold=True) if tied else Row(rows[0].name, "is highest", bold=True)
    yield Show((headline, *rows))
