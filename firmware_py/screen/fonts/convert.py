"""Make the .hex files again: `python -m firmware_py.screen.fonts.convert FOLDER`.

The folder holds the BDF files named below, which pcf2bdf makes from Debian's xfonts-75dpi and xfonts-base.
"""

import re
import sys
from itertools import pairwise
from pathlib import Path

# Each of our fonts is a size of Helvetica, with Greek and Cyrillic from the nearest size of misc-fixed.
_SOURCES = {
    "small": ("helvR08", "5x7"),
    "plain": ("helvR10", "6x10"),
    "bold": ("helvB10", "6x10"),
    "medium": ("helvB12", "8x13B"),
    "large": ("helvB18", "10x20"),
}
# These are ASCII, Latin-1, Latin Extended-A, Greek, Cyrillic and the ellipsis.
_KEPT = (*range(0x20, 0x7F), *range(0xA1, 0x180), *range(0x386, 0x3CF), *range(0x400, 0x460), 0x2026)
_GLYPH = re.compile(
    r"ENCODING (\d+)\n.*?DWIDTH (\d+) .*?BBX (\d+) \d+ \S+ (\S+)\nBITMAP\n(.*?)ENDCHAR", re.DOTALL
)

# These glyphs were unclear, so we drew our own. Each is given by its rows, down to the baseline.
_STAR = "...#... #..#..# .#.#.#. ..###.. .#.#.#. #..#..# ...#..."
_REDRAWN = {
    "small": {
        "*": "..#.. #.#.# .###. #.#.# ..#..",
        "3": "###. ...# .##. ...# ...# ###.",
        "5": "#### #... ###. ...# ...# ###.",
        "4": "..#. .##. #.#. #### ..#. ..#.",
        "1": ".#. ##. .#. .#. .#. ###",
        "I": "### .#. .#. .#. .#. ###",
        "t": ".#. ### .#. .#. .#. ..#",
        "i": "# . # # # #",
        "V": "#...# #...# #...# .#.#. .#.#. ..#..",
        "v": "#...# #...# .#.#. .#.#. ..#..",
        "x": "#...# .#.#. ..#.. .#.#. #...#",
        "-": "### ... ...",
        "#": ".#.#. ##### .#.#. .#.#. ##### .#.#.",
    },
    "plain": {
        "*": _STAR,
        "1": ".#. ##. .#. .#. .#. .#. .#. ###",
        "I": "### .#. .#. .#. .#. .#. .#. ###",
        "-": "#### .... .... ....",
    },
    "bold": {"*": _STAR},
    "large": {"-": "######## " * 2 + "........ " * 5},
}

Rows = list[str]
Glyph = tuple[Rows, int]  # The number is how far its last row lies below the baseline.


def _read(bdf: Path) -> tuple[dict[int, Glyph], int]:
    """The glyphs that we keep, and the width of a space."""
    glyphs, space = {}, 0
    for code, advance, width, bottom, bitmap in _GLYPH.findall(bdf.read_text("latin-1")):
        rows = [f"{int(row, 16):0{4 * len(row)}b}"[: int(width)] for row in bitmap.split()]
        glyphs[int(code)] = (rows, -int(bottom))
        space = int(advance) if int(code) == ord(" ") else space
    return glyphs, space


def _squashed(rows: Rows, height: int, *, capital: bool) -> Rows:
    """An accent may not rise above the line, so the letter under it gives up its least needed rows."""
    rows = list(rows)
    while rows and "1" not in rows[0]:
        del rows[0]
    while len(rows) > height:
        gaps = [y for y, row in enumerate(rows[:-1]) if "1" not in row]
        changes = [(int(one, 2) ^ int(other, 2)).bit_count() for one, other in pairwise(rows)]
        likest = max(range(len(changes)), key=lambda y: (-changes[y], rows.count(rows[y]), y))
        del rows[gaps[0] if gaps and (changes[likest] or not capital) else likest]
    return rows


def _columns(character: str, glyph: Glyph, capital_height: int) -> list[int]:
    rows, depth = glyph
    depth = max(depth, min(0, len(rows) - capital_height))  # A mark that floats above the line comes down.
    rows = _squashed(rows, capital_height + depth, capital=character.isupper())
    top = capital_height + depth - len(rows)
    columns = [sum(int(bit) << y for y, bit in enumerate(column, top)) for column in zip(*rows, strict=True)]
    inked = [x for x, column in enumerate(columns) if column]
    return columns[inked[0] : inked[-1] + 1] if inked else []


def convert(name: str, folder: Path) -> str:
    (latin, space), (others, _) = (_read(folder / f"{source}.bdf") for source in _SOURCES[name])
    glyphs = others | latin
    for character, drawing in _REDRAWN.get(name, {}).items():
        glyphs[ord(character)] = (drawing.translate({ord("#"): "1", ord("."): "0"}).split(), 0)
    height = len(latin[ord("H")][0])
    kept = {code: _columns(chr(code), glyphs[code], height) for code in _KEPT if code in glyphs}
    kept[ord(" ")] = [0] * max(2, space - 1)
    # A 1 is made as wide as a 0, so that a changing number seldom moves what is beside it.
    spare = len(kept[ord("0")]) - len(kept[ord("1")])
    kept[ord("1")] = [0] * (spare // 2) + kept[ord("1")] + [0] * (spare - spare // 2)
    gap = [0, 0] if name == "large" else [0]
    return "".join(f"{code:x}:{','.join(f'{each:x}' for each in kept[code] + gap)}\n" for code in kept)


if __name__ == "__main__":
    for font in _SOURCES:
        Path(__file__).with_name(f"{font}.hex").write_text(convert(font, Path(sys.argv[1])))
