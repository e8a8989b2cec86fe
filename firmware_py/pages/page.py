"""A page is what the screen shows, and what the keys do while it is up.

Each page gives one table of keys. Both the tabs on the screen and a press read it, so a key does what the
screen says. A button with no label does nothing. Digits, `*` and `#` need none, as they have standing
meanings: to fill the underlined field or pick a numbered line, to go back, and to open the menu.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from firmware_py.screen.frame import Frame, render, screen_count
from firmware_py.screen.view import Part, Style, View
from hw.keys import BUTTONS, Key

Go = Callable[[], object]
DIGITS = tuple(map(Key, "0123456789"))


class Item(NamedTuple):
    """A line of a list, or a key's label, with what picking it does. That returns False to refuse the key."""

    label: str
    pick: Go
    value: str = ""


Keys = Mapping[Key, Item]


class Page(ABC):
    modal = False  # A modal page gets `#` too, which elsewhere opens the menu.
    menu_label = ""  # The screen says this of `#`.
    style = Style.STEADY
    alerts = True  # The box's troubles are shown under it.
    home = False  # The home page asks for the game's commonest roll.
    secret = False  # While a secret page is up, the screen must not show which keys are down.
    reopened: tuple[int | None, int] = (None, 0)  # It asks again for this play's answer at this place.
    screen = 0  # A view may be too long for one screen, and this many have gone by.
    is_long = False  # As it was last drawn, it takes several screens.

    @abstractmethod
    def parts(self) -> tuple[Part, ...]: ...

    @abstractmethod
    def keys(self) -> Keys: ...

    def press(self, key: Key) -> bool:
        """False if the key does nothing here."""
        item = self.keys().get(key)
        return item is not None and bool(item.label or key not in BUTTONS) and item.pick() is not False

    def view(self) -> View:
        return View(self.parts(), {"#": self.menu_label} | _labels(self.keys()), self.style, self.screen)

    def frame(self, alert: str) -> Frame:
        self.is_long = screen_count(view := self.view()) > 1
        return render(view, alert if self.alerts else "")


def digits(pick: Callable[[Key], object], label: str = "", keys: Iterable[Key] = DIGITS) -> dict[Key, Item]:
    return {key: Item(label, partial(pick, key)) for key in keys}


def going_back(back: Go | None, label: str = "back") -> dict[Key, Item]:
    return {Key.BACK: Item(label, back)} if back else {}


def _labels(keys: Keys) -> dict[str, str]:
    """The digits that have a label share it, as in "1-6"."""
    labelled = [key for key in DIGITS if key in keys and keys[key].label]
    shared = (
        {"-".join(dict.fromkeys((labelled[0], labelled[-1]))): keys[labelled[0]].label} if labelled else {}
    )
    return shared | {key.value: item.label for key, item in keys.items() if not key.isdigit()}
