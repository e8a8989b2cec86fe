"""The form that ends in a roll, for one seat or several: a saved roll, or plain dice."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from rules.dice import attacks, odds, plain, saved
from rules.dice.book import Attack, Attempt
from rules.dice.notation import Refusal
from rules.dice.saved import Saved
from rules.dice.spelling import spell, spell_attempt, spell_target, spell_to_wrap
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.seating import seat_list
from rules.steps import Branch, Button, Fix, Listed, Procedure, Ready, Recall
from rules.table import Sheet, Table
from rules.words import Text, texts

_MOST_TERMS = 5  # With more, a party's different rolls could use up a chain of keys.
# These are the values of the form that a character last rolled with, and the name of the saved roll, if any.
_LAST_FORM = LedgerKey[Mapping[str, int | None]]("last form", {})
_LAST_SAVED = LedgerKey[str | None]("last saved roll", None)


def attempts(
    table: Table, seats: Sequence[int], *, saved_first: bool, recalling: bool = False
) -> Procedure[list[Attempt]]:
    """What each seat is to roll. If it is `recalling`, that is their last roll until something is typed."""
    sheet, rolls = table.sheet(seats[0]), _saved(table, seats)
    titles = {number: title for number, (title, _) in rolls.items()}
    plain_first = int(not (rolls and saved_first))
    last = _last_values(sheet, titles, plain_first) if recalling else {}
    again = yield Recall(last)
    # Every seat has this tab, so that plain dice stay plain when their seat is corrected.
    listing = not (yield Branch("plain", Button.PUSH, ("Plain dice", "Saved rolls"), plain_first))
    which = Listed("roll", "Roll", None, titles, fix=Fix.NUMBER, ask="which roll?", optional="count" in last)
    if listing and rolls and (number := (yield which)):
        title, own = rolls[number]
        chosen = [Attempt(seat, table.name(seat), *saved.read(own[seat]), title) for seat in seats]
        value, edge = own[seats[0]], 0
    else:
        legend = "The table file has no saved rolls." if listing and not rolls else ""
        roll, edge = yield from plain.dice(legend, each=len(seats) > 1)
        chosen, value = [Attempt(seat, table.name(seat), roll) for seat in seats], None
    if value and value.is_attack and len(seats) == 1:
        foe = attacks.last_foe(table, seats[0]) if again else None
        aimed = [(yield from attacks.enter(table, chosen[0], value, foe))]
    else:
        aimed = yield from plain.enter_target(chosen)
    final = yield from plain.enter_edge(aimed, edge)
    is_repeat = again and ("count" in last or bool(last.get("roll")))
    values = yield _ready(final[0], again=is_repeat) if len(seats) == 1 else _ready_for_all(final)
    for attempt in final:
        yield from table.sheet(attempt.seat).show(saved.ROLLS, attempt.title)
    if recalling:
        yield from _remember(sheet, values, final[0], has_own_target=final[0].target == chosen[0].target)
    return final


def _remember(
    sheet: Sheet, values: Mapping[str, int | None], attempt: Attempt, *, has_own_target: bool
) -> Procedure[None]:
    """A saved target is read afresh next time, since it may have been changed, and so is a foe's armour."""
    afresh = {"seat", "everyone", "no roll", "foe"}
    if has_own_target or (attempt.attack and attempt.attack.armour):
        afresh.add("target")
    yield from sheet.write(_LAST_FORM, {name: values[name] for name in values if name not in afresh})
    yield from sheet.write(_LAST_SAVED, attempt.title or None)


def _saved(table: Table, seats: Sequence[int]) -> dict[int, tuple[str, dict[int, Saved]]]:
    """By the first seat's numbers, the names that all have a roll under, and each seat's value."""
    rolls = {seat: saved.numbered(table, table.sheet(seat).with_secrets) for seat in seats}
    named, found = {seat: dict(reversed(rolls[seat].values())) for seat in seats[1:]}, {}
    for number, (title, value) in rolls[seats[0]].items():
        # An earlier release may have stored a text that is now refused. Its sheet says why.
        with suppress(Refusal, KeyError):
            own = {seats[0]: value}
            for seat, each in named.items():
                lacks_it = title not in each and table.sheet(seat).is_npc and not value.is_attack
                own[seat] = _with_nothing_added(value) if lacks_it else each[title]
            read = [saved.read(each) for each in own.values() if named or not each.results]
            if not (named and any(results or len(roll.terms) > _MOST_TERMS for roll, _, results in read)):
                found[number] = title, own
    return found


def _with_nothing_added(value: Saved) -> Saved:
    """An NPC who lacks the roll that everyone makes throws the same dice."""
    roll, _, _ = saved.read(value)
    return value._replace(dice=spell(replace(roll, modifier=0)))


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
    rollers: dict[str, list[Attempt]] = {}
    for each in attempts:
        rollers.setdefault(_described(each), []).append(each)
    if len(rollers) == 1:
        return Ready("Everyone", notes=texts(*rollers))
    parts = []
    for dice, (first, *others) in rollers.items():
        seats = seat_list([each.seat for each in (first, *others)])
        parts.append(f"Seats {seats}: {dice}" if others else f"{first.name}: {dice}")
    return Ready("Everyone", notes=texts(";  ".join(parts)))


def _attack_notes(attempt: Attempt, attack: Attack) -> list[Text]:
    damage = f"for {spell_to_wrap(attack.damage)}" if attack.damage else ""
    return [
        Text(",  ".join(filter(None, (spell_attempt(attempt), attacks.against(attempt, attack), damage))))
    ]


def _ready(attempt: Attempt, *, again: bool) -> Ready:
    """Results are known by their totals here, since their words are a secret. A secret armour has no odds."""
    roll, target, attack, chance = attempt.roll, attempt.target, attempt.attack, ""
    notes = _attack_notes(attempt, attack) if attack else [Text(_described(attempt))]
    if attack and attack.is_armour_secret:
        target = None
    if (target or attempt.results) and (why := odds.why_unknown(roll)):
        notes.append(Text(f"No odds: {why}.", small=True))
    elif target:
        chance = (
            f"{percent(odds.chance_to_hit(roll, target) if attack else odds.chance(roll, target))} to hit"
        )
    elif attempt.results:
        each = (f"{key}: {percent(odds.between(roll, low, high))}" for low, high, key, _ in attempt.results)
        notes.append(Text(",  ".join(each)))
    tab = f"{attempt.title or spell(attempt.as_asked or roll)} again" if again else ""
    return Ready("Attack" if attack else "Dice", chance, notes=tuple(notes), filled=again, again=tab)
