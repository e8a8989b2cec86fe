"""Reading an entry's fields, when they may hold anything. A field that is not as it should be raises Flaw.

No message repeats an entry's text, which could hold codes for the terminal.
"""

import re
from typing import Any, TypeVar

from firmware_py.record.entry import Entry
from hw.printed_line import Style

T = TypeVar("T")

_STYLES = tuple(Style)


class Flaw(Exception):
    """What is wrong with the entry that is due."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Flaw(otherwise)


def field(owner: Any, name: str, kind: type[T]) -> T:
    """The named field, which must be of exactly this type."""
    value = owner.get(name) if isinstance(owner, dict) else None
    if type(value) is not kind:  # isinstance would take true for a number.
        raise Flaw(f'its "{name}" is missing, or of the wrong type')
    return value


def number(owner: Any, name: str, lowest: int = 1, highest: int = 2**63 - 1) -> int:
    value = field(owner, name, int)
    if not lowest <= value <= highest:
        raise Flaw(f'its "{name}" is out of range')
    return value


def spelt(owner: Any, name: str, pattern: str) -> str:
    """The named field, which must be text that matches the pattern."""
    value = field(owner, name, str)
    require(re.fullmatch(pattern, value), f'its "{name}" is malformed')
    return value


def dice_key(owner: Any, name: str) -> bytes:
    return bytes.fromhex(spelt(owner, name, "[0-9a-f]{32}"))


def printed(entry: Entry) -> list[str]:
    """The text of each of an entry's lines."""
    texts = []
    for line in field(entry, "lines", list):
        if not (type(line) is list and len(line) == 2 and line[0] in _STYLES and type(line[1]) is str):
            raise Flaw('its "lines" are malformed')
        texts.append(line[1])
    return texts
