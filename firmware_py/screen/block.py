"""Strips of pixels the width of the screen, and the sizes that they can be drawn at."""

from collections.abc import Iterable
from typing import NamedTuple

from firmware_py.screen.font import BOLD, LARGE, MEDIUM, PLAIN, SMALL, Bitmap, Font
from hw.oled import WIDTH

GAP = 4  # Two things on one line are at least this many pixels apart.
LONG_NAME = 18  # Anything of this many letters or fewer takes a second line rather than be shortened.


class Scale(NamedTuple):
    """The largest font that each kind of part may use.

    A banner and the values of figures are `large`. A headline and any later banner are `strong`, and a
    `label` stands over a value.
    """

    large: Font
    strong: Font
    plain: Font
    label: Font
    dice: Font
    flat: bool = False
    airy: bool = False


# The first that fits is used. Sentences are the last thing to shrink.
SCALES = (
    Scale(LARGE, MEDIUM, PLAIN, PLAIN, MEDIUM, airy=True),
    Scale(MEDIUM, MEDIUM, PLAIN, PLAIN, MEDIUM, airy=True),
    Scale(MEDIUM, BOLD, PLAIN, SMALL, BOLD),
    Scale(MEDIUM, BOLD, PLAIN, SMALL, BOLD, flat=True),
    Scale(BOLD, BOLD, SMALL, SMALL, BOLD),
    Scale(BOLD, BOLD, SMALL, SMALL, SMALL, flat=True),
    Scale(SMALL, SMALL, SMALL, SMALL, SMALL, flat=True),
)
OVERFLOWING = SCALES[3]  # What takes several screens anyway has no need to be small.


class Block(NamedTuple):
    """One line of a part. A screen may end after any block."""

    bits: int
    height: int
    shortened: bool = False  # Something has an ellipsis, which is right only for a name.
    clipped: bool = False  # Something ran off the edge.


def placed(line: Bitmap, height: int, *, centred: bool, shortened: bool = False) -> Block:
    return Block(line.at(max(0, WIDTH - line.width) // 2 * centred), height, shortened, line.width > WIDTH)


def flowed(pieces: Iterable[Bitmap], gap: int, width: int = WIDTH) -> list[Bitmap]:
    """Pieces from left to right, on as many lines as they take."""
    lines: list[Bitmap] = []
    for piece in pieces:
        if lines and lines[-1].width + gap + piece.width <= width:
            lines[-1] = lines[-1].beside(piece, gap)
        else:
            lines.append(piece)
    return lines
