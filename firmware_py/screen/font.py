"""Text as pixels.

A bitmap is one integer, a column of 64 bits after another with the top pixel lowest. Moving it is a shift and
drawing it is an OR, which is far quicker than going pixel by pixel, and is nearly the display's own order.
"""

from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

STRIDE = 64
ELLIPSIS = "\u2026"
_LONGEST_NUMBER = 2  # A shortened name keeps a last number of up to this many digits.


class Bitmap(NamedTuple):
    bits: int
    width: int

    def at(self, x: int, y: int = 0) -> int:
        """The bits, moved so that their top left corner is here."""
        return self.bits << (x * STRIDE + y)

    def beside(self, other: "Bitmap", gap: int) -> "Bitmap":
        """This and then the other, with a gap between them unless either is empty."""
        x = self.width + gap if self.width and other.width else self.width
        return Bitmap(self.bits | other.at(x), x + other.width)

    def lowered(self, rows: int) -> "Bitmap":
        return Bitmap(self.bits << rows, self.width)


@lru_cache(maxsize=128)
def box(width: int, height: int) -> Bitmap:
    return Bitmap(int.from_bytes(((1 << height) - 1).to_bytes(8, "little") * width, "little"), width)


@lru_cache(maxsize=128)
def rounded(width: int, height: int, corner: int = 1) -> Bitmap:
    """A box with `corner` pixels cut off each corner."""
    bits = 0
    for inset in range(corner + 1):
        bits |= box(width - 2 * inset, height - 2 * (corner - inset)).at(inset, corner - inset)
    return Bitmap(bits, width)


class Font:
    """One of the files in `fonts/`. `height` is a capital's, and `pitch` adds the tails of g and y."""

    def __init__(self, name: str, *, height: int, pitch: int) -> None:
        self._name, self.height, self.pitch = name, height, pitch
        self.glyph = cache(self._load)

    @cached_property
    def _glyphs(self) -> str:
        return "\n" + (Path(__file__).with_name("fonts") / f"{self._name}.hex").read_text()

    @property
    def and_smaller(self) -> tuple["Font", ...]:
        return _FONTS[_FONTS.index(self) :]

    def longest_start(self, words: str, room: int) -> str:
        """As many of the first characters as fit."""
        for count, character in enumerate(words):
            room -= len(self.glyph(character)) // 8
            if room < -1:  # The blank column that ends the last glyph needs no room.
                return words[:count]
        return words

    def _load(self, character: str) -> bytes:
        """A character's columns, of 8 bytes each. One that the font lacks is spelt in ASCII."""
        # A screen needs few of the glyphs, so finding each is quicker than parsing them all.
        heading = f"\n{ord(character):x}:"
        start = self._glyphs.find(heading)
        if start < 0:
            from anyascii import anyascii

            return b"".join(self.glyph(each if each.isprintable() else "?") for each in anyascii(character))
        stored = self._glyphs[start + len(heading) : self._glyphs.index("\n", start + 1)]
        return b"".join(int(column, 16).to_bytes(8, "little") for column in stored.split(","))


SMALL = Font("small", height=6, pitch=8)
PLAIN = Font("plain", height=8, pitch=10)
BOLD = Font("bold", height=8, pitch=10)
MEDIUM = Font("medium", height=9, pitch=12)
LARGE = Font("large", height=14, pitch=18)
_FONTS = (LARGE, MEDIUM, BOLD, PLAIN, SMALL)


@lru_cache(maxsize=1024)
def text(font: Font, words: str) -> Bitmap:
    columns = b"".join(map(font.glyph, words))
    return Bitmap(int.from_bytes(columns, "little"), max(0, len(columns) // 8 - 1))


def shortened(font: Font, words: str, room: int) -> str:
    """The words, cut short with an ellipsis if they need more than `room` pixels.

    A number at the end is kept, since it is all that tells Goblin 2 from Goblin 3.
    """
    if text(font, words).width <= room:
        return words
    stem, _, last = words.rpartition(" ")
    ending = ELLIPSIS + last if stem and last.isdecimal() and len(last) <= _LONGEST_NUMBER else ELLIPSIS
    return font.longest_start(words, room - text(font, ending).width - 1).rstrip() + ending
