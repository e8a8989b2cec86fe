"""Mending a damaged record: for good when the box opens it, or in a scratch folder for an export."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_py.record import swap
from firmware_py.record.gaps import LOST, which_are_missing
from firmware_py.record.merge import Merge
from firmware_py.record.reader import FILE_NAME, CardFault, Damaged, Reader, copy_of, explained
from firmware_py.record.second_copy import CopyUnreadable, compare_all
from firmware_py.record.snapshot import Snapshot

log = logging.getLogger(__name__)


def mend(record: Path, damage: Damaged) -> None:
    """Both copies are made afresh, since some damage shows only in use and no check would place it."""
    folder, work = record.parent, record.with_name("mending")
    try:
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        merge = Merge(record, work)
        if not merge.copy_was_read and (merge.bridge.new_gaps or not isinstance(damage, CopyUnreadable)):
            raise CardFault("The card is failing")  # The copy may yet have entries that would be given up.
        (title, text), last_hash = _outcome(merge), merge.bridge.snapshot.hash
        number = swap.next_number(folder)
        if kept := [swap.kept_as(each, number).name for each in (record, copy_of(record)) if each.exists()]:
            text += f" What was there is kept as {' and '.join(kept)}."
        log.warning("%s. %s: %s", damage, title, text)
        swap.notices_in(work).save({last_hash: [*swap.untold(folder, last_hash), (title, text)]})
        swap.commit(folder, work, keep_as=number)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _outcome(merge: Merge) -> tuple[str, str]:
    count, check = merge.bridge.snapshot.n, "Check the sheets against the paper."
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
    """`path` is a record's folder or either of its files. Nothing there is changed."""
    path = path / FILE_NAME if path.is_dir() else path
    record = path.with_suffix(".sqlite") if path == copy_of(path) else path
    with ExitStack() as stack:
        if not _is_whole(record):
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="rollbox-")))
            with explained():
                bridge, record = Merge(record, folder).bridge, folder / FILE_NAME
            if not bridge.snapshot.n:
                raise Damaged(f"No entry can be read in {path}. It is damaged, or is not a record")
            gaps = f", but {which_are_missing(bridge.gaps)}" if bridge.gaps else ""
            log.warning("%s is damaged. It was read up to entry %s%s", path, bridge.snapshot.n, gaps)
        yield stack.enter_context(closing(Reader(record)))


def _is_whole(record: Path) -> bool:
    if record.exists() or not copy_of(record).exists():
        with suppress(Damaged), closing(Reader(record)) as reader:
            return all(reader.entries(compare_all(reader) + 1))
    return False
