"""The board's page. It has no list of its own, since every digit is a seat."""

from firmware_py.pages.page import Keys, Page
from firmware_py.screen.view import Part
from rules.words import Lines


class BoardPage(Page):
    def __init__(self, lines: Lines, keys: Keys) -> None:
        self._lines, self._keys = lines, keys

    def parts(self) -> tuple[Part, ...]:
        return self._lines

    def keys(self) -> Keys:
        return self._keys
