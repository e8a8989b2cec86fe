"""The files that go with a record's own."""

from contextlib import suppress
from pathlib import Path

from firmware_py.memory import Memory

FILE_NAME = "record.sqlite"


def log_of(record: Path) -> Path:
    """SQLite's write-ahead log."""
    return Path(f"{record}-wal")


def copy_of(record: Path) -> Path:
    return record.with_suffix(".copy")


def notices_of(record: Path) -> Memory:
    """The title and text of each mend that has yet to be told, by its number."""
    return Memory(record.with_name("notices.json"))


def suspicion_of(record: Path) -> Path:
    return record.with_suffix(".suspect")


def suspect(record: Path) -> None:
    """Ask the box to look over both copies. An empty file carries that across threads, programs and cuts."""
    with suppress(OSError):  # The box compares them anyway at the evening's end.
        if record.name == FILE_NAME and copy_of(record).exists():
            suspicion_of(record).touch()
