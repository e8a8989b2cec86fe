"""A list as blocks of pixels, in one column or two, or laid out as the keypad is."""

from collections.abc import Sequence

from firmware_py.screen.block import GAP, LONG_NAME, Block
from firmware_py.screen.font import BOLD, PLAIN, SMALL, Bitmap, Font, no_larger_than, rounded, shortened, text
from firmware_py.screen.view import Option, Options
from hw.oled import WIDTH

_ONE_COLUMN = 3  # A list this short is never put in two columns.


def option_blocks(listed: Options, font: Font) -> tuple[Block, ...]:
    options = listed.options
    if listed.across:
        return _grid(listed, font)
    if len(options) > _ONE_COLUMN:
        rows = -(-len(options) // 2)
        left, right = (_natural_width(column, font) for column in (options[:rows], options[rows:]))
        # Beside a value, half a line has no room for even a short name.
        may_cut = listed.names and not any(option.value for option in options)
        if (fits := left + GAP + right <= WIDTH) or may_cut:
            half = WIDTH // 2 + GAP // 2
            split = min(max(half, left + GAP), WIDTH - right) if fits else half
            first = _column(options[:rows], listed.chosen, font, split - GAP, spread=False)
            second = _column(options[rows:], listed.chosen, font, WIDTH - split, spread=False)
            second += [Block(0, font.pitch)] * (rows - len(second))
            return tuple(
                Block(
                    one.bits | Bitmap(other.bits, 0).at(split), font.pitch, one.shortened or other.shortened
                )
                for one, other in zip(first, second, strict=True)
            )
    lines = [line for option in options for line in _parted(option)]
    return tuple(_column(lines, listed.chosen, font, WIDTH, spread=True))


def _parted(option: Option) -> list[Option]:
    """A value that would crowd out a short label goes under it, where it may be shortened as a name is."""
    crowded = option.value and _natural_width([option], SMALL) + GAP > WIDTH
    if crowded and (len(option.label) <= LONG_NAME or text(SMALL, option.value).width > WIDTH // 2):
        return [option._replace(value=""), Option("", option.value)]
    return [option]


def _grid(listed: Options, font: Font) -> tuple[Block, ...]:
    """A short last row is centred, as 0 is on the keypad."""
    width, lines = WIDTH // listed.across, []
    for at in range(0, len(listed.options), listed.across):
        row = listed.options[at : at + listed.across]
        left = (listed.across - len(row)) * width // 2
        cells = _column(row, listed.chosen, font, width, spread=False)
        bits = sum(Bitmap(cell.bits, 0).at(left + place * width) for place, cell in enumerate(cells))
        lines.append(Block(bits, font.pitch, any(cell.shortened for cell in cells)))
    return tuple(lines)


def _key_font(font: Font) -> Font:
    return BOLD if font is PLAIN else font


def _indent(options: Sequence[Option], font: Font) -> int:
    return max((text(_key_font(font), option.key).width for option in options), default=0) + GAP + 1


def _natural_width(options: Sequence[Option], font: Font) -> int:
    widest = max(text(font, option.label).beside(text(font, option.value), GAP).width for option in options)
    return _indent(options, font) + widest


def _column(
    options: Sequence[Option], chosen: Sequence[str], largest: Font, width: int, *, spread: bool
) -> list[Block]:
    """The values stand at the right edge if `spread`, and otherwise straight after their labels."""
    indent, lines = _indent(options, largest), []
    for key, label, value in options:
        for font in no_larger_than(largest):
            right = text(font, value)
            room = width - indent - (right.width + GAP if value else 0)
            if text(font, label).width <= room:
                break
        kept = shortened(font, label, room)
        left, drop = text(font, kept), largest.height - font.height
        mark = text(_key_font(largest), key)
        x = max(0, width - right.width - 1) if spread else indent + left.width + GAP
        bits = mark.at(indent - GAP - mark.width) | left.at(indent, drop) | right.at(x, drop)
        end = x + right.width if value else indent + left.width
        # Every line sits a row low, which leaves a lit one an upper edge.
        bits = bits << 1 ^ rounded(min(end + 2, width), largest.pitch + 1).bits * bool(key and key in chosen)
        lines.append(Block(bits, largest.pitch, kept != label, room < 0))
    return lines
