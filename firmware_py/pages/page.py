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

Go = Callable[[], object]  # What a key or a line of a list does.
DIGITS = tuple(map(Key, "0123456789"))


class Item(NamedTuple):
    """A line of a list, or a key's label, with what picking it does. `pick` returns False to refuse."""

    label: str
    pick: Go
    value: str = ""  # A list shows this beside the label.


Keys = Mapping[Key, Item]


class Page(ABC):
    """A screen with its keys. Each kind of page gives its `parts` and its `keys`, and may set these too."""

    modal = False  # A modal page gets `#` too, which elsewhere opens the menu.
    menu_label = ""  # The screen shows this beside `#`.
    style = Style.STEADY
    alerts = True  # The box's troubles are shown under the page.
    home = False  # The home page asks for the game's commonest roll.
    secret = False  # While a secret page is up, the screen must not show which keys are down.
    # A page that asks a question again has the id of its play, and the index of the answer that stands.
    reopened: tuple[int | None, int] = (None, 0)
    screen = 0  # A view may be too long for one screen, and this many have gone by.
    is_long = False  # When it was last drawn, the view took several screens.

    @abstractmethod
    def parts(self) -> tuple[Part, ...]: ...

    @abstractmethod
    def keys(self) -> Keys: ...

    def press(self, key: Key) -> bool:
        """Do what the key does here. Returns False if it does nothing, or is refused."""
        item = self.keys().get(key)
        if item is None or (key in BUTTONS and not item.label):
            return False
        return item.pick() is not False

    def view(self) -> View:
        return View(self.parts(), {"#": self.menu_label} | _labels(self.keys()), self.style, self.screen)

    def frame(self, alert: str) -> Frame:
        view = self.view()
        self.is_long = screen_count(view) > 1
        return render(view, alert if self.alerts else "")


def digits(pick: Callable[[Key], object], label: str = "", keys: Iterable[Key] = DIGITS) -> dict[Key, Item]:
    """The keys for the digits. Each calls `pick` with itself."""
    return {key: Item(label, partial(pick, key)) for key in keys}


def going_back(back: Go | None, label: str = "back") -> dict[Key, Item]:
    """The key `*`, if there is anywhere to go back to."""
    return {Key.BACK: Item(label, back)} if back else {}


def _labels(keys: Keys) -> dict[str, str]:
    """What the screen says of each key. The digits that have a label share one hint, as in "1-6"."""
    labels = {}
    if labelled := [key for key in DIGITS if key in keys and keys[key].label]:
        first, last = labelled[0], labelled[-1]
        labels[first.value if first is last else f"{first}-{last}"] = keys[first].label
    return labels | {key.value: item.label for key, item in keys.items() if not key.isdigit()}
