"""Writing a record: one process at a time, and durably."""

import fcntl
import os
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from firmware_py.record.entry import FORMAT, Entry, canonical
from firmware_py.record.reader import FILE_NAME, Reader, RecordError, explained

_SCHEMA = f"""
BEGIN;
CREATE TABLE entry (n INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE note (name TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID;
CREATE TRIGGER no_update BEFORE UPDATE ON entry BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON entry BEGIN SELECT RAISE(ABORT, 'append-only'); END;
PRAGMA user_version = {FORMAT};
COMMIT;
PRAGMA journal_mode = WAL;
"""


class InUse(RecordError):
    pass


class Store:
    """The record in a folder, held against other writers until closed."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._connections = ExitStack()
        with explained():
            folder.mkdir(parents=True, exist_ok=True)
            # The lock is on the folder, so it needs no write and dies with the process.
            self._folder = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            os.close(self._folder)
            raise InUse(f"Another rollbox is already using the record in {folder}") from error

    def open(self) -> Reader:
        self._connections.close()
        with explained():
            if not self._path.exists():
                self._create()
            # Reading comes first, so that a record of a newer format is refused untouched.
            return self._connections.enter_context(closing(Reader(self._path)))

    def open_for_writing(self) -> None:
        with explained():
            self._db = sqlite3.connect(self._path, timeout=1, check_same_thread=False)
            # The writer is closed after the reader, because SQLite folds its log into the file only when
            # the last connection to close is one that can write.
            reader = self._connections.pop_all()
            self._connections.enter_context(closing(self._db))
            self._connections.enter_context(reader)
            self._db.execute("PRAGMA synchronous = FULL")

    def _create(self) -> None:
        """The file is built under another name, so that a half-made one never looks damaged."""
        self._move_aside()
        draft = self._path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {_SCHEMA}")
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.rename(self._path)
        os.fsync(self._folder)

    def append(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> None:
        """All of it is on disk when this returns, or none of it."""
        with explained(), self._db:
            rows = [(entry["n"], canonical(entry)) for entry in entries]
            self._db.executemany("INSERT INTO entry VALUES (?, ?)", rows)
            self._db.executemany("INSERT OR REPLACE INTO note VALUES (?, ?)", notes.items())

    def checkpoint(self) -> None:
        """Fold the log into the file. If that fails, nothing is lost, and an append will meet the fault."""
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def set_aside(self) -> None:
        """Move a damaged record out of the way."""
        with explained():
            # It is moved while still open, so that closing does not write the log into the damaged file.
            self._move_aside()
        self._connections.close()

    def last_set_aside(self) -> str | None:
        """The name of the record that was set aside last, if any is still here."""
        with explained():
            return next((name for _, name in self._kept() if name.endswith(".sqlite")), None)

    def _kept(self) -> list[tuple[int, str]]:
        """The number and name of each file that was set aside, newest first."""
        found = (re.match(r"damaged-([0-9]+)\.sqlite.*", path.name) for path in self._path.parent.iterdir())
        return sorted(((int(each[1]), each[0]) for each in found if each), reverse=True)

    def _move_aside(self) -> None:
        folder = self._path.parent
        name = f"damaged-{max((number for number, _ in self._kept()), default=0) + 1}.sqlite"
        for ending in ("", "-wal", "-shm"):
            if (part := folder / f"{FILE_NAME}{ending}").exists():
                part.rename(folder / f"{name}{ending}")

    def close(self) -> None:
        self._connections.close()
        os.close(self._folder)
