"""Who may join a campaign, under which name and id. Nobody is ever removed."""

from firmware_py.config.names import same_name
from rules.sheet import MAX_CHARACTERS, Edits, Sheet
from rules.table import Table


def named(table: Table, name: str) -> Sheet | None:
    """The character who has this name, whether they are here, away or unmet."""
    return next((each for each in table.characters() if same_name(each.with_secrets.name, name)), None)


def no_room(table: Table) -> str | None:
    """Why nobody can join or come back, in a few words. None if there is room."""
    here = sum(not each.away for each in table.characters())
    return "Too many: retire one" if here >= MAX_CHARACTERS else None


def refusal(table: Table, name: str, sheet: Sheet | None = None) -> str | None:
    """Why the panel cannot give this name to a character's `sheet`, or to a newcomer. None if it can."""
    other = named(table, name)
    if other and (sheet is None or other.holder != sheet.holder):
        return "Someone away has that name" if other.away else "That name is taken"
    return None if sheet else no_room(table)


def unclaimed(table: Table, seat: int | None) -> str | None:
    """The holder of a seat's own sheet, if no named player has had it or sits there.

    A seat's first named player takes that sheet, with whatever it gathered while the seat had no name.
    """
    holder = f"seat {seat}"
    if seat is None or table.sheet_of(holder).named:
        return None
    return None if any(each.own_seat == seat for each in table.characters()) else holder


def joining(table: Table, name: str, seat: int | None = None, holder: str | None = None) -> Edits:
    """The edits that make a character, on a blank sheet unless they are to take that of a `holder`."""
    sheet, order = next(table.newcomers())
    sheet = table.sheet_of(holder) if holder else sheet
    return sheet.create(name, order) + sheet.move_to(seat)
