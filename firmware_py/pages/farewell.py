"""The last page before the Pi halts."""

from collections.abc import Callable

from firmware_py.pages.page import Item, Keys, Page
from firmware_py.screen.view import Part, Style
from hw.keys import Key
from rules.words import Banner, Text


class FarewellPage(Page):
    """Says to wait for the paper and the stick, and then says to unplug. `Box` does the closing down.

    `saving` gives a few words on what the stick is doing, or none if it is idle.
    """

    modal = True
    alerts = False
    style = Style.CENTRED

    def __init__(self, saving: Callable[[], str]) -> None:
        self._saving = saving
        self.hurried = False  # Somebody has chosen not to wait.
        self.closed = False  # The record is closed, so the plug may be pulled.
        self.slips_left = False  # Some slips had not printed by then.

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
