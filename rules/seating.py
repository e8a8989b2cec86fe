"""Asking for seats, which is the same in every game."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.ledger import LedgerKey
from rules.steps import Procedure, Ready, Who
from rules.table import SEATS, Sheet, Table

LAST_SEAT = LedgerKey("last seat", 1)  # The seat that rolled last, which the next form offers.
SEAT_LABEL = "Seat"
_FEW = 3
_SEATS_IN_A_ROW = 5


def seat_field(
    name: str = "seat",
    default: int | None = None,
    *,
    taken: Collection[int] = (),
    caption: str = "",
    optional: bool = False,
    ask: str = "",
    legend: str = "",
) -> Who:
    """A field for a seat, on a new row. It refuses `taken` seats, as nobody rolls against themselves."""
    free = tuple(seat for seat in SEATS if seat not in taken)
    field = Who(name, SEAT_LABEL, default if default in free else None, free, optional=optional)
    return replace(field, new_row=True, caption=caption, ask=ask, legend=legend)


def enter_seat(table: Table, ask: str = "", *, legend: str = "") -> Procedure[int]:
    """Ask for the seat that rolls, and offer the one that rolled last."""
    seat: int = yield seat_field(default=table.read(LAST_SEAT), ask=ask, legend=legend)
    return seat


def enter_seats(
    label: str,
    allowed: Collection[int],
    first_row: int = _SEATS_IN_A_ROW,
    *,
    ask: str = "",
    anyone: bool = True,
) -> Procedure[list[int]]:
    """Ask for any number of seats, each once. `first_row` of them fit beside the fields before."""
    seats: list[int] = []
    while free := tuple(seat for seat in allowed if seat not in seats):
        index = len(seats)
        new_row = (index - first_row) % _SEATS_IN_A_ROW == 0
        seat = yield Who(
            f"seat{index}", label, None, free, optional=True, new_row=new_row, ask=ask, anyone=anyone
        )
        if seat is None:
            break
        seats.append(seat)
    return seats


def player_seats(table: Table) -> list[int]:
    return [seat for seat in SEATS if table.player(seat)]


def enter_party(table: Table, title: str, usual: Sequence[int] | None = None) -> Procedure[list[int]]:
    """Ask who takes part. With no seats typed it is the `usual` party, which by default is the players."""
    usual = player_seats(table) if usual is None else usual
    field = Who("first", "Seat", None, SEATS, optional=bool(usual), ask="who is in?")
    first = yield replace(field, legend=f"The usual: {in_brief(table, usual)}" if usual else "")
    if first is None:
        yield Ready(title, confirm="The usual")
        return list(usual)
    others = yield from enter_seats("Seat", [seat for seat in SEATS if seat != first], 4, ask="who else?")
    yield Ready(title, confirm="That's all")
    return [first, *others]


def seat_list(seats: Sequence[int]) -> str:
    return " ".join(map(str, seats))


def seat_names(table: Table, seats: Sequence[int]) -> str:
    return ", ".join(map(table.name, seats))


def in_brief(table: Table, seats: Sequence[int]) -> str:
    """Some seats in a few words: their names if they are few, and otherwise their numbers."""
    return seat_names(table, seats) if len(seats) <= _FEW else f"seats {seat_list(seats)}"


def again(sheet: Sheet, remembered: LedgerKey[int]) -> str:
    """ROLL's tab in the list of seats. It is empty until this character has a roll to repeat."""
    return f"{sheet.name.removeprefix('Seat ')} again" if sheet.has(remembered) else ""


def npc_seats(table: Table) -> tuple[int, ...]:
    """The seats that an NPC may have, which are those with no player."""
    return tuple(seat for seat in SEATS if table.player(seat) is None)
