"""The files that go with a record's own."""

from contextlib import suppress
from pathlib import Path

FILE_NAME = "record.sqlite"


def log_of(record: Path) -> Path:
    """SQLite's write-ahead log."""
    return Path(f"{record}-wal")


def copy_of(record: Path) -> Path:
    return record.with_suffix(".copy")


def suspicion_of(record: Path) -> Path:
    return record.with_suffix(".suspect")


def suspect(record: Path) -> None:
    """Ask the box to look over both copies. An empty file carries that across threads, programs and cuts."""
    with suppress(OSError):  # Whoever may not write here leaves the damage for the box's own patrol.
        if record.name == FILE_NAME and copy_of(record).exists():
            suspicion_of(record).touch()
