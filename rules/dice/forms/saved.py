"""The table file's saved rolls."""

from typing import NamedTuple

from rules.table import Character, Table

ROLLS = "rolls"  # This is their key in the table file.


class Saved(NamedTuple):
    title: str
    notation: str


def own_rolls(character: Character | None) -> list[Saved]:
    return [Saved(*each) for each in (character.texts if character else {}).get(ROLLS, {}).items()]


def saved_rolls(table: Table, seat: int) -> dict[int, Saved]:
    """By number: the character's own, and then those of the whole table."""
    shared = [Saved(*each) for each in table.cast.texts.get(ROLLS, {}).items()]
    return dict(enumerate([*own_rolls(table.character(seat)), *shared], 1))
