"""The form that ends in a roll, for one seat or several: a saved roll, or plain dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.dice import odds, plain, saved
from rules.dice.book import LARGEST_NUMBER, Attempt
from rules.dice.notation import Refusal
from rules.dice.saved import Saved
from rules.dice.spelling import spell, spell_target, spell_to_wrap
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.steps import Button, Fix, Listed, Number, Procedure, Ready, Recall, Switch
from rules.table import Sheet, Table
from rules.words import Text

_MOST_TERMS = 5  # With more, a party's different rolls could use up a chain of keys.
_LONGEST_ON_A_TAB = 7
_LONGEST_IN_A_FORM = 30
_RESULTS_IN_VIEW = 6
# These are the values of the form that a character last rolled with, and the name of the saved roll, if any.
_LAST_FORM = LedgerKey[Mapping[str, int | None]]("last form", {})
_LAST_SAVED = LedgerKey[str | None]("last saved roll", None)


def attempts(table: Table, seats: Sequence[int], *, at_home: bool) -> Procedure[list[Attempt]]:
    """At home, saved rolls are listed first, and until something is typed it is what the seat rolled last."""
    sheet, rolls, edge, odds_from = table.sheet(seats[0]), _saved(table, seats), 0, None
    titles = {number: title for number, (title, _) in rolls.items()}
    plain_first, recalling = int(not (rolls and at_home)), at_home and len(seats) == 1
    last = _last_values(sheet, titles, plain_first) if recalling else {}
    again = yield Recall(last)
    # Every seat has this switch, so that plain dice stay plain when their seat is corrected.
    listing = not (yield Switch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), plain_first))
    which = Listed("roll", "Roll", None, titles, fix=Fix.NUMBER, ask="which roll?", optional="count" in last)
    if listing and rolls and (number := (yield which)):
        title, own = rolls[number]
        chosen = [Attempt(seat, table.name(seat), *saved.read(own[seat]), title) for seat in seats]
    else:
        legend = "The table file has no saved rolls." * (listing and not rolls)
        roll, edge = yield from plain.dice(legend, each=len(seats) > 1)
        chosen = [Attempt(seat, table.name(seat), roll) for seat in seats]
    if len(chosen[0].results) > _RESULTS_IN_VIEW and odds.known(chosen[0].roll):
        odds_from = yield Number("odds from", "Odds from", None, range(LARGEST_NUMBER + 1), optional=True)
    final = yield from plain.on_terms(chosen, edge)
    ready = _ready(final[0], odds_from, again=again and ("count" in last or bool(last.get("roll"))))
    values = yield ready if len(seats) == 1 else replace(ready, title="Everyone", chance="")
    if recalling:
        # A saved target is read afresh next time, since it may have been changed.
        fresh = ("seat", "everyone", "target" * (final[0].target == chosen[0].target))
        yield from sheet.write(_LAST_FORM, {name: values[name] for name in values if name not in fresh})
        yield from sheet.write(_LAST_SAVED, final[0].title or None)
    return final


def _saved(table: Table, seats: Sequence[int]) -> dict[int, tuple[str, dict[int, Saved]]]:
    """By the first seat's numbers, the names that all have a roll under, and each seat's value."""
    rolls = {seat: saved.numbered(table, table.sheet(seat).with_secrets) for seat in seats}
    named, found = {seat: dict(reversed(rolls[seat].values())) for seat in seats[1:]}, {}
    for number, (title, value) in rolls[seats[0]].items():
        # An earlier release may have stored a text that is now refused. Its sheet says why.
        with suppress(Refusal, KeyError):
            own = {seats[0]: value} | {seat: each[title] for seat, each in named.items()}
            read = [saved.read(each) for each in own.values() if named or not each.results]
            if not (named and any(results or len(roll.terms) > _MOST_TERMS for roll, _, results in read)):
                found[number] = title, own
    return found


def _last_values(sheet: Sheet, titles: dict[int, str], plain_first: int) -> dict[str, int | None]:
    """The first screen is the same whatever was rolled last, so that a digit always means the same."""
    values = {"roll": None, "target": None, **sheet.read(_LAST_FORM), "plain": plain_first}
    if (title := sheet.read(_LAST_SAVED)) is None:
        return values
    # A saved roll is found again by its name, because an edit of the table file may have moved it.
    numbers = [number for number, each in titles.items() if each == title]
    if not numbers:
        return {}
    return values if values["roll"] in numbers else {**values, "roll": numbers[0]}


def _ready(attempt: Attempt, odds_from: int | None, *, again: bool) -> Ready:
    """Results are known by their totals here, since their words are a secret."""
    roll, target, chance = attempt.roll, attempt.target, ""
    # A form may have no button free to turn its screen, so it must fit on one.
    fits = len(spell(roll)) <= _LONGEST_IN_A_FORM
    in_brief = spell_to_wrap(roll) if fits else f"{sum(term.count for term in roll.terms)} mixed dice"
    notes = [Text(in_brief + (f",  needs {spell_target(target)}" if target else ""))]
    if (target or attempt.results) and not odds.known(roll):
        notes.append(Text(f"No odds: {'it adds dice' if roll.adds_dice else 'it is too large'}.", small=True))
    elif target:
        chance = f"{percent(odds.chance(roll, target))} to hit"
    elif attempt.results:
        first = sum(odds_from is not None and each.high < odds_from for each in attempt.results[:-1])
        listed = attempt.results[first : first + _RESULTS_IN_VIEW]
        each = (f"{key}: {percent(odds.between(roll, low, high))}" for low, high, key, _ in listed)
        notes.append(Text(",  ".join(each)))
    tab = f"{spell(roll) if len(spell(roll)) <= _LONGEST_ON_A_TAB else 'Roll'} again"
    return Ready("Dice", chance, notes=tuple(notes), filled=again, again=tab if again else "")
