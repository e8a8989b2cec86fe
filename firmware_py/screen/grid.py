"""A row of a table as pixels. Its numbers are read across the room, so only the headings are small."""

from firmware_py.screen.block import GAP, Block
from firmware_py.screen.font import BOLD, PLAIN, SMALL, shortened, text
from hw.oled import WIDTH
from rules.words import GridRow

_SHORTEST_NAME = 36  # In pixels, this holds a seat and a few letters.


def grid_block(row: GridRow) -> tuple[Block, ...]:
    """There is no block if the columns leave no room for the names."""
    (title, *names), *columns = zip(*row.grid, strict=True)
    longest_name = max([text(BOLD, title).width, *(text(PLAIN, name).width for name in names)])
    for headings in row.ever_shorter_headings:
        widths = [
            max(text(SMALL, heading).width, *(text(PLAIN, cell).width for cell in cells), 0)
            for heading, (_, *cells) in zip(headings, columns, strict=True)
        ]
        if (room := WIDTH - sum(widths) - GAP * len(widths)) >= longest_name:
            break
    if room < min(longest_name, _SHORTEST_NAME):
        return ()
    name, *cells = row.cells
    if row.index:
        pieces, height = [text(PLAIN, cell).lowered(1) for cell in cells], PLAIN.pitch
        font = PLAIN if text(PLAIN, name).width <= room else SMALL
        bits = text(font, shortened(font, name, room)).at(0, 1 + PLAIN.height - font.height)
    else:
        pieces, height = [text(SMALL, heading).lowered(1) for heading in headings], SMALL.pitch
        bits = text(BOLD, shortened(BOLD, name, room)).bits
    gap = GAP + max(0, min(2 * GAP, (room - longest_name) // (len(widths) + 1)))
    right = WIDTH
    for piece, width in zip(reversed(pieces), reversed(widths), strict=True):
        bits |= piece.at(right - piece.width)
        right -= width + gap
    return (Block(bits, height),)
