"""A numbered list: a menu, or something to pick."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from firmware_py.pages.page import MENU, Go, Page, back_hint, go
from firmware_py.screen.frame import screen_count
from firmware_py.screen.view import Hint, Option, Options, Part, Title, View
from hw.keys import Key
from rules.words import Lines

DIGITS = "1234567890"
_SHORT_LABEL = 11  # Two columns of this many letters fit the screen.
_SCREENFULS = (8, 6, 4, 3, 2, 1)  # A list that needs several screens has the most of these that fit on each.


class Item(NamedTuple):
    label: str
    pick: Go
    value: str = ""


Items = Mapping[str, Item]  # Each item is under the key that picks it.


class ListPage(Page):
    """GIVE and PUSH turn through a long list. A key picks from the group in view, on whichever screen.

    A key may be several digits. One that is the start of another, as 1 is of 12, waits for ROLL. `shortcuts`
    are items on the buttons, for a list whose keys are single digits.
    """

    def __init__(
        self,
        title: str,
        groups: Sequence[Items],
        back: Go | None,
        *,
        shows: Lines = (),
        leave: str = "back",
        shortcuts: Mapping[Key, Item] | None = None,
    ) -> None:
        self._title, self._groups, self._back, self._shows, self._leave = title, groups, back, shows, leave
        self._shortcuts = shortcuts or {}
        self._at = 0
        self._typed = ""

    @cached_property
    def _screens(self) -> list[tuple[Items, tuple[Option, ...]]]:
        return [(group, options) for group in self._groups for options in self._split(group)] or [({}, ())]

    @property
    def _buttons(self) -> Mapping[Key, Item]:
        """Turning a long list comes before a shortcut."""
        return {
            key: item for key, item in self._shortcuts.items() if key is Key.ROLL or len(self._screens) == 1
        }

    def _split(self, group: Items) -> list[tuple[Option, ...]]:
        options = tuple(Option(key, item.label, item.value) for key, item in group.items())
        for size in (len(options) or 1, *_SCREENFULS):
            screens = [options[at : at + size] for at in range(0, len(options), size)]
            if all(screen_count(View(self._parts(each), (), steady=True)) == 1 for each in screens):
                break
        return screens

    def _parts(self, options: tuple[Option, ...]) -> tuple[Part, ...]:
        title = Title(self._title, corner=f"{self._typed}_" if self._typed else "")
        return (title, *self._shows, Options(options, (self._typed,)))

    def press(self, key: Key) -> bool:
        items = self._screens[self._at][0]
        if key.isdigit():
            return self._type(items, self._typed + key)
        if key in self._buttons:
            return self._pick(self._buttons[key])
        if key is Key.ROLL:
            return self._typed in items and self._pick(items[self._typed])
        if key is Key.BACK and self._typed:
            self._typed = ""
        elif key in (Key.GIVE, Key.PUSH) and len(self._screens) > 1:
            self._at, self._typed = (self._at + (1 if key is Key.PUSH else -1)) % len(self._screens), ""
        else:
            return key is Key.BACK and go(self._back)
        return True

    def _type(self, items: Items, typed: str) -> bool:
        if not (keys := [key for key in items if key.startswith(typed)]):
            return False
        if keys == [typed]:
            return self._pick(items[typed])
        self._typed = typed
        self._at = next(
            at
            for at, (group, options) in enumerate(self._screens)
            if group is items and any(option.key == keys[0] for option in options)
        )
        return True

    def _pick(self, item: Item) -> bool:
        self._typed = ""
        return go(item.pick)

    def view(self) -> View:
        items, options = self._screens[self._at]
        hints: list[Hint] = [("0-9", ""), *back_hint(self._back, self._leave), (MENU[0], "")]
        hints += [(key.value, item.label) for key, item in self._buttons.items()]
        if self._typed in items:
            hints.append(("ROLL", f"Pick {self._typed}"))
        if (count := len(self._screens)) > 1:
            last = self._at + 1 == count
            hints += [("GIVE", "Up"), ("PUSH", f"{'Top' if last else 'More'} {self._at + 1}/{count}")]
        return View(self._parts(options), tuple(hints), steady=True)


def by_digit(items: Sequence[Item]) -> list[Items]:
    """Up to ten items keep their own digits. More are numbered from 1 a screenful at a time."""
    short = all(len(f"{item.label} {item.value}".strip()) <= _SHORT_LABEL for item in items)
    size = len(DIGITS) if short or len(items) <= len(DIGITS) else len(DIGITS) // 2
    return [dict(zip(DIGITS, items[at : at + size], strict=False)) for at in range(0, len(items), size)]


def numbered(title: str, items: Sequence[Item], back: Go | None) -> Page:
    return ListPage(title, by_digit(items), back)
