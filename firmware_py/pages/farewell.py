"""The last page before the Pi halts."""

from firmware_py.pages.page import Page
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import View
from hw.keys import Key
from rules.words import Banner, Text


class FarewellPage(Page):
    modal = True

    def press(self, key: Key) -> bool:
        return True

    def view(self) -> View:
        advice = "The last slips are printing. Unplug when the Pi's green light has gone out."
        return View((Banner("POWERING OFF"), Text(advice, small=True)), ())

    def frame(self, alert: str) -> Frame:
        return super().frame("")
