"""One roll for the whole party: the same check for all, or a turn order. It is alike in every game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import enter_small_number
from rules.seating import enter_party, player_seats
from rules.steps import Branch, Button, Fact, Number, Procedure, Show, Tally
from rules.table import Table
from rules.words import Lines, Row, texts

TITLE = "Everyone"
_IN_A_ROW = 3


class Placing(NamedTuple):
    """One seat's result, to be ranked with the others."""

    seat: int
    score: int  # The highest comes first.
    words: str
    tallies: tuple[Tally, ...] = ()
    dice: Lines = ()  # The screen shows the dice after the order. The slip has them already.


def party(table: Table, with_npcs: Sequence[int] = ()) -> Procedure[list[int]]:
    """Offer a roll for everyone, on PUSH at the next field. Returns their seats, or none without PUSH.

    The usual party is the players. If a game offers a larger one `with_npcs`, the first PUSH picks that,
    and a second PUSH picks the players.
    """
    players = player_seats(table)
    has_npcs = set(with_npcs) - set(players)
    tabs = ("All", "Players", "Just one") if has_npcs else ("All", "Just one")
    presses = yield Branch("everyone", Button.PUSH, tabs)
    if not presses:
        return []
    usual = with_npcs if has_npcs and presses == 1 else players
    return (yield from enter_party(table, TITLE, usual))


def field_for_each(table: Table, seats: Sequence[int], field: Callable[[int], Number]) -> dict[int, Number]:
    """A field for each seat, labelled with its character's name, and laid out a few to a row."""
    fields = {}
    for index, seat in enumerate(seats):
        own = field(seat)
        fields[seat] = replace(
            own,
            name=f"{own.name} {index}",
            label=table.name(seat),
            caption=own.label,
            ask=f"{own.label} for {table.name(seat)}?",
            new_row=index % _IN_A_ROW == 0,
        )
    return fields


def pools_against(
    table: Table, seats: Sequence[int], pool: Callable[[int], Number], difficulty: Number
) -> Procedure[tuple[dict[int, int], int]]:
    """Ask how many dice each seat has, and for the one Difficulty. Returns the pools by seat, and that."""
    sizes = {}
    for seat, own in field_for_each(table, seats, pool).items():
        sizes[seat] = yield from enter_small_number(own)
    needed = yield replace(difficulty, new_row=True, caption=TITLE)
    return sizes, needed


def ranked(table: Table, placings: Sequence[Placing], against: str = "") -> Procedure[None]:
    """Record and show the results, a line each and best first. Equal scores share a place."""
    order = sorted(placings, key=lambda each: -each.score)
    scores = [each.score for each in order]
    rows = []
    for placing in order:
        place = scores.index(placing.score) + 1
        rows.append(Row(f"{place}. {table.name(placing.seat)}", placing.words))
    lines = (*rows, *texts(against))
    data = {"seats": [each.seat for each in order], "scores": scores}
    yield Fact("placings", lines, data, tuple(tally for each in order for tally in each.tallies))
    yield Show((*lines, *(row for each in order for row in each.dice)))


def verdict(name: str, *, won: bool) -> Tally:
    return Tally("Won" if won else "Lost", name, 1)
