"""A power cut after each step of a mend or an upgrade, and the syncs that keep the steps in order."""

import os
import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest

from firmware_py.record.entry import FORMAT
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.record.record import Record
from firmware_py.record.store import Store
from tests.record.cards import (
    COPY,
    LOG,
    alter,
    as_format_1,
    book,
    booked,
    both_copies,
    card,
    kept,
    spoil,
    start,
)

STEPS = [(os, name) for name in ("rename", "replace", "fsync", "unlink", "rmdir")]
STEPS += [(Store, "append")]


def cuts(data):
    """The folder as it stands after each step of a start."""
    found = []

    def watched(step):
        def step_and_copy(*arguments, **options):
            step(*arguments, **options)
            if threading.current_thread() is threading.main_thread():
                found.append(shutil.copytree(data, data.with_name(f"cut{len(found)}")))

        return step_and_copy

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in STEPS:
            patch.setattr(owner, name, watched(getattr(owner, name)))
        start(data)
    assert len(found) >= 2
    return found


@pytest.mark.parametrize("gap", [False, True])
def test_no_cut_spoils_a_mend_or_hides_it(tmp_path, gap):
    data = tmp_path / "data"
    entries = card(data, 30, unplugged=True)
    spoil(data / LOG, entries[2])
    spoil(data / COPY, entries[2 if gap else 1])
    damaged = {name: (data / name).read_bytes() for name in (FILE_NAME, LOG, COPY)}
    for folder in cuts(data):
        assert start(folder)[0] == booked(30, but=[3] if gap else [])
        now = both_copies(folder)
        assert now[3:30] == entries[3:]
        assert now[-1]["kind"] == "notice"
        assert kept(folder) == ["damaged-1.copy", "damaged-1.sqlite"]
        assert damaged == {
            name: (folder / name.replace("record", "damaged-1")).read_bytes() for name in damaged
        }
        assert not list(folder.glob("mend*"))


def test_a_second_mend_does_not_hide_a_first_that_was_never_told(tmp_path):
    card(tmp_path)
    for name in (FILE_NAME, COPY):
        (tmp_path / name).unlink()
        Record(tmp_path).close()
    assert start(tmp_path)[1].count("Record mended") == 2


def test_no_cut_spoils_the_upgrade_from_format_1(tmp_path):
    data = tmp_path / "data"
    entries = card(data)
    as_format_1(data)
    for folder in cuts(data):
        assert start(folder) == (booked(40), "")
        assert both_copies(folder) == entries


def test_the_format_changes_with_the_first_new_entry_and_a_mend_keeps_the_notes(tmp_path):
    def found():
        with closing(Reader(tmp_path / FILE_NAME)) as reader:
            return reader.format, reader.note("table")

    card(tmp_path)
    as_format_1(tmp_path)
    alter(tmp_path, "INSERT INTO note VALUES ('table', 'the file')")
    with closing(Record(tmp_path)) as record:
        record._store.append([], {"snapshot": ""})
        assert found() == (1, "the file")
        book(record, 1)
        assert found() == (FORMAT, "the file")
    spoil(tmp_path / FILE_NAME, both_copies(tmp_path)[-1])
    assert "nothing is lost" in start(tmp_path)[1]
    assert found() == (FORMAT, "the file")


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Each sync and rename, in order."""
    done, rename = [], os.rename

    def name(path):
        return str(Path(path).relative_to(tmp_path))

    def renamed(old, new):
        done.append(f"{name(old)} > {name(new)}")
        rename(old, new)

    def synced(descriptor):
        paths = (tmp_path, *tmp_path.rglob("*"))
        done.extend(
            f"sync {name(path)}" for path in paths if path.stat().st_ino == os.fstat(descriptor).st_ino
        )

    monkeypatch.setattr(os, "fsync", synced)
    monkeypatch.setattr(os, "rename", renamed)
    monkeypatch.setattr(os, "replace", renamed)
    return done


def test_each_step_of_a_mend_is_on_the_card_before_the_next_relies_on_it(tmp_path, steps):
    spoil(tmp_path / COPY, card(tmp_path)[3])
    (tmp_path / FILE_NAME).write_bytes(b"")
    steps.clear()
    with closing(Record(tmp_path)):
        assert steps == [
            "sync mending/record.sqlite",
            "sync mending/record.copy",
            "sync mending/notices.json.new",
            "mending/notices.json.new > mending/notices.json",
            "sync mending",
            "sync mending/notices.json.copy.new",
            "mending/notices.json.copy.new > mending/notices.json.copy",
            "sync mending",
            "sync mending",
            "mending > mended-1",
            "sync .",
            "mended-1/notices.json > notices.json",
            "mended-1/notices.json.copy > notices.json.copy",
            "record.copy > damaged-1.copy",
            "sync .",
            "mended-1/record.copy > record.copy",
            "record.sqlite > damaged-1.sqlite",
            "sync .",
            "mended-1/record.sqlite > record.sqlite",
            "sync .",
        ]


def test_the_second_copy_is_on_the_card_before_the_format_says_that_there_is_one(tmp_path, steps):
    card(tmp_path)
    as_format_1(tmp_path)
    steps.clear()
    Record(tmp_path).close()
    assert steps[:2] == ["sync record.copy", "sync ."]


def test_a_new_campaigns_folder_is_on_the_card_before_its_record(tmp_path, steps):
    Record(tmp_path / "campaigns/2").close()
    assert steps[:3] == ["sync .", "sync campaigns", "sync campaigns/2/record.new"]


def test_play_never_waits_for_the_second_copy_but_it_is_synced(tmp_path, monkeypatch):
    synced, fsync = threading.Event(), os.fsync

    def watched(descriptor):
        assert threading.current_thread() is not threading.main_thread()
        fsync(descriptor)
        if os.fstat(descriptor).st_ino == (tmp_path / COPY).stat().st_ino:
            synced.set()

    with closing(Record(tmp_path)) as record, monkeypatch.context() as patch:
        patch.setattr(os, "fsync", watched)
        book(record, 1)
        assert synced.wait(30)
