"""A list as blocks of pixels, in one column or two, or laid out as the keypad is."""

from collections.abc import Sequence
from itertools import zip_longest

from firmware_py.screen.block import GAP, LONG_NAME, Block
from firmware_py.screen.font import BOLD, PLAIN, SMALL, Bitmap, Font, rounded, shortened, text
from firmware_py.screen.view import Option, Options
from hw.oled import WIDTH

_ONE_COLUMN = 3  # A list this short is never put in two columns.
_TALLEST = 5  # One column has room for this many lines.
_BRIEF_VALUE = 28  # A longer list makes two columns all the same if no value has more pixels than this.


def option_blocks(listed: Options, font: Font) -> list[Block]:
    columns = _columns(listed, font)
    drawn = [
        _column(options, listed.chosen, font, left, right, spread=len(columns) == 1)
        for options, left, right in columns
    ]
    return [
        Block(sum(cell.bits for cell in row), font.pitch, any(cell.clipped for cell in row))
        for row in zip_longest(*drawn, fillvalue=Block(0, 0))
    ]


def _columns(listed: Options, font: Font) -> list[tuple[Sequence[Option], int, int]]:
    """Each column's options, and the pixels at which it starts and ends."""
    options, across = listed.options, listed.across
    if across:
        width = WIDTH // across
        return [(options[index::across], index * width, (index + 1) * width) for index in range(across)]
    if len(options) > _ONE_COLUMN:
        rows = (len(options) + 1) // 2
        half = (WIDTH + GAP) // 2
        left, right = _natural_width(options[:rows], font), _natural_width(options[rows:], font)
        fits = left + GAP + right <= WIDTH
        # Beside a value, half a line has no room for even a short name.
        widest = max(text(SMALL, option.value).width for option in options)
        may_be_cut = not widest or (len(options) > _TALLEST and widest <= _BRIEF_VALUE)
        if fits or (listed.names and may_be_cut):
            split = min(max(half, left + GAP), WIDTH - right) if fits else half
            return [(options[:rows], 0, split - GAP), (options[rows:], split, WIDTH)]
    return [([line for option in options for line in _parted(option)], 0, WIDTH)]


def _parted(option: Option) -> list[Option]:
    """An option as one line, or as two if its value would crowd out its label."""
    crowded = option.value and _natural_width([option], SMALL) + GAP > WIDTH
    if crowded and (len(option.label) <= LONG_NAME or text(SMALL, option.value).width > WIDTH // 2):
        return [option._replace(value=""), Option("", option.value)]
    return [option]


def _key(option: Option, font: Font) -> Bitmap:
    return text(BOLD if font is PLAIN else font, option.key)


def _indent(options: Sequence[Option], font: Font) -> int:
    """How far the labels start from the left of their column."""
    return max((_key(option, font).width for option in options), default=0) + GAP + 1


def _natural_width(options: Sequence[Option], font: Font) -> int:
    """How wide a column would be with nothing shortened."""
    widest = max(text(font, option.label).beside(text(font, option.value), GAP).width for option in options)
    return _indent(options, font) + widest


def _column(
    options: Sequence[Option], chosen: str, largest: Font, start: int, end: int, *, spread: bool
) -> list[Block]:
    """One column's lines. The values are at the right edge if `spread`, and otherwise follow their labels."""
    indent = start + _indent(options, largest)
    lines = []
    for option in options:
        for font in largest.and_smaller:
            value = text(font, option.value)
            room = end - indent - (value.width + GAP if option.value else 0)
            if text(font, option.label).width <= room:
                break
        key = _key(option, largest)
        label = text(font, shortened(font, option.label, room))
        x = max(0, end - value.width - 1) if spread else indent + label.width + GAP
        # Every line sits a pixel low, which leaves a lit one an upper edge.
        y = 1 + largest.height - font.height
        bits = key.at(indent - GAP - key.width, 1) | label.at(indent, y) | value.at(x, y)
        if chosen and option.key == chosen:
            edge = x + value.width if option.value else indent + label.width
            bits ^= rounded(min(edge + 2, end) - start, largest.pitch + 1).at(start)
        lines.append(Block(bits, largest.pitch, room < 0))
    return lines
