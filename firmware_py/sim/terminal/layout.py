"""Where each part goes in a terminal of a given size."""

from typing import NamedTuple

from textual.geometry import Region, Size

SMALLEST = Size(80, 24)
BRAILLE = Size(64, 16)
HALF_BLOCKS = Size(128, 32)
PAPER_WIDTH = 35  # This holds 32 columns, a margin each side and a scroll bar.
_PANEL_WIDTH = 16
_HELP = Size(44, 8)


class Layout(NamedTuple):
    glass: Region
    panel: Region
    paper: Region
    help: Region


def lay_out(size: Size) -> Layout:
    """The paper runs down the side if there is room, and otherwise under the screen."""
    width, height = max(size.width, SMALLEST.width), max(size.height, SMALLEST.height)
    large = width >= HALF_BLOCKS.width + _PANEL_WIDTH and height >= HALF_BLOCKS.height + _HELP.height
    glass = Region(0, 0, *(HALF_BLOCKS if large else BRAILLE))
    gap = int(height >= glass.height + _HELP.height + 4)
    under = glass.bottom + gap
    if width > glass.width + PAPER_WIDTH:
        panel = Region(0, under, min(31, glass.width - _HELP.width - 1), _panel_height(height - under))
        paper = Region(glass.right + 1, 0, PAPER_WIDTH, height)
        parts = Layout(glass, panel, paper, Region(panel.right + 1, under, *_HELP))
    else:
        panel = Region(glass.right, 0, min(31, width - glass.width), _panel_height(glass.height))
        paper = Region(0, under, PAPER_WIDTH, height - under)
        parts = Layout(glass, panel, paper, Region(paper.right + 1, under, *_HELP))
    margin = (width - Region.from_union(parts).width) // 2
    return Layout(*(part.translate((margin, 0)) for part in parts))


def _panel_height(room: int) -> int:
    """The same for each of its five rows."""
    return min(4, room // 5) * 5
