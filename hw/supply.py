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
    """Watches the warning, among the Pi's files under `root`. With no root, nothing is sensed."""

    def __init__(self, root: Path | None) -> None:
        self.sagged = False  # Once set, it stays set until the next start.
        self._root = root
        self._look_at = 0.0
        self._watch_until = -inf

    @cached_property
    def _alarm(self) -> Path | None:
        """The kernel's file that reads 1 while the voltage is low, if there is one."""
        sensors = self._root.glob("sys/class/hwmon/*") if self._root else ()
        for sensor in sensors:
            if _text(sensor / "name") == "rpi_volt":
                return sensor / "in0_lcrit_alarm"
        return None

    @property
    def sensed(self) -> bool:
        """Whether a sag would be noticed. Some kernels lack the sensor, and a Zero lacks its circuit."""
        return bool(self._root and self._alarm and "Zero" not in _text(self._root / "proc/device-tree/model"))

    def look(self) -> None:
        if self._alarm and _text(self._alarm) == "1":
            self.sagged = True

    def step(self, now: float, *, printing: bool) -> float | None:
        """Look at the warning now and then while `printing` and just after, and return when to look next."""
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
    """A file's text, or nothing if it cannot be read."""
    with suppress(OSError):
        return path.read_text(errors="replace").strip()
    return ""
