"""The table file's lists of phrases. They are the GM's secrets, so they stay out of entries and exports."""

from collections.abc import Mapping
from pathlib import Path

from firmware_py.config.memory import Memory
from firmware_py.record.reader import Reader, explained
from firmware_py.roster.format_1 import format_1_cast

Lists = Mapping[str, tuple[str, ...]]


def _memory(record: Path) -> Memory:
    return Memory(record.with_name("lists.json"))


def stored_lists(reader: Reader) -> Lists:
    if (kept := _memory(reader.path).load()) is None:
        return format_1_cast(reader.note("table") or "").lists
    return {key: tuple(phrases) for key, phrases in kept.items()}


def lists_were_kept(reader: Reader) -> bool:
    return _memory(reader.path).load() is not None


def keep_lists(reader: Reader, lists: Lists) -> None:
    """Keeping what is kept already writes nothing, unless one of its two files needs mending."""
    if lists or stored_lists(reader) or reader.note("table"):
        with explained():
            _memory(reader.path).save(dict(lists))
