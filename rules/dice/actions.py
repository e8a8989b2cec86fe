"""Each action of the Dice game, from its first key to its last line."""

from rules.dice import book, ledger
from rules.dice.book import Attempt
from rules.dice.forms import rolls as forms
from rules.dice.forms.saved import own_rolls, saved_rolls
from rules.dice.forms.written import describe
from rules.dice.wording import bids, rolls, sheets
from rules.seating import LAST_SEAT, enter_party, enter_seat
from rules.steps import Procedure, Throw
from rules.table import Sheet, Table
from rules.words import Lines


def any_roll(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, rolls.WHO)
    attempt, values, again = yield from forms.any_attempt(table, seat)
    sheet = table.sheet(seat)
    yield rolls.ready(attempt, again=again, odds_from=values.get(forms.ODDS_FROM))
    yield from sheet.write(ledger.LAST_FORM, values)
    yield from sheet.write(ledger.LAST_SAVED, attempt.title or None)
    yield from table.write(LAST_SEAT, seat)
    yield from _roll(attempt)


def plain_roll(table: Table) -> Procedure[None]:
    """This runs in every game, so it keeps nothing for next time."""
    attempt, values = yield from forms.plain_first(table, (yield from enter_seat(table, rolls.WHO)))
    yield rolls.ready(attempt, odds_from=values.get(forms.ODDS_FROM))
    yield from _roll(attempt)


def _roll(attempt: Attempt) -> Procedure[None]:
    """A throw has one kind of die, so each term is a throw with a key of its own."""
    readings = []
    for term in attempt.roll.terms:
        [faces] = yield Throw(term.thrown[1], (rolls.hand(attempt, term),))
        readings.append(book.read(term, faces))
    yield from rolls.outcome(attempt, readings, book.total(attempt.roll, readings))


def sealed_bids(table: Table) -> Procedure[None]:
    seats = yield from enter_party(table, bids.TITLE)
    bidders = tuple((seat, table.name(seat)) for seat in seats)
    yield bids.called(bidders)
    yield from bids.revealed(bidders, (yield bids.question(bidders)))


def list_rolls(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, sheets.WHOSE)
    yield sheets.READY
    saved = [(each.title, describe(each.notation)) for each in saved_rolls(table, seat).values()]
    yield from sheets.listed(seat, table.name(seat), saved)


def sheet(table: Table, sheet: Sheet) -> Lines:
    return sheets.lines([(each.title, describe(each.notation)) for each in own_rolls(sheet)])
