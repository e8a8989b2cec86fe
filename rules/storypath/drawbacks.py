"""Drawbacks that wait for a later roll."""

from collections.abc import Sequence
from typing import Any

from rules.groups import Things
from rules.steps import Choice, Fact, Pick, Procedure, Show, announce
from rules.storypath.book import Drawback, Kind
from rules.table import Sheet, Table
from rules.words import Banner, Lines, Row, Text, texts


def _drawback(stored: Any) -> Drawback:
    owner, kind, level = stored
    return Drawback(owner, Kind(kind), level)


# Drawbacks are on the table's own sheet, since an antagonist's roll may take anyone's.
WAITING = Things("drawbacks", _drawback, lambda each: ("Drawback", f"{each.kind} +{each.level}"))


def _effect(drawback: Drawback) -> str:
    if drawback.kind is Kind.DIFFICULTY:
        return f"Difficulty +{drawback.level}"
    return f"Enhancement +{drawback.level} for an antagonist"


def _to_come(drawbacks: Sequence[Drawback]) -> Lines:
    return tuple(Text(f"Drawback to come:  {_effect(each)}") for each in drawbacks)


def on_sheet(table: Table, sheet: Sheet) -> Lines:
    return _to_come([each for each in table.own.values(WAITING).values() if each.owner == sheet.holder])


def offer(table: Table, seat: int, kind: Kind) -> Procedure[list[Drawback]]:
    """Ask, before the roll, about each drawback that could bear on it. Those turned down go on waiting."""
    roller = table.sheet(seat)
    taken = []
    gets = "Difficulty" if kind is Kind.DIFFICULTY else "Enhancement"
    for index, (name, drawback) in enumerate(table.own.values(WAITING).items()):
        if drawback.kind is kind and drawback.bears_on(roller.holder, is_player=bool(table.player(seat))):
            whose = Row(table.name_of(drawback.owner), "has a drawback", bold=True)
            ask = Text(f"Give {roller.name} {gets} +{drawback.level} on this roll, or keep it for later?")
            decision = yield Choice(f"drawback {kind} {seat} {index}", None, (whose, ask), "Later", "Now")
            if decision.yes:
                yield from table.own.remove(WAITING, name)
                taken.append(drawback)
    return taken


def settle(table: Table, taken: Sequence[Drawback], new: Sequence[Drawback]) -> Procedure[None]:
    """After the roll, print the drawbacks that it took, and keep those that it brings."""

    def by_seat(drawbacks: Sequence[Drawback]) -> list[tuple[int | None, Kind, int]]:
        return [(table.seat_of(owner), kind, level) for owner, kind, level in drawbacks]

    for drawback in new:
        yield from table.own.make(WAITING, drawback)
    if taken or new:
        lines = (Text(f"{table.name_of(each.owner)}'s drawback:  {_effect(each)}") for each in taken)
        yield Fact("drawbacks", (*lines, *_to_come(new)), {"taken": by_seat(taken), "new": by_seat(new)})


def drop(table: Table) -> Procedure[None]:
    waiting = table.own.values(WAITING)
    if not waiting:
        yield Show(texts("No drawback is waiting."))
        return
    options = tuple((table.name_of(each.owner), f"{each.kind} +{each.level}") for each in waiting.values())
    picked = yield Pick("drawback", "Drop which drawback?", options)
    name, drawback = list(waiting.items())[picked]
    yield from table.own.remove(WAITING, name)
    lines = (Banner(table.name_of(drawback.owner)), Text(f"Drawback dropped:  {_effect(drawback)}"))
    yield from announce("drawbacks", lines)
