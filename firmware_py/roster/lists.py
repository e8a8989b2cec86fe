"""The table file's lists of phrases. They are the GM's secrets, so they stay out of entries and exports."""

import json
from collections.abc import Mapping
from contextlib import suppress

from firmware_py.record.reader import Reader
from firmware_py.roster.format_1 import format_1_cast

Lists = Mapping[str, tuple[str, ...]]


def stored_lists(reader: Reader) -> Lists:
    with suppress(ValueError, TypeError, AttributeError):  # A note has no hash, so it may be damaged.
        return {key: tuple(phrases) for key, phrases in json.loads(reader.note("lists") or "").items()}
    return format_1_cast(reader.note("table") or "").lists


def as_note(lists: Lists) -> dict[str, str]:
    return {"lists": json.dumps(lists)}
