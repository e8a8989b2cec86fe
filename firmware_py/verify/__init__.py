"""Checking a record or an export, and the verdict, which docs/check.html gives in the same words."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_py.record.gaps import which_are_missing
from firmware_py.record.reader import FILE_NAME, Damaged, Reader, copy_of
from firmware_py.record.second_copy import compare_all, last_copied
from firmware_py.record.snapshot import COUNTED, Snapshot
from firmware_py.verify.audit import Audit
from firmware_py.verify.fields import Flaw, entries_in, entry_in, require

_EARLIER_CLOSINGS = 9


class Verdict(NamedTuple):
    sound: bool  # A record that has lost entries never is.
    report: str


def verify_file(path: Path) -> Verdict:
    """`path` is a jsonl export, a record's file, or the folder that holds one."""
    audit = Audit()
    path = path / FILE_NAME if path.is_dir() else path
    try:
        remark = _audit_file(audit, path)
        audit.finish()
    except (Flaw, Damaged, RecursionError) as flaw:
        cause = "it is nested too deeply" if isinstance(flaw, RecursionError) else flaw
        advice = "Trust the paper from there on, and get a fresh copy of the record."
        return Verdict(False, f"entry {audit.due}: {cause}\nThat is {audit.place}. {advice}")
    return Verdict(not audit.gaps, report(audit) + remark)


def _audit_file(audit: Audit, path: Path) -> str:
    """Returns anything that the report should add."""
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
    # These come first, or a running box could have moved them on past the count.
    seen, copied = Snapshot.load(reader.note("snapshot")), last_copied(copy_of(path))
    last = reader.count()
    audit.landmark = (seen.n, seen.hash)
    with suppress(Damaged):
        for entry in reader.entries(1, last):
            audit.check(entry, known_sound=True)
    # From where the reader gave up, rows come singly, so that a bad block is blamed on its own entry.
    while audit.due <= last and (row := next(reader.rows(audit.due, audit.due), None)):
        audit.check(entry_in(row[1]))
    require(audit.due > last, f"it is missing: the record's rows go up to {last}")
    require(audit.due > seen.n, f"it is missing: the box's snapshot has seen {seen.n} entries")
    require(audit.due > copied, f"it is missing: the second copy goes up to {copied}")


def latest_closing(audit: Audit) -> list[str]:
    """Its heading, count and hash, as the paper has them."""
    if not audit.closings:
        return ["It has no closing slip to compare with the paper."]
    evening, n, seal = audit.closings[-1]
    heading = f"#{n + 1:04d} CLOSING evening {evening}"
    return ["Compare with the paper's latest closing slip:", heading, f"Entries {n}, last hash:", seal]


def report(audit: Audit) -> str:
    if audit.due == 1:
        return "The record is empty."
    lines = [_headline(audit), *latest_closing(audit)]
    lines += [f"This file stops {audit.place}. If the paper has later slips, it is old or was cut short."]
    if not audit.closed:
        lines += ["That evening has no closing slip here, so compare its slips with the paper."]
    lines += [f"Checked: {audit.dice} of the box's dice, each against its key."]
    if audit.withheld:
        lines += [f"The GM's secrets are left out of {audit.withheld} entries of an earlier release."]
    typed, uncut = audit.counts["Typed-in rolls"], audit.counts["Uncut rolls"]
    doubts = {
        "Not proved without the paper: that no choice or whole evening was rewritten.": True,
        "Not proved: what came before a gap, except by a hash that was printed after the loss.": audit.gaps,
        "Not proved: the rolls of real dice, which have no key.": typed,
        "Not proved: that the box did not pick keys to suit the rolls with no cut.": uncut,
    }
    lines += [doubt for doubt, applies in doubts.items() if applies]
    lines += [f"{words}: {audit.counts[name]}" for name, words in COUNTED.items()]
    lines += [f"Spent chains: {audit.spent_chains}"] if audit.spent_chains else []
    earlier = audit.closings[-2::-1]
    lines += [f"Evening {e}: entries {n}, last hash {seal}" for e, n, seal in earlier[:_EARLIER_CLOSINGS]]
    if more := len(earlier[_EARLIER_CLOSINGS:]):
        lines += [f"{more} earlier not shown. To see one, verify an export of that evening."]
    return "\n".join(lines)


def _headline(audit: Audit) -> str:
    if audit.gaps:
        return f"Incomplete: {which_are_missing(audit.gaps)}. The rest is sound."
    if audit.unvouched:
        doubt = "have parts left out, and only the paper can check them"
        return f"Sound, but partial: {audit.unvouched} entries {doubt}."
    if audit.first == 1:
        return "Sound: every entry in this file checks out."
    return f"Sound, but partial: it starts at slip #{audit.first:04d}. Those before are not here to check."
