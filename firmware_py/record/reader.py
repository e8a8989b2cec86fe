"""Reading a record, which is safe beside a running box."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from firmware_py.errors import UserError
from firmware_py.record.entry import FORMAT, Entry

FILE_NAME = "record.sqlite"
_ROWS_AT_ONCE = 64


class RecordError(UserError):
    """The record cannot be used."""


class Damaged(RecordError):
    pass


class TooNew(RecordError):
    pass


class CardFault(RecordError):
    """The card is full, read-only or failing. The record itself may be sound."""


@contextmanager
def explained() -> Iterator[None]:
    """Sort SQLite's and the system's errors by what the box should do about them."""
    try:
        yield
    except OSError as error:
        raise CardFault(f"The card cannot be used: {error.strerror}") from error
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_ERROR:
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
    """A reader never changes the record. One thread may use it at a time."""

    def __init__(self, path: Path) -> None:
        if not os.access(path, os.R_OK):
            raise RecordError(f"There is no record that you may read at {path}")
        try:
            self._open(path, "mode=ro")
        except CardFault:
            # Even to read, SQLite makes a file beside the record. Where it cannot, no box is writing either,
            # so a record with nothing in its log can be read as one that will not change.
            log = Path(f"{path}-wal")
            if log.exists() and log.stat().st_size:
                raise
            self._open(path, "immutable=1")

    def _open(self, path: Path, how: str) -> None:
        with explained():
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True, check_same_thread=False)
        try:
            self._check_format()
        except RecordError:
            self.close()
            raise

    def _check_format(self) -> None:
        [(found,)] = self._rows("PRAGMA user_version")
        if found > FORMAT:
            raise TooNew(f"The record is from a newer rollbox (format {found}). Upgrade to open it")
        if found != FORMAT:
            raise Damaged("The record is damaged: it has no format version")

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained():
            return self._db.execute(query, values).fetchall()

    def count(self) -> int:
        """The number of the last entry."""
        return int(self._rows("SELECT coalesce(max(n), 0) FROM entry")[0][0])

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        """Entries in order. They are fetched a few at a time, so that a slow caller holds no lock."""
        last = self.count() if last is None else last
        query = "SELECT n, CAST(body AS BLOB) FROM entry WHERE n BETWEEN ? AND ? ORDER BY n LIMIT ?"
        while rows := self._rows(query, first, last, _ROWS_AT_ONCE):
            for n, body in rows:
                if n < first:
                    raise Damaged(f"The record is damaged: entry {n} is out of order")
                yield _parsed(n, body)
                first = n + 1

    def note(self, name: str) -> str | None:
        """Something kept beside the entries, which the record can do without."""
        rows = self._rows("SELECT CAST(body AS BLOB) FROM note WHERE name = ?", name)
        return str(rows[0][0].decode(errors="replace")) if rows else None

    def close(self) -> None:
        self._db.close()


def _parsed(n: int, body: bytes) -> Entry:
    try:
        entry = json.loads(body)
    except (TypeError, ValueError, RecursionError):
        entry = None
    if not isinstance(entry, dict):
        raise Damaged(f"The record is damaged: entry {n} cannot be read")
    return entry
