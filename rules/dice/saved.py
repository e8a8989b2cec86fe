"""The group of saved rolls on a sheet: how they are entered, listed and put in words."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from rules.counters import HP
from rules.dice import plain
from rules.dice.book import LARGEST_NUMBER
from rules.dice.notation import Refusal
from rules.dice.shapes import shapes
from rules.dice.spelling import spell, spell_target, spell_to_wrap
from rules.dice.written import Saved, damage_roll, from_file, read
from rules.groups import ANY_NAME, Gear
from rules.inputs import Input, Inputs, Shape
from rules.reading import MAX_NAME, Unreadable, name_key
from rules.steps import Choice, Procedure, Ready
from rules.table import Sheet, Table
from rules.words import Lines, Row, Text

_USUAL_ARMOUR = "ac"


class SavedRolls(Gear[Saved]):
    """Rolls that are kept by name, on a character's sheet or on the table's."""

    for_table = in_every_game = True

    def load(self, stored: Any) -> Saved:
        return Saved(*stored)

    def parse(self, name: str, given: object) -> Saved:
        try:
            return from_file(given)
        except Refusal as refusal:
            raise Unreadable(refusal.cause, given, str(refusal).removeprefix(refusal.cause)) from refusal

    def inputs(self) -> Inputs:
        """A field for each part but the results. A roll that has results is therefore kept as it is."""
        target = Input(numbers=range(-LARGEST_NUMBER, LARGEST_NUMBER + 1), optional=True)
        no_number = Shape(r"(?![+-]*\p{Nd}+$).*", "Type the name of a counter here, and not a number.")
        counter = Input(longest=MAX_NAME, shapes=(no_number,), optional=True)
        parts = (
            Input("Dice", "1d20+5", shapes=shapes(may_be_a_number=False), part="dice"),
            counter._replace(label="Against the foe's", example=f"such as {_USUAL_ARMOUR}", part="against"),
            Input("Damage", shapes=shapes(may_be_a_number=True), optional=True, part="damage"),
            counter._replace(label="Comes off their", example=HP, part="off", needs="damage"),
            target._replace(label="At least", part="over", excludes=("against",)),
            target._replace(label="At most", part="under", excludes=("against", "over")),
        )
        return Inputs({}, ANY_NAME, parts, "Attack or target", "Saved rolls, such as 2d6, 1d20+5 or 4d6kh3.")

    def spelt(self, value: Saved) -> str | dict[str, Any]:
        # The record sorts results by their spelling, so put them back in the order of their totals.
        with suppress(Refusal):
            _, _, results = read(value)
            value = value._replace(results={each.totals: each.words for each in results} or None)
        parts = {name: part for name, part in value._asdict().items() if part is not None}
        return parts if len(parts) > 1 else value.dice

    def words(self, value: Saved) -> str:
        """The roll in brief. Its results are only counted, since their words are a secret."""
        try:
            roll, target, results = read(value)
        except Refusal as refusal:  # An earlier release may have stored it.
            return f"cannot be rolled, as {refusal.cause}"
        phrases = [spell_to_wrap(roll)]
        if target:
            phrases.append(spell_target(target))
        elif results:
            phrases.append(f"{len(results)} results")
        if value.against:
            phrases.append(f"against {value.against}")
        if value.damage:
            phrases.append(f"for {spell_to_wrap(damage_roll(value.damage))}")
        if value.off:
            phrases.append(f"off {value.off}")
        return ",  ".join(phrases)

    def enter(self, name: str, was: Saved | None) -> Procedure[Saved]:
        """Ask for one kind of dice and a bonus, and then for the same again as an attack's damage."""
        if was and was.results:
            yield Ready(
                name, review=(Text("Change a roll that has results in the table file."),), confirm="OK"
            )
            return was
        roll = yield from plain.one_kind(name or "New roll")
        yield Ready(name or "New roll", notes=(Text(spell(roll)),), confirm="Next")
        new = (was or Saved(""))._replace(dice=spell(roll))
        has_target = new.over is not None or new.under is not None
        against = None if has_target else (new.against or _USUAL_ARMOUR)
        about = f"It takes a foe, and a hit deals damage off their {new.off or HP}."
        shows = (Row(f"Is {spell(roll)} an attack?", bold=True), Text(about))
        if not (yield Choice("attack", None, shows, no="No", yes="Attack")).yes:
            return Saved(new.dice, new.over, new.under)
        damage = yield from plain.one_kind("Damage")
        attack = new._replace(against=against, damage=spell(damage))
        yield Ready("Damage", notes=(Text(self.words(attack)),), confirm="Save" if name else "Name it")
        return attack

    def contrast(self, name: str, spelt: Sequence[Any]) -> list[str]:
        """Each version's dice alone, since the words of results are a secret."""
        return [f"{each['dice']}, ..." if isinstance(each, dict) else (each or "none") for each in spelt]

    def old_and_new(self, name: str, old: Saved | None, new: Saved | None) -> str:
        if old == new:
            return ""
        has_more_than_dice = any(each and each != Saved(each.dice) for each in (old, new))
        if has_more_than_dice:
            return f"{name} roll {'removed' if new is None else 'saved'}"
        return f"{name} {old.dice if old else 'none'} -> {new.dice if new else 'none'}"


ROLLS = SavedRolls("rolls")


def is_for_initiative(title: str) -> bool:
    """Whether a saved roll of this name gives a place in a fight's order."""
    return name_key(title) in ("initiative", "init")


def numbered(table: Table, sheet: Sheet) -> dict[int, tuple[str, Saved]]:
    """The name and value of each roll that a character can pick, by number: their own, then the table's."""
    return dict(enumerate([*sheet.values(ROLLS).items(), *table.own.values(ROLLS).items()], 1))


def on_sheet(table: Table, sheet: Sheet) -> Lines:
    """A line for each roll. An NPC's attack may have been seen only to miss, so its damage is a secret."""
    lines = []
    for number, (title, value) in numbered(table, sheet).items():
        if sheet.is_npc and not sheet.sees_secrets:
            value = value._replace(damage=None, off=None)
        lines.append(Text(f"{number} {title}:  {ROLLS.words(value)}"))
    return tuple(lines)
