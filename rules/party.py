"""Who takes part in something that outlasts a roll.

The ledger has each one's holder, which follows a character through a new name or seat.
"""

from collections.abc import Iterable

from rules.table import SEATS, Table


def holders_of(table: Table, seats: Iterable[int]) -> list[str]:
    return [table.sheet(seat).holder for seat in seats]


def seats_of(table: Table, holders: Iterable[str]) -> list[int]:
    """Where they sit now. Anyone who has no seat is left out."""
    seats = {table.sheet(seat).holder: seat for seat in SEATS}
    return [seats[holder] for holder in holders if holder in seats]
