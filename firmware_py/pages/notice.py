"""A page that only tells the table something."""

from collections.abc import Callable

from firmware_py.pages.page import Go, Item, Keys, Page, going_back
from firmware_py.screen.view import Part, Title
from hw.keys import Key
from rules.words import Text


class NoticePage(Page):
    """A heading and a message, such as that something has gone wrong."""

    def __init__(self, title: str, message: str, keys: Callable[[], Keys]) -> None:
        self._parts = (Title(title.upper()), Text(message))
        self._keys = keys

    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def keys(self) -> Keys:
        return self._keys()


def to_close(close: Go, label: str = "OK") -> Callable[[], Keys]:
    """The keys of a notice that has only to be put away."""
    return lambda: {Key.ROLL: Item(label, close), **going_back(close, "")}
