"""A numbered list: a menu, or something to pick."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import count

from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.screen.frame import screen_count
from firmware_py.screen.view import Option, Options, Part, Style, Title, View
from hw.keys import Key
from rules.words import Lines

_DIGITS = "1234567890"
_SCREENFULS = (8, 6, 4, 3, 2, 1)  # A list that needs several screens has the most of these that fit on each.

Items = Mapping[str, Item] | Sequence[Item]  # Without keys of their own, they are numbered from 1.


class ListPage(Page):
    """Each item is under the key that picks it, from whichever screen. PUSH goes through a long list.

    A key that is the start of another, as 1 is of 12, waits for ROLL. `buttons` hold items for ROLL and GIVE.
    Those that are `unlisted` can be picked all the same.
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
        if isinstance(items, Sequence):  # The tenth of ten is 0, so that each has one digit.
            keys = _DIGITS if len(items) <= len(_DIGITS) else map(str, count(1))
            items = dict(zip(keys, items, strict=False))
        self._title, self._items, self._back, self._shows, self._leave = title, items, back, shows, leave
        self._given, self._unlisted, self._lit = buttons or {}, unlisted, lit
        self._corner, self._at = corner, 0
        self._typed = ""

    @cached_property
    def _screens(self) -> list[tuple[Option, ...]]:
        listed = ((key, item) for key, item in self._items.items() if key not in self._unlisted)
        options = tuple(Option(key, item.label, item.value) for key, item in listed)
        for size in (min(len(options), len(_DIGITS)) or 1, *_SCREENFULS):
            screens = [options[at : at + size] for at in range(0, len(options), size)]
            if all(screen_count(View(self._parts(each), {}, Style.STEADY)) == 1 for each in screens):
                break
        return screens or [()]

    def _parts(self, options: tuple[Option, ...]) -> tuple[Part, ...]:
        title = Title(self._title, corner=f"{self._typed}_" if self._typed else self._corner)
        return (title, *self._shows, Options(options, self._typed or self._lit))

    def keys(self) -> Keys:
        keys = {**digits(self._type), **self._given}
        if (screens := len(self._screens)) > 1:
            more = f"{'Top' if self._at + 1 == screens else 'More'} {self._at + 1}/{screens}"
            keys[Key.PUSH] = Item(more, self._turn)
        if not self._typed:
            return keys | going_back(self._back, self._leave)
        if self._typed in self._items:
            keys[Key.ROLL] = Item(f"Pick {self._typed}", partial(self._pick, self._typed))
        return keys | going_back(self._clear)

    def _clear(self) -> None:
        self._typed = ""

    def _turn(self) -> None:
        self._clear()
        self._at = (self._at + 1) % len(self._screens)

    def _pick(self, key: str) -> bool:
        self._clear()
        self._items[key].pick()
        return True

    def _type(self, digit: Key) -> bool:
        typed = self._typed + digit
        keys = [key for key in self._items if key.startswith(typed)]
        if keys == [typed]:
            return self._pick(typed)
        if keys:
            self._typed = typed
            self._at = next(at for at, each in enumerate(self._screens) if keys[0] in (o.key for o in each))
        return bool(keys)

    def parts(self) -> tuple[Part, ...]:
        return self._parts(self._screens[self._at])
