"""A numbered list: a menu, or something to pick."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from firmware_py.pages.page import MENU, Go, Page, back_hint, go
from firmware_py.screen.blocks import fits_half
from firmware_py.screen.view import Hint, Option, Options, View
from hw.keys import Key

DIGITS = "1234567890"


class Item(NamedTuple):
    label: str
    pick: Go
    value: str = ""


class ListPage(Page):
    """Each sheet holds items by their keys. GIVE and PUSH turn the sheets."""

    def __init__(self, title: str, sheets: Sequence[Mapping[str, Item]], back: Go | None) -> None:
        self._title, self._sheets, self._back = title, sheets, back
        self._at = 0

    def press(self, key: Key) -> bool:
        if key in (Key.GIVE, Key.PUSH) and len(self._sheets) > 1:
            self._at = (self._at + (1 if key is Key.PUSH else -1)) % len(self._sheets)
            return True
        item = self._sheets[self._at].get(key)
        return go(item.pick if item else self._back if key is Key.BACK else None)

    def view(self) -> View:
        options = tuple(Option(key, item.label, item.value) for key, item in self._sheets[self._at].items())
        hints: tuple[Hint, ...] = (("0-9", "pick"), *back_hint(self._back), MENU)
        title = self._title
        if len(self._sheets) > 1:
            title = f"{self._at + 1}/{len(self._sheets)} {title}"
            hints = (("0-9", ""), ("GIVE", "-"), ("PUSH", "+"), *back_hint(self._back), ("#", ""))
        return View((Options(title, options),), hints, steady=True)


def numbered(title: str, items: Sequence[Item], back: Go | None) -> Page:
    """Ten to a sheet if the labels are short enough for two columns, and otherwise five."""
    size = 10 if all(fits_half(item.label, item.value) for item in items) else 5
    starts = range(0, len(items), size)
    return ListPage(title, [dict(zip(DIGITS, items[at : at + size], strict=False)) for at in starts], back)
