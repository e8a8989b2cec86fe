"""Pages that ask nothing: a result, and a notice."""

from collections.abc import Callable, Mapping

from firmware_py.pages.page import MENU, Go, go
from firmware_py.pages.turning import TurningPage
from firmware_py.screen.view import Hint, Title, View
from hw.keys import Key
from rules.words import Lines, Text


class ResultPage(TurningPage):
    """A digit starts whatever comes next. ROLL never rolls here, so that a doubled ROLL rolls once."""

    def __init__(
        self,
        lines: Lines,
        start_next: Callable[[Key], bool],
        back: tuple[str, Go],
        offers: Mapping[Key, tuple[str, Go]] | None = None,
        *,
        menu: Hint = MENU,
        if_left: str = "",
    ) -> None:
        self._lines, self._start_next, self._menu = lines, start_next, menu
        self._next = ("0-9", f"next roll, {if_left}" if if_left else "next roll")
        self._keys = {Key.BACK: back, **(offers or {})}

    def take(self, key: Key) -> bool:
        if key.isdigit():
            return self._start_next(key)
        return key in self._keys and go(self._keys[key][1])

    def whole_view(self) -> View:
        back, *offers = ((key.value, label) for key, (label, _) in self._keys.items())
        return View(self._lines, (self._menu, self._next, back, *offers))


class NoticePage(TurningPage):
    """Something has gone wrong. Any key goes to `then`, unless it turns to the rest of a long message."""

    def __init__(self, title: str, message: str, then: Callable[[Key], bool], label: str = "OK") -> None:
        self._view = View((Title(title.upper()), Text(message)), (("ROLL", label),), steady=True)
        self._then = then

    def take(self, key: Key) -> bool:
        return self._then(key)

    def whole_view(self) -> View:
        return self._view
