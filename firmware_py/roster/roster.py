"""Who may join a campaign, under which name and id. Nobody is ever removed."""

from collections.abc import Iterator
from itertools import count

from firmware_py.config.names import same_name
from rules.sheet import MAX_CHARACTERS, NAME, NUMBER, SEAT, WHO, Edit, Sheet
from rules.table import Table


def named(table: Table, name: str) -> Sheet | None:
    return next((each for each in table.characters() if same_name(each.name, name)), None)


def no_room(table: Table) -> str | None:
    """Why nobody can join or come back, in a few words."""
    here = sum(not each.away for each in table.characters())
    return "Too many: retire one" if here >= MAX_CHARACTERS else None


def refusal(table: Table, name: str, sheet: Sheet | None = None) -> str | None:
    """Why the panel cannot give this name to a character, or to a newcomer, in a few words."""
    if (other := named(table, name)) and (sheet is None or other.holder != sheet.holder):
        return "Someone away has that name" if other.away else "That name is taken"
    return None if sheet else no_room(table)


def unclaimed(table: Table, seat: int | None) -> str | None:
    """The id that gives a seat's first named player the sheet that the seat has gathered."""
    if seat is None or table.sheet_of(holder := f"seat {seat}").named:
        return None
    return None if any(each.get(WHO, SEAT) == seat for each in table.characters()) else holder


def numbers(table: Table) -> Iterator[int]:
    """For newcomers, who are listed in the order that they came. Each number gives an unused id too."""
    last = max((each.number(WHO, NUMBER) for each in table.characters()), default=0)
    return (number for number in count(last + 1) if not table.sheet_of(f"character {number}").named)


def joining(number: int, name: str, seat: int | None = None, holder: str | None = None) -> list[Edit]:
    """The edits that make a character."""
    values = {NAME: name, NUMBER: number, SEAT: seat}
    return [Edit(holder or f"character {number}", WHO, key, None, value) for key, value in values.items()]
