"""A page is what the screen shows, and what the keys do while it is up."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from firmware_py.screen.frame import Frame, render
from firmware_py.screen.view import Hint, View
from hw.keys import Key

Go = Callable[[], object]

MENU: Hint = ("#", "menu")
FIX: Hint = ("#", "fix")  # Once something is on record, what the menu is wanted for is to put it right.


class Page(ABC):
    modal = False  # A modal page gets `#` too, which elsewhere opens the menu.
    home = False  # The home page asks for the game's commonest roll.
    secret = False  # While a secret page is up, the screen must not show which keys are down.

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def press(self, key: Key) -> bool:
        """False if the key does nothing here."""

    def frame(self, alert: str) -> Frame:
        return render(self.view(), alert)


def go(action: Go | None) -> bool:
    """Do it, if there is anything to do."""
    if action:
        action()
    return action is not None


def back_hint(back: Go | None, label: str = "back") -> tuple[Hint, ...]:
    return (("*", label),) if back else ()
