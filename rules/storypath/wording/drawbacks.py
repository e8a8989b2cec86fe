"""Drawbacks that wait for a later roll."""

from collections.abc import Sequence

from rules.steps import Choice, Fact, Pick, Procedure, Show, announce
from rules.storypath.book import Drawback, Kind
from rules.table import Table
from rules.words import Banner, Row, Text

NO_DRAWBACK = Show((Text("No drawback is waiting."),))


def effect(drawback: Drawback) -> str:
    if drawback.kind is Kind.DIFFICULTY:
        return f"Difficulty +{drawback.level}"
    return f"Enhancement +{drawback.level} for an antagonist"


def drawback_now(table: Table, seat: int, drawback: Drawback, place: int) -> Choice:
    gets = "Difficulty" if drawback.kind is Kind.DIFFICULTY else "Enhancement"
    shows = (
        Row(table.name_of(drawback.owner), "has a drawback", bold=True),
        Text(f"Give {table.name(seat)} {gets} +{drawback.level} on this roll, or keep it for later?"),
    )
    return Choice(f"drawback {drawback.kind} {seat} {place}", None, shows, no="Later", yes="Now")


def settled(table: Table, taken: Sequence[Drawback], new: Sequence[Drawback]) -> Fact:
    def by_seat(drawback: Drawback) -> tuple[int | None, Kind, int]:
        return table.seat_of(drawback.owner), drawback.kind, drawback.level

    lines = [Text(f"{table.name_of(each.owner)}'s drawback:  {effect(each)}") for each in taken]
    lines += [Text(f"Drawback to come:  {effect(each)}") for each in new]
    return Fact("drawbacks", tuple(lines), {"taken": [*map(by_seat, taken)], "new": [*map(by_seat, new)]})


def which_drawback(table: Table, waiting: Sequence[Drawback]) -> Pick:
    options = tuple((table.name_of(each.owner), f"{each.kind} +{each.level}") for each in waiting)
    return Pick("drawback", "Drop which drawback?", options)


def dropped(table: Table, drawback: Drawback) -> Procedure[None]:
    name = Banner(table.name_of(drawback.owner))
    return announce("drawbacks", (name, Text(f"Drawback dropped:  {effect(drawback)}")))
