"""A row of a table as pixels. Its numbers are read across the room, so only the headings are small."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_py.screen.block import GAP, LONG_NAME, Block
from firmware_py.screen.font import BOLD, PLAIN, SMALL, Bitmap, shortened, text
from hw.oled import WIDTH
from rules.words import GridRow

_LEAST_ROOM = 36  # In pixels, this holds the title, or a seat and a few letters.


class _Columns(NamedTuple):
    """How a table's columns are laid out, in pixels."""

    headings: Sequence[str]
    widths: Sequence[int]
    room: int  # The columns leave this much for the names.
    spare: int  # The longest name leaves this much of that.

    def filled(self, pieces: Sequence[Bitmap]) -> int:
        """The bits of one row. Each piece is at the right of its column, and a pixel low, as in a list."""
        gap = GAP + max(0, min(2 * GAP, self.spare // (len(pieces) + 1)))
        bits, right = 0, WIDTH
        for piece, width in zip(reversed(pieces), reversed(self.widths), strict=True):
            bits |= piece.at(right - piece.width, 1)
            right -= width + gap
        return bits


def _columns(row: GridRow) -> _Columns:
    """The layout with the longest headings that leave room for every name, or else the shortest."""
    (title, *names), *columns = zip(*row.grid, strict=True)
    longest = max([text(BOLD, title).width, *(text(PLAIN, name).width for name in names)])
    for headings in row.ever_shorter_headings:
        widths = [
            max([text(SMALL, heading).width, *(text(PLAIN, cell).width for cell in cells)])
            for heading, (_, *cells) in zip(headings, columns, strict=True)
        ]
        room = WIDTH - sum(widths) - GAP * len(widths)
        if room >= longest:
            break
    return _Columns(headings, widths, room, room - longest)


def grid_blocks(row: GridRow) -> tuple[Block, ...]:
    """One row of a table. There are no blocks if the columns leave too little room for the names."""
    columns = _columns(row)
    name, *cells = row.cells
    if columns.spare < 0 and columns.room < _LEAST_ROOM:
        return ()
    if row.index == 0:
        headings = columns.filled([text(SMALL, each) for each in columns.headings])
        return (Block(text(BOLD, shortened(BOLD, name, columns.room)).bits | headings, SMALL.pitch),)
    numbers = columns.filled([text(PLAIN, cell) for cell in cells])
    font = PLAIN if text(PLAIN, name).width <= columns.room else SMALL
    if text(font, name).width > columns.room and len(name) <= LONG_NAME:
        own_line = text(PLAIN, shortened(PLAIN, name, WIDTH)).at(0, 1)
        return Block(own_line, PLAIN.pitch), Block(numbers, PLAIN.pitch)
    label = text(font, shortened(font, name, columns.room)).at(0, 1 + PLAIN.height - font.height)
    return (Block(label | numbers, PLAIN.pitch),)
