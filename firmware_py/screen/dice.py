"""Dice drawn as dice.

A die that counts is filled, and any other is an outline. One that was dropped or rolled again has a broken
outline, one that was added has a plus before it, and a special one has its corners cut off.
"""

from dataclasses import replace
from functools import lru_cache

from firmware_py.screen.block import LONG_NAME, Block, flowed, placed
from firmware_py.screen.font import BOLD, MEDIUM, SMALL, STRIDE, Bitmap, Font, box, rounded, shortened, text
from hw.oled import WIDTH
from rules.words import Dice

_SIDES = {MEDIUM: 15, BOLD: 12, SMALL: 10}  # A die is this many pixels across in each font.
_GAP = 3
_LABEL = 44  # A name beside dice takes this many pixels, so that the dice of several rows line up.
_SHORTEST_LABEL = 30  # A name is cut no shorter to keep a note on its line.
_CHEQUERS = int.from_bytes((b"\x55" * 8 + b"\xaa" * 8) * STRIDE, "little")


def _sign(face: str, font: Font) -> Bitmap:
    """A Fudge die's face, which is heavier than the font's plus and minus."""
    size, stroke = font.height, 2 + font.height % 2
    across = box(size, stroke).at(0, (size - stroke) // 2)
    upright = box(stroke, size).at((size - stroke) // 2)
    return Bitmap({"-": across, " ": 0, "+": across | upright}[face], size)


@lru_cache(maxsize=256)
def _die(face: str, font: Font, *, counts: bool, gone: bool, special: bool) -> Bitmap:
    side = _SIDES[font]
    corner = 3 if special else 1
    mark = text(font, face) if face.isdigit() else _sign(face, font)
    width = max(side if side % 2 and mark.width % 2 else side - 1, mark.width + 4)
    if special:  # The cut corners would otherwise touch the mark.
        width += 2
    width += (width - mark.width) % 2  # The mark then has the same room on each side.
    shape = rounded(width, side, corner).bits
    if gone or not counts:
        shape ^= rounded(width - 2, side - 2, corner - 1).at(1, 1)
    if gone:
        shape &= _CHEQUERS
    return Bitmap(shape ^ mark.at((width - mark.width) // 2, (side - font.height) // 2), width)


def _drawn(dice: Dice, font: Font) -> list[Bitmap]:
    plus = text(SMALL, "+").lowered((_SIDES[font] - SMALL.height) // 2)
    gone = dice.dropped | dice.replaced
    drawn = []
    for index, face in enumerate(dice.shown):
        die = _die(face, font, counts=index in dice.marked, gone=index in gone, special=index in dice.special)
        drawn.append(plus.beside(die, 1) if index in dice.added else die)
    return drawn


def dice_blocks(dice: Dice, largest: Font, words: Font) -> tuple[Block, ...]:
    """A label, its dice and their total. A note goes under them, unless it fits beside the total.

    `largest` is the font for the faces, and `words` is the font for the rest.
    """
    total = text(BOLD if words is not SMALL else SMALL, dice.total)
    if not dice.note:
        return _lines(dice, total, largest, words)
    note = text(words, dice.note)
    both = text(words, dice.total).beside(note, 2 * _GAP)
    beside = _lines(dice, both, largest, words)
    if len(beside) == 1 and not beside[0].clipped:
        return beside
    under = Block(note.at(max(0, WIDTH - note.width)), words.pitch, note.width > WIDTH)
    return (*_lines(replace(dice, note=""), total, largest, words), under)


def _label_width(dice: Dice, font: Font, words: Font, right: int) -> int:
    """How many pixels the label may take, if the total takes `right`. It gives way to keep to one line."""
    wanted = min(text(words, dice.label).width, WIDTH // 2)
    if not (dice.total or dice.note):
        return wanted
    widths = [die.width + 1 for die in _drawn(dice, font)]
    left_by_the_dice = WIDTH - right - sum(widths) - _GAP
    has_room_for_a_die = wanted + _GAP + max(widths, default=0) + right <= WIDTH
    if dice.note or not has_room_for_a_die:
        return min(wanted, max(_SHORTEST_LABEL, left_by_the_dice))
    if len(dice.label) > LONG_NAME:
        return min(wanted, max(_LABEL, left_by_the_dice))
    return wanted


def _lines(dice: Dice, total: Bitmap, largest: Font, words: Font) -> tuple[Block, ...]:
    """The dice between their label and total. They shrink a size, and close up, before they wrap."""
    right = total.width + _GAP if dice.total else 0
    smaller = BOLD if largest is MEDIUM else largest
    label_width = _label_width(dice, smaller, words, right)
    # The dice start at one of these: straight after the label, or in line with other rows' dice.
    close = label_width + _GAP if dice.label else 0
    lined_up = max(close, _LABEL + _GAP) if dice.label and dice.total else close
    for font, left in ((largest, lined_up), (smaller, lined_up), (smaller, close)):
        lines = flowed(_drawn(dice, font), 2 if font is MEDIUM else 1, WIDTH - left - right) or [Bitmap(0, 0)]
        if len(lines) == 1 and left + lines[0].width + right <= WIDTH:
            break
    side = _SIDES[font]
    drop = (side - words.height) // 2
    label = text(words, shortened(words, dice.label, label_width)).lowered(drop)
    if not dice.total and (len(lines) == 1 or not dice.label):
        return tuple(placed(label.beside(line, _GAP), side + 1, centred=True) for line in lines)
    first, *rest = [Block(line.at(left), side + 1, left + line.width + right > WIDTH) for line in lines]
    ends = label.bits | total.at(max(0, WIDTH - total.width), drop)
    return (first._replace(bits=first.bits | ends), *rest)
