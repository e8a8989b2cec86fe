"""Dimming a screen that nobody is using, and then putting it out, since an OLED burns in."""

from collections.abc import Callable
from math import inf

from hw.oled import Light, Oled

DIM_SECONDS = 120.0
BLANK_SECONDS = 900.0


class Backlight:
    """Times the screen's rest. Once in each long one, `doze` is asked whether the screen may go dark."""

    def __init__(self, oled: Oled, now: float, doze: Callable[[], bool]) -> None:
        self._oled, self._doze = oled, doze
        self.dark = False
        self._dim_at, self._blank_at = now + DIM_SECONDS, now + BLANK_SECONDS

    def wake(self, now: float) -> bool:
        """Light the screen fully, and start the timing again. Returns whether it was dark."""
        was_dark = self.dark
        self.dark = False
        self._dim_at, self._blank_at = now + DIM_SECONDS, now + BLANK_SECONDS
        self._oled.light(Light.FULL, now)
        return was_dark

    def step(self, now: float) -> float | None:
        if now >= self._dim_at:
            self._dim_at = inf
            self._oled.light(Light.DIM, now)
        if now >= self._blank_at:
            self.dark = self._doze()
            self._blank_at = inf
            if self.dark:
                self._oled.light(Light.OFF, now)
        return None if self._blank_at == inf else min(self._dim_at, self._blank_at)
