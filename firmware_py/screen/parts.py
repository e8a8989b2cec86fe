"""Each part of a view as blocks of pixels."""

from functools import lru_cache

from firmware_py.screen.block import Block, Scale
from firmware_py.screen.cells import cell_blocks
from firmware_py.screen.dice import dice_blocks
from firmware_py.screen.font import BOLD, SMALL
from firmware_py.screen.lines import banner_blocks, row_blocks, text_blocks, title_blocks
from firmware_py.screen.options import option_blocks
from firmware_py.screen.view import Cell, Cells, Options, Part, Title
from rules.words import Banner, Dice, Figures, Row, Text


@lru_cache(maxsize=256)
def blocks(part: Part, scale: Scale, centred: bool) -> tuple[Block, ...]:
    match part:
        case Text(words, small):
            return text_blocks(words, SMALL if small else scale.plain, centred)
        case Row(name, value, small, bold):
            return row_blocks(name, value, scale.strong if bold else SMALL if small else scale.plain, centred)
        case Banner(words, tail):
            return banner_blocks(words, f" {tail}" if tail else "", scale.large)
        case Title():
            return title_blocks(part, SMALL if scale.strong is SMALL else BOLD)
        case Figures(values):
            cells = Cells(tuple(Cell(label, str(value)) for label, value in values))
            return cell_blocks(cells, scale, centred, flat=scale.flat)
        case Cells():
            return cell_blocks(part, scale, centred, flat=scale.flat and scale.plain is SMALL)
        case Dice():
            return dice_blocks(part, scale.dice, scale.plain)
        case Options():
            return tuple(
                line._replace(height=line.height + scale.airy) for line in option_blocks(part, scale.plain)
            )
