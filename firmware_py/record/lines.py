"""Finding entries in a file that has one to a line, in order, though some lines may be damaged."""

import math
import os
from bisect import bisect_left
from pathlib import Path
from typing import BinaryIO

from firmware_py.record.entry import Entry, sound_entry


def seek_line(file: BinaryIO, offset: int) -> None:
    """Go to the first line that starts at or after `offset`."""
    file.seek(max(0, offset - 1))
    if offset:
        file.readline()


def find_line(path: Path, n: int) -> Entry | None:
    with path.open("rb") as file:

        def entry_from(offset: int) -> Entry:
            seek_line(file, offset)
            return next(filter(None, map(sound_entry, file)), {"n": math.inf})

        offsets = range(file.seek(0, os.SEEK_END))
        found = entry_from(bisect_left(offsets, n, key=lambda offset: entry_from(offset)["n"]))
    return found if found["n"] == n else None


def last_lines(file: BinaryIO, size: int) -> tuple[int, list[bytes]]:
    """The whole lines in the last `size` bytes, or in more if those hold none, and where the first starts."""
    end = file.seek(0, os.SEEK_END)
    while True:
        seek_line(file, max(0, end - size))
        start, lines = file.tell(), [line for line in file if line.endswith(b"\n")]
        if lines or size >= end:
            return start, lines
        size *= 2
