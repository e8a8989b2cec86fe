"""The form that ends in a roll, for one seat or several: a saved roll, or plain dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from rules.dice import odds, plain, saved
from rules.dice.book import Attempt
from rules.dice.notation import Refusal
from rules.dice.saved import Saved
from rules.dice.spelling import spell, spell_attempt, spell_target
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.steps import Branch, Button, Fix, Listed, Procedure, Ready, Recall
from rules.table import Sheet, Table
from rules.words import Row, Text

_MOST_TERMS = 5  # With more, a party's different rolls could use up a chain of keys.
# These are the values of the form that a character last rolled with, and the name of the saved roll, if any.
_LAST_FORM = LedgerKey[Mapping[str, int | None]]("last form", {})
_LAST_SAVED = LedgerKey[str | None]("last saved roll", None)


def attempts(table: Table, seats: Sequence[int], *, at_home: bool) -> Procedure[list[Attempt]]:
    """At home, saved rolls are listed first, and until something is typed it is what the seat rolled last."""
    sheet, rolls, edge = table.sheet(seats[0]), _saved(table, seats), 0
    titles = {number: title for number, (title, _) in rolls.items()}
    plain_first, recalling = int(not (rolls and at_home)), at_home and len(seats) == 1
    last = _last_values(sheet, titles, plain_first) if recalling else {}
    again = yield Recall(last)
    # Every seat has this tab, so that plain dice stay plain when their seat is corrected.
    listing = not (yield Branch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), plain_first))
    which = Listed("roll", "Roll", None, titles, fix=Fix.NUMBER, ask="which roll?", optional="count" in last)
    if listing and rolls and (number := (yield which)):
        title, own = rolls[number]
        chosen = [Attempt(seat, table.name(seat), *saved.read(own[seat]), title) for seat in seats]
    else:
        legend = "The table file has no saved rolls." * (listing and not rolls)
        roll, edge = yield from plain.dice(legend, each=len(seats) > 1)
        chosen = [Attempt(seat, table.name(seat), roll) for seat in seats]
    final = yield from plain.on_terms(chosen, edge)
    ready = _ready(final[0], again=again and ("count" in last or bool(last.get("roll"))))
    values = yield ready if len(seats) == 1 else _ready_for_all(final)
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


def _described(attempt: Attempt) -> str:
    return spell_attempt(attempt) + (f",  needs {spell_target(attempt.target)}" if attempt.target else "")


def _ready_for_all(attempts: Sequence[Attempt]) -> Ready:
    """Those who roll one saved roll may each have other dice for it."""
    if len({*map(_described, attempts)}) == 1:
        return Ready("Everyone", notes=(Text(_described(attempts[0])),))
    return Ready("Everyone", notes=tuple(Row(each.name, _described(each)) for each in attempts))


def _ready(attempt: Attempt, *, again: bool) -> Ready:
    """Results are known by their totals here, since their words are a secret."""
    roll, target, chance = attempt.roll, attempt.target, ""
    notes = [Text(_described(attempt))]
    if (target or attempt.results) and not odds.known(roll):
        notes.append(Text(f"No odds: {'it adds dice' if roll.adds_dice else 'it is too large'}.", small=True))
    elif target:
        chance = f"{percent(odds.chance(roll, target))} to hit"
    elif attempt.results:
        each = (f"{key}: {percent(odds.between(roll, low, high))}" for low, high, key, _ in attempt.results)
        notes.append(Text(",  ".join(each)))
    tab = f"{attempt.title or spell(attempt.as_asked or roll)} again" if again else ""
    return Ready("Dice", chance, notes=tuple(notes), filled=again, again=tab)
