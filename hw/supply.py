"""The Pi's own warning of low voltage.

The kernel clears it every two seconds, so it has to be watched for as long as the printer draws current.
"""

from contextlib import suppress
from functools import cached_property
from math import inf
from pathlib import Path

LOW_VOLTAGE = "The Pi's supply has sagged. Use a stronger one, short thick wires and the capacitor."

_LOOK_SECONDS = 1.0
_LAG_SECONDS = 3.0  # The warning shows at the kernel's next look, which may be after the printing has ended.


class Supply:
    """`root` is where the Pi's files are. With none, nothing is sensed."""

    def __init__(self, root: Path | None) -> None:
        self.sagged = False  # This stays set until the next start.
        self._root = root
        self._look_at, self._watch_until = 0.0, -inf

    @cached_property
    def _alarm(self) -> Path | None:
        sensors = self._root.glob("sys/class/hwmon/*") if self._root else ()
        return next(
            (each / "in0_lcrit_alarm" for each in sensors if _text(each / "name") == "rpi_volt"), None
        )

    @property
    def sensed(self) -> bool:
        """A Zero has the kernel's sensor but no circuit behind it, and some kernels lack the sensor."""
        return bool(self._root and self._alarm and "Zero" not in _text(self._root / "proc/device-tree/model"))

    def look(self) -> None:
        self.sagged |= self._alarm is not None and _text(self._alarm) == "1"

    def step(self, now: float, *, printing: bool) -> float | None:
        if self._alarm is None:
            return None
        if printing:
            self._watch_until = now + _LOOK_SECONDS + _LAG_SECONDS
        if now > self._watch_until:
            return None
        if now >= self._look_at:
            self._look_at = now + _LOOK_SECONDS
            self.look()
        return self._look_at


def _text(path: Path) -> str:
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""
