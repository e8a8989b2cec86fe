"""What to type for a group's values, for a page that edits a table file and cannot run `parse`."""

from collections.abc import Mapping
from typing import NamedTuple


class Shape(NamedTuple):
    """A browser's regular expression, which the whole text must match in lower case."""

    pattern: str
    advice: str  # What the page says of a text that does not match.
    replacing: Mapping[str, str] | None = None  # These characters are swapped first.


class Input(NamedTuple):
    """One field. It takes words, unless it has `numbers` or `choices`."""

    label: str = ""
    example: str = ""  # The field shows the example while it is empty.
    numbers: range | None = None
    with_maximum: bool = False  # Its number may be followed by the most that it can be, as in 18/24.
    choices: tuple[tuple[int | str, str], ...] = ()  # Each is a value, and the words for it.
    longest: int = 0  # With 0, its words may be of any length.
    shapes: tuple[Shape, ...] = ()
    lines: int = 0  # Above 0, the field takes a list of up to this many phrases.
    optional: bool = False
    # Where a value has several parts in `{ }`, the field is for the part of this name.
    part: str = ""
    needs: str = ""  # The field may be filled in only if the part of this name is.
    excludes: tuple[str, ...] = ()  # The field may be filled in only if none of these parts is.


class Inputs(NamedTuple):
    """A group's fields. A value that has a part with no field is kept as it is."""

    fixed: Mapping[str, Input]  # Each of these names has a field on every sheet, which may be left empty.
    # Any other value is a row, with the `naming` fields and then its `parts`. If there are two naming fields,
    # the file has them as "name: label".
    naming: tuple[Input, ...] = ()
    parts: tuple[Input, ...] = ()  # With only the first filled in, the value is written without `{ }`.
    more: str = ""  # The heading over the parts after the first.
    hint: str = ""
    # A name is a misspelling if it is this like the name of an empty fixed field, by difflib's ratio.
    likeness: float = 0
