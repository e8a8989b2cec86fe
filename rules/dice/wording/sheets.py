"""A character's saved rolls, as a list."""

from collections.abc import Sequence

from rules.steps import Procedure, Ready, announce
from rules.words import Lines, Row, Text

WHOSE = "whose?"
READY = Ready("Saved rolls", confirm="List them")


def lines(saved: Sequence[tuple[str, str]]) -> Lines:
    return tuple(Text(f"{number} {title}:  {roll}") for number, (title, roll) in enumerate(saved, 1))


def listed(seat: int, name: str, saved: Sequence[tuple[str, str]]) -> Procedure[None]:
    none = (Text("No saved rolls. They are written in the table file, as the card # 0 4 2 shows."),)
    yield from announce("sheet", (Row(name, bold=True), *(lines(saved) or none)), seat=seat)
