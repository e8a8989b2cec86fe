"""The thread that steps a driver on the real box.

A driver neither sleeps nor reads a clock. Its `step(now)` does what is due and returns when it next
wants stepping, or None for "only when woken". The simulator calls the same `step` in virtual time.
"""

import logging
import threading
import time
from collections.abc import Callable

Driver = Callable[[float], float | None]

STOP_SECONDS = 2.0


def soonest(*due: float | None) -> float | None:
    """The earliest of several drivers' times to come back, or None if they all wait to be woken."""
    return min((time for time in due if time is not None), default=None)


class Worker:
    """A thread for one driver. If a step raises, the thread logs that, calls `on_death` and ends."""

    def __init__(self, name: str, on_death: Callable[[], None] = lambda: None) -> None:
        self._name, self._on_death = name, on_death
        self._woken = threading.Event()
        self._thread: threading.Thread | None = None
        self._stopping = False

    def wake(self) -> None:
        """Ask for a step now, from any thread."""
        self._woken.set()

    def start(self, step: Driver) -> None:
        self._thread = threading.Thread(target=self._run, args=(step,), name=self._name, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """End the thread. The wait for the step in hand is limited, since it may be stuck in a device."""
        self._stopping = True
        self.wake()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join(STOP_SECONDS)

    def _run(self, step: Driver) -> None:
        try:
            while not self._stopping:
                due = step(time.monotonic())
                self._woken.wait(None if due is None else max(0.0, due - time.monotonic()))
                # A step always follows the clearing, so a wake-up that it erases is still served.
                self._woken.clear()
        except Exception:
            logging.getLogger(__name__).exception("The %s driver has stopped", self._name)
            self._on_death()
