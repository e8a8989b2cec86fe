"""Reading entries from JSON that may hold anything, and be spaced in any way."""

import json
import re
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware_py.record.entry import Entry
from firmware_py.reporting.heartbeat import heartbeat
from firmware_py.verify.fields import Flaw, require

MAX_ENTRY = 4_000_000  # An entry may have this many characters.
_CHUNK = 1 << 16
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_NOT_AN_EXPORT = "it is not a JSON object. Give the record, or an export in the jsonl format, as UTF-8"


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, refusing one that has a name twice."""
    found = dict(pairs)
    require(len(found) == len(pairs), "it has the same key twice, so readers could disagree on its value")
    return found


def _number(spelling: str) -> float:
    """Read a JSON number. A whole number is the same however it is spelt, so 7.0 is read as 7."""
    value = float(spelling)
    return int(value) if value.is_integer() else value


def entries_in(path: Path) -> Generator[Entry, None, None]:
    """An export's entries, unchecked."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number)
    size = path.stat().st_size or 1
    text = ""  # What has been read and not yet parsed.
    done = 0  # This many characters came before it.
    # A byte that is not UTF-8 is replaced, which spoils the hash of the entry that it is in.
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        # Each read doubles the text in hand, so that a long entry is parsed only a few times.
        while more := file.read(min(max(_CHUNK, len(text)), MAX_ENTRY - len(text))):
            text += more
            parsed = 0
            while start := _NOT_SPACE.search(text, parsed):
                require(start[0] == "{", _NOT_AN_EXPORT)
                try:
                    entry, parsed = decoder.raw_decode(text, start.start())
                except ValueError:
                    break  # It may only be that its end has yet to be read.
                heartbeat((done + parsed) / size)
                yield entry
            text = text[start.start() :] if start else ""
            done += parsed
    require(len(text) < MAX_ENTRY, f"it is not valid JSON, or is over {MAX_ENTRY:,} characters long")
    require(not text, "it is not valid JSON, or is cut short")


def entry_in(row: bytes) -> Entry:
    """A stored row's entry, unchecked."""
    with suppress(ValueError):
        entry = json.loads(row)
        if isinstance(entry, dict):
            return entry
    raise Flaw("it cannot be read")
