"""Reading a record, which is safe beside a running box."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from firmware_py.record.entry import FORMAT, NO_HASH, Entry, Kind, Stored, as_stored
from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import heartbeat

FILE_NAME = "record.sqlite"
SCHEMA = (
    "CREATE TABLE entry (n INTEGER PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE note (name TEXT PRIMARY KEY, body TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TRIGGER no_update BEFORE UPDATE ON entry BEGIN SELECT RAISE(ABORT, 'append-only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON entry BEGIN SELECT RAISE(ABORT, 'append-only'); END",
)
_ROWS_AT_ONCE = 64
# The box's own statements meet none of these in a sound file.
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)


def log_of(record: Path) -> Path:
    """SQLite's write-ahead log."""
    return Path(f"{record}-wal")


def copy_of(record: Path) -> Path:
    """The path of a record's second copy."""
    return record.with_suffix(".copy")


class RecordError(UserError):
    """The record cannot be used."""


class Damaged(RecordError):
    """The record is not as it was written, and needs mending."""


class CardFault(RecordError):
    """The card is full, read-only or failing. The record itself may be sound."""


@contextmanager
def explained() -> Iterator[None]:
    """Sort SQLite's and the system's errors by what the box should do about them."""
    try:
        yield
    except OSError as error:
        raise CardFault(f"The card cannot be used: {error.strerror}") from error
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged text.
        raise Damaged("The record is damaged: its schema cannot be read") from error
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
            case code if code in _DAMAGE:
                raise Damaged(f"The record is damaged: {error}") from error
            case sqlite3.SQLITE_FULL:
                raise CardFault("The card is full") from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                raise CardFault("The card is read-only") from error
            case sqlite3.SQLITE_IOERR:
                raise CardFault("The card is full or failing") from error
            case _:
                raise CardFault(f"The record cannot be used: {error}") from error


class Reader:
    """Reads a record's file, and never changes it. One thread may use it at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not os.access(path, os.R_OK):
            raise RecordError(f"There is no record that you may read at {path}")
        with explained():
            if not path.stat().st_size:  # SQLite would delete its log, and with it what is left.
                raise Damaged("The record is damaged: its file is empty")
        try:
            self._open("mode=ro")
        except CardFault:
            # Even to read, SQLite makes a file beside the record. Where it cannot, no box is writing either,
            # so a record with nothing in its log can be read as one that will not change.
            if log_of(path).exists() and log_of(path).stat().st_size:
                raise
            self._open("immutable=1")
        # Later formats will skip the numbers that one flipped bit makes of this one or an earlier.
        may_be_damage = any((self.format ^ known).bit_count() == 1 for known in range(1, FORMAT + 1))
        if self.format > FORMAT and not may_be_damage:
            self.close()
            raise RecordError(
                f"The record is from a newer rollbox (format {self.format}). Upgrade to open it"
            )

    def _open(self, how: str) -> None:
        with explained():
            uri = f"{self.path.resolve().as_uri()}?{how}"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
            try:
                [(self.format,)] = self._db.execute("PRAGMA user_version")
            except BaseException:
                self.close()
                raise

    def check_schema(self) -> None:
        """Raise `Damaged` unless the header and schema are the box's. SQLite accepts some flipped bits."""
        found = {sql for (sql,) in self._ask("SELECT sql FROM sqlite_master")}
        if found != set(SCHEMA) or self._ask("PRAGMA auto_vacuum") != [(0,)] or not 0 < self.format <= FORMAT:
            raise Damaged("The record is damaged: its schema has changed")

    def _ask(self, query: str, *values: object) -> list[Any]:
        with explained():
            return self._db.execute(query, values).fetchall()

    def count(self) -> int:
        """The number of the last entry."""
        return int(self._ask("SELECT coalesce(max(n), 0) FROM entry")[0][0])

    def rows(self, first: int, last: int = 2**63 - 1) -> Iterator[tuple[int, bytes]]:
        """Numbers and bodies, unchecked. They come a few at a time, so that a slow caller holds no lock."""
        query = "SELECT n, CAST(body AS BLOB) FROM entry WHERE n BETWEEN ? AND ? ORDER BY n LIMIT ?"
        while first <= last:
            rows = self._ask(query, first, last, _ROWS_AT_ONCE)
            if not rows:
                return
            for n, body in rows:
                if type(n) is not int or not first <= n <= last:
                    raise Damaged(f"The record is damaged: entry {first} is out of order")
                heartbeat()
                yield n, body or b""
                first = n + 1

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        return (each.entry for each in self.stored(first, last))

    def stored(self, first: int = 1, last: int | None = None) -> Iterator[Stored]:
        """The entries from `first` to `last`. Raises `Damaged` unless each is there, sound and chained."""
        last = self.count() if last is None else last
        previous = NO_HASH if first == 1 else None
        for _, body in self.rows(first, last):
            stored = as_stored(body)
            if stored is None:
                break
            entry = stored.entry
            if entry["n"] != first or previous not in (None, entry.get("previous")):
                break
            yield stored
            # The entry after a gap carries the hash of one that is lost, and not that of its stand-in.
            previous = None if entry.get("kind") == Kind.MISSING else entry["hash"]
            first += 1
        if first <= last:
            raise Damaged(f"The record is damaged at entry {first}")

    def notes(self) -> dict[str, str]:
        """What is kept beside the entries, which the record can do without."""
        rows = self._ask("SELECT CAST(name AS BLOB), CAST(body AS BLOB) FROM note")
        return {
            name.decode(errors="replace"): body.decode(errors="replace") for name, body in filter(all, rows)
        }

    def note(self, name: str) -> str | None:
        return self.notes().get(name)

    def close(self) -> None:
        self._db.close()
