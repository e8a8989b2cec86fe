"""Writing a record's file: one process at a time, and durably."""

import fcntl
import os
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from firmware_py.record.entry import FORMAT, Entry, canonical
from firmware_py.record.reader import FILE_NAME, SCHEMA, Damaged, Reader, RecordError, copy_of, explained
from firmware_py.record.snapshot import Snapshot
from hw.storage import sync

# Some damage shows only when pages are freed or taken. This write, which is undone, meets it before play.
_TRIAL = "REPLACE INTO note VALUES ('snapshot', ''); INSERT INTO entry (body) VALUES (zeroblob(200000))"


class InUse(RecordError):
    """Another process has the record open for writing."""


def write_record(
    folder: Path, entries: Iterable[Entry], notes: Mapping[str, str], name: str = FILE_NAME
) -> None:
    """Write both copies of a whole record. A power cut would leave rubbish, so neither may be in use."""
    path = folder / name
    snapshot = Snapshot()
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db, copy_of(path).open("a") as copy:
        db.executescript(";".join(("PRAGMA journal_mode = OFF", "PRAGMA synchronous = OFF", *SCHEMA)))
        for entry in entries:
            snapshot.fold(entry)
            body = canonical(entry)
            db.execute("INSERT INTO entry VALUES (?, ?)", (entry["n"], body))
            copy.write(body + "\n")
        db.executemany("INSERT INTO note VALUES (?, ?)", {**notes, "snapshot": snapshot.dump()}.items())
        db.commit()
        db.executescript(f"PRAGMA user_version = {FORMAT}; PRAGMA journal_mode = WAL")
    sync(path)
    sync(copy_of(path))


class Store:
    """The record in a folder, held against other writers until closed."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._reading, self._writing = ExitStack(), ExitStack()
        with explained():
            for new in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
                new.mkdir(exist_ok=True)
                sync(new.parent)
            # The lock is on the folder, so it needs no write and dies with the process.
            self._folder = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            os.close(self._folder)
            raise InUse(f"Another rollbox is already using the record in {folder}") from error

    def open(self) -> Reader:
        """Open the record for reading, and create it if there is none.

        Reading comes before writing, so that a damaged record, or one of a newer format, is left untouched.
        """
        self._reading.close()
        with explained():
            if not self.path.exists():
                self._create()
            return self._reading.enter_context(closing(Reader(self.path)))

    def open_for_writing(self) -> None:
        self._writing.close()
        with explained():
            db = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
            self._db = self._writing.enter_context(closing(db))
            db.execute("PRAGMA synchronous = FULL")
            try:
                db.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {_TRIAL}; ROLLBACK")
            except sqlite3.Error as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_READONLY and os.access(self.path, os.W_OK):
                    raise Damaged("The record is damaged: its header forbids writing") from error
                raise

    def _create(self) -> None:
        """Create an empty record. It is built under another name, so that half of one never looks damaged."""
        unfinished = self.path.with_suffix(".new")
        write_record(unfinished.parent, (), {}, unfinished.name)
        unfinished.rename(self.path)
        os.fsync(self._folder)

    def append(self, entries: Sequence[Entry], notes: Mapping[str, str]) -> None:
        """Commit entries and notes together. All of them are on disk when this returns, or none.

        The first entries that are added to a file of an earlier format shut the earlier releases out of it.
        """
        with explained(), self._db:
            rows = [(entry["n"], canonical(entry)) for entry in entries]
            self._db.executemany("INSERT INTO entry VALUES (?, ?)", rows)
            self._db.executemany("INSERT OR REPLACE INTO note VALUES (?, ?)", notes.items())
            if rows and self._db.execute("PRAGMA user_version").fetchone() != (FORMAT,):
                self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def checkpoint(self) -> None:
        """Fold the log into the file. If that fails, nothing is lost, and an append will meet the fault."""
        with suppress(sqlite3.Error):
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        # SQLite folds its log into the file only if the last connection to close is one that can write.
        self._reading.close()
        self._writing.close()
        os.close(self._folder)
