"""Refusing the buttons just after one turns the page, so that a hurried jab never answers for anyone."""

from hw.keys import BUTTONS, Key

LOCKOUT_SECONDS = 0.5


class ButtonLockout:
    def __init__(self) -> None:
        self._until = 0.0

    def begin(self, key: Key, now: float) -> None:
        if key in BUTTONS:
            self._until = now + LOCKOUT_SECONDS

    def refuses(self, key: Key, at: float) -> bool:
        """A refused jab lengthens the lockout, so that a third is refused too."""
        if refused := key in BUTTONS and at < self._until:
            self._until = max(self._until, at + LOCKOUT_SECONDS)
        return refused
