"""Typing the digits that cut the dice."""

from collections.abc import Callable

from firmware_py.pages.page import Go, Page, go
from firmware_py.screen.view import Title, View
from hw.keys import Key
from rules.words import Banner, Text

MAX_DIGITS = 18
_ADVICE = "Each player types a few digits. They go into each roll."


class CutPage(Page):
    def __init__(self, submit: Callable[[str], None], back: Go | None, advice: str = _ADVICE) -> None:
        self._submit, self._back, self._advice = submit, back, advice
        self._digits = ""

    def press(self, key: Key) -> bool:
        if key.isdigit() and len(self._digits) < MAX_DIGITS:
            self._digits += key
        elif key is Key.ROLL and self._digits:
            self._submit(self._digits)
        elif key is Key.BACK and self._digits:
            self._digits = self._digits[:-1]
        else:
            return key is Key.BACK and go(self._back)
        return True

    def view(self) -> View:
        parts = (Title("Cut the dice"), Text(self._advice), Banner(self._digits or "_"))
        return View(parts, {"ROLL": "Cut" if self._digits else "", "*": "back", "#": "menu"}, steady=True)
