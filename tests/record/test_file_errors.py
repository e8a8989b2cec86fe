"""Which errors mean that the record is damaged, and which that the card is at fault."""

import sqlite3

import pytest

from firmware_py.record.reader import CardFault, Damaged, explained
from firmware_py.record.second_copy import last_copied, lines_in
from tests.record.cards import COPY, card, spoil


@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        (sqlite3.SQLITE_CORRUPT_INDEX, Damaged, "is damaged"),
        (sqlite3.SQLITE_NOTADB, Damaged, "is damaged"),
        (sqlite3.SQLITE_ERROR, Damaged, "is damaged"),
        (sqlite3.SQLITE_CONSTRAINT, Damaged, "is damaged"),
        (sqlite3.SQLITE_TOOBIG, Damaged, "is damaged"),
        (sqlite3.SQLITE_FULL, CardFault, "is full$"),
        (sqlite3.SQLITE_READONLY, CardFault, "read-only"),
        (sqlite3.SQLITE_CANTOPEN, CardFault, "read-only"),
        (sqlite3.SQLITE_IOERR_FSYNC, CardFault, "full or failing"),
        (sqlite3.SQLITE_BUSY, CardFault, "cannot be used"),
    ],
)
def test_each_error_of_sqlite_is_blamed_on_the_right_thing(code, kind, words):
    error = sqlite3.Error("failed")
    error.sqlite_errorcode = code
    with pytest.raises(kind, match=words), explained():
        raise error


def test_the_second_copy_ends_at_its_last_line_that_is_whole_and_sound(data):
    entries, copy = card(data, 4), data / COPY
    copy.write_bytes(copy.read_bytes()[:-1])
    assert (len(list(lines_in(copy))), last_copied(copy)) == (3, 3)
    spoil(copy, entries[2])
    assert last_copied(copy) == 2
