"""The last page before the Pi halts."""

from collections.abc import Callable

from firmware_py.pages.page import Item, Keys, Page
from firmware_py.screen.view import Part, Style
from hw.keys import Key
from rules.words import Banner, Text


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
