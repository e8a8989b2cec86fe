"""Reading whatever there is of a record, without changing it: for an export, or a file that was set aside."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_py.record.files import FILE_NAME, copy_of, suspect
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.merge import Merge
from firmware_py.record.reader import Damaged, Reader, explained
from firmware_py.record.second_copy import compare_all

log = logging.getLogger(__name__)


@contextmanager
def readable(path: Path) -> Iterator[Reader]:
    """`path` is a record's folder or either of its files. If one is damaged, a mended record is read."""
    path = path / FILE_NAME if path.is_dir() else path
    record = path.with_suffix(".sqlite") if path == copy_of(path) else path
    with ExitStack() as stack:
        if not _is_whole(record):
            suspect(record)
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="rollbox-")))
            with explained():
                bridge, record = Merge(record, folder).bridge, folder / FILE_NAME
            if not bridge.snapshot.n:
                raise Damaged(f"No entry can be read in {path}. It is damaged, or is not a record")
            gaps = f", but {which_are_missing(bridge.gaps)}" if bridge.gaps else ""
            log.warning("%s is damaged. It was read up to entry %s%s", path, bridge.snapshot.n, gaps)
        yield stack.enter_context(closing(Reader(record)))


def _is_whole(record: Path) -> bool:
    if copy_of(record).exists() and not record.exists():
        return False
    try:
        with closing(Reader(record)) as reader:
            return all(reader.chain(compare_all(reader, copy_of(record)) + 1, reader.count()))
    except Damaged:
        return False
