"""The board's page. It has no list of its own, since every digit is a seat."""

from collections.abc import Callable

from firmware_py.pages.page import Keys, Page
from firmware_py.screen.view import Part
from rules.words import Lines, texts


class BoardPage(Page):
    """Shows the board. `lines` is called at each drawing, since a sheet opened over it may change them."""

    def __init__(self, lines: Callable[[], Lines], keys: Keys) -> None:
        self._lines, self._keys = lines, keys

    def parts(self) -> tuple[Part, ...]:
        heading, *rows = self._lines()
        return heading, *(rows or texts("Nobody has played yet.  Type any seat for its sheet."))

    def keys(self) -> Keys:
        return self._keys
