"""The forms that end in a roll: the Dice game's home screen, and the plain dice of every game."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules.dice import ledger, odds
from rules.dice.book import LARGEST_NUMBER, Attempt
from rules.dice.forms import plain, written
from rules.dice.forms.notation import Refusal
from rules.dice.forms.saved import Saved, saved_rolls
from rules.dice.wording.rolls import RESULTS_IN_VIEW
from rules.steps import Button, Field, Fix, Listed, Number, Procedure, Recall, Switch
from rules.table import Sheet, Table

Values = dict[str, int | None]
ODDS_FROM = "odds from"


class Entered(NamedTuple):
    attempt: Attempt
    values: Values  # These are offered again next time.
    again: bool  # It is the seat's last roll, unchanged.


def plain_first(table: Table, seat: int) -> Procedure[tuple[Attempt, Values]]:
    return _noting(_saved_or_plain(table, seat, saved_rolls(table, seat), plain_first=True))


def any_attempt(table: Table, seat: int) -> Procedure[Entered]:
    """A saved roll or plain dice. Until something is typed, it is what the seat rolled last."""
    saved = saved_rolls(table, seat)
    last = _last_values(table.sheet(seat), saved)
    yield Recall(last)
    form = _saved_or_plain(table, seat, saved, plain_first=not saved, plain_last="count" in last)
    attempt, values = yield from _noting(form)
    return Entered(attempt, values, again=values.items() <= last.items())


def _noting(form: Procedure[Attempt]) -> Procedure[tuple[Attempt, Values]]:
    """Run part of a form, and note each of its answers by name."""
    values: Values = {}
    answer = None
    while True:
        try:
            step = form.send(answer)
        except StopIteration as end:
            return end.value, values
        answer = yield step
        if isinstance(step, Field | Switch):
            # A saved target is read afresh next time, since it may have been changed.
            saved = isinstance(step, Field) and step.fix is Fix.FROM_SHEET and answer == step.default
            values[step.name] = None if saved else answer


def _last_values(sheet: Sheet, saved: Mapping[int, Saved]) -> Values:
    """The saved rolls are listed first whatever was rolled last, so that a digit always means the same."""
    values = {"roll": None, **sheet.read(ledger.LAST_FORM), "plain": int(not saved)}
    if (title := sheet.read(ledger.LAST_SAVED)) is None:
        return values
    # A saved roll is found again by its name, because an edit of the table file may have moved it.
    numbers = [number for number, each in saved.items() if each.title == title]
    if not numbers:
        return {}
    return values if values["roll"] in numbers else {**values, "roll": numbers[0]}


def _saved_or_plain(
    table: Table, seat: int, saved: Mapping[int, Saved], *, plain_first: bool, plain_last: bool = False
) -> Procedure[Attempt]:
    rolls = {}
    for number, each in saved.items():
        with suppress(Refusal):  # An earlier release may have stored it. The list of saved rolls says why.
            rolls[number] = written.read(each.notation)
    # Every seat has this switch, so that plain dice stay plain when their seat is corrected.
    listing = not (
        yield Switch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), default=int(plain_first))
    )
    if listing and rolls:
        titles = {number: saved[number].title for number in rolls}
        choice = Listed("roll", "Roll", None, titles, fix=Fix.NUMBER, ask="which roll?")
        if (chosen := (yield replace(choice, optional=plain_last))) is not None:
            roll, target, results = rolls[chosen]
            attempt = Attempt(seat, table.name(seat), roll, titles[chosen], target, results)
            if len(results) > RESULTS_IN_VIEW and odds.known(roll):
                ask = "Type a total to see its odds"
                yield Number(ODDS_FROM, "Odds from", None, range(LARGEST_NUMBER + 1), optional=True, ask=ask)
            return (yield from plain.terms_of(attempt))
    legend = "The table file has no saved rolls." if listing and not rolls else ""
    return (yield from plain.attempt(seat, table.name(seat), legend))
