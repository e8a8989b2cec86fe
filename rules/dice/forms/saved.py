"""The table file's saved rolls."""

from functools import lru_cache
from typing import NamedTuple

from rules.dice.book import Roll
from rules.dice.forms.notation import parse
from rules.table import Character, Table

ROLLS = "rolls"  # This is their key in the table file.

# The home screen reads a character's rolls again at every key.
_parsed = lru_cache(maxsize=256)(parse)


class Saved(NamedTuple):
    title: str
    notation: str

    @property
    def roll(self) -> Roll:
        return _parsed(self.notation)


def own_rolls(character: Character | None) -> list[Saved]:
    return [Saved(*each) for each in (character.texts if character else {}).get(ROLLS, {}).items()]


def saved_rolls(table: Table, seat: int) -> dict[int, Saved]:
    """By number: the character's own, and then those of the whole table."""
    shared = [Saved(*each) for each in table.cast.texts.get(ROLLS, {}).items()]
    return dict(enumerate([*own_rolls(table.character(seat)), *shared], 1))
