"""The self-test's stages. None of them depends on any one key, since that key may be dead."""

from collections.abc import Callable, Collection, Sequence
from math import inf
from typing import Protocol

from firmware_py.screen.frame import more_button, screen_count
from firmware_py.screen.view import Part, Title, View
from firmware_py.selftest.mistakes import Finding
from hw.keys import Key
from rules.words import Banner, Text

_PRESSES_TO_SKIP = 3


class Stage(Protocol):
    """A step of the test, which ends when it is `done`, or after `patience` seconds with no key."""

    patience: float

    @property
    def done(self) -> bool: ...
    def view(self) -> View: ...
    def press(self, key: Key) -> bool: ...


class Wait:
    patience = inf

    def __init__(self, title: str, words: str, until: Callable[[], bool]) -> None:
        self._view = View((Title(title), Text(words)), (("*", "stop the test"),), steady=True)
        self._until = until

    @property
    def done(self) -> bool:
        return self._until()

    def press(self, key: Key) -> bool:
        return False

    def view(self) -> View:
        return self._view


class Question:
    """Yes is PUSH or one of `digits`, no is GIVE or 0, and ROLL or `#` skips it."""

    patience = 120.0

    def __init__(self, title: str, words: str, digits: str = "1") -> None:
        self.yes: bool | None = None
        self.digit = digits[-1]  # This becomes the digit that was pressed for yes.
        self.done = False
        self._title, self._words, self._digits = title, words, digits

    def press(self, key: Key) -> bool:
        if key.isdigit() and key in self._digits:
            self.yes, self.digit = True, key.value
        elif key in (Key.PUSH, Key.GIVE, Key.D0):
            self.yes = key is Key.PUSH
        elif key not in (Key.ROLL, Key.MENU):
            return False
        self.done = True
        return True

    def view(self) -> View:
        hints = (("ROLL", "# Skip"), ("GIVE", "0 No"), ("PUSH", f"{self._digits[-1]} Yes"), ("*", ""))
        return View((Title(self._title), Text(self._words)), hints, steady=True)


class Pattern(Question):
    """Drawn with a frame round it, which a shifted picture breaks."""

    def __init__(self, controller: str) -> None:
        super().__init__(f"Screen as {controller}", "")

    def view(self) -> View:
        return super().view()._replace(parts=(Banner("Clean frame?"), Text(self._title)), steady=False)


class KeyRound:
    patience = 30.0

    def __init__(self, stuck: Callable[[], Collection[Key]], say: Callable[[str], None]) -> None:
        self._stuck, self._say = stuck, say
        self._pressed: set[Key] = set()
        self._last: Key | None = None
        self._running = 0

    @property
    def left(self) -> list[Key]:
        return [key for key in Key if key not in self._pressed and key not in self._stuck()]

    @property
    def done(self) -> bool:
        return not self.left or self._running >= _PRESSES_TO_SKIP

    def press(self, key: Key) -> bool:
        self._running = self._running + 1 if key is self._last else 1
        self._last = key
        self._pressed.add(key)
        self._say(f"  Pressed {key}. Left: {' '.join(self.left) or 'none'}")
        return True

    def view(self) -> View:
        parts: list[Part] = [
            Title("Press each key", corner=f"Got {self._last}" if self._last else ""),
            Text(f"Left: {' '.join(self.left)}"),
        ]
        if stuck := self._stuck():
            parts.append(Text(f"Stuck: {' '.join(sorted(stuck))}", small=True))
        parts.append(Text("To skip, press one key 3 times.", small=True))
        return View(tuple(parts), (), steady=True)


class Report:
    """The findings, a screen at a time. A digit goes on too, since PUSH may be dead."""

    patience = 600.0

    def __init__(self, findings: Sequence[Finding]) -> None:
        self._screens: list[View] = []
        for number, (title, words) in enumerate(findings, 1):
            heading = Title(title, corner=f"{number} of {len(findings)}")
            view = View((heading, *map(Text, words.splitlines())), (), steady=True)
            self._screens += [view._replace(screen=screen) for screen in range(screen_count(view))]
        self._at = 0
        self.done = False

    def press(self, key: Key) -> bool:
        if key is Key.GIVE:
            self._at = max(0, self._at - 1)
        elif key is more_button(view := self.view()):
            self._at += (view.screen + 1) % screen_count(view) - view.screen
        elif key is Key.BACK or self._at + 1 == len(self._screens):
            self.done = True
        else:
            self._at += 1
        return True

    def view(self) -> View:
        onward = "Done" if self._at + 1 == len(self._screens) else "Next"
        hints = (("GIVE", "Back" if self._at else ""), ("PUSH", onward), ("*", "leave"))
        return self._screens[self._at]._replace(hints=hints)
