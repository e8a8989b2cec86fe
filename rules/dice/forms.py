"""The form that ends in a roll, for one seat or several: a saved roll, or plain dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.dice import attacks, odds, plain, saved
from rules.dice.book import Attack, Attempt
from rules.dice.notation import Refusal
from rules.dice.spelling import spell, spell_attempt, spell_target, spell_to_wrap
from rules.dice.written import Saved, read
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.seating import seat_list
from rules.steps import Branch, Button, Fix, Listed, Procedure, Ready, Recall
from rules.table import Sheet, Table
from rules.words import Text, texts

_MOST_TERMS = 5  # With more, a party's different rolls could use up a chain of keys.
# The values of the form that a character last rolled with, and the name of the saved roll, if any.
_LAST_FORM = LedgerKey[Mapping[str, int | None]]("last form", {})
_LAST_SAVED = LedgerKey[str | None]("last saved roll", None)
_OPENERS = {"plain", "roll", "count wide", "count"}  # A new roll begins with one of these fields or tabs.


def attempts(
    table: Table, seats: Sequence[int], *, saved_first: bool, recalling: bool = False
) -> Procedure[list[Attempt]]:
    """Ask what each seat is to roll. With `recalling`, that is their last roll until they begin another."""
    sheet = table.sheet(seats[0])
    rolls = _saved(table, seats)
    titles = {number: title for number, (title, _) in rolls.items()}
    plain_default = 0 if rolls and saved_first else 1
    last = _last_values(sheet, titles, plain_default) if recalling else {}
    again = yield Recall(last, unless=_OPENERS & last.keys())
    # Every seat has this tab, so that plain dice stay plain when their seat is corrected.
    wants_plain = yield Branch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), plain_default)
    last_was_plain = "count" in last
    number = None
    if rolls and not wants_plain:
        number = yield Listed(
            "roll", "Roll", None, titles, fix=Fix.NUMBER, ask="which roll?", optional=last_was_plain
        )
    value = None
    edge = 0
    if number:
        title, by_seat = rolls[number]
        chosen = [Attempt(seat, table.name(seat), *read(by_seat[seat]), title) for seat in seats]
        value = by_seat[seats[0]]
    else:
        legend = "" if rolls or wants_plain else "The table file has no saved rolls."
        roll, edge = yield from plain.dice(legend, for_several=len(seats) > 1)
        chosen = [Attempt(seat, table.name(seat), roll) for seat in seats]
    if value and value.is_attack and len(seats) == 1:
        foe = attacks.last_foe(table, seats[0]) if again else None
        aimed = [(yield from attacks.enter(table, chosen[0], value, foe))]
    else:
        aimed = yield from plain.enter_target(chosen)
    final = yield from plain.enter_edge(aimed, edge)
    is_repeat = again and (last_was_plain or bool(last.get("roll")))
    values = yield (_ready(final[0], again=is_repeat) if len(seats) == 1 else _ready_for_all(final))
    for attempt in final:
        yield from table.sheet(attempt.seat).show(saved.ROLLS, attempt.title)
    if recalling:
        yield from _remember(sheet, values, final[0], has_own_target=final[0].target == chosen[0].target)
    return final


def _remember(
    sheet: Sheet, values: Mapping[str, int | None], attempt: Attempt, *, has_own_target: bool
) -> Procedure[None]:
    """Keep a form's values for the character's next roll.

    A saved target is read afresh next time, since it may have been changed, and so is a foe's armour.
    """
    afresh = {"seat", "everyone", "no roll", "foe"}
    if has_own_target or (attempt.attack and attempt.attack.armour):
        afresh.add("target")
    yield from sheet.write(_LAST_FORM, {name: values[name] for name in values if name not in afresh})
    yield from sheet.write(_LAST_SAVED, attempt.title or None)


def _saved(table: Table, seats: Sequence[int]) -> dict[int, tuple[str, dict[int, Saved]]]:
    """The saved rolls that all these seats can make, under the first seat's numbers.

    Each is a title, and every seat's own roll of that title.
    """
    first, *others = seats
    rolls = {seat: saved.numbered(table, table.sheet(seat).with_secrets) for seat in seats}
    # Reversing lets a character's own roll win over one of the table's with the same title.
    by_title = {seat: dict(reversed(rolls[seat].values())) for seat in others}
    found = {}
    for number, (title, value) in rolls[first].items():
        # A roll is left out if somebody lacks it, or if an earlier release stored a text that is now
        # refused. Its sheet then says why.
        with suppress(KeyError, Refusal):
            by_seat = {first: value}
            for seat, own in by_title.items():
                borrows = title not in own and table.sheet(seat).is_npc and not value.is_attack
                by_seat[seat] = _with_nothing_added(value) if borrows else own[title]
            if all(_can_be_rolled(each, by_a_party=bool(others)) for each in by_seat.values()):
                found[number] = title, by_seat
    return found


def _can_be_rolled(value: Saved, *, by_a_party: bool) -> bool:
    """Whether to list a roll. A party's has few terms and no results. May raise `Refusal`."""
    if value.results:
        return not by_a_party
    roll, _, _ = read(value)
    return len(roll.terms) <= _MOST_TERMS or not by_a_party


