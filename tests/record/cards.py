"""Small records that are quick to make, and ways to spoil them."""

import shutil
import sqlite3
from contextlib import closing

from firmware_py.old_formats import bring_up_to_date
from firmware_py.record.entry import canonical
from firmware_py.record.journal import Draft
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.record.record import Record

COPY, LOG = "record.copy", f"{FILE_NAME}-wal"
EMPTY = {"sheets": {}, "serials": {}, "former": {}, "items": [], "settings": {}, "games": []}
BOTH_KEPT = ["damaged-1.copy", "damaged-1.sqlite"]


def book(record, count, padding=200):
    """Entry N sets the key `kN` of the settings, so that a lost entry shows as a lost key."""
    for _ in range(count):
        n = record.journal.snapshot.n + 1
        fields = {"settings": {f"k{n}": n}} | ({"start": EMPTY} if n == 1 else {})
        record.journal.write([Draft("booking", [], {"padding": "x" * padding}, fields, title="Booking")])
        record.tidy()


def card(folder, count=40, *, unplugged=False, padding=200):
    """Returns its entries. An unplugged card has the latest in SQLite's log."""
    made = folder.with_name(f"{folder.name} running") if unplugged else folder
    with closing(Record(made)) as record:
        record._store._db.execute("PRAGMA synchronous = OFF")
        book(record, count, padding)
        if unplugged:
            shutil.copytree(made, folder)
        return list(record.journal.reader.entries())


def as_format_1(folder):
    (folder / COPY).unlink()
    alter(folder, "PRAGMA user_version = 1")


def alter(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        database.execute(statement, values)


def rewrite(folder, entry):
    alter(folder, "INSERT OR REPLACE INTO entry VALUES (?, ?)", entry["n"], canonical(entry))


def poke(path, offset, change):
    content = bytearray(path.read_bytes())
    content[offset] = change(content[offset])
    path.write_bytes(content)


def spoil(path, *entries):
    """Change a letter of each entry's hash, wherever the file has it."""
    content = path.read_bytes()
    for entry in entries:
        seal = f'"hash":"{entry["hash"]}","k'.encode()
        assert seal in content
        content = content.replace(seal, seal[:8] + b"z" + seal[9:])
    path.write_bytes(content)


def lose(folder, *entries):
    for name in (FILE_NAME, COPY):
        spoil(folder / name, *entries)


def start(folder, damage=None):
    """Open the record and close it. Returns its settings, and what it had to say."""
    with closing(Record(folder, damage)) as record:
        if record.unannounced:
            record.journal.write([Draft("notice", [])])
            record.tidy()
        said = " ".join(f"{title}: {text}" for title, text in record.unannounced)
        bring_up_to_date(record.journal.snapshot, record.journal.reader)
        return record.journal.snapshot.settings, said


def booked(count, but=()):
    return {f"k{n}": n for n in range(1, count + 1) if n not in but}


def both_copies(folder):
    """The entries, which must be a sound chain and the same in both."""
    with closing(Reader(folder / FILE_NAME)) as reader:
        entries = list(reader.entries(1, reader.count()))
    assert (folder / COPY).read_text() == "".join(canonical(entry) + "\n" for entry in entries)
    return entries


def kept(folder):
    return sorted(path.name for path in folder.glob("damaged-*") if "-" not in path.suffix)
