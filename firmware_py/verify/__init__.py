"""Checking a record, or an export of one. See docs/record.md."""

from contextlib import closing
from io import TextIOWrapper
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.reader import FILE_NAME, Damaged, Reader
from firmware_py.record.snapshot import COUNTED, Snapshot
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, require
from firmware_py.verify.json_stream import read_entries

_SQLITE = b"SQLite format 3\0"


class Verdict(NamedTuple):
    sound: bool
    report: str


def verify_file(path: Path) -> Verdict:
    """`path` is a jsonl export, a record's file, or the folder that holds one."""
    audit = Audit()
    try:
        _audit_file(audit, path / FILE_NAME if path.is_dir() else path)
    except (Flaw, Damaged) as flaw:
        return Verdict(False, f"entry {audit.due}: {flaw}")
    except RecursionError:
        return Verdict(False, f"entry {audit.due}: it is nested too deeply")
    return Verdict(True, _report(audit))


def _audit_file(audit: Audit, path: Path) -> None:
    if path.suffix != ".sqlite":
        with path.open("rb") as file:
            if not file.peek().startswith(_SQLITE):
                # A byte that is not UTF-8 is replaced, which spoils the hash of the entry that it is in.
                with TextIOWrapper(file, "utf-8-sig", errors="replace") as text:
                    _audit_export(audit, text)
                return
    with closing(Reader(path)) as reader:
        _audit_record(audit, reader)


def _audit_export(audit: Audit, text: TextIOWrapper) -> None:
    entries = read_entries(text)
    if (first := next(entries, None)) is None:
        raise Flaw("it is missing: the file is empty")
    audit.start_at(first)
    audit.check(first)
    for entry in entries:
        audit.check(entry)


def _audit_record(audit: Audit, reader: Reader) -> None:
    # The snapshot comes first, or a running box could save one that is ahead of the count.
    seen = _stored_snapshot(reader)
    last = reader.count()
    if seen.n:
        audit.landmark = (seen.n, seen.hash)
    try:
        for entry in reader.entries(1, last):
            audit.check(entry)
    except Damaged:
        # Entries are fetched many at a time, so go on singly to find the one at fault.
        while single := list(reader.entries(audit.due, audit.due)):
            audit.check(single[0])
        raise
    require(audit.due > last, f"it is missing: the record's rows go up to {last}")
    require(audit.due > seen.n, f"it is missing: the box's snapshot has seen {seen.n} entries")


def _stored_snapshot(reader: Reader) -> Snapshot:
    """The record can do without one, so one that cannot be read is no flaw."""
    try:
        snapshot = Snapshot.load(reader.note("snapshot"))
    except (TypeError, ValueError, RecursionError):
        return Snapshot()
    return snapshot if type(snapshot.n) is int else Snapshot()


def _report(audit: Audit) -> str:
    last = audit.due - 1
    if not last:
        return "The record is empty."
    if audit.first == 1:
        lines = [f"Sound: {last} {'entry' if last == 1 else 'entries'}."]
    else:
        lines = [f"Sound, but partial: entries {audit.first} to {last}. Those before are not here to check."]
    lines += [f"Last hash: {audit.hash}"]
    lines += [f"{label}: {audit.counts[label]}" for label in COUNTED]
    lines += [f"Spent chains: {audit.spent_chains}"] if audit.spent_chains else []
    if audit.closings:
        lines.append("Compare with the closing slips on paper:")
        lines += [
            f"  Evening {evening}: entries {n}, last hash {seal}" for evening, n, seal in audit.closings
        ]
    if earlier := audit.closed_evenings - len(audit.closings):
        lines.append(f"  {earlier} earlier not shown. To see one, verify an export of that evening.")
    if not audit.closed:
        lines.append("The last evening has no closing slip, so compare its last entries with the paper.")
    return "\n".join(lines)
