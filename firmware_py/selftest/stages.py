"""The self-test's stages. None of them depends on any one key, since that key may be dead."""

from collections.abc import Callable, Collection, Sequence
from math import inf
from textwrap import wrap
from typing import Protocol

from firmware_py.screen.font import SMALL, text
from firmware_py.screen.frame import screen_count
from firmware_py.screen.view import Part, Title, View
from firmware_py.selftest.mistakes import Finding
from hw.keys import Key
from hw.oled import WIDTH
from hw.printed_line import COLUMNS
from rules.words import Banner, Row, Text

_SHEET_LINES = 5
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
        self._view = View((Row(title, bold=True), Text(words)), (("*", "stop"),))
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
        self.digit = digits[-1]  # which of them said yes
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
        return View((Row(self._title, bold=True), Text(self._words)), hints)


class Pattern(Question):
    """Drawn with a frame round it, which a shifted picture breaks."""

    def __init__(self, controller: str) -> None:
        super().__init__(controller, "")

    def view(self) -> View:
        return super().view()._replace(parts=(Banner("Clean frame?"), Banner(self._title)))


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
            Title("Press each key", corner=f"got {self._last}" if self._last else ""),
            Text(" ".join(self.left)),
        ]
        if stuck := self._stuck():
            parts.append(Text(f"Stuck: {' '.join(sorted(stuck))}", small=True))
        return View(tuple(parts), (("One key 3 times", "skips"),), steady=True)


class Report:
    """Each finding on as many sheets as it takes."""

    patience = 600.0

    def __init__(self, findings: Sequence[Finding]) -> None:
        self._sheets = [
            (finding.title, lines[at : at + _SHEET_LINES])
            for finding in findings
            for lines in [_screen_lines(finding.text)]
            for at in range(0, len(lines), _SHEET_LINES)
        ]
        self._at = 0
        self.done = False

    def press(self, key: Key) -> bool:
        if key is Key.GIVE:
            self._at = max(0, self._at - 1)
        elif key is Key.BACK or self._at + 1 == len(self._sheets):
            self.done = True
        else:
            self._at += 1
        return True

    def view(self) -> View:
        title, lines = self._sheets[self._at]
        return _sheet(Title(title, corner=f"{self._at + 1}/{len(self._sheets)}"), lines)


def _sheet(heading: Title, lines: Sequence[str]) -> View:
    texts = (Text(line, small=True) for line in lines)
    return View((heading, *texts), (("GIVE", "Back"), ("PUSH", "Next"), ("*", "leave")), steady=True)


def _fits(line: str) -> bool:
    """Whether the screen takes it as one line, whole."""
    return text(SMALL, line).width <= WIDTH and screen_count(_sheet(Title(""), [line] * _SHEET_LINES)) == 1


def _screen_lines(words: str) -> list[str]:
    """A word that is too long is broken and not shortened, since it may be one to type."""
    lines = []
    for paragraph in words.splitlines():
        for columns in range(COLUMNS, 0, -1):
            wrapped = wrap(paragraph, columns, break_on_hyphens=False)
            if all(map(_fits, wrapped)):
                break
        lines += wrapped
    return lines
