"""The self-test's pages. None of them depends on any one key, since that key may be dead."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import inf

from firmware_py.pages.page import Item, Keys, Page, digits, going_back
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import Part, Style, Title
from firmware_py.selftest.mistakes import Finding
from hw.keys import BUTTONS, Key
from hw.oled import WIDTH
from rules.words import Banner, Text

_PRESSES_TO_SKIP = 3
_FRAMED_BANDS = 6  # The hints have the rest.


class TrialPage(Page):
    """It stays up until it is `done`, or until `patience` seconds have passed with no key."""

    modal, alerts = True, False
    patience = inf
    done: Callable[[], bool]
    on_press: Callable[["TrialPage"], None]  # The test is told of each key.
    stopped = False

    def press(self, key: Key) -> bool:
        taken = super().press(key)
        self.on_press(self)
        return taken

    def stop(self) -> None:
        self.stopped = True


class Wait(TrialPage):
    def __init__(self, title: str, words: str, until: Callable[[], bool]) -> None:
        self._parts, self.done = (Title(title), Text(words)), until

    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def keys(self) -> Keys:
        return going_back(self.stop, "stop the test")


class Question(TrialPage):
    """Yes is PUSH or one of `digits`, no is GIVE or 0, and ROLL or `#` skips it."""

    def __init__(self, title: str, words: str, digits: str = "1", patience: float = 120.0) -> None:
        self.key: Key | None = None
        self.patience, self.done = patience, lambda: self.key is not None
        self.title, self._words, self._digits = title, words, digits

    @property
    def yes(self) -> bool | None:
        return None if self.key in (None, Key.ROLL, Key.MENU) else self.key not in (Key.GIVE, Key.D0)

    def keys(self) -> Keys:
        """Each tab also names the key that stands in for its button."""
        tabs = {Key.ROLL: "# Skip", Key.GIVE: "0 No", Key.PUSH: f"{self._digits[-1]} Yes"}
        answers = (*tabs, Key.MENU, Key.D0, *map(Key, self._digits))
        keys = {key: Item(tabs.get(key, ""), partial(self._take, key)) for key in answers}
        return keys | going_back(self.stop, "")

    def _take(self, key: Key) -> None:
        self.key = key

    def parts(self) -> tuple[Part, ...]:
        return Title(self.title), Text(self._words)


class Pattern(Question):
    """A line along the very edge of the glass, which a shifted picture breaks, and a chequered strip."""

    style = Style.CENTRED

    def parts(self) -> tuple[Part, ...]:
        return Banner(self._words), Text(self.title)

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

    def keys(self) -> Keys:
        return {key: Item(key if key in BUTTONS else "", partial(self._take, key)) for key in Key}

    def _take(self, key: Key) -> None:
        self._running = self._running + 1 if self._pressed[-1:] == [key] else 1
        self._pressed.append(key)
        self._say(f"  Pressed {key}. Left: {' '.join(self.left) or 'none'}")

    def parts(self) -> tuple[Part, ...]:
        title = Title("Press each key", corner=f"Got {self._pressed[-1]}" if self._pressed else "")
        stuck = [Text(f"Stuck: {' '.join(sorted(self._stuck()))}", small=True)] if self._stuck() else []
        skip = Text("To skip, press one key 3 times.", small=True)
        return title, Text(f"Left: {' '.join(self.left)}"), *stuck, skip


class FindingsPage(TrialPage):
    """One finding at a time. A digit goes on too, since PUSH may be dead. On the last, ROLL calls `save`."""

    patience, alerts = 600.0, True

    def __init__(self, findings: Sequence[Finding], save: Callable[[], None]) -> None:
        self._findings, self._save, self._at = findings, save, 1
        self.done = lambda: self._at > len(findings)

    def keys(self) -> Keys:
        is_last = self._at == len(self._findings)
        return {
            Key.ROLL: Item("Save" if is_last else "", self._save),
            Key.GIVE: Item("Back" if self._at > 1 else "", partial(self._move, -1)),
            Key.PUSH: Item("Done" if is_last else "Next", partial(self._move, 1)),
            **going_back(self.stop, "leave"),
            **digits(lambda digit: self._move(1), "done" if is_last else "next"),
        }

    def _move(self, by: int) -> None:
        self._at += by

    def parts(self) -> tuple[Part, ...]:
        (title, words), count = self._findings[self._at - 1], len(self._findings)
        return Title(title, corner=f"{self._at} of {count}"), *map(Text, words.splitlines())
