"""The buttons' rest after one of them turns the page, so that a hurried jab never answers for anyone."""

from hw.keys import BUTTONS, Key

REST_SECONDS = 0.5


class ButtonRest:
    def __init__(self) -> None:
        self._until = 0.0

    def begin(self, key: Key, now: float) -> None:
        if key in BUTTONS:
            self._until = now + REST_SECONDS

    def refuses(self, key: Key, at: float) -> bool:
        """A refused jab lengthens the rest, so that a third is refused too."""
        if refused := key in BUTTONS and at < self._until:
            self._until = max(self._until, at + REST_SECONDS)
        return refused
