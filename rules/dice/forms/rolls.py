"""The forms that end in a roll: the Dice game's home screen, and the plain dice of every game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.dice import ledger
from rules.dice.book import Attempt
from rules.dice.forms import plain
from rules.dice.forms.saved import Saved, saved_rolls
from rules.steps import Button, Field, Procedure, Recall, Switch
from rules.table import Sheet, Table

Values = dict[str, int | None]


class Entered(NamedTuple):
    attempt: Attempt
    values: Values  # These are offered again next time.
    again: bool  # It is the seat's last roll, unchanged.


def plain_attempt(table: Table, seat: int, legend: str = "") -> Procedure[Attempt]:
    roll = yield from plain.plain_roll(legend)
    return Attempt(seat, table.name(seat), roll, target=(yield from plain.target(roll)))


def any_attempt(table: Table, seat: int) -> Procedure[Entered]:
    """A saved roll or plain dice. Until something is typed, it is what the seat rolled last."""
    saved = saved_rolls(table, seat)
    last = _last_values(table.sheet(seat), saved)
    yield Recall(last)
    attempt, values = yield from _noting(_saved_or_plain(table, seat, saved, plain_last="count" in last))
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
            values[step.name] = answer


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
    table: Table, seat: int, saved: Mapping[int, Saved], *, plain_last: bool
) -> Procedure[Attempt]:
    # Every seat has this switch, so that plain dice stay plain when their seat is corrected.
    if (yield Switch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), default=int(not saved))):
        return (yield from plain_attempt(table, seat))
    if not saved:
        return (yield from plain_attempt(table, seat, "The table file has no saved rolls."))
    titles = {number: each.title for number, each in saved.items()}
    choice = Field("roll", "Roll", None, tuple(saved), correctable=True, options=titles, ask="which roll?")
    if (number := (yield replace(choice, optional=plain_last))) is None:
        return (yield from plain_attempt(table, seat))
    title, roll = saved[number].title, saved[number].roll
    return Attempt(seat, table.name(seat), roll, title, (yield from plain.target(roll, None)))
