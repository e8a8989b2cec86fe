"""Mending a record's two copies from each other, and the words that say what was done."""

import logging
import shutil
from pathlib import Path

from firmware_py.record import swap
from firmware_py.record.files import copy_of, log_of, suspicion_of
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.notices import LOST, MENDED, Notice, read_notices, write_notices
from firmware_py.record.reader import explained
from firmware_py.record.salvage import Salvage
from firmware_py.record.witness import Printed, Seen

log = logging.getLogger(__name__)


def mend(record: Path, printed: Printed, seen: Seen, *, blame: Path | None) -> None:
    """`blame` is the file to replace if neither is found at fault, since some damage shows only in use."""
    folder, copy = record.parent, copy_of(record)
    work = folder / swap.WORK_FOLDER
    try:
        with explained():
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            salvage = Salvage(record, work, printed, seen)
            soundness = {record: salvage.file_is_sound, copy: salvage.copy_is_sound}
            faulty = [path for path, sound in soundness.items() if not sound or path == blame == copy]
            if blame and not faulty:
                faulty = [blame]
            if not faulty:
                suspicion_of(record).unlink(missing_ok=True)
                return
            if record in faulty:
                salvage.build_file()
            if copy not in faulty:
                copy_of(salvage.draft).unlink()
            number = swap.next_number(folder)
            notice = _notice(salvage, record, faulty, number)
            log.warning("%s: %s", *notice)
            write_notices(work, [*read_notices(folder), notice])
            swap.commit(folder, number)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _notice(salvage: Salvage, record: Path, faulty: list[Path], number: int) -> Notice:
    bridge, copy = salvage.bridge, copy_of(record)
    present = [path for path in faulty if path.exists()]
    if record in faulty and not record.exists() and log_of(record).exists():
        present.append(log_of(record))
    names = " and ".join(swap.kept_as(path, number).name for path in present)
    kept = f" What was damaged is kept as {names}." if names else ""
    if bridge.new_gaps:
        void = " The roll that was open is void." if bridge.cut_a_play else ""
        return Notice(
            LOST,
            f"{which_are_missing(bridge.new_gaps).capitalize()}. Check the sheets against the paper. "
            f"The record was damaged, and the ledger carries on from what survives.{void}{kept}",
        )
    if not bridge.snapshot.n:
        return Notice(LOST, f"The record was damaged, and no entry was found in it. A new one begins.{kept}")
    if record in faulty and not salvage.copy_is_whole:
        found = f"It has been mended, and is whole up to entry {bridge.snapshot.n}. Any after that are lost."
        return Notice(MENDED, f"The record was damaged. {found}{kept}")
    fault = "was damaged" if faulty[0].exists() else "had gone"
    which, other = (
        ("The record", "its second copy") if copy not in faulty else ("The second copy", "the first")
    )
    return Notice(MENDED, f"{which} {fault}. It has been mended from {other}, and nothing is lost.{kept}")
