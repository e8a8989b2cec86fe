"""The marks and the start count must outlast a power cut, so each has to be synced in time."""

import fcntl
import os
import stat

import pytest

from firmware_py.pi.run import Starts
from firmware_py.printing.cursor import MARKS_FILE
from firmware_py.state_files.in_place import InPlaceFile


class Card:
    """Keeps only what was synced: a file's bytes, and its name in its folder."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.names, self.contents = folder, set(), {}
        pwrite = os.pwrite

        def write(descriptor, data, offset):
            written = pwrite(descriptor, data, offset)
            if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_DSYNC:
                self.sync(descriptor)
            return written

        monkeypatch.setattr(os, "pwrite", write)
        monkeypatch.setattr(os, "fsync", self.sync)

    def sync(self, descriptor):
        status = os.fstat(descriptor)
        for path in self.folder.iterdir():
            if stat.S_ISDIR(status.st_mode) and os.path.samestat(status, self.folder.stat()):
                self.names.add(path.name)
            elif os.path.samestat(status, path.stat()):
                self.contents[path.name] = path.read_bytes()

    def cut_power(self):
        for path in self.folder.iterdir():
            if path.name in self.names:
                path.write_bytes(self.contents.get(path.name, b""))
            else:
                path.unlink()


@pytest.fixture
def card(tmp_path, monkeypatch):
    return Card(tmp_path, monkeypatch)


def test_saved_marks_outlast_a_power_cut(card):
    file = InPlaceFile(card.folder / MARKS_FILE)
    for n in (1, 2, 3):
        saved = {"begun": n}
        assert file.save(saved)
        card.cut_power()
        assert (card.folder / MARKS_FILE).exists()
        assert InPlaceFile(card.folder / MARKS_FILE).load() == saved


def test_starts_that_end_in_a_power_cut_are_counted(card):
    for n in (1, 2, 3):
        (start := Starts(card.folder)).count()
        assert start.ended_early == n - 1
        card.cut_power()
