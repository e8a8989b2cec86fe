"""A folder's record, open for play: locked, mended, and with its second copy kept up."""

import logging
from pathlib import Path

from firmware_py import slip
from firmware_py.record import swap
from firmware_py.record.entry import FORMAT, Kind
from firmware_py.record.files import copy_of, log_of, notices_of, suspect, suspicion_of
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.reader import CardFault, Damaged, explained
from firmware_py.record.second_copy import CopyUnreadable, SecondCopy, compare_all
from firmware_py.record.store import Store
from hw.storage import sync
from rules.words import Text

log = logging.getLogger(__name__)


class Record:
    """Opening one reads a fixed amount, however long it is, unless that shows damage."""

    def __init__(self, folder: Path) -> None:
        self._store = Store(folder)
        self._path, self._copy = self._store.path, SecondCopy(copy_of(self._store.path))
        self._tidied_at = 0
        self._untold = self._card_failed = False
        try:
            with explained():
                swap.finish(folder)
                try:
                    self._open()
                except Damaged as damage:
                    self._prepare_mend(damage)
                    swap.commit(folder)
                    self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        path, copy = self._path, self._copy
        if not path.exists() and any(
            each.exists() and each.stat().st_size for each in (copy.path, log_of(path))
        ):
            raise Damaged("The record is damaged: its file has gone")
        self.journal = Journal(self._store, self._mend_in_play)
        reader, count = self.journal.reader, self.journal.snapshot.n
        reader.check_schema()
        if count and reader.format == FORMAT and not copy.path.exists():
            raise CopyUnreadable("The record's second copy has gone")
        copy.compare_end(reader)
        if copy.count < count or not copy.path.exists():
            copy.catch_up(reader, count)
            sync(copy.path)
            sync(path.parent)
        self._store.open_for_writing()

    def _prepare_mend(self, damage: Damaged | None) -> bool:
        from firmware_py.record.mend import prepare_mend

        return prepare_mend(self._path, damage)

    def _mend_in_play(self, damage: Damaged | None) -> None:
        """Play goes on as it was. If it cannot, this raises Damaged, and the record must be opened again."""
        if not self._prepare_mend(damage):
            return
        try:
            with explained():
                swap.commit(self._path.parent)
                self._store.open_for_writing()
                self._copy.compare_end(self.journal.reader)
        except CardFault as fault:  # The file in hand may have been set aside, and must take no more entries.
            raise Damaged("The record is half mended") from fault
        if self.journal.reader.count() != self.journal.snapshot.n:
            raise Damaged("The record has lost entries")
        self._untold = True

    def tidy(self) -> None:
        """Do any card work that is due. Call it after new entries are shown, and before they print."""
        count = self.journal.snapshot.n
        # After the card has failed, only a commit that succeeds makes it worth another try.
        if count == self._tidied_at and (self._card_failed or not suspicion_of(self._path).exists()):
            return
        self._tidied_at, self._card_failed = count, False
        try:
            try:
                self._do_chores()
            except Damaged as damage:
                self._mend_in_play(damage)
            if suspicion_of(self._path).exists():
                self._mend_in_play(None)
            if self._untold:
                self.tell()
        except CardFault as fault:  # The entries are safe, and the next commit meets the fault and shows it.
            self._card_failed = True
            log.warning("The second copy is behind: %s", fault)

    def _do_chores(self) -> None:
        with explained():
            self._copy.catch_up(self.journal.reader, self.journal.snapshot.n)
        self._copy.sync_soon()
        if self.journal.snapshot_due:
            # This keeps the log short enough to be written over, which is quicker than growing it.
            self._store.checkpoint()
            # The commit that follows a checkpoint is slow, so let it be this one and not a roll's.
            self.journal.keep_snapshot()

    def compare_copies(self) -> None:
        """This reads both whole, so it is for when nobody is waiting. The next `tidy` mends what it finds."""
        try:
            compare_all(self.journal.reader, self._copy.path)
        except (Damaged, CardFault):
            suspect(self._path)

    def tell(self) -> list[tuple[str, str]]:
        """Put what any mend did on record, so that it prints. A new record must have its opening first."""
        untold = notices_of(self._path)
        if notices := [(title, text) for title, text in (untold.load() or {}).values()]:
            self.journal.write([_slip(title, text) for title, text in notices])
            self._untold = False
            with explained():
                untold.save({})
            self.tidy()
        return notices

    def close(self) -> None:
        self._copy.close()
        self._store.close()


def _slip(title: str, text: str) -> Draft:
    return Draft(Kind.NOTICE, slip.lay_out([Text(text)]), title=title, feed=True)