def _with_nothing_added(value: Saved) -> Saved:
    """The same dice with no modifier, for an NPC who lacks the roll that everyone makes."""
    roll, _, _ = read(value)
    return value._replace(dice=spell(replace(roll, modifier=0)))


def _last_values(sheet: Sheet, titles: dict[int, str], plain_default: int) -> dict[str, int | None]:
    """The form's values for a character's last roll. There are none if that was a saved roll now gone."""
    # The first screen is the same whatever was rolled last, so that a digit always means the same.
    values = {"roll": None, "target": None, **sheet.read(_LAST_FORM), "plain": plain_default}
    title = sheet.read(_LAST_SAVED)
    if title is None:
        return values
    # A saved roll is found again by its name, because an edit of the table file may have moved it.
    numbers = [number for number, each in titles.items() if each == title]
    if not numbers:
        return {}
    return values if values["roll"] in numbers else {**values, "roll": numbers[0]}


def _described(attempt: Attempt) -> str:
    return spell_attempt(attempt) + (f",  needs {spell_target(attempt.target)}" if attempt.target else "")


def _ready_for_all(attempts: Sequence[Attempt]) -> Ready:
    """The end of a party's form. Where their dice for one saved roll differ, it says who has which."""
    rollers: dict[str, list[Attempt]] = {}
    for attempt in attempts:
        rollers.setdefault(_described(attempt), []).append(attempt)
    if len(rollers) == 1:
        return Ready("Everyone", notes=texts(*rollers))
    parts = []
    for dice, alike in rollers.items():
        who = f"Seats {seat_list([each.seat for each in alike])}" if len(alike) > 1 else alike[0].name
        parts.append(f"{who}: {dice}")
    return Ready("Everyone", notes=texts(";  ".join(parts)))


def _described_attack(attempt: Attempt, attack: Attack) -> str:
    damage = f"for {spell_to_wrap(attack.damage)}" if attack.damage else ""
    return ",  ".join(filter(None, (spell_attempt(attempt), attacks.against(attempt, attack), damage)))


def _ready(attempt: Attempt, *, again: bool) -> Ready:
    """The end of one seat's form, with the roll's odds, unless they would give away a secret armour."""
    roll, target, attack = attempt.roll, attempt.target, attempt.attack
    notes = [Text(_described_attack(attempt, attack) if attack else _described(attempt))]
    if attack and attack.is_armour_secret:
        target = None
    why_no_odds = odds.why_unknown(roll) if target or attempt.results else ""
    chance = ""
    if why_no_odds:
        notes.append(Text(f"No odds: {why_no_odds}.", small=True))
    elif target:
        share = odds.chance_to_hit(roll, target) if attack else odds.chance(roll, target)
        chance = f"{percent(share)} to hit"
    elif attempt.results:
        # Results go by their totals here, since their words are a secret.
        shares = (
            f"{each.totals}: {percent(odds.between(roll, each.low, each.high))}" for each in attempt.results
        )
        notes.append(Text(",  ".join(shares)))
    tab = f"{attempt.title or spell(attempt.as_asked or roll)} again" if again else ""
    return Ready("Attack" if attack else "Dice", chance, notes=tuple(notes), filled=again, again=tab)
