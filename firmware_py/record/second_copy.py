"""The second copy of every entry: a plain file with one to a line, which shares nothing with SQLite's.

The two are compared byte for byte, which is far quicker than checking hashes. That is enough, because an
entry is checked as it is copied, and damage does not strike both alike.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from firmware_py.record.entry import canonical, sound_entry
from firmware_py.record.reader import Damaged, Reader, copy_of
from firmware_py.reporting.heartbeat import heartbeat

END_BYTES = 750_000  # A start compares this much, which is about 1,000 entries.


class CopyUnreadable(Damaged):
    """The second copy is gone, cut short or cannot be read. The SQLite file may be sound."""


def lines_in(copy: Path, start: int = 0) -> Iterator[bytes]:
    """The copy's lines from byte `start` on. A last line with no end, as a power cut leaves, is left out."""
    try:
        with suppress(FileNotFoundError), copy.open("rb") as file:
            file.seek(start)
            for line in file:
                heartbeat()
                if line.endswith(b"\n"):
                    yield line
    except OSError as error:
        raise CopyUnreadable(f"The record's second copy cannot be read: {error.strerror}") from error


def _last_lines(copy: Path) -> tuple[list[bytes], int]:
    """The copy's last whole lines, if it has any, and the offset at which they end."""
    start = copy.stat().st_size if copy.exists() else 0
    while True:
        start = max(0, start - END_BYTES)
        lines = list(lines_in(copy, start))
        end = start + sum(map(len, lines))
        if not start:
            return lines, end
        if len(lines) > 1:
            return lines[1:], end  # The first may be only the tail of a line.


def last_copied(copy: Path) -> int:
    """The number of the copy's last sound entry, or 0 if there is none near its end."""
    lines, _ = _last_lines(copy)
    for line in reversed(lines):
        if entry := sound_entry(line):
            return int(entry["n"])
    return 0


def _compare(reader: Reader, lines: Iterable[bytes], first: int) -> int:
    """Raise `Damaged` unless the lines are the rows from `first` on. Returns the last one's number."""
    rows = reader.rows(first)
    n = first - 1
    for n, line in enumerate(lines, first):
        if next(rows, None) != (n, line[:-1]):
            raise Damaged("The record is damaged: its two copies differ")
    return n


def compare_all(reader: Reader) -> int:
    """Raise `Damaged` unless the record begins with all the copy's entries. Returns how many those are."""
    return _compare(reader, lines_in(copy_of(reader.path)), 1)


class SecondCopy:
    """Keeps the second copy up to date. Making one compares its end with the record's, and writes nothing."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.path = copy_of(reader.path)
        lines, self._size = _last_lines(self.path)
        starts_part_way = sum(map(len, lines)) < self._size
        entry = sound_entry(lines[0]) if starts_part_way else None
        self.count = _compare(reader, lines, entry["n"] if entry else 1)

    def catch_up(self, count: int) -> None:
        """Copy the record's entries up to `count`. This does not wait for the card."""
        with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_CREAT, 0o644), "wb") as file:
            if file.seek(0, os.SEEK_END) < self._size:
                raise CopyUnreadable("The record's second copy has been cut short")
            file.seek(self._size)
            for entry in self._reader.entries(self.count + 1, count):
                file.write(f"{canonical(entry)}\n".encode())
            self._size = file.truncate()
            self.count = count
