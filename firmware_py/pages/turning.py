"""A page that may have more to say than one screen holds."""

from abc import abstractmethod

from firmware_py.pages.page import Page
from firmware_py.screen.frame import turning_button
from firmware_py.screen.view import View
from hw.keys import BUTTONS, Key


class TurningPage(Page):
    """The first button that the page has no use for shows the next screen of a long view."""

    _turned = 0

    @abstractmethod
    def whole_view(self) -> View: ...

    @abstractmethod
    def take(self, key: Key) -> bool:
        """Take any key but the one that turns. False if it does nothing here."""

    def view(self) -> View:
        return self.whole_view()._replace(turned=self._turned)

    def press(self, key: Key) -> bool:
        if key in BUTTONS and key is turning_button(self.whole_view()):
            self._turned += 1
            return True
        if taken := self.take(key):
            self._turned = 0
        return taken
