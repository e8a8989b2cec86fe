"""The sheets as a saved table file has them, and the picture that a file was edited from."""

from typing import NamedTuple

from firmware_py.config.table_file import ID, Picture, Said, TableFile, group_called
from rules.edits import SEATED, TABLE
from rules.groups import Scores
from rules.sheet import MEMORY, NAME, SEAT, WHO, Sheet
from rules.table import Table


class Base(NamedTuple):
    """The picture that a table file was edited from, with each character under their holder.

    One save can be copied, and each copy edited and loaded. `file` is then the copy that was last loaded. If
    the file in hand may be a different copy, `as_saved` is the save itself, and the box cannot tell an edit
    that has been undone from one that this copy never had.
    """

    file: TableFile
    as_saved: TableFile | None = None


def picture_of(table: Table) -> Picture:
    """The table's own sheet and those of everyone who is not away, secrets and all, by holder.

    A player also has the blank scores of the game that is on, ready to fill in.
    """
    picture: Picture = {TABLE: _values_of(table.own.with_secrets)}
    scores = [group for group in table.groups if isinstance(group, Scores) and group.blank and group.by_hand]
    for sheet in (each.with_secrets for each in table.characters() if not each.away):
        said: Said = {WHO: {NAME: sheet.name, ID: sheet.holder}}
        if not sheet.is_npc:
            said[WHO][SEAT] = sheet.seat
            said |= {group.key: dict(group.blank) for group in scores}
        for key, values in _values_of(sheet).items():
            said[key] = said.get(key, {}) | values
        picture[sheet.holder] = said
    return picture


def _values_of(sheet: Sheet) -> Said:
    """The groups of a sheet that a file may hold, as a file spells them."""
    keys = (key for key in sheet.sheets.get(sheet.holder, ()) if key not in (WHO, MEMORY, SEATED))
    said = {}
    for group in filter(None, (group_called(key, sheet.game) for key in keys)):
        said[group.key] = {name: group.spelt(value) for name, value in sheet.values(group).items()}
    return said
