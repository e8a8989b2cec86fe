"""Mending a damaged record: for good when the box opens it, or in a scratch folder for an export.

One rule mends either copy: keep each sound entry, from either, that fits the chain.
"""

import heapq
import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, groupby, pairwise
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_py.record import swap
from firmware_py.record.entry import NO_HASH, Entry, Kind, is_players_copy, sound_entry
from firmware_py.record.gaps import LOST, Bridge, which_are_missing
from firmware_py.record.reader import FILE_NAME, CardFault, Damaged, Reader, copy_of, explained, log_of
from firmware_py.record.second_copy import CopyUnreadable, compare_all, last_copied, lines_in
from firmware_py.record.snapshot import Snapshot
from firmware_py.record.store import write_record
from firmware_py.reporting.heartbeat import heartbeat

log = logging.getLogger(__name__)
_SHORTEST_ENTRY = 128  # In bytes. It bounds the search for rows when their count cannot be trusted.


class Merge:
    """Writes both copies of the best record that can be had into another folder. The old are only read."""

    def __init__(self, record: Path, into: Path) -> None:
        self.bridge = Bridge()
        self.notes: dict[str, str] = {}
        self.copy_was_read = False
        with ExitStack() as stack:
            rows: Iterator[Entry] = iter(())
            with suppress(Damaged):
                if record.exists():
                    reader = stack.enter_context(closing(Reader(record)))
                    rows = _in_file(reader)
                    self.notes = reader.notes()
            found = heapq.merge(rows, self._in_copy(copy_of(record)), key=itemgetter("n"))
            write_record(into, self.bridge.over(_one_chain(found)), self.notes)

    def _in_copy(self, copy: Path) -> Iterator[Entry]:
        """The second copy's sound entries. Any that are out of order, from a stray block, are left out."""
        with suppress(CopyUnreadable):
            before = 0
            last = last_copied(copy)
            for entry in map(sound_entry, lines_in(copy)):
                if entry and before < entry["n"] <= last and not is_players_copy(entry):
                    before = entry["n"]
                    yield entry
            self.copy_was_read = True


def mend(record: Path, damage: Damaged) -> None:
    """Replace a damaged record with the best that its two copies give, and leave a notice for the paper.

    Both copies are made afresh, since some damage shows only in use and no check would find it.
    """
    folder, work = record.parent, record.with_name("mending")
    try:
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        merge = Merge(record, work)
        if not merge.copy_was_read and (merge.bridge.new_gaps or not isinstance(damage, CopyUnreadable)):
            raise CardFault("The card is failing")  # The copy may yet have entries that would be given up.
        title, text = _notice(merge)
        last_hash = merge.bridge.snapshot.hash
        number = swap.next_number(folder)
        kept = [swap.kept_as(each, number).name for each in (record, copy_of(record)) if each.exists()]
        if kept:
            text += f" What was there is kept as {' and '.join(kept)}."
        log.warning("%s. %s: %s", damage, title, text)
        swap.notices_in(work).save({last_hash: [*swap.unannounced(folder, last_hash), (title, text)]})
        swap.commit(folder, work, keep_as=number)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _notice(merge: Merge) -> tuple[str, str]:
    """The title and the text that say how a mend came out."""
    count = merge.bridge.snapshot.n
    check = "Check the sheets against the paper."
    if gaps := merge.bridge.new_gaps:
        damaged = "The record was damaged, and any roll that was open across a gap is void."
        return LOST, f"{which_are_missing(gaps).capitalize()}. {check} {damaged}"
    if not count:
        return LOST, "The record was damaged, and no entry was found in it. A new one begins."
    if Snapshot.load(merge.notes.get("snapshot")).n > count:
        return LOST, f"Entries after {count} are gone, and their numbers will be used again. {check}"
    return "Record mended", f"The record was damaged. It is mended, and nothing is lost up to entry {count}."


@contextmanager
def readable(path: Path) -> Iterator[Reader]:
    """A reader of the record at `path`, or of a mended scratch copy if that is damaged.

    `path` is a record's folder or either of its files. Nothing there is changed.
    """
    path = path / FILE_NAME if path.is_dir() else path
    record = path.with_suffix(".sqlite") if path == copy_of(path) else path
    with ExitStack() as stack:
        if not _is_whole(record):
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="rollbox-")))
            with explained():
                bridge = Merge(record, folder).bridge
            record = folder / FILE_NAME
            if not bridge.snapshot.n:
                raise Damaged(f"No entry can be read in {path}. It is damaged, or is not a record")
            gaps = f", but {which_are_missing(bridge.gaps)}" if bridge.gaps else ""
            log.warning("%s is damaged. It was read up to entry %s%s", path, bridge.snapshot.n, gaps)
        yield stack.enter_context(closing(Reader(record)))


def _is_whole(record: Path) -> bool:
    """Whether the record agrees with its second copy, and its entries beyond that copy's end are sound."""
    if record.exists() or not copy_of(record).exists():
        with suppress(Damaged), closing(Reader(record)) as reader:
            return all(reader.entries(compare_all(reader) + 1))
    return False


def _in_file(reader: Reader) -> Iterator[Entry]:
    """The sound entries of the SQLite file, with a bare stand-in for each spoilt row that is next in turn."""
    before = 0
    for n, body in _rows(reader):
        if (entry := sound_entry(body)) and entry["n"] == n:
            yield entry
        elif n == before + 1:  # A row that cannot be read still shows that its number was used.
            yield {"n": n, "kind": Kind.MISSING, "hash": None, "previous": None}
        before = n


def _rows(reader: Reader) -> Iterator[tuple[int, bytes]]:
    """Every readable row. A bad block fails any read that reaches it, so after one they are read singly."""
    n = 0
    try:
        for n, body in reader.rows(1):
            yield n, body
    except Damaged:
        size = sum(path.stat().st_size for path in (reader.path, log_of(reader.path)) if path.exists())
        for number in range(n + 1, size // _SHORTEST_ENTRY):
            heartbeat()
            with suppress(Damaged):
                yield from reader.rows(number, number)


def _one_chain(found: Iterator[Entry]) -> Iterator[Entry]:
    """Choose at most one entry of each number from both copies' entries, so that they form one chain.

    Where the copies differ, the entry that the next one names is kept, or else the first copy's. Stand-ins
    pass through, since they keep their numbers used.
    """
    last_n, last_hash = 0, NO_HASH
    strays: set[str] = set()  # The hashes of the last number's entries that belong to some other chain.
    numbered = ((n, list(group)) for n, group in groupby(found, itemgetter("n")))
    for (n, here), (next_n, after) in pairwise(chain(numbered, [(0, [])])):
        yield from (each for each in here if each["kind"] == Kind.MISSING)
        candidates = [each for each in here if each["kind"] != Kind.MISSING]
        fitting = [each for each in candidates if each["previous"] not in strays]
        if n <= last_n + 1:  # Only after a gap is there no hash that it must follow.
            fitting = [each for each in fitting if n == last_n + 1 and each["previous"] == last_hash]
        unfit = {each["hash"] for each in here if each not in fitting}
        named_by_next = {each["previous"] for each in after if next_n == n + 1} - unfit - {None}
        chosen = next((each for each in fitting if each["hash"] in named_by_next or not named_by_next), None)
        strays = {each["hash"] for each in candidates if each != chosen}
        if chosen:
            last_n, last_hash = n, chosen["hash"]
            yield chosen
