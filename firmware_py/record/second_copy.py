"""The second copy of every entry: a plain file with one to a line, which shares nothing with SQLite's.

The two are compared byte for byte, which is far quicker than checking hashes. That is enough, because an
entry is checked as it is copied, and damage does not strike both alike.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from firmware_py.record.entry import sound_entry
from firmware_py.record.files import copy_of
from firmware_py.record.lines import last_lines, seek_line
from firmware_py.record.reader import Damaged, Reader
from hw.storage import sync
from hw.worker import Worker

WINDOW = 1 << 17  # This many bytes are compared at a time, which is about 250 entries.


class CopyCutShort(Damaged):
    """What is left of the second copy may be sound, so only its length shows the damage."""

    def __init__(self) -> None:
        super().__init__("The record is damaged: its second copy has been cut short")


def compare(reader: Reader, start: int, lines: Sequence[bytes]) -> int:
    """Raises unless the record has these lines, from byte `start`. Returns the last one's number."""
    if not lines:
        return 0
    entry = sound_entry(lines[0])
    first = 1 if start == 0 or entry is None else entry["n"]
    last = first + len(lines) - 1
    if [body + b"\n" for _, body in reader.rows(first, last)] != lines:
        raise Damaged("The record is damaged: its two copies differ")
    return int(last)


def compare_window(reader: Reader, copy: Path, offset: int) -> tuple[int, int]:
    """Compare some lines from `offset` on. Returns the next offset, or 0 at the end, and the last number."""
    with copy.open("rb") as file:
        seek_line(file, offset)
        start = file.tell()
        lines = [line for line in file.readlines(WINDOW) if line.endswith(b"\n")]
    size = sum(map(len, lines))
    return start + size if size >= WINDOW else 0, compare(reader, start, lines)


def compare_all(reader: Reader, copy: Path) -> int:
    """Returns how many entries are the same in both."""
    offset, count = compare_window(reader, copy, 0)
    while offset:
        offset, last = compare_window(reader, copy, offset)
        count = max(count, last)
    return count


class SecondCopy:
    """Opening one compares its end with the record, and changes nothing."""

    def __init__(self, record: Path, reader: Reader) -> None:
        self._path, self._reader = copy_of(record), reader
        self._syncer: Worker | None = None
        self.count = self.size = 0
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            # A last line with no end is what a power cut leaves. It is written over.
            start, lines = last_lines(file, 2 * WINDOW)
            self.count, self.size = compare(reader, start, lines), start + sum(map(len, lines))
        self.synced = self.size

    def catch_up(self, count: int) -> None:
        """Copy the record's entries up to `count`. This does not wait for the card."""
        with os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o644), "wb") as file:
            if file.seek(0, os.SEEK_END) < self.size:
                raise CopyCutShort
            file.seek(self.size)
            due = self.count + 1
            for _, body in self._reader.rows(due, count):
                if (sound_entry(body) or {}).get("n") != due:
                    break
                file.write(body + b"\n")
                due += 1
            size = file.truncate()
        self.count, self.size = due - 1, size
        if due <= count:
            raise Damaged(f"The record is damaged at entry {due}")

    def sync(self) -> None:
        size = self.size
        sync(self._path)
        self.synced = size

    def sync_soon(self) -> None:
        """A thread does the waiting, so that the next press does not."""
        if self._syncer is None:
            self._syncer = Worker("second copy")
            self._syncer.start(lambda now: self._sync_if_due())
        self._syncer.wake()

    def _sync_if_due(self) -> None:
        with suppress(OSError):  # The record's next commit meets the same fault, and reports it.
            if self.synced != self.size:
                self.sync()

    def close(self) -> None:
        if self._syncer:
            self._syncer.stop()
        self._sync_if_due()
