"""A character's saved rolls, as a list."""

from collections.abc import Sequence

from rules.dice.book import Roll
from rules.dice.wording.spelling import spell_to_wrap
from rules.steps import Procedure, Ready, announce
from rules.words import Lines, Row, Text

WHOSE = "whose?"
READY = Ready("Saved rolls", confirm="List them")


def lines(saved: Sequence[tuple[str, Roll]]) -> Lines:
    return tuple(
        Text(f"{number} {title}:  {spell_to_wrap(roll)}") for number, (title, roll) in enumerate(saved, 1)
    )


def listed(seat: int, name: str, saved: Sequence[tuple[str, Roll]]) -> Procedure[None]:
    none = (Text("No saved rolls. They are written in the table file, as the card # 0 4 2 shows."),)
    yield from announce("sheet", (Row(name, bold=True), *(lines(saved) or none)), seat=seat)
