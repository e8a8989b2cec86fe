"""Strips of pixels the width of the screen."""

from collections.abc import Iterable
from typing import NamedTuple

from firmware_py.screen.font import Bitmap
from hw.oled import WIDTH

GAP = 4  # Two things on one line are at least this many pixels apart.
LONG_NAME = 18  # Anything of this many letters or fewer takes a second line rather than be shortened.


class Block(NamedTuple):
    """One line of a part. A screen may end after any block."""

    bits: int
    height: int
    clipped: bool = False  # Something ran off the edge.


def placed(line: Bitmap, height: int, *, centred: bool) -> Block:
    """A line as a block, at the left edge or in the middle."""
    x = max(0, WIDTH - line.width) // 2 if centred else 0
    return Block(line.at(x), height, line.width > WIDTH)


def flowed(pieces: Iterable[Bitmap], gap: int, width: int = WIDTH) -> list[Bitmap]:
    """Pieces from left to right, on as many lines as they take."""
    lines: list[Bitmap] = []
    for piece in pieces:
        if lines and lines[-1].width + gap + piece.width <= width:
            lines[-1] = lines[-1].beside(piece, gap)
        else:
            lines.append(piece)
    return lines
