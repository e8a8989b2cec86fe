"""The last page before the Pi halts."""

from collections.abc import Callable

from firmware_py.pages.page import Page
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import View
from hw.keys import Key
from rules.words import Banner, Text


class FarewellPage(Page):
    """It waits for the paper and the stick, unless it is `hurried`. Then it says when to unplug."""

    modal = True

    def __init__(self, saving: Callable[[], str]) -> None:
        self._saving = saving
        self.hurried = self.closed = self.slips_left = False

    def press(self, key: Key) -> bool:
        self.hurried |= key is Key.GIVE
        return True

    def view(self) -> View:
        if not self.closed:
            waiting = Text(f"Do not unplug yet. {self._saving() or 'The last slips are printing.'}")
            return View((Banner("POWERING OFF"), waiting), (("GIVE", "Don't wait"),))
        left = (Text("The rest prints next time."),) if self.slips_left else ()
        return View((Banner("ALL SAVED"), Text("Count to ten, then unplug."), *left), ())

    def frame(self, alert: str) -> Frame:
        return super().frame("")
