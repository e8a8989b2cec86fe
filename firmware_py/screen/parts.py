"""Each part of a view as blocks of pixels."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from firmware_py.screen.block import Block, Scale, flowed, placed
from firmware_py.screen.dice import dice_blocks
from firmware_py.screen.font import (
    BOLD,
    LARGE,
    PLAIN,
    SMALL,
    Bitmap,
    Font,
    box,
    longest_start,
    no_larger_than,
    rounded,
    shortened,
    text,
)
from firmware_py.screen.view import Cell, Cells, Option, Options, Part, Title
from hw.oled import WIDTH
from rules.words import Banner, Dice, Figures, Row, Text

_GAP = 4  # between two things on one line
_ONE_COLUMN = 3  # A list this short is never put in two columns.
_SHORTEST_NAME = 24  # pixels
_LONG_NAME = 18  # Anything of this many letters or fewer takes a second line rather than be shortened.
# Under a title, this puts the next line in one of the display's bands, which halves the cost of changing it.
_FIELDS_HEIGHT = 30


@lru_cache(maxsize=256)
def blocks(part: Part, scale: Scale, centred: bool) -> tuple[Block, ...]:
    match part:
        case Text(words, small):
            return _text(words, SMALL if small else scale.plain, centred)
        case Row(name, value, small, bold):
            return _row(name, value, scale.strong if bold else SMALL if small else scale.plain, centred)
        case Banner(words, tail):
            return _banner(words, f" {tail}" if tail else "", scale.large)
        case Title():
            return _title(part, SMALL if scale.strong is SMALL else BOLD)
        case Figures(values):
            cells = Cells(tuple(Cell(label, str(value)) for label, value in values))
            return _cells(cells, scale, centred, flat=scale.flat)
        case Cells():
            return _cells(part, scale, centred, flat=scale.flat and scale.plain is SMALL)
        case Dice():
            return dice_blocks(part, scale.dice, scale.plain)
        case Options():
            return tuple(
                line._replace(height=line.height + scale.airy) for line in _options(part, scale.plain)
            )


def _pieces(words: str, font: Font) -> Iterator[Bitmap]:
    """A word that is wider than the screen is broken and not shortened, since it may be one to type."""
    for word in words.split():
        while text(font, word).width > WIDTH:
            start = longest_start(font, word, WIDTH) or word[0]
            yield text(font, start)
            word = word[len(start) :]
        yield text(font, word)


def _text(words: str, font: Font, centred: bool) -> tuple[Block, ...]:
    """Two spaces part phrases, which are kept whole if that takes no more lines."""
    space = text(font, " ").width + 2
    lines = flowed(_pieces(words, font), space)
    if len(lines) > 1 and "  " in words:
        phrases = (line for phrase in words.split("  ") for line in flowed(_pieces(phrase, font), space))
        lines = min(flowed(phrases, space), lines, key=len)
    return tuple(placed(line, font.pitch, centred=centred) for line in lines)


def _ends(left: Bitmap, right: Bitmap, height: int, *, cut: bool) -> Block:
    bits = left.bits | right.at(max(0, WIDTH - right.width))
    return Block(bits, height, cut, left.width + right.width > WIDTH)


def _room_beside(right: Bitmap) -> int:
    return WIDTH - right.width - _GAP * bool(right.width)


def _row(name: str, value: str, largest: Font, centred: bool) -> tuple[Block, ...]:
    fonts = no_larger_than(largest)
    font = next((font for font in fonts if text(font, name).width <= _room_beside(text(font, value))), None)
    crowded = font is None and len(name) <= _LONG_NAME
    if font is None:  # The name must be shortened, and so the value may as well be easy to read.
        font = next((font for font in fonts if _room_beside(text(font, value)) >= WIDTH // 2), SMALL)
    right = text(font, value)
    if value and (crowded or _room_beside(right) < _SHORTEST_NAME):
        return (*(_row(name, "", largest, centred) if name else ()), *_text(value, largest, centred))
    kept = shortened(font, name, _room_beside(right))
    drop = largest.height - font.height
    left = text(font, kept).lowered(drop)
    if not value:
        return (placed(left, largest.pitch, centred=centred, shortened=kept != name),)
    return (_ends(left, right.lowered(drop), largest.pitch, cut=kept != name),)


def _banner(words: str, tail: str, largest: Font) -> tuple[Block, ...]:
    fonts = [font for font in no_larger_than(largest) if font is not SMALL] or [SMALL]
    font = next((font for font in fonts if text(font, words + tail).width <= WIDTH), None)
    if font is None:
        font = BOLD if BOLD in fonts else SMALL
        if text(font, tail).width > WIDTH // 2:
            return (*_banner(words, "", font), *_text(tail, font, True))
        if words.isupper() and " " in words and not tail:  # It is a verdict, and not a name.
            return _text(words, font, True)
    kept = shortened(font, words, WIDTH - text(font, tail).width - bool(tail))
    tails = any(letter in "gjpqy," or not letter.isascii() for letter in kept + tail)
    height = font.pitch if tails else font.height + 2
    return (placed(text(font, kept + tail), height, centred=True, shortened=kept != words),)


def _title(title: Title, largest: Font) -> tuple[Block, ...]:
    """One line if it can be done without cutting a short name, and otherwise the question gets its own."""
    name, tail, corner = title
    fonts = no_larger_than(largest)
    for font in fonts:
        right = text(PLAIN if font is BOLD else font, corner)
        if (left := text(font, name + tail)).width <= _room_beside(right):
            drop = largest.height - font.height
            return (_ends(left.lowered(drop), right.lowered(drop), largest.pitch, cut=False),)
    font = PLAIN if largest is BOLD else SMALL
    right = text(font, corner)
    room = _room_beside(right) - text(font, tail).width - 1
    if room < 2 * _SHORTEST_NAME and tail:
        return (*_title(Title(name, "", corner), largest), *_text(tail.lstrip(":, "), font, False))
    return (_ends(text(font, shortened(font, name, room) + tail), right, largest.pitch, cut=True),)


def _cells(row: Cells, scale: Scale, centred: bool, *, flat: bool) -> tuple[Block, ...]:
    """Labels over large values, or else a line of text."""
    for label_font in () if flat or not row.cells else no_larger_than(scale.label):
        for word_font in (scale.strong, PLAIN):
            fonts = [word_font if any(map(str.isalpha, cell.text)) else scale.large for cell in row.cells]
            labels = [text(label_font, cell.label) for cell in row.cells]
            values = [(text(font, cell.text), font) for cell, font in zip(row.cells, fonts, strict=True)]
            # A number gets room for two digits, so that typing the second moves nothing else.
            least = text(scale.large, "00").width
            widths = [
                max(label.width, value.width, least) for label, (value, _) in zip(labels, values, strict=True)
            ]
            if (spare := WIDTH - sum(widths)) < _GAP * (len(widths) - 1):
                continue
            gap = max(_GAP, spare // len(widths))
            bits, x = 0, (spare - gap * (len(widths) - 1)) // 2
            top = 0 if centred else 2 if scale.large is LARGE else 1
            base = top + label_font.pitch + scale.large.height + (scale.large is not LARGE)
            for place, (label, (value, font), width) in enumerate(zip(labels, values, widths, strict=True)):
                bits |= label.at(x + (width - label.width) // 2, top)
                bits |= value.at(x + (width - value.width) // 2, base - font.height)
                if place == row.cursor:
                    bits |= box(least, 2).at(x + (width - least) // 2, base + 1)
                x += width + gap
            height = base + 2 if centred else _FIELDS_HEIGHT if scale.large is LARGE else base + 4
            return (Block(bits, height),)
    return _cells_as_text(row, scale.plain, centred)


def _cells_as_text(row: Cells, font: Font, centred: bool) -> tuple[Block, ...]:
    pieces: list[Bitmap] = []
    for place, (label, words) in enumerate(row.cells):
        value = text(BOLD if font is PLAIN else font, words or " ")
        if place == row.cursor:
            width = max(value.width + 4, font.pitch)
            value = Bitmap(value.at((width - value.width) // 2) | box(width, 1).at(0, font.height + 1), width)
        pair = text(font, label).beside(value, _GAP)
        pieces += [pair] if pair.width <= WIDTH else [*_pieces(label, font), *_pieces(words, font)]
    return tuple(placed(line, font.pitch, centred=centred) for line in flowed(pieces, 2 * _GAP))


def _options(listed: Options, font: Font) -> tuple[Block, ...]:
    options = listed.options
    if listed.across:
        return _grid(listed, font)
    if len(options) > _ONE_COLUMN:
        rows = -(-len(options) // 2)
        left, right = (_natural_width(column, font) for column in (options[:rows], options[rows:]))
        if (fits := left + _GAP + right <= WIDTH) or listed.names:
            half = WIDTH // 2 + _GAP // 2
            split = min(max(half, left + _GAP), WIDTH - right) if fits else half
            first = _column(options[:rows], listed.chosen, font, split - _GAP, spread=False)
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
    crowded = option.value and _natural_width([option], SMALL) + _GAP > WIDTH
    if crowded and (len(option.label) <= _LONG_NAME or text(SMALL, option.value).width > WIDTH // 2):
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
    return max((text(_key_font(font), option.key).width for option in options), default=0) + _GAP + 1


def _natural_width(options: Sequence[Option], font: Font) -> int:
    widest = max(text(font, option.label).beside(text(font, option.value), _GAP).width for option in options)
    return _indent(options, font) + widest


def _column(
    options: Sequence[Option], chosen: Sequence[str], largest: Font, width: int, *, spread: bool
) -> list[Block]:
    """The values stand at the right edge if `spread`, and otherwise straight after their labels."""
    indent, lines = _indent(options, largest), []
    for key, label, value in options:
        for font in no_larger_than(largest):
            right = text(font, value)
            room = width - indent - (right.width + _GAP if value else 0)
            if text(font, label).width <= room:
                break
        kept = shortened(font, label, room)
        left, drop = text(font, kept), largest.height - font.height
        mark = text(_key_font(largest), key)
        x = max(0, width - right.width - 1) if spread else indent + left.width + _GAP
        bits = mark.at(indent - _GAP - mark.width) | left.at(indent, drop) | right.at(x, drop)
        end = x + right.width if value else indent + left.width
        # Every line sits a row low, which leaves a lit one an upper edge.
        bits = bits << 1 ^ rounded(min(end + 2, width), largest.pitch + 1).bits * bool(key and key in chosen)
        lines.append(Block(bits, largest.pitch, kept != label, room < 0))
    return lines
