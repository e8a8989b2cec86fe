"""Reading JSON objects one after another, however they are spaced."""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

from firmware_py.long_work import heartbeat
from firmware_py.record.entry import Entry
from firmware_py.verify.fields import Flaw, require

MAX_ENTRY = 4_000_000  # An entry may have this many characters.
_CHUNK = 1 << 16
_SPACE = re.compile(r"[ \t\r\n]*")
_NOT_AN_EXPORT = "it is not a JSON object. Give the record, or an export in the jsonl format, as UTF-8"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    require(len(found) == len(pairs), "it has the same key twice, so readers could disagree on its value")
    return found


def _number(spelling: str) -> float:
    """A whole number is the same however it is spelt, so 7.0 is read as 7."""
    value = float(spelling)
    return int(value) if value.is_integer() else value


def _read_entries(stream: TextIO) -> Iterator[Entry]:
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
    text, at = "", 0
    while True:
        at = space.end() if (space := _SPACE.match(text, at)) else at
        if at < len(text):
            require(text[at] == "{", _NOT_AN_EXPORT)
            try:
                entry, at = decoder.raw_decode(text, at)
            except ValueError:
                pass  # It may only be that its end has yet to be read.
            else:
                yield entry
                continue
        text, at = text[at:], 0
        require(len(text) < MAX_ENTRY, f"it is not valid JSON, or is over {MAX_ENTRY:,} characters long")
        # Each read doubles the text in hand, so that a long entry is parsed only a few times.
        if more := stream.read(min(max(_CHUNK, len(text)), MAX_ENTRY - len(text))):
            text += more
        elif text:
            raise Flaw("it is not valid JSON, or is cut short")
        else:
            return


def entry_in(row: bytes) -> Entry:
    """A stored row's entry, unchecked."""
    with suppress(ValueError):
        if isinstance(entry := json.loads(row), dict):
            return entry
    raise Flaw("it cannot be read")


def entries_in(path: Path) -> Generator[Entry, None, None]:
    """An export's entries, unchecked."""
    size = path.stat().st_size or 1
    # A byte that is not UTF-8 is replaced, which spoils the hash of the entry that it is in.
    with path.open(encoding="utf-8-sig", errors="replace") as text:
        for entry in _read_entries(text):
            heartbeat(text.buffer.tell() / size)
            yield entry
