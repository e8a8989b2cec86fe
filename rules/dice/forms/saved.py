"""The table file's saved rolls."""

from typing import NamedTuple

from rules.table import Sheet, Table

ROLLS = "rolls"  # This is their key in the table file.


class Saved(NamedTuple):
    title: str
    notation: str


def own_rolls(sheet: Sheet) -> list[Saved]:
    return [Saved(*each) for each in sheet.group(ROLLS).items()]


def saved_rolls(table: Table, seat: int) -> dict[int, Saved]:
    """By number: the character's own, and then those of the whole table."""
    return dict(enumerate([*own_rolls(table.sheet(seat)), *own_rolls(table.own)], 1))
