"""Each part of a view as blocks of pixels, at any of the scales."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from firmware_py.screen.block import GAP, LONG_NAME, Block, flowed, placed
from firmware_py.screen.dice import dice_blocks
from firmware_py.screen.font import BOLD, LARGE, MEDIUM, PLAIN, SMALL, Bitmap, Font, box, shortened, text
from firmware_py.screen.grid import grid_blocks
from firmware_py.screen.options import option_blocks
from firmware_py.screen.view import Cells, Options, Part, Title
from hw.oled import WIDTH
from rules.words import Banner, Dice, Figures, GridRow, Row, Text

_SHORTEST_NAME = 24  # A name is never cut to fewer pixels than this.
# Under a title, this puts the next line in one of the display's bands, which halves the cost of changing it.
_FIELDS_HEIGHT = 30


class Scale(NamedTuple):
    """The largest font that each kind of part may use.

    A banner and a field's value are `large`, and a headline is `strong`. A `label` stands over a value, and
    with no font for that the fields make a line of text.
    """

    large: Font
    strong: Font
    plain: Font
    label: Font | None
    dice: Font
    airy: bool = False  # A list's lines are a pixel further apart, and the footer may not shrink.
    least: Font = SMALL  # A row shrinks no further than this to stay on one line.


# The first that fits is used. Sentences are the last thing to shrink.
SCALES = (
    Scale(LARGE, MEDIUM, PLAIN, PLAIN, MEDIUM, airy=True),
    Scale(MEDIUM, MEDIUM, PLAIN, PLAIN, MEDIUM, airy=True),
    Scale(MEDIUM, BOLD, PLAIN, SMALL, BOLD),
    Scale(BOLD, BOLD, SMALL, SMALL, BOLD),
    Scale(BOLD, BOLD, SMALL, None, SMALL),
    Scale(SMALL, SMALL, SMALL, None, SMALL),
)
LARGE_SCALES = tuple(
    scale._replace(least=PLAIN) for scale in (*SCALES[:3], Scale(BOLD, BOLD, PLAIN, SMALL, BOLD))
)
OVERFLOWING = LARGE_SCALES[2]  # What takes several screens anyway has no need to be small.


@lru_cache(maxsize=256)
def blocks(part: Part, scale: Scale, centred: bool) -> tuple[Block, ...]:
    """A part as blocks, one under another."""
    match part:
        case Text(words, small):
            return _sentence(words, SMALL if small else scale.plain, centred)
        case Row(name, value, small, bold):
            largest, least = (SMALL, SMALL) if small else (scale.plain, scale.least)
            return _row(name, value, _fonts_between(scale.strong if bold else largest, least), centred)
        case Banner(words, tail):
            return _banner(words, f" {tail}" if tail else "", scale.large)
        case Title():
            return _title(part, SMALL if scale.strong is SMALL else BOLD)
        case Figures(values):
            return _labelled(values, None, scale.plain, centred)
        case Cells(cells, cursor):
            return _fields(part, scale) or _labelled(cells, cursor, scale.plain, centred)
        case Dice():
            return dice_blocks(part, scale.dice, scale.plain)
        case GridRow():
            return grid_blocks(part) or _sentence(part.as_text.text, PLAIN, centred=False)
        case Options():
            lines = option_blocks(part, scale.plain)
            spacing = 1 if scale.airy else 0
            return tuple(line._replace(height=line.height + spacing) for line in lines)


def _words(words: str, font: Font) -> Iterator[Bitmap]:
    """Each word. One that is wider than the screen is broken, not shortened: it may have to be typed."""
    for word in words.split():
        while text(font, word).width > WIDTH:
            start = font.longest_start(word, WIDTH) or word[0]
            yield text(font, start)
            word = word[len(start) :]
        yield text(font, word)


def _sentence(words: str, font: Font, centred: bool) -> tuple[Block, ...]:
    """Wrapped words. Two spaces part phrases, which are kept whole if that takes no more lines."""
    space = text(font, " ").width + 2
    lines = flowed(_words(words, font), space)
    if len(lines) > 1 and "  " in words:
        phrases = (line for phrase in words.split("  ") for line in flowed(_words(phrase, font), space))
        lines = min(flowed(phrases, space), lines, key=len)
    return tuple(placed(line, font.pitch, centred=centred) for line in lines)


def _ends(left: Bitmap, right: Bitmap, height: int) -> Block:
    """A line with one thing at each edge."""
    return Block(left.bits | right.at(max(0, WIDTH - right.width)), height, left.width + right.width > WIDTH)


def _room_beside(right: Bitmap) -> int:
    return WIDTH - right.width - GAP if right.width else WIDTH


def _fonts_between(largest: Font, least: Font) -> Sequence[Font]:
    return largest.and_smaller[: largest.and_smaller.index(least) + 1]


def _row(name: str, value: str, fonts: Sequence[Font], centred: bool) -> tuple[Block, ...]:
    """A name and its value, in the first font that fits. With no room, the value goes under the name."""
    largest = fonts[0]
    font = next((font for font in fonts if text(font, name).width <= _room_beside(text(font, value))), None)
    crowded = font is None and len(name) <= LONG_NAME
    if font is None:  # The name must be shortened, and so the value may as well be easy to read.
        font = next((font for font in fonts if _room_beside(text(font, value)) >= WIDTH // 2), fonts[-1])
    right = text(font, value)
    if value and (crowded or _room_beside(right) < _SHORTEST_NAME):
        above = _row(name, "", fonts, centred) if name else ()
        return (*above, *_sentence(value, largest, centred))
    drop = largest.height - font.height
    # In a headline the name is as it was in the form's title, so that it need not be sent again.
    left = text(BOLD if font is MEDIUM and value else font, shortened(font, name, _room_beside(right)))
    if not value:
        return (placed(left.lowered(drop), largest.pitch, centred=centred),)
    return (_ends(left.lowered(drop), right.lowered(drop), largest.pitch),)


def _banner(words: str, tail: str, largest: Font) -> tuple[Block, ...]:
    """Large words on one line. If no font fits them, a name is shortened and a sentence is wrapped."""
    fonts = largest.and_smaller[:-1] or [SMALL]
    font = next((font for font in fonts if text(font, words + tail).width <= WIDTH), None)
    if font is None:
        font = SMALL if largest is SMALL else BOLD
        is_sentence = (words.isupper() or words.endswith("?")) and " " in words and not tail
        if is_sentence or text(font, tail).width > WIDTH // 2:
            return _sentence(words + tail, font, centred=True)
    room = WIDTH - text(font, tail).width - 1 if tail else WIDTH
    kept = shortened(font, words, room) + tail
    hangs_low = any(letter in "gjpqy," or not letter.isascii() for letter in kept)
    return (placed(text(font, kept), font.pitch if hangs_low else font.height + 2, centred=True),)


def _title(title: Title, largest: Font) -> tuple[Block, ...]:
    """A title on one line. If that would cut its name too short, its tail gets a line of its own."""
    name, tail, corner = title
    for font in largest.and_smaller:
        right = text(PLAIN if font is BOLD else font, corner)
        left = text(font, name + tail)
        if left.width <= _room_beside(right):
            drop = largest.height - font.height
            return (_ends(left.lowered(drop), right.lowered(drop), largest.pitch),)
    font = PLAIN if largest is BOLD else SMALL
    right = text(font, corner)
    room = _room_beside(right) - text(font, tail).width - 1
    if room < 2 * _SHORTEST_NAME and tail:
        return (*_title(Title(name, "", corner), largest), *_sentence(tail.lstrip(":, "), font, False))
    return (_ends(text(font, shortened(font, name, room) + tail), right, largest.pitch),)


def _fields(row: Cells, scale: Scale) -> tuple[Block, ...]:
    """Labels over large values, side by side. There are no blocks if they do not fit."""
    large = scale.large
    least = text(large, "00").width  # With room for two digits, typing the second moves nothing else.
    label_fonts = scale.label.and_smaller if scale.label else ()
    for label_font, word_font in product(label_fonts, (scale.strong, PLAIN)):
        fonts = [word_font if any(map(str.isalpha, words)) else large for _, words in row.cells]
        labels = [text(label_font, label) for label, _ in row.cells]
        values = [text(font, words) for (_, words), font in zip(row.cells, fonts, strict=True)]
        widths = [max(label.width, value.width, least) for label, value in zip(labels, values, strict=True)]
        spare = WIDTH - sum(widths)
        if spare >= GAP * (len(widths) - 1):
            break
    else:
        return ()
    gap = max(GAP, spare // len(widths))
    if large is LARGE:
        # Under small labels, the values then fill two of the display's bands and no part of a third.
        top = 0 if label_font is SMALL else 2
        baseline = top + label_font.pitch + large.height
        height = _FIELDS_HEIGHT
    else:
        top = 1
        baseline = top + label_font.pitch + large.height + 1
        height = baseline + 4
    bits = 0
    x = (spare - gap * (len(widths) - 1)) // 2
    for index, (label, value, font, width) in enumerate(zip(labels, values, fonts, widths, strict=True)):
        bits |= label.at(x + (width - label.width) // 2, top)
        bits |= value.at(x + (width - value.width) // 2, baseline - font.height)
        if index == row.cursor:
            bits |= box(least, 2).at(x + (width - least) // 2, baseline + 1)
        x += width + gap
    return (Block(bits, height),)


def _labelled(
    values: Sequence[tuple[str, object]], cursor: int | None, font: Font, centred: bool
) -> tuple[Block, ...]:
    """Labels and values as running text, with the value at any `cursor` underlined."""
    pieces: list[Bitmap] = []
    for index, (label, words) in enumerate(values):
        value = text(BOLD if font is PLAIN else font, str(words) or " ")
        if index == cursor:
            width = max(value.width + 4, font.pitch)
            value = Bitmap(value.at((width - value.width) // 2) | box(width, 1).at(0, font.height + 1), width)
        pair = text(font, label).beside(value, GAP)
        pieces += [pair] if pair.width <= WIDTH else _words(f"{label} {words}", font)
    return tuple(placed(line, font.pitch, centred=centred) for line in flowed(pieces, 2 * GAP))
