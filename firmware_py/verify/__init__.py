"""Checking a record, or an export of one. See docs/record.md."""

from contextlib import closing, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.entry import sound_entry
from firmware_py.record.files import copy_of, suspect
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.lines import last_lines
from firmware_py.record.reader import FILE_NAME, Damaged, Reader
from firmware_py.record.second_copy import WINDOW, compare_all
from firmware_py.record.snapshot import COUNTED
from firmware_py.record.witness import last_known, seen_by_snapshot
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, require
from firmware_py.verify.json_stream import read_entries

_SQLITE = b"SQLite format 3\0"


class Verdict(NamedTuple):
    """A record that has lost entries is never `sound`. It is `incomplete` if that is its only flaw."""

    sound: bool
    report: str
    incomplete: bool = False


def verify_file(path: Path) -> Verdict:
    """`path` is a jsonl export, a record's file, or the folder that holds one."""
    audit = Audit()
    path = path / FILE_NAME if path.is_dir() else path
    try:
        remark = _audit_file(audit, path)
        audit.finish()
    except (Flaw, Damaged) as flaw:
        suspect(path)
        return Verdict(False, f"entry {audit.due}: {flaw}")
    except RecursionError:
        return Verdict(False, f"entry {audit.due}: it is nested too deeply")
    return Verdict(not audit.gaps, _report(audit) + remark, incomplete=bool(audit.gaps))


def _audit_file(audit: Audit, path: Path) -> str:
    """Returns anything that the report should add."""
    if path.suffix != ".sqlite":
        with path.open("rb") as file:
            if not file.peek().startswith(_SQLITE):
                # A byte that is not UTF-8 is replaced, which spoils the hash of the entry that it is in.
                with TextIOWrapper(file, "utf-8-sig", errors="replace") as text:
                    _audit_export(audit, text)
                return ""
    require(path.exists() or not copy_of(path).exists(), "it is missing: only the second copy is here")
    with closing(Reader(path)) as reader:
        _audit_record(audit, reader, path)
        try:
            if copy_of(path).exists():
                compare_all(reader, copy_of(path))
        except Damaged:
            suspect(path)
            return "\nThe second copy is damaged or differs. The box will mend it, and say so."
    return ""


def _audit_export(audit: Audit, text: TextIOWrapper) -> None:
    entries = read_entries(text)
    if (first := next(entries, None)) is None:
        raise Flaw("it is missing: the file is empty")
    audit.start_at(first)
    audit.check(first)
    for entry in entries:
        audit.check(entry)


def _audit_record(audit: Audit, reader: Reader, path: Path) -> None:
    # The witnesses come first, or a running box could have moved them on past the count.
    seen, known, copied = seen_by_snapshot(reader), last_known(reader, path), _last_copied(path)
    last = reader.count()
    if seen.n:
        audit.landmark = (seen.n, seen.hash)
    try:
        for entry in reader.stored(1, last):
            audit.check(entry)
    except Damaged:
        # Entries are fetched many at a time, so go on singly to find the one at fault.
        while single := list(reader.stored(audit.due, audit.due)):
            audit.check(single[0])
        raise
    require(audit.due > last, f"it is missing: the record's rows go up to {last}")
    require(audit.due > seen.n, f"it is missing: the box's snapshot has seen {seen.n} entries")
    require(audit.due > known, f"it is missing: the record's log goes up to {known}")
    require(audit.due > copied, f"it is missing: the second copy goes up to {copied}")


def _last_copied(path: Path) -> int:
    with suppress(FileNotFoundError), copy_of(path).open("rb") as file:
        _, lines = last_lines(file, WINDOW)
        return int(next(filter(None, map(sound_entry, reversed(lines))), {"n": 0})["n"])
    return 0


def _report(audit: Audit) -> str:
    last = audit.due - 1
    if not last:
        return "The record is empty."
    if audit.gaps:
        lines = [f"Incomplete: {which_are_missing(audit.gaps)}. The rest is sound."]
        lines += [f"Checked: entries {audit.first} to {last}."]
    elif audit.first == 1:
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
    if audit.gaps:
        lines.append("A hash vouches for nothing before a gap, unless it was printed after the loss.")
    if not audit.closed:
        lines.append("The last evening has no closing slip, so compare its last entries with the paper.")
    return "\n".join(lines)
