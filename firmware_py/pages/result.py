"""Pages that ask nothing: a result, a notice, and the last before the Pi halts."""

from collections.abc import Callable

from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.screen.view import Part, Style, Title
from hw.keys import Key
from rules.words import Banner, Lines, Text


class ResultPage(Page):
    """A digit starts whatever comes next. ROLL never rolls here, so that a doubled ROLL rolls once."""

    style = Style.LARGE

    def __init__(
        self,
        lines: Lines,
        start_next: Callable[[Key], bool],
        go_home: Go,
        offers: Keys | None = None,
        if_left: str = "",
    ) -> None:
        self._lines = lines
        # There is room to say what becomes of an offer, or where repairs are, but not both.
        self.menu_label = "menu" if if_left else "menu, fix"
        next_roll = digits(start_next, f"next roll, {if_left}" if if_left else "next roll")
        self._keys = {**next_roll, **going_back(go_home, "home"), **(offers or {})}

    def parts(self) -> tuple[Part, ...]:
        return self._lines

    def keys(self) -> Keys:
        return self._keys


class NoticePage(Page):
    """A heading and a message, such as that something has gone wrong."""

    def __init__(self, title: str, message: str, keys: Callable[[], Keys]) -> None:
        self._parts, self._keys = (Title(title.upper()), Text(message)), keys

    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def keys(self) -> Keys:
        return self._keys()


def to_close(close: Go, label: str = "OK") -> Callable[[], Keys]:
    """The keys of a notice that has only to be put away."""
    return lambda: {Key.ROLL: Item(label, close), **going_back(close, "")}


class FarewellPage(Page):
    """It waits for the paper and the stick, unless it is `hurried`. Then it says when to unplug."""

    modal, alerts, style = True, False, Style.CENTRED

    def __init__(self, saving: Callable[[], str]) -> None:
        self._saving = saving
        self.hurried = self.closed = self.slips_left = False

    def keys(self) -> Keys:
        return {} if self.closed else {Key.GIVE: Item("Don't wait", self._hurry)}

    def _hurry(self) -> None:
        self.hurried = True

    def parts(self) -> tuple[Part, ...]:
        if not self.closed:
            waiting = Text(f"Do not unplug yet. {self._saving() or 'The last slips are printing.'}")
            return Banner("POWERING OFF"), waiting
        left = (Text("The rest prints next time."),) if self.slips_left else ()
        return Banner("ALL SAVED"), Text("Count to ten, then unplug."), *left
