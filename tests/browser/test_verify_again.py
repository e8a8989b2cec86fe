"""Verify's own tests once more, with the checker asked about each file that they give to verify.

So a new kind of tampering, or of saving a file, is tried on both as soon as it has a test there.
"""

from contextlib import closing

import pytest

from firmware_py.record.entry import canonical
from firmware_py.record.reader import FILE_NAME, Reader, RecordError
from firmware_py.verify import verify_file
from tests.firmware_py import test_verify
from tests.firmware_py.test_verify import *  # noqa: F403

del test_memory_does_not_grow_with_the_export  # noqa: F821 (It would measure the browser's driver too.)


def as_export(path, scratch):
    """The checker reads only exports, so a record's file is exported as it stands, if it can be read."""
    path = path / FILE_NAME if path.is_dir() else path
    if not path.read_bytes().startswith(b"SQLite"):
        return path
    try:
        with closing(Reader(path)) as reader:
            scratch.write_text("".join(canonical(entry) + "\n" for entry in reader.entries()))
    except RecordError:
        return None
    return scratch


@pytest.fixture(autouse=True)
def second_opinion(checker, monkeypatch, tmp_path):
    def verify_with_both(path):
        if export := as_export(path, tmp_path / "for the checker.jsonl"):
            checker.agrees_on(export)
        return verify_file(path)

    monkeypatch.setattr(test_verify, "verify_file", verify_with_both)
