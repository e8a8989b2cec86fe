"""One line of a slip."""

from enum import StrEnum
from typing import NamedTuple

COLUMNS = 32


class Style(StrEnum):
    PLAIN = "plain"
    BOLD = "bold"
    TALL = "tall"  # Bold, and twice as high.
    HUGE = "huge"  # Bold, and twice as high and wide, so a line has half the columns.


class PrintedLine(NamedTuple):
    style: Style
    text: str
