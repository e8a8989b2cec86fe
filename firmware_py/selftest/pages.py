"""The self-test's pages. None of them depends on any one key, since that key may be dead."""

from collections.abc import Callable, Collection, Sequence
from math import inf

from firmware_py.pages.page import Page
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import Title, View
from firmware_py.selftest.mistakes import Finding
from hw.keys import Key
from hw.oled import WIDTH
from rules.words import Banner, Text

_PRESSES_TO_SKIP = 3
_FRAMED_BANDS = 6  # The hints have the rest.


class TrialPage(Page):
    """It stays up until it is `done`, or until `patience` seconds have passed with no key."""

    modal, alerts = True, False
    patience = inf
    done: Callable[[], bool]
    on_press: Callable[[Key, bool], bool]  # The test is told of each key, and whether the page took it.

    def take(self, key: Key) -> bool:
        return False

    def press(self, key: Key) -> bool:
        return self.on_press(key, self.take(key))


class Wait(TrialPage):
    def __init__(self, title: str, words: str, until: Callable[[], bool]) -> None:
        self._parts, self.done = (Title(title), Text(words)), until

    def view(self) -> View:
        return View(self._parts, {"*": "stop the test"}, steady=True)


class Question(TrialPage):
    """Yes is PUSH or one of `digits`, no is GIVE or 0, and ROLL or `#` skips it."""

    def __init__(self, title: str, words: str, digits: str = "1", patience: float = 120.0) -> None:
        self.key: Key | None = None
        self.patience, self.done = patience, lambda: self.key is not None
        self.title, self._words, self._digits = title, words, digits

    @property
    def yes(self) -> bool | None:
        return None if self.key in (None, Key.ROLL, Key.MENU) else self.key not in (Key.GIVE, Key.D0)

    def take(self, key: Key) -> bool:
        if key in (Key.PUSH, Key.GIVE, Key.D0, Key.ROLL, Key.MENU, *self._digits):
            self.key = key
        return self.done()

    def view(self) -> View:
        hints = {"ROLL": "# Skip", "GIVE": "0 No", "PUSH": f"{self._digits[-1]} Yes"}
        return View((Title(self.title), Text(self._words)), hints, steady=True)


class Pattern(Question):
    """A line along the very edge of the glass, which a shifted picture breaks, and a chequered strip."""

    def view(self) -> View:
        return super().view()._replace(parts=(Banner(self._words), Text(self.title)), steady=False)

    def frame(self, alert: str) -> Frame:
        pixels = bytearray((frame := super().frame(alert)).bands)
        for x in range(WIDTH):
            pixels[x] |= 0b00001101 if x // 2 % 2 else 0b00110001
            pixels[(_FRAMED_BANDS - 1) * WIDTH + x] |= 0b01011000 if x // 2 % 2 else 0b01000110
        for band in range(_FRAMED_BANDS):
            pixels[band * WIDTH] = pixels[(band + 1) * WIDTH - 1] = 0xFF >> (band == _FRAMED_BANDS - 1)
        return frame._replace(bands=bytes(pixels))


class KeyRound(TrialPage):
    patience = 30.0

    def __init__(self, stuck: Callable[[], Collection[Key]], say: Callable[[str], None]) -> None:
        self._stuck, self._say = stuck, say
        self._pressed: list[Key] = []
        self._running = 0
        self.done = lambda: not self.left or self._running == _PRESSES_TO_SKIP

    @property
    def left(self) -> list[Key]:
        return [key for key in Key if key not in self._pressed and key not in self._stuck()]

    def take(self, key: Key) -> bool:
        self._running = self._running + 1 if self._pressed[-1:] == [key] else 1
        self._pressed.append(key)
        self._say(f"  Pressed {key}. Left: {' '.join(self.left) or 'none'}")
        return True

    def view(self) -> View:
        title = Title("Press each key", corner=f"Got {self._pressed[-1]}" if self._pressed else "")
        stuck = [Text(f"Stuck: {' '.join(sorted(self._stuck()))}", small=True)] if self._stuck() else []
        skip = Text("To skip, press one key 3 times.", small=True)
        return View((title, Text(f"Left: {' '.join(self.left)}"), *stuck, skip), {}, steady=True)


class FindingsPage(TrialPage):
    """One finding at a time. A digit goes on too, since PUSH may be dead. On the last, ROLL calls `save`."""

    patience, alerts = 600.0, True

    def __init__(self, findings: Sequence[Finding], save: Callable[[], None]) -> None:
        self._findings, self._save, self._at = findings, save, 1
        self.done = lambda: self._at > len(findings)

    def take(self, key: Key) -> bool:
        if key is Key.ROLL and self._at == len(self._findings):
            self._save()
        elif key is not Key.BACK:
            self._at = max(1, self._at - 1) if key is Key.GIVE else self._at + 1
        return key is not Key.BACK

    def view(self) -> View:
        (title, words), count = self._findings[self._at - 1], len(self._findings)
        onward = {"ROLL": "Save", "PUSH": "Done"} if self._at == count else {"PUSH": "Next"}
        heading = Title(title, corner=f"{self._at} of {count}")
        hints = {"GIVE": "Back" if self._at > 1 else "", **onward, "*": "leave"}
        return View((heading, *map(Text, words.splitlines())), hints, steady=True)
