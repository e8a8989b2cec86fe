"""A card, and a stick, on which one chosen read, write or sync fails.

Files fail at their system calls. SQLite makes its own, so it fails at each statement and each commit.
"""

import errno
import io
import os
import sqlite3
import traceback
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

_WRITING_CALLS = ("fsync", "pwrite", "rename", "replace", "mkdir", "unlink", "rmdir")


class FailingCard:
    """Counts what is done under `root`, and fails number `at`. If it `stays_full`, so do all later writes."""

    def __init__(self, root, at=None, *, stays_full=False):
        self.done = []  # Each is what was done, whether it writes, and the line outside record/ that asked.
        self._root, self._at, self._stays_full = str(root), at, stays_full
        self._armed = False

    @contextmanager
    def armed(self):
        self._armed = True
        try:
            yield
        finally:
            self._armed = False

    def _fails(self, what, place, *, writes):
        if isinstance(place, int):
            place = Path(f"/proc/self/fd/{place}").readlink()
        if not (self._armed and str(place).startswith(self._root)):
            return False
        frames = traceback.walk_stack(None)
        lines = (f"{each.f_code.co_filename}:{n}".partition("/firmware_py/")[2] for each, n in frames)
        caller = next((line for line in lines if line and not line.startswith(("record/", "memory"))), "")
        self.done.append((f"{what} {Path(place).name}", writes, caller))
        turn = len(self.done) - 1
        return self._at is not None and (
            turn == self._at or (turn > self._at and writes and self._stays_full)
        )

    def _call(self, real, place, *arguments, **options):
        if self._fails(real.__name__, place, writes=True):
            raise _os_error(writes=True)
        return real(place, *arguments, **options)

    @contextmanager
    def fitted(self):
        """Files and databases that are opened inside can fail later, once the card is armed."""
        with pytest.MonkeyPatch.context() as patch:
            for name in _WRITING_CALLS:
                patch.setattr(os, name, partial(self._call, getattr(os, name)))
            patch.setattr(io, "open", partial(self._open, io.open))
            patch.setattr(sqlite3, "connect", partial(self._connect, sqlite3.connect))
            yield self

    def _open(self, real, file, mode="r", buffering=-1, encoding=None, errors=None, newline=None):
        if not isinstance(file, int) and not str(file).startswith(self._root):
            return real(file, mode, buffering, encoding, errors, newline)
        fails = self._fails

        class File(io.FileIO):
            out_of_room = False

            def readinto(self, buffer):
                if fails("read", self.fileno(), writes=False):
                    raise _os_error(writes=False)
                return super().readinto(buffer)

            def readall(self):
                if fails("read", self.fileno(), writes=False):
                    raise _os_error(writes=False)
                return super().readall()

            def write(self, data):
                if self.out_of_room:
                    self.out_of_room = False
                    raise _os_error(writes=True)
                if fails("write", self.fileno(), writes=True):
                    self.out_of_room = True  # The system takes what fits, and fails the next call.
                    return super().write(data[: len(data) // 2])
                return super().write(data)

        raw = File(file, mode.replace("t", ""))
        kind = io.BufferedRandom if "+" in mode else io.BufferedReader if "r" in mode else io.BufferedWriter
        buffered = kind(raw, 1 << 16)
        return buffered if "b" in mode else io.TextIOWrapper(buffered, encoding, errors, newline)

    def _connect(self, real, address, **options):
        path = str(address).removeprefix("file://").partition("?")[0]

        def attempt(statement):
            writes = not statement.startswith(("SELECT", "PRAGMA user_version", "PRAGMA auto_vacuum"))
            if self._fails(statement[:28], path, writes=writes or "user_version =" in statement):
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL if writes else sqlite3.SQLITE_IOERR_READ
                raise error

        class Database(sqlite3.Connection):
            def execute(self, statement, *values):
                attempt(statement)
                return super().execute(statement, *values)

            def executemany(self, statement, rows):
                attempt(statement)
                return super().executemany(statement, rows)

            def executescript(self, script):
                attempt(script)
                return super().executescript(script)

            def __exit__(self, kind, *rest):
                try:
                    if kind is None:
                        attempt("COMMIT")
                except sqlite3.Error:
                    self.rollback()
                    raise
                return super().__exit__(kind, *rest)

        return real(address, factory=Database, **options)


def _os_error(*, writes):
    number = errno.ENOSPC if writes else errno.EIO
    return OSError(number, os.strerror(number))
