"""Feeding the watchdog, and saying to wait, while the box's one thread mends or upgrades a long record."""

from collections.abc import Callable

from firmware_py.screen.frame import render
from firmware_py.screen.view import View
from hw.oled import Oled
from rules.words import Banner, Text

_PULSE_SECONDS = 2.0


class LongWork:
    def __init__(self, oled: Oled, clock: Callable[[], float], keep_alive: Callable[[], None]) -> None:
        self.shown = False  # The screen says to wait, and must be drawn again.
        self._oled, self._clock, self._keep_alive = oled, clock, keep_alive
        self._due = 0.0

    def pulse(self) -> None:
        if (now := self._clock()) < self._due:
            return
        self._due = now + _PULSE_SECONDS
        self._keep_alive()
        if not self.shown:
            self.shown = True
            lines = (Banner("PLEASE WAIT"), Text("The box is going through its record."))
            self._oled.show(render(View(lines, ())).bands, now)

    def rest(self) -> None:
        """Whatever the box does next is timed from now."""
        self.shown, self._due = False, self._clock() + _PULSE_SECONDS
