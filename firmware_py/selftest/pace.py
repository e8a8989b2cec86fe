"""Timing a printer that cannot say when it has printed something.

The driver keeps the printer's buffer nearly full. So if it sends rows more quickly than the printer takes
them, bytes are lost within a few rows, and the builder can see that.
"""

from hw.printed_line import COLUMNS, PrintedLine, Style

ROW_COUNT = 20
# A printer can be 9% slower than a trial and still print it whole, so each trial is quicker than its pace.
TRIAL_SHARE = 0.9
# These are seconds a line. The first suits the rated 60 mm a second, and the last is near the default.
PACES = tuple(round(0.07 * 1.16**step, 3) for step in range(16))


def trial_rows() -> list[PrintedLine]:
    """They are as dark as any slip's, since a dark row takes longer to print."""
    return [PrintedLine(Style.PLAIN, f"{row:02}".ljust(COLUMNS, "#")) for row in range(1, ROW_COUNT + 1)]


class PaceSearch:
    """It tries the rated speed first, and then halves the paces that are left."""

    def __init__(self) -> None:
        self._too_quick, self._safe = -1, len(PACES)

    @property
    def best(self) -> float | None:
        return PACES[self._safe] if self._safe < len(PACES) else None

    @property
    def done(self) -> bool:
        return self._safe - self._too_quick == 1

    @property
    def trial_seconds(self) -> float:
        return PACES[self._next] * TRIAL_SHARE

    @property
    def _next(self) -> int:
        return 0 if self._too_quick < 0 else (self._too_quick + self._safe) // 2

    def note(self, *, whole: bool) -> None:
        if whole:
            self._safe = self._next
        else:
            self._too_quick = self._next
