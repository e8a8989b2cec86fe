"""A numbered list: a menu, or something to pick."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count

from firmware_py.pages.page import Go, Item, Page, go
from firmware_py.screen.frame import screen_count
from firmware_py.screen.view import Option, Options, Part, Title, View
from hw.keys import Key
from rules.words import Lines

_DIGITS = "1234567890"
_SCREENFULS = (8, 6, 4, 3, 2, 1)  # A list that needs several screens has the most of these that fit on each.

Items = Mapping[str, Item] | Sequence[Item]  # Without keys of their own, they are numbered from 1.


class ListPage(Page):
    """Each item is under the key that picks it, from whichever screen. PUSH and GIVE go through a long list.

    A key that is the start of another, as 1 is of 12, waits for ROLL. `buttons` hold further items.
    """

    def __init__(
        self,
        title: str,
        items: Items,
        back: Go | None,
        *,
        shows: Lines = (),
        leave: str = "back",
        buttons: Mapping[Key, Item] | None = None,
    ) -> None:
        if isinstance(items, Sequence):  # The tenth of ten is 0, so that each has one digit.
            keys = _DIGITS if len(items) <= len(_DIGITS) else map(str, count(1))
            items = dict(zip(keys, items, strict=False))
        self._title, self._items, self._back, self._shows, self._leave = title, items, back, shows, leave
        self._given = buttons or {}
        self._at = 0
        self._typed = ""

    @cached_property
    def _screens(self) -> list[tuple[Option, ...]]:
        options = tuple(Option(key, item.label, item.value) for key, item in self._items.items())
        for size in (min(len(options), len(_DIGITS)) or 1, *_SCREENFULS):
            screens = [options[at : at + size] for at in range(0, len(options), size)]
            if all(screen_count(View(self._parts(each), {}, steady=True)) == 1 for each in screens):
                break
        return screens or [()]

    def _parts(self, options: tuple[Option, ...]) -> tuple[Part, ...]:
        title = Title(self._title, corner=f"{self._typed}_" if self._typed else "")
        return (title, *self._shows, Options(options, self._typed))

    @property
    def _buttons(self) -> dict[Key, Item]:
        buttons = dict(self._given)
        if (screens := len(self._screens)) > 1:
            more = f"{'Top' if self._at + 1 == screens else 'More'} {self._at + 1}/{screens}"
            buttons[Key.PUSH] = Item(more, lambda: self._move(1))
            buttons.setdefault(Key.GIVE, Item("Up", lambda: self._move(-1)))
        if self._typed in self._items:
            buttons[Key.ROLL] = Item(f"Pick {self._typed}", self._items[self._typed].pick)
        return buttons

    def _move(self, screens: int) -> None:
        self._at = (self._at + screens) % len(self._screens)

    def press(self, key: Key) -> bool:
        if key.isdigit():
            return self._type(self._typed + key)
        button, typed, self._typed = self._buttons.get(key), self._typed, ""
        if key is Key.BACK:
            return bool(typed) or go(self._back)
        return go(button and button.pick)

    def _type(self, typed: str) -> bool:
        keys = [key for key in self._items if key.startswith(typed)]
        if keys == [typed]:
            self._typed = ""
            return go(self._items[typed].pick)
        if keys:
            self._typed = typed
            self._at = next(at for at, each in enumerate(self._screens) if keys[0] in (o.key for o in each))
        return bool(keys)

    def view(self) -> View:
        hints = {key.value: item.label for key, item in self._buttons.items()}
        hints["*"] = self._leave if self._back else ""
        return View(self._parts(self._screens[self._at]), hints, steady=True)
