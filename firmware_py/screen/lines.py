"""Sentences, rows, banners and titles as blocks of pixels."""

from collections.abc import Iterator

from firmware_py.screen.block import GAP, LONG_NAME, Block, flowed, placed
from firmware_py.screen.font import (
    BOLD,
    MEDIUM,
    PLAIN,
    SMALL,
    Bitmap,
    Font,
    longest_start,
    no_larger_than,
    shortened,
    text,
)
from firmware_py.screen.view import Title
from hw.oled import WIDTH

_SHORTEST_NAME = 24  # A name is never cut to fewer pixels than this.


def word_pieces(words: str, font: Font) -> Iterator[Bitmap]:
    """A word that is wider than the screen is broken and not shortened, since it may be one to type."""
    for word in words.split():
        while text(font, word).width > WIDTH:
            start = longest_start(font, word, WIDTH) or word[0]
            yield text(font, start)
            word = word[len(start) :]
        yield text(font, word)


def text_blocks(words: str, font: Font, centred: bool) -> tuple[Block, ...]:
    """Two spaces part phrases, which are kept whole if that takes no more lines."""
    space = text(font, " ").width + 2
    lines = flowed(word_pieces(words, font), space)
    if len(lines) > 1 and "  " in words:
        phrases = (line for phrase in words.split("  ") for line in flowed(word_pieces(phrase, font), space))
        lines = min(flowed(phrases, space), lines, key=len)
    return tuple(placed(line, font.pitch, centred=centred) for line in lines)


def _ends(left: Bitmap, right: Bitmap, height: int, *, cut: bool) -> Block:
    bits = left.bits | right.at(max(0, WIDTH - right.width))
    return Block(bits, height, cut, left.width + right.width > WIDTH)


def _room_beside(right: Bitmap) -> int:
    return WIDTH - right.width - GAP * bool(right.width)


def row_blocks(name: str, value: str, largest: Font, centred: bool) -> tuple[Block, ...]:
    fonts = no_larger_than(largest)
    font = next((font for font in fonts if text(font, name).width <= _room_beside(text(font, value))), None)
    crowded = font is None and len(name) <= LONG_NAME
    if font is None:  # The name must be shortened, and so the value may as well be easy to read.
        font = next((font for font in fonts if _room_beside(text(font, value)) >= WIDTH // 2), SMALL)
    right = text(font, value)
    if value and (crowded or _room_beside(right) < _SHORTEST_NAME):
        return (
            *(row_blocks(name, "", largest, centred) if name else ()),
            *text_blocks(value, largest, centred),
        )
    kept = shortened(font, name, _room_beside(right))
    drop = largest.height - font.height
    # In a headline the name is as it was in the form's title, so that it need not be sent again.
    left = text(BOLD if font is MEDIUM and value else font, kept).lowered(drop)
    if not value:
        return (placed(left, largest.pitch, centred=centred, shortened=kept != name),)
    return (_ends(left, right.lowered(drop), largest.pitch, cut=kept != name),)


def banner_blocks(words: str, tail: str, largest: Font) -> tuple[Block, ...]:
    fonts = [font for font in no_larger_than(largest) if font is not SMALL] or [SMALL]
    font = next((font for font in fonts if text(font, words + tail).width <= WIDTH), None)
    if font is None:
        font = BOLD if BOLD in fonts else SMALL
        if text(font, tail).width > WIDTH // 2:
            return (*banner_blocks(words, "", font), *text_blocks(tail, font, True))
        if (words.isupper() or words.endswith("?")) and " " in words and not tail:  # It is not a name.
            return text_blocks(words, font, True)
    kept = shortened(font, words, WIDTH - text(font, tail).width - bool(tail))
    tails = any(letter in "gjpqy," or not letter.isascii() for letter in kept + tail)
    height = font.pitch if tails else font.height + 2
    return (placed(text(font, kept + tail), height, centred=True, shortened=kept != words),)


def title_blocks(title: Title, largest: Font) -> tuple[Block, ...]:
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
        return (
            *title_blocks(Title(name, "", corner), largest),
            *text_blocks(tail.lstrip(":, "), font, False),
        )
    return (_ends(text(font, shortened(font, name, room) + tail), right, largest.pitch, cut=True),)
