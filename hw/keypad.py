"""Reading a 3x4 key matrix that has no diodes.

The columns are pulled-up inputs. At rest every row is low, so any key pulls its column down. A scan
leaves one row low at a time and makes the others inputs. No row is ever high, so no set of keys can
short two outputs.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from hw.keys import Key

if TYPE_CHECKING:
    from gpiozero import Pin

LAYOUT = tuple(tuple(map(Key, row)) for row in ("123", "456", "789", "*0#"))
COLUMNS = tuple(frozenset(column) for column in zip(*LAYOUT, strict=True))


class Keypad:
    """`closed` holds the keys that read as down, and `doubtful` those of them that may be phantoms."""

    def __init__(self, rows: Sequence[Pin], columns: Sequence[Pin]) -> None:
        self._rows = rows
        self._columns = columns
        self.low_columns: list[int] = []
        self.closed: set[Key] = set()
        self.doubtful: set[Key] = set()
        for column in columns:
            column.input_with_pull("up")
        for row in rows:
            row.output_with_state(0)

    def read(self, *, rescan: bool) -> None:
        """Scan if asked to, or if the columns have changed.

        A scan makes edges of its own, which lgpio reports later. They leave the columns as they
        were, so they lead to no further scan.
        """
        low = self._read_columns()
        if low == self.low_columns and not rescan:
            return
        self.low_columns = low
        if not low:
            self.closed, self.doubtful = set(), set()
            return
        grid = self._scan()
        closed = {LAYOUT[row][column] for row, columns in enumerate(grid) for column in columns}
        if len(closed | self.closed) < 2:
            self.doubtful = set()
        elif closed == self.closed or self._scan() == grid:
            self.doubtful = _possible_phantoms(grid)
        else:
            # Keys that move during a scan can hide the pattern that gives a phantom away.
            self.doubtful = closed
        self.closed = closed

    def _read_columns(self) -> list[int]:
        return [index for index, column in enumerate(self._columns) if not column.state]

    def _scan(self) -> list[list[int]]:
        # The lines need no pause to settle, since lgpio takes longer than that over each switch.
        rows = self._rows
        for row in rows[1:]:
            row.input_with_pull("up")
        grid = [self._read_columns()]
        for index in range(1, len(rows)):
            rows[index - 1].input_with_pull("up")
            rows[index].output_with_state(0)
            grid.append(self._read_columns())
        for row in rows[:-1]:
            row.output_with_state(0)
        return grid


def _possible_phantoms(grid: list[list[int]]) -> set[Key]:
    """Three corners of a rectangle close the fourth, and nothing tells which three are real."""
    return {
        LAYOUT[row][column]
        for upper, lower in combinations(range(len(grid)), 2)
        if set(grid[upper]) & set(grid[lower]) and len({*grid[upper], *grid[lower]}) > 1
        for row in (upper, lower)
        for column in grid[row]
    }
