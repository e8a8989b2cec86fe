"""Choosing which rectangles of a frame to send, so that few bytes cross the bus."""

import re
from functools import reduce
from operator import or_
from typing import NamedTuple

WIDTH = 128
BANDS = 8

# Beyond its pixels, a window costs an address and a control byte for each of its two transfers, and
# the commands that aim it.
BOX_OVERHEAD = 2 + 6 + 2
# A stretch of changed columns bridges any gap that costs no more than a second window on the same bands.
_STRETCH = re.compile(rb"[^\0]+(?:\0{1,7}[^\0]+)*")


class Window(NamedTuple):
    """A rectangle of columns and bands, with `right` and `bottom` just outside it."""

    left: int
    right: int
    top: int
    bottom: int

    def pixels(self, frame: bytes) -> bytes:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return b"".join([frame[start + self.left : start + self.right] for start in starts])


def boxes(old: bytes, new: bytes, *, tall: bool = True) -> list[Window]:
    """The windows that cover every pixel in which two frames differ.

    If windows may be `tall`, a band joins those above it where that is cheaper than having its own.
    """
    starts = range(0, len(new), WIDTH)
    # Each band becomes one large number, with a bit set for each pixel that has changed.
    changes = [
        int.from_bytes(old[start : start + WIDTH]) ^ int.from_bytes(new[start : start + WIDTH])
        for start in starts
    ]

    def across(top: int, bottom: int) -> list[Window]:
        columns = reduce(or_, changes[top:bottom]).to_bytes(WIDTH)
        return [Window(*stretch.span(), top, bottom) for stretch in _STRETCH.finditer(columns)]

    done: list[Window] = []
    growing: list[Window] = []
    for band in range(BANDS):
        alone = across(band, band + 1)
        if tall and growing:
            joined = across(growing[0].top, band + 1)
            if _cost(joined) <= _cost(growing + alone):
                growing = joined
                continue
        done += growing
        growing = alone
    done += growing
    return min(done, across(0, BANDS), key=_cost) if tall else done


def _cost(windows: list[Window]) -> int:
    """How many bytes it takes to send these windows."""
    return sum([BOX_OVERHEAD + (right - left) * (bottom - top) for left, right, top, bottom in windows])
