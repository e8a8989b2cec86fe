"""Choosing which rectangles of a frame to send, so that few bytes cross the bus."""

import re
from collections.abc import Iterator
from typing import NamedTuple

WIDTH = 128
BANDS = 8

# Beyond its pixels, a window costs an address and a control byte for each of its two transfers, and
# the commands that aim it.
STRIP_OVERHEAD = 2 + 3 + 2
BOX_OVERHEAD = 2 + 6 + 2


class Window(NamedTuple):
    """Columns and bands, with `right` and `bottom` just outside."""

    left: int
    right: int
    top: int
    bottom: int

    def pixels(self, frame: bytes) -> bytes:
        starts = range(self.top * WIDTH, self.bottom * WIDTH, WIDTH)
        return b"".join([frame[start + self.left : start + self.right] for start in starts])


def strips(old: bytes | None, new: bytes) -> list[Window]:
    """Windows one band high, which is all that an SH1106 takes."""
    return [
        Window(left, right, band, band + 1)
        for band, runs in enumerate(_changed_runs(old, new, STRIP_OVERHEAD))
        for left, right in runs
    ]


def boxes(old: bytes | None, new: bytes) -> list[Window]:
    """Windows of any height. A run joins the window above it where that is cheaper than a new one."""
    done: list[Window] = []
    growing: list[Window] = []
    for band, runs in enumerate(_changed_runs(old, new, BOX_OVERHEAD)):
        above, growing = growing, []
        for left, right in runs:
            for index, (box_left, box_right, top, bottom) in enumerate(above):
                if box_left >= right or box_right <= left:
                    continue
                start, end = min(left, box_left), max(right, box_right)
                growth = (end - start) * (band + 1 - top) - (box_right - box_left) * (bottom - top)
                if growth <= right - left + BOX_OVERHEAD:
                    del above[index]
                    growing.append(Window(start, end, top, band + 1))
                    break
            else:
                growing.append(Window(left, right, band, band + 1))
        done += above
    done += growing
    if len(done) < 2:
        return done
    lefts, rights, tops, bottoms = zip(*done, strict=True)
    return min([Window(min(lefts), max(rights), min(tops), max(bottoms))], done, key=_cost)


def _cost(windows: list[Window]) -> int:
    return sum([BOX_OVERHEAD + (right - left) * (bottom - top) for left, right, top, bottom in windows])


def _changed_runs(old: bytes | None, new: bytes, overhead: int) -> Iterator[list[tuple[int, int]]]:
    """Each band's changed columns, bridging any gap that costs no more than another window."""
    changes = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new)) if old else b"\xff" * len(new)
    run = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % overhead)
    for band in range(BANDS):
        yield [match.span() for match in run.finditer(changes[band * WIDTH : (band + 1) * WIDTH])]
