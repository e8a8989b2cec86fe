"""Putting mended files in the place of damaged ones, so that a power cut at any moment spoils nothing.

The new files are made in a folder that counts for nothing. Renaming it to `mended-N` decides the matter.
Each step after that can be done twice, so the next start finishes whatever a cut left undone.
"""

import re
from pathlib import Path

from firmware_py.record.reader import FILE_NAME, copy_of, log_of
from firmware_py.state_files.pair import FilePair
from hw.storage import sync


def notices_in(folder: Path) -> FilePair:
    """The title and text of each mend, under the last hash of the record that it left."""
    return FilePair(folder / "notices.json")


def unannounced(folder: Path, last_hash: str) -> list[tuple[str, str]]:
    """The notices of mends that have yet to be printed. The next commit has them, and changes `last_hash`."""
    return list((notices_in(folder).load() or {}).get(last_hash, ()))


def next_number(folder: Path) -> int:
    """The number that the next damaged files are kept under."""
    kept = (re.match(r"damaged-([0-9]+)\.", path.name) for path in folder.iterdir())
    return max((int(each[1]) for each in kept if each), default=0) + 1


def kept_as(path: Path, number: int | str) -> Path:
    return path.with_stem(f"damaged-{number}")


def commit(folder: Path, ready: Path, keep_as: int = 0) -> None:
    """Move in the files of the folder that is `ready`. The old ones are kept only if given a number."""
    sync(ready)
    ready.rename(folder / f"mended-{keep_as}")
    sync(folder)
    finish(folder)


def finish(folder: Path) -> None:
    """Carry out any swap that has been decided, whether just now or before a power cut."""
    record, copy = folder / FILE_NAME, copy_of(folder / FILE_NAME)
    set_aside = {record.name: (record, log_of(record), Path(f"{record}-shm")), copy.name: (copy,)}
    for ready in list(folder.glob("mended-[0-9]*/")):
        for new in sorted(ready.iterdir()):
            for old in filter(Path.exists, set_aside.get(new.name, ())):
                old.rename(kept_as(old, ready.name.removeprefix("mended-")))
                sync(folder)  # The old log must be gone for good before it could be read as the new file's.
            new.replace(folder / new.name)
        for spent in list(folder.glob("damaged-0.*")):
            spent.unlink()
        ready.rmdir()
        sync(folder)
