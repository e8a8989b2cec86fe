"""Bringing a table file into the sheets."""

from collections.abc import Collection
from typing import NamedTuple

from firmware_py.config.table_file import Cast, Character, TableFile
from firmware_py.roster import roster
from rules.sheet import AWAY, NAME, SEAT, WHO, Edit, Sheet
from rules.table import Table


class Doubt(NamedTuple):
    """A new name in the file, and the character whom it may mean."""

    member: Sheet
    entry: Character


class StickFile(NamedTuple):
    file: TableFile


class FileEdit:
    """It adds and sets, and removes nothing."""

    def __init__(self, table: Table, cast: Cast) -> None:
        self._table, self._cast = table, cast
        self.gone: list[Sheet] = []
        self.doubts: list[Doubt] = []
        self.may_be_another_group, self.harmless = False, not table.characters()

    def edits(self, same: Collection[Doubt] = ()) -> list[Edit]:
        table, cast, numbers = self._table, self._cast, roster.numbers(self._table)
        edits = [table.own.edit(key, "", list(phrases)) for key, phrases in cast.lists.items()]
        edits += [table.own.edit(key, *pair) for key, texts in cast.texts.items() for pair in texts.items()]
        for each in cast.characters:
            if (sheet := roster.named(table, each.name)) is None:
                edits += roster.joining(
                    next(numbers), each.name, each.seat, roster.unclaimed(table, each.seat)
                )
                sheet = table.sheet_of(edits[-1].who)
            who = {(WHO, NAME): each.name, (WHO, SEAT): each.seat, (WHO, AWAY): None}
            edits += [sheet.edit(g, n, value) for (g, n), value in (who | each.values).items()]
        return edits
