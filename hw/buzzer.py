"""An active piezo buzzer between a pin and ground. It has one pitch, so sounds differ in rhythm."""

from collections import deque
from collections.abc import Callable

from gpiozero import Pin

# Each part of a sound is a level and its length in seconds.
Sound = tuple[tuple[int, float], ...]
CLICK: Sound = ((1, 0.012),)
REFUSAL: Sound = ((1, 0.07), (0, 0.05), (1, 0.07))


class Buzzer:
    """Any thread may ask for a sound, which cuts short the one before. With no pin it is silent."""

    def __init__(self, pin: Pin | None, wake: Callable[[], None]) -> None:
        self._pin, self._wake = pin, wake
        if pin:
            pin.output_with_state(0)
        self._asked: deque[Sound] = deque(maxlen=1)
        self._parts_left: Sound = ()
        self._due: float | None = None

    def click(self) -> None:
        """The panel steps the buzzer next, so this need wake nobody."""
        self._asked.append(CLICK)

    def refuse(self) -> None:
        self._asked.append(REFUSAL)
        self._wake()

    def step(self, now: float) -> float | None:
        if self._pin is None:
            return None
        if self._asked:
            self._parts_left, self._due = self._asked.pop(), now
        if self._due is not None and now >= self._due:
            if self._parts_left:
                self._pin.state, seconds = self._parts_left[0]
                self._parts_left, self._due = self._parts_left[1:], now + seconds
            else:
                self._pin.state, self._due = 0, None
        return self._due
