"""Pages that ask nothing: a result, a notice, and the last before the Pi halts."""

from collections.abc import Callable, Mapping

from firmware_py.pages.page import Go, Item, Page, go
from firmware_py.screen.view import Title, View
from hw.keys import Key
from rules.words import Banner, Lines, Text

_HINTS = {"#": "menu, fix", "0-9": "next roll"}


class ResultPage(Page):
    """A digit starts whatever comes next. ROLL never rolls here, so that a doubled ROLL rolls once."""

    def __init__(
        self,
        lines: Lines,
        start_next: Callable[[Key], bool],
        back: Go,
        offers: Mapping[Key, Item] | None = None,
        if_left: str = "",
    ) -> None:
        self._lines, self._start_next = lines, start_next
        # There is room to say what becomes of an offer, or where repairs are, but not both.
        self._hints = {"#": "menu", "0-9": f"next roll, {if_left}"} if if_left else _HINTS
        self._keys = {Key.BACK: Item("back", back), **(offers or {})}

    def press(self, key: Key) -> bool:
        if key.isdigit():
            return self._start_next(key)
        return key in self._keys and go(self._keys[key].pick)

    def view(self) -> View:
        offers = {key.value: item.label for key, item in self._keys.items()}
        return View(self._lines, self._hints | offers)


class NoticePage(Page):
    """Something has gone wrong. Any key goes to `then`, unless it turns to the rest of a long message."""

    def __init__(self, title: str, message: str, then: Callable[[Key], bool], label: str = "OK") -> None:
        self._view = View((Title(title.upper()), Text(message)), {"ROLL": label}, steady=True)
        self._then = then

    def press(self, key: Key) -> bool:
        return self._then(key)

    def view(self) -> View:
        return self._view


class FarewellPage(Page):
    """It waits for the paper and the stick, unless it is `hurried`. Then it says when to unplug."""

    modal, alerts = True, False

    def __init__(self, saving: Callable[[], str]) -> None:
        self._saving = saving
        self.hurried = self.closed = self.slips_left = False

    def press(self, key: Key) -> bool:
        self.hurried |= key is Key.GIVE
        return True

    def view(self) -> View:
        if not self.closed:
            waiting = Text(f"Do not unplug yet. {self._saving() or 'The last slips are printing.'}")
            return View((Banner("POWERING OFF"), waiting), {"GIVE": "Don't wait"})
        left = (Text("The rest prints next time."),) if self.slips_left else ()
        return View((Banner("ALL SAVED"), Text("Count to ten, then unplug."), *left), {})
