"""A page is what the screen shows, and what the keys do while it is up."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from firmware_py.screen.frame import Frame, more_button, render
from firmware_py.screen.view import View
from hw.keys import Key

Go = Callable[[], object]


class Item(NamedTuple):
    """A line of a list, or a button's tab, with what picking it does."""

    label: str
    pick: Go
    value: str = ""


class Page(ABC):
    modal = False  # A modal page gets `#` too, which elsewhere opens the menu.
    alerts = True  # The box's troubles are shown under it.
    home = False  # The home page asks for the game's commonest roll.
    secret = False  # While a secret page is up, the screen must not show which keys are down.
    reopened: tuple[int | None, int] = (None, 0)  # It asks again for this play's answer at this place.
    screen = 0  # A view may be too long for one screen, and this many have gone by.
    more: Key | None = None  # As it was last drawn, this button leads to the next of them.

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def press(self, key: Key) -> bool:
        """False if the key does nothing here."""

    def shown(self) -> View:
        return self.view()._replace(screen=self.screen)

    def frame(self, alert: str) -> Frame:
        self.more = more_button(view := self.shown())
        return render(view, alert if self.alerts else "")


def go(action: Go | None) -> bool:
    """Do it, if there is anything to do."""
    if action:
        action()
    return action is not None
