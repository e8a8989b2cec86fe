"""What the record relies on to outlast a power cut, which no kill can show."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware_py.record.entry import hash_of
from firmware_py.record.journal import Journal
from firmware_py.record.reader import FILE_NAME, Damaged
from firmware_py.record.store import Store
from tests.record.cards import COPY, rewrite


def test_a_new_record_is_synced_before_it_is_named_and_its_name_is_synced_after(tmp_path, monkeypatch):
    synced = []

    def fsync(descriptor):
        synced.append((os.fstat(descriptor).st_ino, (tmp_path / FILE_NAME).exists()))

    monkeypatch.setattr(os, "fsync", fsync)
    with closing(Store(tmp_path)) as store:
        store.open()
    record, copy, folder = (each.stat().st_ino for each in (tmp_path / FILE_NAME, tmp_path / COPY, tmp_path))
    assert synced == [(record, False), (copy, False), (folder, True)]


def test_commits_wait_for_the_card_even_if_sqlite_was_built_not_to(tmp_path, monkeypatch):
    connect, writers = sqlite3.connect, []

    def connect_carelessly(path, **options):
        database = connect(path, **options)
        database.execute("PRAGMA synchronous = OFF")
        if Path(path) == tmp_path / FILE_NAME:
            writers.append(database)
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_carelessly)
    with closing(Store(tmp_path)) as store:
        store.open()
        store.open_for_writing()
        assert [each.execute("PRAGMA synchronous").fetchone() for each in writers] == [(2,)], "2 is FULL"


def test_a_start_notices_a_first_entry_that_follows_another(sit):
    box = sit()
    [forged] = box.entries
    box.close()
    forged["previous"] = "1" * 64
    rewrite(box.data, forged | {"hash": hash_of(forged)})
    with closing(Store(box.data)) as store, pytest.raises(Damaged, match="at entry 1"):
        Journal(store)


def test_a_start_notices_an_entry_that_is_sound_in_itself_but_not_in_the_chain(sit):
    box = sit().press("1 1 0 9 9 ROLL PUSH")
    forged = box.entries[1]
    box.close()
    forged["data"]["forged"] = True
    rewrite(box.data, forged | {"hash": hash_of(forged)})
    with closing(Store(box.data)) as store, pytest.raises(Damaged, match="at entry 3"):
        Journal(store)
