"""Pages that ask nothing: a result, and a notice."""

from collections.abc import Callable, Mapping

from firmware_py.pages.page import MENU, Go, Page, go
from firmware_py.screen.view import Title, View
from hw.keys import Key
from rules.words import Lines, Text


class ResultPage(Page):
    """A digit starts whatever comes next. ROLL never rolls here, so that a doubled ROLL rolls once."""

    def __init__(
        self,
        lines: Lines,
        start_next: Callable[[Key], bool],
        back: Go,
        offers: Mapping[Key, tuple[str, Go]] | None = None,
        if_left: str = "",
    ) -> None:
        self._lines, self._start_next = lines, start_next
        self._next = ("0-9", f"next roll, {if_left}" if if_left else "next roll")
        self._keys = {Key.BACK: ("back", back), **(offers or {})}

    def press(self, key: Key) -> bool:
        if key.isdigit():
            return self._start_next(key)
        return key in self._keys and go(self._keys[key][1])

    def view(self) -> View:
        back, *offers = ((key.value, label) for key, (label, _) in self._keys.items())
        return View(self._lines, (MENU, self._next, back, *offers))


class NoticePage(Page):
    """Something has gone wrong. Any key goes to `then`, unless it turns to the rest of a long message."""

    def __init__(self, title: str, message: str, then: Callable[[Key], bool], label: str = "OK") -> None:
        self._view = View((Title(title.upper()), Text(message)), (("ROLL", label),), steady=True)
        self._then = then

    def press(self, key: Key) -> bool:
        return self._then(key)

    def view(self) -> View:
        return self._view
