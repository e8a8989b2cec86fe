"""The form that ends in a roll, for one seat or several: a saved roll, or plain dice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.dice import ledger, odds
from rules.dice.book import LARGEST_NUMBER, Attempt
from rules.dice.forms import plain, written
from rules.dice.forms.notation import Refusal
from rules.dice.wording import rolls as wording
from rules.steps import Button, Fix, Listed, Number, Procedure, Recall, Switch
from rules.table import Sheet, Table


def attempts(table: Table, seats: Sequence[int], *, at_home: bool) -> Procedure[list[Attempt]]:
    """At home, saved rolls are listed first, and until something is typed it is what the seat rolled last."""
    sheet, saved, edge, odds_from = table.sheet(seats[0]), _saved(table, seats), 0, None
    plain_first, recalling = int(not (saved and at_home)), at_home and len(seats) == 1
    last = _last_values(sheet, saved, plain_first) if recalling else {}
    again = yield Recall(last)
    # Every seat has this switch, so that plain dice stay plain when their seat is corrected.
    listing = not (yield Switch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), plain_first))
    titles = {number: first.title for number, (first, *_) in saved.items()}
    which = Listed("roll", "Roll", None, titles, fix=Fix.NUMBER, ask="which roll?", optional="count" in last)
    if listing and saved and (number := (yield which)):
        chosen = saved[number]
    else:
        roll, edge = yield from plain.dice("The table file has no saved rolls." * (listing and not saved))
        chosen = [Attempt(seat, table.name(seat), roll) for seat in seats]
    if len(chosen[0].results) > wording.RESULTS_IN_VIEW and odds.known(chosen[0].roll):
        totals = Number("odds from", "Odds from", None, range(LARGEST_NUMBER + 1), optional=True)
        odds_from = yield totals
    final = yield from plain.on_terms(chosen, edge)
    ready = wording.ready(final[0], odds_from, again=again and ("count" in last or bool(last.get("roll"))))
    values = yield ready if len(seats) == 1 else replace(ready, title="Everyone", chance="")
    if recalling:
        # A saved target is read afresh next time, since it may have been changed.
        fresh = ("seat", "everyone", "target" * (final[0].target == chosen[0].target))
        yield from sheet.write(ledger.LAST_FORM, {name: values[name] for name in values if name not in fresh})
        yield from sheet.write(ledger.LAST_SAVED, final[0].title or None)
    return final


def _saved(table: Table, seats: Sequence[int]) -> dict[int, list[Attempt]]:
    """The first seat's saved rolls by number. For a party, those that all have under the same name."""
    first, *others = (ledger.saved_rolls(table, table.sheet(seat)) for seat in seats)
    named = [dict(reversed(each.values())) for each in others]
    found = {}
    for number, (title, value) in first.items():
        # An earlier release may have stored a roll that is now refused. Its sheet says why.
        with suppress(Refusal, KeyError):
            read = map(written.read, (value, *(each[title] for each in named)))
            all_of = [
                Attempt(seat, table.name(seat), *each, title) for seat, each in zip(seats, read, strict=True)
            ]
            if not (
                others and any(each.results or len(each.roll.terms) > plain.MOST_KINDS for each in all_of)
            ):
                found[number] = all_of
    return found


def _last_values(sheet: Sheet, saved: dict[int, list[Attempt]], plain_first: int) -> dict[str, int | None]:
    """The first screen is the same whatever was rolled last, so that a digit always means the same."""
    values = {"roll": None, "target": None, **sheet.read(ledger.LAST_FORM), "plain": plain_first}
    if (title := sheet.read(ledger.LAST_SAVED)) is None:
        return values
    # A saved roll is found again by its name, because an edit of the table file may have moved it.
    numbers = [number for number, (each, *_) in saved.items() if each.title == title]
    if not numbers:
        return {}
    return values if values["roll"] in numbers else {**values, "roll": numbers[0]}
