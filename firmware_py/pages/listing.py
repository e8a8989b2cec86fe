"""A numbered list: a menu, or something to pick."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import count

from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.screen.frame import screen_count
from firmware_py.screen.view import Option, Options, Part, Style, Title, View
from hw.keys import Key
from rules.words import Lines

_ONE_DIGIT_KEYS = "1234567890"  # The tenth of ten items is 0, so that each has one digit.
_SCREENFULS = (8, 6, 4, 3, 2, 1)  # A list that needs several screens has the most of these that fit on each.

Items = Mapping[str, Item] | Sequence[Item]  # Without keys of their own, they are numbered from 1.


class ListPage(Page):
    """A list in which typing an item's key picks it, from whichever screen. PUSH goes through a long list.

    A key that is the start of another, as 1 is of 12, waits for ROLL.

    `shows` stands above the list, `leave` is what the screen calls `*`, and `buttons` holds items for the
    buttons. The keys that are `unlisted` have no line, but can be typed all the same.
    """

    def __init__(
        self,
        title: str,
        items: Items,
        back: Go | None,
        *,
        shows: Lines = (),
        leave: str = "back",
        buttons: Keys | None = None,
        unlisted: Collection[str] = (),
        lit: str = "",
        corner: str = "",
    ) -> None:
        if isinstance(items, Sequence):
            keys = _ONE_DIGIT_KEYS if len(items) <= len(_ONE_DIGIT_KEYS) else map(str, count(1))
            items = dict(zip(keys, items, strict=False))
        self._items, self._unlisted, self._lit = items, unlisted, lit
        self._title, self._corner, self._shows = title, corner, shows
        self._back, self._leave = back, leave
        self._buttons = buttons or {}
        self._screen_index = 0
        self._typed = ""

    @cached_property
    def _screens(self) -> list[tuple[Option, ...]]:
        """The lines of each screen."""
        listed = ((key, item) for key, item in self._items.items() if key not in self._unlisted)
        options = tuple(Option(key, item.label, item.value) for key, item in listed)
        if not options:
            return [()]
        for size in (min(len(options), len(_ONE_DIGIT_KEYS)), *_SCREENFULS):
            screens = [options[start : start + size] for start in range(0, len(options), size)]
            if all(screen_count(View(self._parts(each), {}, Style.STEADY)) == 1 for each in screens):
                break
        return screens

    def _parts(self, options: tuple[Option, ...]) -> tuple[Part, ...]:
        title = Title(self._title, corner=f"{self._typed}_" if self._typed else self._corner)
        return (title, *self._shows, Options(options, self._typed or self._lit))

    def keys(self) -> Keys:
        keys = {**digits(self._type), **self._buttons}
        shown, total = self._screen_index + 1, len(self._screens)
        if total > 1:
            word = "Top" if shown == total else "More"
            keys[Key.PUSH] = Item(f"{word} {shown}/{total}", self._turn)
        if not self._typed:
            return keys | going_back(self._back, self._leave)
        if self._typed in self._items:
            keys[Key.ROLL] = Item(f"Pick {self._typed}", partial(self._pick, self._typed))
        return keys | going_back(self._clear)

    def _clear(self) -> None:
        self._typed = ""

    def _turn(self) -> None:
        self._clear()
        self._screen_index = (self._screen_index + 1) % len(self._screens)

    def _pick(self, key: str) -> bool:
        self._clear()
        self._items[key].pick()
        return True

    def _type(self, digit: Key) -> bool:
        """Pick the item that the digits so far name, or else wait for more. Refuses if no key starts so."""
        typed = self._typed + digit
        matches = [key for key in self._items if key.startswith(typed)]
        if not matches:
            return False
        if matches == [typed]:
            return self._pick(typed)
        self._typed = typed
        has_match = [any(option.key == matches[0] for option in screen) for screen in self._screens]
        self._screen_index = has_match.index(True)
        return True

    def parts(self) -> tuple[Part, ...]:
        return self._parts(self._screens[self._screen_index])
