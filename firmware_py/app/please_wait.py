"""Feeding the watchdog, and saying to wait, while the box's own thread does long work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firmware_py.reporting.heartbeat import listening
from firmware_py.screen.frame import render
from firmware_py.screen.view import View
from hw.oled import Oled
from rules.words import Banner, Text

_FEED_SECONDS = 2.0


class PleaseWait:
    def __init__(self, oled: Oled, clock: Callable[[], float], keep_alive: Callable[[], None]) -> None:
        self.shown = False  # The screen says to wait, and must be drawn again.
        self._oled, self._clock, self._keep_alive = oled, clock, keep_alive
        self._due = 0.0

    @contextmanager
    def if_slow(self) -> Iterator[None]:
        """Listen for the heartbeats of the work inside. If it runs long, they bring up the message."""
        self.shown = False
        self._due = self._clock() + _FEED_SECONDS
        with listening(self._hear):
            yield

    def _hear(self, share: float | None) -> None:
        now = self._clock()
        if now < self._due:
            return
        self._due = now + _FEED_SECONDS
        self._keep_alive()
        if not self.shown:
            self.shown = True
            lines = (Banner("PLEASE WAIT"), Text("The box is going through its record."))
            self._oled.show(render(View(lines, {})).bands, now)
