"""Putting mended files in the place of damaged ones, so that a power cut at any moment spoils nothing.

The new files are made in the folder `mending`, which counts for nothing. Renaming it to `mended-N` decides
the matter. Each step after that can be done twice, so the next start finishes whatever a cut left undone.
"""

import re
from pathlib import Path

from firmware_py.record.files import copy_of, log_of, suspicion_of
from firmware_py.record.notices import NOTICES_FILE
from firmware_py.record.reader import FILE_NAME
from hw.storage import sync

WORK_FOLDER = "mending"


def next_number(folder: Path) -> int:
    """The number that the next damaged files are kept under."""
    kept = (re.match(r"damaged-([0-9]+)\.", path.name) for path in folder.iterdir())
    return max((int(each[1]) for each in kept if each), default=0) + 1


def kept_as(path: Path, number: int) -> Path:
    return path.with_stem(f"damaged-{number}")


def commit(folder: Path, number: int) -> None:
    sync(folder / WORK_FOLDER)
    (folder / WORK_FOLDER).rename(folder / f"mended-{number}")
    sync(folder)
    finish(folder)


def finish(folder: Path) -> None:
    record = folder / FILE_NAME
    for ready in list(folder.glob("mended-*")):
        if not (match := re.fullmatch(r"mended-([0-9]+)", ready.name)):
            continue
        copy = copy_of(record)
        replaced = {record: (record, log_of(record), Path(f"{record}-shm")), copy: (copy,)}
        for new, old_files in replaced.items():
            if (ready / new.name).exists():
                for old in filter(Path.exists, old_files):
                    old.rename(kept_as(old, int(match[1])))
                sync(folder)  # The old log must be gone for good before it could be read as the new file's.
                (ready / new.name).rename(new)
        if (ready / NOTICES_FILE).exists():
            (ready / NOTICES_FILE).replace(folder / NOTICES_FILE)
        suspicion_of(record).unlink(missing_ok=True)
        ready.rmdir()
        sync(folder)
