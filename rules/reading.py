"""Reading the numbers and words that people write in a file."""

import unicodedata
from collections.abc import Collection
from contextlib import suppress

MAX_NAME = 40
MAX_PHRASE = 200


class Unreadable(ValueError):
    """A value in a file will not do.

    The `cause` has no word of the file's, which may be a secret: `{}` in it stands for the `value`. `more`
    follows the cause wherever the file may be quoted.
    """

    def __init__(self, cause: str, value: object = "", more: str = "") -> None:
        super().__init__(cause.replace("{}", quoted(value)) + more)
        self.cause = cause
        self.value = value
        self.more = more


def quoted(value: object) -> str:
    """A value as a message quotes it: short, and with no control codes."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[:41])
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


def name_key(name: str) -> str:
    """A name folded for comparing, so that letter case, spacing and Unicode form make no difference."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return "".join(folded.split())


def numbered(name: str, number: int) -> str:
    """A name with a number after it, such as "Raider 2". The name is cut if both would pass the limit."""
    tail = f" {number}"
    return name[: MAX_NAME - len(tail)].rstrip() + tail


def whole_number(value: object, low: int, high: int, advice: str = "") -> int:
    """Read a whole number from `low` to `high`, which may be in quotes. Raises `Unreadable` otherwise."""
    number = value
    if isinstance(value, str):
        with suppress(ValueError):
            number = int(value, 16 if "x" in value.lower() else 10)
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if type(number) is not int or not low <= number <= high:
        raise Unreadable(f"{{}} is not a whole number from {low} to {high}", value, advice)
    return number


def words(value: object, limit: int) -> str:
    """Text as it will be shown: accents composed, and control codes made into plain spaces."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise Unreadable("expected words in quotes", more=f", but found {quoted(value)}")
    composed = unicodedata.normalize("NFC", str(value))
    # Format characters, such as a soft hyphen, take up no room, so they leave no space behind.
    kept = (c for c in composed if c.isprintable() or unicodedata.category(c) != "Cf")
    visible = (c if c.isprintable() else " " for c in kept)
    text = " ".join("".join(visible).split())
    if not text:
        raise Unreadable("there is nothing between the quotes")
    if len(text) > limit:
        raise Unreadable(f"{{}} is longer than the limit of {limit} characters", text)
    return text


def refuse_unknown(key: str, known: Collection[str]) -> None:
    if key not in known:
        raise Unreadable("unknown key {}. " + suggestion(key, known), key)


def suggestion(word: str, known: Collection[str]) -> str:
    """Advice on an unknown word: the known one that it is most like, or else all of them."""
    from difflib import get_close_matches

    close = get_close_matches(word[:40], known, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(known)}"
