"""Reading entries, and fields from them, when they may hold anything and be spaced in any way.

No message repeats an entry's text, which could hold codes for the terminal.
"""

import json
import re
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from firmware_py.long_work import heartbeat
from firmware_py.record.entry import Entry
from hw.printed_line import Style

T = TypeVar("T")

_STYLES = tuple(Style)
MAX_ENTRY = 4_000_000  # An entry may have this many characters.
_CHUNK = 1 << 16
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_NOT_AN_EXPORT = "it is not a JSON object. Give the record, or an export in the jsonl format, as UTF-8"


class Flaw(Exception):
    """What is wrong with the entry that is due."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Flaw(otherwise)


def field(owner: Any, name: str, kind: type[T]) -> T:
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
    value = field(owner, name, str)
    require(re.fullmatch(pattern, value), f'its "{name}" is malformed')
    return value


def key(owner: Any, name: str) -> bytes:
    return bytes.fromhex(spelt(owner, name, "[0-9a-f]{32}"))


def printed(entry: Entry) -> list[str]:
    """The text of each of its lines."""
    texts = []
    for line in field(entry, "lines", list):
        if not (type(line) is list and len(line) == 2 and line[0] in _STYLES and type(line[1]) is str):
            raise Flaw('its "lines" are malformed')
        texts.append(line[1])
    return texts


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    require(len(found) == len(pairs), "it has the same key twice, so readers could disagree on its value")
    return found


def _number(spelling: str) -> float:
    """A whole number is the same however it is spelt, so 7.0 is read as 7."""
    value = float(spelling)
    return int(value) if value.is_integer() else value


def entries_in(path: Path) -> Generator[Entry, None, None]:
    """An export's entries, unchecked."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
    text, size, done = "", path.stat().st_size or 1, 0
    # A byte that is not UTF-8 is replaced, which spoils the hash of the entry that it is in.
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        # Each read doubles the text in hand, so that a long entry is parsed only a few times.
        while more := file.read(min(max(_CHUNK, len(text)), MAX_ENTRY - len(text))):
            text, at = text + more, 0
            while start := _NOT_SPACE.search(text, at):
                require(start[0] == "{", _NOT_AN_EXPORT)
                try:
                    entry, at = decoder.raw_decode(text, start.start())
                except ValueError:
                    break  # It may only be that its end has yet to be read.
                heartbeat((done + at) / size)
                yield entry
            text, done = text[start.start() :] if start else "", done + at
    require(len(text) < MAX_ENTRY, f"it is not valid JSON, or is over {MAX_ENTRY:,} characters long")
    require(not text, "it is not valid JSON, or is cut short")


def entry_in(row: bytes) -> Entry:
    """A stored row's entry, unchecked."""
    with suppress(ValueError):
        if isinstance(entry := json.loads(row), dict):
            return entry
    raise Flaw("it cannot be read")
