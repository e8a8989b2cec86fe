"""Reading a 3x4 key matrix that has no diodes.

The columns are pulled-up inputs. At rest every row is low, so any key pulls its column down. A scan
leaves one row low at a time and makes the others inputs. No row is ever high, so no set of keys can
short two outputs.
"""

from collections.abc import Sequence

from gpiozero import Pin

from hw.keys import Key

LAYOUT = tuple(tuple(map(Key, row)) for row in ("123", "456", "789", "*0#"))
COLUMNS = tuple(frozenset(column) for column in zip(*LAYOUT, strict=True))


class Keypad:
    """The matrix as last read. `closed` has the keys that are down. If `doubtful`, one may be a phantom."""

    def __init__(self, rows: Sequence[Pin], columns: Sequence[Pin]) -> None:
        self._rows = rows
        self._columns = columns
        self.low_columns: list[int] = []
        self.closed: set[Key] = set()
        self.doubtful = False
        for column in columns:
            column.input_with_pull("up")
        for row in rows:
            row.output_with_state(0)

    def read(self, *, rescan: bool) -> None:
        """Bring `closed` up to date, by a scan if the columns have changed or a `rescan` is asked for.

        A scan makes edges of its own, which lgpio reports later. They leave the columns as they
        were, so they lead to no further scan.
        """
        low = self._read_columns()
        if low == self.low_columns and not rescan:
            return
        self.low_columns = low
        closed = self._scan() if low else set()
        # Keys that move during a scan can hide a third key, so a change among several is scanned again.
        several_changed = len(closed | self.closed) > 1 and closed != self.closed
        moved = several_changed and self._scan() != closed
        # Three corners of a rectangle close the fourth, and nothing tells which three are real.
        self.doubtful = moved or len(closed) > 2
        self.closed = closed

    def _read_columns(self) -> list[int]:
        return [index for index, column in enumerate(self._columns) if not column.state]

    def _scan(self) -> set[Key]:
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
        return {LAYOUT[row][column] for row, columns in enumerate(grid) for column in columns}
