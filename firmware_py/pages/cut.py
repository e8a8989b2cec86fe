"""Typing the digits that cut the dice."""

from collections.abc import Callable

from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.screen.view import Part, Title
from hw.keys import Key
from rules.words import Banner, Text

MAX_DIGITS = 18
_ADVICE = "Each player types a few digits. They go into each roll."


class CutPage(Page):
    menu_label = "menu"

    def __init__(self, submit: Callable[[str], None], back: Go | None, advice: str = _ADVICE) -> None:
        self._submit, self._back, self._advice = submit, back, advice
        self._digits = ""

    def keys(self) -> Keys:
        keys = digits(self._type) if len(self._digits) < MAX_DIGITS else {}
        if not self._digits:
            return keys | going_back(self._back)
        return keys | {Key.ROLL: Item("Cut", lambda: self._submit(self._digits))} | going_back(self._erase)

    def _type(self, digit: Key) -> None:
        self._digits += digit

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def parts(self) -> tuple[Part, ...]:
        return Title("Cut the dice"), Text(self._advice), Banner(self._digits or "_")
