"""Checking a record or an export. docs/check.html makes the same checks, and reports in a player's words."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.reader import FILE_NAME, Damaged, Reader, copy_of
from firmware_py.record.second_copy import compare_all, last_copied
from firmware_py.record.snapshot import Snapshot
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, require
from firmware_py.verify.jsonl import entries_in, entry_in
from firmware_py.verify.report import report


class Verdict(NamedTuple):
    sound: bool  # A record that has lost entries never is.
    report: str


def verify_file(path: Path) -> Verdict:
    """Check a jsonl export, a record's file, or the folder that holds a record."""
    audit = Audit()
    if path.is_dir():
        path /= FILE_NAME
    try:
        remark = _audit_file(audit, path)
        audit.finish()
    except (Flaw, Damaged, RecursionError) as flaw:
        cause = "it is nested too deeply" if isinstance(flaw, RecursionError) else flaw
        advice = "Trust the paper from there on, and get a fresh copy of the record."
        return Verdict(False, f"entry {audit.due}: {cause}\nThat is {audit.whereabouts}. {advice}")
    return Verdict(not audit.gaps, report(audit) + remark)


def _audit_file(audit: Audit, path: Path) -> str:
    """Give the audit all of a file's entries, and return any remark that the report should end with."""
    if path.suffix != ".sqlite" and not _is_sqlite(path):
        for entry in entries_in(path):
            audit.check(entry, may_start=True)
        require(audit.due > 1, "it is missing: the file is empty")
        return ""
    require(path.exists() or not copy_of(path).exists(), "it is missing: only the second copy is here")
    with closing(Reader(path)) as reader:
        _audit_record(audit, reader, path)
        try:
            compare_all(reader)
        except Damaged:
            return "\nThe second copy is damaged or differs. The box mends it when an evening ends."
    return ""


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.peek().startswith(b"SQLite format 3\0")


def _audit_record(audit: Audit, reader: Reader, path: Path) -> None:
    """Give the audit a record's entries, and check that its snapshot and second copy know of no more."""
    # These two are read first, or a running box could have moved them on past the count.
    seen = Snapshot.load(reader.note("snapshot"))
    copied = last_copied(copy_of(path))
    last = reader.count()
    audit.landmark = (seen.n, seen.hash)
    with suppress(Damaged):
        for entry in reader.entries(1, last):
            audit.check(entry, known_sound=True)
    # From where the reader gave up, rows come singly, so that a bad block is blamed on its own entry.
    while audit.due <= last:
        row = next(reader.rows(audit.due, audit.due), None)
        if row is None:
            break
        audit.check(entry_in(row[1]))
    require(audit.due > last, f"it is missing: the record's rows go up to {last}")
    require(audit.due > seen.n, f"it is missing: the box's snapshot has seen {seen.n} entries")
    require(audit.due > copied, f"it is missing: the second copy goes up to {copied}")
