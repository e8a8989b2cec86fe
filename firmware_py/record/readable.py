"""Reading whatever there is of a record, without changing it: for an export, or a file that was set aside."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_py.record.files import FILE_NAME, copy_of, suspect
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.reader import Damaged, Reader, explained
from firmware_py.record.salvage import Salvage
from firmware_py.record.second_copy import compare_all
from firmware_py.record.witness import Printed, last_known

log = logging.getLogger(__name__)


@contextmanager
def readable(path: Path) -> Iterator[Reader]:
    """`path` is a record's folder or either of its files. If one is damaged, a mended record is read."""
    path = path / FILE_NAME if path.is_dir() else path
    record = path.with_suffix(".sqlite") if path == copy_of(path) else path
    if _is_whole(record):
        with closing(Reader(record)) as reader:
            yield reader
        return
    suspect(record)
    with TemporaryDirectory(prefix="rollbox-") as folder:
        with explained():
            salvage = Salvage(record, Path(folder), Printed())
            salvage.build_file()
        if not salvage.bridge.snapshot.n:
            raise Damaged(f"No entry can be read in {path}. It is damaged, or is not a record")
        gaps = f", but {which_are_missing(salvage.bridge.gaps)}" if salvage.bridge.gaps else ""
        log.warning("%s is damaged. It was read up to entry %s%s", path, salvage.bridge.snapshot.n, gaps)
        with closing(Reader(salvage.draft)) as reader:
            yield reader


def _is_whole(record: Path) -> bool:
    copy = copy_of(record)
    if copy.exists() and not record.exists():
        return False
    try:
        with closing(Reader(record)) as reader, explained():
            known = last_known(reader, record)
            compared = compare_all(reader, copy) if copy.exists() else 0
            count = reader.count()
            for _ in reader.chain(compared + 1, count):
                pass
            return count >= known
    except Damaged:
        return False
