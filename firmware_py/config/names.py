"""Names and other words that people give: when two are the same, and how they are safely shown."""

import unicodedata
from collections.abc import Iterable

from rules.reading import MAX_NAME as MAX_NAME
from rules.reading import name_key as name_key


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def alike(name: str, keys: Iterable[str]) -> str | None:
    """Which of these `name_key`s the name may be a misspelling of, if any."""
    from difflib import get_close_matches

    bare = {unicodedata.normalize("NFD", key): key for key in keys}
    close = get_close_matches(unicodedata.normalize("NFD", name_key(name)), bare, n=1, cutoff=0.85)
    return bare[close[0]] if close else None


def visible(text: str, mark: str = " ") -> str:
    """The text with `mark` for each control code."""
    return text if text.isprintable() else "".join(each if each.isprintable() else mark for each in text)
