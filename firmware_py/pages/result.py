"""Pages that ask nothing: a result, and a notice."""

from collections.abc import Callable, Mapping
from textwrap import shorten

from firmware_py.pages.page import MENU, Go, Page, go
from firmware_py.screen.view import View
from hw.keys import Key
from rules.words import Lines, Row, Text


class ResultPage(Page):
    """A digit starts whatever comes next. ROLL does nothing, so that a doubled ROLL rolls once."""

    def __init__(
        self,
        lines: Lines,
        start_next: Callable[[Key], bool],
        back: tuple[str, Go],
        offers: Mapping[Key, tuple[str, Go]] | None = None,
    ) -> None:
        self._lines, self._start_next = lines, start_next
        self._keys = {Key.BACK: back, **(offers or {})}

    def press(self, key: Key) -> bool:
        if key.isdigit():
            return self._start_next(key)
        return key in self._keys and go(self._keys[key][1])

    def view(self) -> View:
        back, *offers = ((key.value, label) for key, (label, _) in self._keys.items())
        return View(self._lines, (("0-9", "next"), back, MENU, *offers))


class NoticePage(Page):
    """Something has gone wrong. Any key goes to `then`."""

    def __init__(self, title: str, message: str, then: Callable[[Key], bool], label: str = "go on") -> None:
        self._lines = (Row(title.upper()), Text(shorten(message, 100, placeholder="\u2026"), small=True))
        self._then, self._label = then, label

    def press(self, key: Key) -> bool:
        return self._then(key)

    def view(self) -> View:
        return View(self._lines, (("any key", self._label),))
