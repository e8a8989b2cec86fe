"""Who takes part in something that outlasts a roll.

The ledger holds each one's holder, which follows a character through a new name or seat. Format 1 held seats.
"""

from collections.abc import Iterable

from rules.table import SEATS, Table

Member = str | int


def holder_of(table: Table, member: Member) -> str:
    return table.sheet(member).holder if isinstance(member, int) else member


def holders_of(table: Table, seats: Iterable[int]) -> list[Member]:
    return [table.sheet(seat).holder for seat in seats]


def seats_of(table: Table, members: Iterable[Member]) -> list[int]:
    """Where they sit now. Anyone who has no seat is left out."""
    seats: dict[Member, int] = {table.sheet(seat).holder: seat for seat in SEATS}
    seats |= {seat: seat for seat in SEATS}
    return [seats[member] for member in members if member in seats]
