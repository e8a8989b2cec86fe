"""What to type for a group's values, for a page that edits a table file and cannot run `parse`."""

from collections.abc import Mapping
from typing import NamedTuple


class Shape(NamedTuple):
    """A browser's regular expression, which the whole text must match in lower case."""

    pattern: str
    advice: str  # This is said of a text that does not.
    replacing: Mapping[str, str] | None = None  # These characters are swapped first.


class Input(NamedTuple):
    """One field. It takes words, unless it has `numbers` or `choices`."""

    label: str = ""
    example: str = ""  # This shows while it is empty.
    numbers: range | None = None
    with_maximum: bool = False  # Its number may be followed by the most that it can be, as in 18/24.
    choices: tuple[tuple[int | str, str], ...] = ()  # Each is a value, and the words for it.
    longest: int = 0  # With 0, its words may be of any length.
    shapes: tuple[Shape, ...] = ()
    lines: int = 0  # It is a list of up to this many phrases.
    optional: bool = False
    # Of a value that has several parts in `{ }`, it is the one under this key.
    part: str = ""
    needs: str = ""  # It is filled in only if this part is.
    excludes: tuple[str, ...] = ()  # It is filled in only if none of these is.


class Inputs(NamedTuple):
    """A group's fields. A value that has a part with no field is kept as it is."""

    fixed: Mapping[str, Input]  # Each of these names has a field on every sheet, which may be left empty.
    # Any other value is a row with these fields. A name in two is written as "name: label".
    naming: tuple[Input, ...] = ()
    parts: tuple[Input, ...] = ()  # With only the first filled in, the value is written without `{ }`.
    more: str = ""  # This heads the parts after the first.
    hint: str = ""
    likeness: float = 0  # A name this like a fixed one that is empty is a misspelling, by difflib's ratio.
