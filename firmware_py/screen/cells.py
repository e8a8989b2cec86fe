"""Labelled values as blocks of pixels: a form's fields, or a result's figures."""

from itertools import product

from firmware_py.screen.block import GAP, Block, Scale, flowed, placed
from firmware_py.screen.font import BOLD, LARGE, PLAIN, SMALL, Bitmap, Font, box, no_larger_than, text
from firmware_py.screen.lines import word_pieces
from firmware_py.screen.view import Cells
from hw.oled import WIDTH

# Under a title, this puts the next line in one of the display's bands, which halves the cost of changing it.
_FIELDS_HEIGHT = 30


def cell_blocks(row: Cells, scale: Scale, centred: bool, *, flat: bool) -> tuple[Block, ...]:
    """Labels go over large values if there is room, and otherwise they make a line of text."""
    if row.cells and not flat:
        for label_font, word_font in product(no_larger_than(scale.label), (scale.strong, PLAIN)):
            if block := _side_by_side(row, label_font, word_font, scale.large, centred):
                return (block,)
    return _cells_as_text(row, scale.plain, centred)


def _side_by_side(row: Cells, label_font: Font, word_font: Font, large: Font, centred: bool) -> Block | None:
    fonts = [word_font if any(map(str.isalpha, cell.text)) else large for cell in row.cells]
    labels = [text(label_font, cell.label) for cell in row.cells]
    values = [text(font, cell.text) for cell, font in zip(row.cells, fonts, strict=True)]
    least = text(large, "00").width  # With room for two digits, typing the second moves nothing else.
    widths = [max(label.width, value.width, least) for label, value in zip(labels, values, strict=True)]
    if (spare := WIDTH - sum(widths)) < GAP * (len(widths) - 1):
        return None
    gap = max(GAP, spare // len(widths))
    # Under small labels, the values then fill two of the display's bands and no part of a third.
    top = 0 if centred or (label_font is SMALL and large is LARGE) else 2 if large is LARGE else 1
    base = top + label_font.pitch + large.height + (large is not LARGE)
    bits, x = 0, (spare - gap * (len(widths) - 1)) // 2
    for place, (label, value, font, width) in enumerate(zip(labels, values, fonts, widths, strict=True)):
        bits |= label.at(x + (width - label.width) // 2, top)
        bits |= value.at(x + (width - value.width) // 2, base - font.height)
        if place == row.cursor:
            bits |= box(least, 2).at(x + (width - least) // 2, base + 1)
        x += width + gap
    return Block(bits, base + 2 if centred else _FIELDS_HEIGHT if large is LARGE else base + 4)


def _cells_as_text(row: Cells, font: Font, centred: bool) -> tuple[Block, ...]:
    pieces: list[Bitmap] = []
    for place, (label, words) in enumerate(row.cells):
        value = text(BOLD if font is PLAIN else font, words or " ")
        if place == row.cursor:
            width = max(value.width + 4, font.pitch)
            value = Bitmap(value.at((width - value.width) // 2) | box(width, 1).at(0, font.height + 1), width)
        pair = text(font, label).beside(value, GAP)
        pieces += [pair] if pair.width <= WIDTH else [*word_pieces(label, font), *word_pieces(words, font)]
    return tuple(placed(line, font.pitch, centred=centred) for line in flowed(pieces, 2 * GAP))
