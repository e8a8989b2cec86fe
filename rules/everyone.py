"""One roll for the whole party: the same check for all, or a turn order. It is alike in every game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import mostly_one_digit
from rules.seating import enter_party, player_seats
from rules.steps import Branch, Button, Fact, Number, Procedure, Show, Tally
from rules.table import Table
from rules.words import Lines, Row, texts

TITLE = "Everyone"
_IN_A_ROW = 3


class Placing(NamedTuple):
    seat: int
    score: int  # The highest comes first.
    words: str
    tallies: tuple[Tally, ...] = ()
    dice: Lines = ()  # The screen shows these after the order. The slip has them already.


def party(table: Table, with_npcs: Sequence[int] = ()) -> Procedure[list[int]]:
    """Those who all roll. It is empty unless PUSH is pressed at the first question, which comes next.

    The usual party is the players. If a game offers one `with_npcs`, that comes first, and PUSH goes on.
    """
    usual = [player_seats(table)]
    if set(with_npcs) - set(usual[0]):
        usual.insert(0, list(with_npcs))
    tabs = ("All", "Players", "Just one") if usual[1:] else ("All", "Just one")
    if not (chosen := (yield Branch("everyone", Button.PUSH, tabs))):
        return []
    return (yield from enter_party(table, TITLE, usual[chosen - 1]))


def each_ones(table: Table, seats: Sequence[int], field: Callable[[int], Number]) -> dict[int, Number]:
    """The field of each seat, under its name, a few to a row."""
    return {
        seat: replace(
            own := field(seat),
            name=f"{own.name} {place}",
            label=table.name(seat),
            caption=own.label,
            ask=f"{own.label} for {table.name(seat)}?",
            new_row=place % _IN_A_ROW == 0,
        )
        for place, seat in enumerate(seats)
    }


def pools_against(
    table: Table, seats: Sequence[int], pool: Callable[[int], Number], difficulty: Number
) -> Procedure[tuple[dict[int, int], int]]:
    """The fields of a game of pools: how many dice each seat has, and the one Difficulty."""
    sizes = {}
    for seat, own in each_ones(table, seats, pool).items():
        sizes[seat] = yield from mostly_one_digit(own)
    needed = yield replace(difficulty, new_row=True, caption=TITLE)
    return sizes, needed


def ranked(table: Table, placings: Sequence[Placing], against: str = "") -> Procedure[None]:
    """A line each, best first. Equal scores share a place."""
    order = sorted(placings, key=lambda each: -each.score)
    scores = [each.score for each in order]
    rows = (Row(f"{scores.index(each.score) + 1}. {table.name(each.seat)}", each.words) for each in order)
    lines = (*rows, *texts(against))
    data = {"seats": [each.seat for each in order], "scores": scores}
    yield Fact("placings", lines, data, tuple(tally for each in order for tally in each.tallies))
    yield Show((*lines, *(row for each in order for row in each.dice)))


def verdict(name: str, *, won: bool) -> Tally:
    return Tally("Won" if won else "Lost", name, 1)
