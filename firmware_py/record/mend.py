"""Deciding which of a record's files to replace, and the words that say what was done."""

import logging
import shutil
from contextlib import closing, suppress
from pathlib import Path

from firmware_py.record import swap
from firmware_py.record.files import FILE_NAME, copy_of, log_of, notices_of, suspicion_of
from firmware_py.record.gaps import LOST, which_are_missing
from firmware_py.record.merge import Merge
from firmware_py.record.reader import CardFault, Damaged, Reader, explained
from firmware_py.record.second_copy import CopyUnreadable, compare_all, lines_in
from firmware_py.record.snapshot import Snapshot

log = logging.getLogger(__name__)

MENDED = "Record mended"


def prepare_mend(record: Path, damage: Damaged | None) -> bool:
    """Make new files ready for `swap.commit`, unless none is needed. Nothing else is changed.

    Some `damage` shows only in use, so it costs a file even if neither is found at fault.
    """
    work, copy = record.with_name(swap.WORK_FOLDER), copy_of(record)
    draft = work / FILE_NAME
    try:
        with explained():
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            merge = Merge(record, work)
            count = merge.bridge.snapshot.n
            faulty = [] if _file_holds(record, copy_of(draft)) == count else [record]
            if faulty and not merge.copy_was_read:  # It may yet have the entries that would be given up.
                raise CardFault("The card is failing")
            if (copied := _copy_holds(copy, copy_of(draft))) < 0:
                faulty.append(copy)
            if damage and not faulty:
                faulty = [copy if isinstance(damage, CopyUnreadable) else record]
            for sound in {record, copy}.difference(faulty):
                (work / sound.name).unlink()
            if not faulty:
                shutil.rmtree(work)
                suspicion_of(record).unlink(missing_ok=True)
                return False
            notice = _notice(merge, record, faulty, copy_is_whole=copied == count)
            log.warning("%s: %s", *notice)
            untold = notices_of(record).load() or {}
            notices_of(draft).save(untold | {str(len(untold)): notice})
            return True
    except BaseException:
        shutil.rmtree(work, ignore_errors=True)
        raise


def _file_holds(record: Path, new_copy: Path) -> int:
    """How many entries, or -1 if it is at fault."""
    with suppress(Damaged):
        if record.exists():
            with closing(Reader(record)) as reader:
                reader.check_schema()
                compare_all(reader, new_copy)
                return reader.count()
    return -1


def _copy_holds(copy: Path, new_copy: Path) -> int:
    with suppress(CopyUnreadable):
        new = lines_in(new_copy)
        same = [line == next(new, None) for line in lines_in(copy)]
        return len(same) if all(same) and copy.exists() else -1
    return -1


def _notice(merge: Merge, record: Path, faulty: list[Path], *, copy_is_whole: bool) -> tuple[str, str]:
    bridge, number = merge.bridge, swap.next_number(record.parent)
    count, present = bridge.snapshot.n, [path for path in faulty if path.exists()]
    if record in faulty and not record.exists() and log_of(record).exists():
        present.append(log_of(record))
    names = " and ".join(swap.kept_as(path, number).name for path in present)
    kept = f" What was damaged is kept as {names}." if names else ""
    check = "Check the sheets against the paper."
    if bridge.new_gaps:
        void = " The roll that was open is void." if bridge.cut_a_play else ""
        carried_on = "The record was damaged, and the ledger carries on from what survives."
        return LOST, f"{which_are_missing(bridge.new_gaps).capitalize()}. {check} {carried_on}{void}{kept}"
    if not count:
        return LOST, f"The record was damaged, and no entry was found in it. A new one begins.{kept}"
    if Snapshot.load(merge.notes.get("snapshot")).n > count:
        return LOST, f"Entries after {count} are gone, and their numbers will be used again. {check}{kept}"
    if record in faulty and not copy_is_whole:
        found = f"It has been mended, and is whole up to entry {count}. Any after that are lost."
        return MENDED, f"The record was damaged. {found}{kept}"
    fault = "was damaged" if faulty[0].exists() else "had gone"
    which, other = ("The record", "its second copy") if record in faulty else ("The second copy", "the first")
    return MENDED, f"{which} {fault}. It has been mended from {other}, and nothing is lost.{kept}"
