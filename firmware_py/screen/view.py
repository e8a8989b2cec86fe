"""What a page shows: a game's words, a few things that only the screen has, and the keys that work."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from rules.words import Line


class Title(NamedTuple):
    """The top line of a form or a list. The screen may shorten `name`, but not the rest."""

    name: str
    tail: str = ""  # It follows the name with no space between.
    corner: str = ""


class Cells(NamedTuple):
    """A row of a form's fields."""

    cells: tuple[tuple[str, str], ...]  # Each is a label and a value.
    cursor: int


class Option(NamedTuple):
    key: str
    label: str
    value: str = ""


class Options(NamedTuple):
    """Lines with a key each. They make two columns if there are several and they are short enough."""

    options: tuple[Option, ...]
    chosen: str = ""  # This key is lit.
    names: bool = False  # The labels may be shortened to keep them all in view.
    across: int = 0  # If set, they are laid out in rows of this many, as the keypad is.


Part = Line | Title | Cells | Options


class Style(Enum):
    STEADY = auto()  # It keeps to the top left, so that nothing moves as a form is typed.
    CENTRED = auto()
    LARGE = auto()  # It is centred, and read across the table, so it takes more screens and not smaller type.


class View(NamedTuple):
    """What a page shows. The buttons' hints are drawn as tabs, and the rest between those if they fit."""

    parts: tuple[Part, ...]
    hints: Mapping[str, str]  # It says what each key does. One with no words is left out.
    style: Style = Style.CENTRED
    screen: int = 0  # If it takes several screens, this many have gone by.

    @property
    def steady(self) -> bool:
        return self.style is Style.STEADY
