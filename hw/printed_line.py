"""One line of a slip."""

from enum import StrEnum
from typing import NamedTuple

COLUMNS = 32


class Style(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    TALL = "tall"  # It is bold and twice as high.
    HUGE = "huge"  # It is bold and twice as high and wide, so it has half the columns.


class PrintedLine(NamedTuple):
    style: Style
    text: str
