"""Typing a name on the keypad, as on a phone."""

from collections.abc import Callable

from firmware_py.config.names import MAX_NAME
from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.screen.font import ELLIPSIS
from firmware_py.screen.view import Option, Options, Part, Title
from hw.keys import Key

_MOST_SHOWN = 11  # A longer name shows only its end, where the typing is.

# Each key has the letters that the screen shows, then its own digit, and then some accented letters.
_LETTERS = {
    "1": ("-'.", ""),
    "2": ("abc", "\u00e4\u00e1\u00e0\u00e5\u00e6\u00e7"),
    "3": ("def", "\u00e9\u00e8\u00eb"),
    "4": ("ghi", "\u00ed\u00ef"),
    "5": ("jkl", "\u0142"),
    "6": ("mno", "\u00f1\u00f6\u00f3\u00f8"),
    "7": ("pqrs", "\u00df"),
    "8": ("tuv", "\u00fc\u00fa"),
    "9": ("wxyz", ""),
    "0": (" ", ""),
}


def _letter(key: str, presses: int) -> str:
    shown, accented = _LETTERS[key]
    letters = shown + key + accented
    return letters[presses % len(letters)]


def _spoken(letters: str) -> str:
    return letters.strip() or "space"


class NamePage(Page):
    """Takes a name. Pressing a key again moves to its next letter, and each word gets a capital.

    `submit` returns what is wrong with the name, if anything. If the name may be left out, `unnamed` is
    ROLL's tab while it is empty.
    """

    def __init__(
        self,
        ask: str,
        submit: Callable[[str], str | None],
        back: Go,
        name: str = "",
        unnamed: str = "",
    ) -> None:
        self._ask, self._submit, self._back, self._unnamed = ask, submit, back, unnamed
        self._name = name
        self._key = ""  # The last letter came from this key, and may yet change.
        self._presses = 0  # That key has been pressed again this many times.
        self._refusal: str | None = None

    def keys(self) -> Keys:
        name = self._name
        return {
            **digits(self._type),
            Key.ROLL: Item("Done" if name.strip() else self._unnamed, self._finish),
            Key.GIVE: Item("Erase" if name else "", self._erase),
            Key.PUSH: Item(f"Keep {_spoken(name[-1:])}" if self._key else "", self._keep),
            **going_back(self._back, "" if name else "back"),
        }

    def _keep(self) -> None:
        """Settle the last letter, so that the same key starts a new one."""
        self._key = ""
        self._refusal = None

    def _erase(self) -> None:
        self._keep()
        self._name = self._name[:-1]

    def _finish(self) -> bool:
        self._keep()
        self._refusal = self._submit(" ".join(self._name.split()))
        return not self._refusal

    def _type(self, key: str) -> bool:
        self._refusal = None
        if key == self._key:
            self._name = self._name[:-1]
            self._presses += 1
        elif len(self._name) == MAX_NAME:
            return False
        else:
            self._key, self._presses = key, 0
        letter = _letter(key, self._presses)
        starts_a_word = self._name[-1:] in ("", " ", "-")
        self._name += letter.upper()[0] if starts_a_word else letter
        return True

    def parts(self) -> tuple[Part, ...]:
        keys = [Option(digit, _spoken(shown)) for digit, (shown, _) in _LETTERS.items()]
        keys.insert(-1, Option("", ""))  # 0 is in the middle, as on the keypad.
        return self._title(), Options(tuple(keys), self._key, across=3)

    def _title(self) -> Title:
        """The question, or the name so far, with a word in the corner on what a second press does."""
        name, key = self._name, self._key
        if len(name) > _MOST_SHOWN:
            name = ELLIPSIS + name[1 - _MOST_SHOWN :]
        if key:
            words, corner = name, f"{key} again: {_spoken(_letter(key, self._presses + 1))}"
        elif name:
            words, corner = f"{name}_", ""
        else:
            words, corner = self._ask, "22=b"
        return Title("", self._refusal or words, corner)
