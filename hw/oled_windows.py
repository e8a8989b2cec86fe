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
# A run of changed columns bridges any gap that costs no more than a second window on the same bands.
_RUN = re.compile(rb"[^\0]+(?:\0{1,7}[^\0]+)*")


class Window(NamedTuple):
    """Columns and bands, with `right` and `bottom` just outside."""

    left: int
    right: int
    top: int
    bottom: int

    def pixels(self, frame: bytes) -> bytes:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return b"".join([frame[start + self.left : start + self.right] for start in starts])


def boxes(old: bytes, new: bytes, *, tall: bool = True) -> list[Window]:
    """If they may be `tall`, a band joins the windows above it where that is cheaper than having its own."""
    starts = range(0, len(new), WIDTH)
    changes = [int.from_bytes(old[at : at + WIDTH]) ^ int.from_bytes(new[at : at + WIDTH]) for at in starts]

    def across(top: int, bottom: int) -> list[Window]:
        columns = reduce(or_, changes[top:bottom]).to_bytes(WIDTH)
        return [Window(*run.span(), top, bottom) for run in _RUN.finditer(columns)]

    done: list[Window] = []
    growing: list[Window] = []
    for band in range(BANDS):
        alone = across(band, band + 1)
        if tall and growing and _cost(joined := across(growing[0].top, band + 1)) <= _cost(growing + alone):
            growing = joined
        else:
            done, growing = done + growing, alone
    return min(done + growing, across(0, BANDS), key=_cost) if tall else done + growing


def _cost(windows: list[Window]) -> int:
    return sum([BOX_OVERHEAD + (right - left) * (bottom - top) for left, right, top, bottom in windows])
