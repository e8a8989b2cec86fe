"""A folder's record, open for play: locked, mended, and with its second copy kept up."""

import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from firmware_py.record import swap
from firmware_py.record.entry import FORMAT
from firmware_py.record.journal import Journal
from firmware_py.record.reader import CardFault, Damaged, copy_of, explained, log_of
from firmware_py.record.second_copy import CopyUnreadable, SecondCopy, compare_all
from firmware_py.record.store import Store
from hw.storage import sync

log = logging.getLogger(__name__)


class Record:
    """The record that the box is writing to. Opening it reads a fixed amount, unless that shows damage.

    Only opening mends. Whoever meets damage later closes the record, and opens it again with that `damage`.
    """

    def __init__(self, folder: Path, damage: Damaged | None = None) -> None:
        self._store = Store(folder)
        self._syncer = ThreadPoolExecutor(1)
        self._tidied_at = 0
        try:
            with explained():
                swap.finish(folder)
                try:
                    if damage:
                        raise damage
                    self._open()
                except Damaged as found:
                    from firmware_py.record.mend import mend

                    mend(self._store.path, found)
                    self._open()
        except BaseException:
            self.close()
            raise
        self.unannounced = swap.unannounced(folder, self.journal.snapshot.hash)

    def _open(self) -> None:
        """Open both copies, and fill the second up if it is behind. Raises `Damaged` if they need mending."""
        path = self._store.path
        copy = copy_of(path)
        if not path.exists() and any(each.exists() and each.stat().st_size for each in (copy, log_of(path))):
            raise Damaged("The record is damaged: its file has gone")
        self.journal = Journal(self._store)
        reader = self.journal.reader
        count = self.journal.snapshot.n
        reader.check_schema()
        if count and reader.format == FORMAT and not copy.exists():
            raise CopyUnreadable("The record's second copy has gone")
        self._copy = SecondCopy(reader)
        if self._copy.count < count or not copy.exists():
            self._copy.catch_up(count)
            sync(copy)
            sync(path.parent)
        self._store.open_for_writing()

    def tidy(self) -> None:
        """Do any card work that is due. Call it after new entries are shown, and before they print."""
        if self._tidied_at == self.journal.snapshot.n:
            return
        self._tidied_at = self.journal.snapshot.n
        try:
            with explained():
                self._copy.catch_up(self._tidied_at)
            self._syncer.submit(sync, self._copy.path)  # A thread does the waiting, so that no press does.
            self.journal.keep_snapshot_if_due()
        except CardFault as fault:  # The entries are safe, and the next commit meets the fault and shows it.
            log.warning("The second copy is behind: %s", fault)

    def compare_copies(self) -> None:
        """Raise `Damaged` if the two copies differ. It reads both whole, so nobody should be waiting."""
        try:
            compare_all(self.journal.reader)
        except CardFault as fault:
            log.warning("The copies could not be compared: %s", fault)

    def close(self) -> None:
        self._syncer.shutdown()
        self._store.close()
