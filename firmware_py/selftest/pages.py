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
# The pattern's columns take these in turn, two at a time. Each is a column of the top band and of the bottom.
_CHEQUERS = ((0b00110001, 0b01000110), (0b00001101, 0b01011000))


class TrialPage(Page):
    """A page of the self-test. It stays up until it is `done`, or `patience` seconds pass with no key."""

    modal = True
    alerts = False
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
    """A page that only says what is going on, `until` that is over."""

    def __init__(self, title: str, words: str, until: Callable[[], bool]) -> None:
        self._parts = Title(title), Text(words)
        self.done = until

    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def keys(self) -> Keys:
        return going_back(self.stop, "stop the test")


class Question(TrialPage):
    """A question of yes or no. Yes is PUSH or one of `digits`, no is GIVE or 0, and ROLL or `#` skips it."""

    def __init__(self, title: str, words: str, digits: str = "1", patience: float = 120.0) -> None:
        self.key: Key | None = None
        self.patience = patience
        self.done = lambda: self.key is not None
        self.title, self._words, self._digits = title, words, digits

    @property
    def yes(self) -> bool | None:
        """The reply, or None if the question was skipped or is still open."""
        if self.key in (None, Key.ROLL, Key.MENU):
            return None
        return self.key not in (Key.GIVE, Key.D0)

    def keys(self) -> Keys:
        """The keys that reply. Each tab also names the key that stands in for its button."""
        tabs = {Key.ROLL: "# Skip", Key.GIVE: "0 No", Key.PUSH: f"{self._digits[-1]} Yes"}
        answers = (*tabs, Key.MENU, Key.D0, *map(Key, self._digits))
        keys = {key: Item(tabs.get(key, ""), partial(self._take, key)) for key in answers}
        return keys | going_back(self.stop, "")

    def _take(self, key: Key) -> None:
        self.key = key

    def parts(self) -> tuple[Part, ...]:
        return Title(self.title), Text(self._words)


class Pattern(Question):
    """A question inside a test pattern.

    It has chequered strips, and a line along the very edge of the glass, which a shifted frame breaks.
    """

    style = Style.CENTRED

    def parts(self) -> tuple[Part, ...]:
        return Banner(self._words), Text(self.title)

    def frame(self, alert: str) -> Frame:
        frame = super().frame(alert)
        pixels = bytearray(frame.bands)
        last_band = _FRAMED_BANDS - 1
        for x in range(WIDTH):
            top, bottom = _CHEQUERS[x // 2 % 2]
            pixels[x] |= top
            pixels[last_band * WIDTH + x] |= bottom
        for band in range(_FRAMED_BANDS):
            side = 0x7F if band == last_band else 0xFF  # The bottom line is one pixel above its band's foot.
            pixels[band * WIDTH] = pixels[(band + 1) * WIDTH - 1] = side
        return frame._replace(bands=bytes(pixels))


class KeyRound(TrialPage):
    """Has every key pressed once. Pressing the same key three times in a row skips the rest."""

    patience = 30.0

    def __init__(self, stuck: Callable[[], Collection[Key]], say: Callable[[str], None]) -> None:
        self._stuck, self._say = stuck, say
        self._pressed: list[Key] = []
        self._in_a_row = 0
        self.done = lambda: not self.left or self._in_a_row == _PRESSES_TO_SKIP

    @property
    def left(self) -> list[Key]:
        return [key for key in Key if key not in self._pressed and key not in self._stuck()]

    def keys(self) -> Keys:
        return {key: Item(key if key in BUTTONS else "", partial(self._take, key)) for key in Key}

    def _take(self, key: Key) -> None:
        is_repeat = self._pressed and self._pressed[-1] == key
        self._in_a_row = self._in_a_row + 1 if is_repeat else 1
        self._pressed.append(key)
        self._say(f"  Pressed {key}. Left: {' '.join(self.left) or 'none'}")

    def parts(self) -> tuple[Part, ...]:
        title = Title("Press each key", corner=f"Got {self._pressed[-1]}" if self._pressed else "")
        stuck = [Text(f"Stuck: {' '.join(sorted(self._stuck()))}", small=True)] if self._stuck() else []
        skip = Text("To skip, press one key 3 times.", small=True)
        return title, Text(f"Left: {' '.join(self.left)}"), *stuck, skip


class FindingsPage(TrialPage):
    """Shows one finding at a time. A digit goes on too, since PUSH may be dead. ROLL on the last saves."""

    patience = 600.0
    alerts = True

    def __init__(self, findings: Sequence[Finding], save: Callable[[], None]) -> None:
        self._findings, self._save = findings, save
        self._number = 1  # The finding that is shown, counting from 1.
        self.done = lambda: self._number > len(findings)

    def keys(self) -> Keys:
        is_last = self._number == len(self._findings)
        return {
            Key.ROLL: Item("Save" if is_last else "", self._save),
            Key.GIVE: Item("Back" if self._number > 1 else "", partial(self._turn, -1)),
            Key.PUSH: Item("Done" if is_last else "Next", partial(self._turn, 1)),
            **going_back(self.stop, "leave"),
            **digits(lambda digit: self._turn(1), "done" if is_last else "next"),
        }

    def _turn(self, by: int) -> None:
        self._number += by

    def parts(self) -> tuple[Part, ...]:
        title, words = self._findings[self._number - 1]
        count = len(self._findings)
        return Title(title, corner=f"{self._number} of {count}"), *map(Text, words.splitlines())
