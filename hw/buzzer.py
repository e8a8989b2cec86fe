"""An active piezo buzzer between a pin and ground. It has one pitch, so sounds differ in rhythm."""

from collections import deque
from collections.abc import Callable, Iterator
from math import inf

from gpiozero import Pin

# Each part of a sound is a level and its length in seconds.
Sound = tuple[tuple[int, float], ...]
CLICK: Sound = ((1, 0.012),)
REFUSAL: Sound = ((1, 0.07), (0, 0.05), (1, 0.07))


class Buzzer:
    """Makes the sounds that any thread asks for. Each cuts short the one before. With no pin it is silent."""

    def __init__(self, pin: Pin | None, wake: Callable[[], None]) -> None:
        self._pin, self._wake = pin, wake
        if pin:
            pin.output_with_state(0)
        self._asked: deque[Sound] = deque(maxlen=1)
        self._parts: Iterator[tuple[int, float]] = iter(())
        self._due = inf

    def click(self) -> None:
        """Ask for a click. Nobody is woken, since the panel steps the buzzer straight afterwards."""
        self._asked.append(CLICK)

    def refuse(self) -> None:
        """Ask for the double beep of a key that does nothing."""
        self._asked.append(REFUSAL)
        self._wake()

    def step(self, now: float) -> float:
        """Switch the pin if the next part of a sound is due, and return when the one after it will be."""
        if self._pin and self._asked:
            self._parts = iter(self._asked.pop())
            self._due = now
        if self._pin and now >= self._due:
            self._pin.state, seconds = next(self._parts, (0, inf))
            self._due = now + seconds
        return self._due
