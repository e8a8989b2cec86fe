"""Putting mended files in the place of damaged ones, so that a power cut at any moment spoils nothing.

The new files are made in the folder `mending`, which counts for nothing. Renaming it to `mended-N` decides
the matter. Each step after that can be done twice, so the next start finishes whatever a cut left undone.
"""

import re
from pathlib import Path

from firmware_py.record.files import FILE_NAME, copy_of, log_of, suspicion_of
from hw.storage import sync

WORK_FOLDER = "mending"


def next_number(folder: Path) -> int:
    """The number that the next damaged files are kept under."""
    kept = (re.match(r"damaged-([0-9]+)\.", path.name) for path in folder.iterdir())
    return max((int(each[1]) for each in kept if each), default=0) + 1


def kept_as(path: Path, number: int | str) -> Path:
    return path.with_stem(f"damaged-{number}")


def commit(folder: Path, longer: Path | None = None) -> None:
    """The folder of a `longer` record may stand for the mended one. The old files are then not kept."""
    sync(ready := longer or folder / WORK_FOLDER)
    ready.rename(folder / f"mended-{0 if longer else next_number(folder)}")
    sync(folder)
    finish(folder)


def finish(folder: Path) -> None:
    record, copy = folder / FILE_NAME, copy_of(folder / FILE_NAME)
    set_aside = {record.name: (record, log_of(record), Path(f"{record}-shm")), copy.name: (copy,)}
    for ready in list(folder.glob("mended-[0-9]*/")):
        for new in sorted(ready.iterdir()):
            for old in filter(Path.exists, set_aside.get(new.name, ())):
                old.rename(kept_as(old, ready.name.removeprefix("mended-")))
                sync(folder)  # The old log must be gone for good before it could be read as the new file's.
            new.replace(folder / new.name)
        for spent in (suspicion_of(record), *folder.glob("damaged-0.*")):
            spent.unlink(missing_ok=True)
        ready.rmdir()
        sync(folder)
