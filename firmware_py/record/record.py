"""A folder's record, open for play: locked, mended, and with its second copy kept up."""

import logging
from contextlib import suppress
from pathlib import Path

from firmware_py import slip
from firmware_py.record import swap
from firmware_py.record.entry import FORMAT, Kind
from firmware_py.record.files import copy_of, log_of, suspicion_of
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.notices import NOTICES_FILE, Notice, read_notices
from firmware_py.record.reader import CardFault, Damaged, Reader, explained
from firmware_py.record.second_copy import CopyCutShort, SecondCopy, compare_window
from firmware_py.record.store import Store, check_schema
from firmware_py.record.witness import NOTHING_SEEN, Printed, Seen, last_known
from hw.storage import sync
from rules.words import Text

log = logging.getLogger(__name__)

_CHORES_EVERY = 64  # This is a number of entries, which fill about a quarter of one window of the patrol.
_WINDOWS_AT_START = 4
_NOTHING_PRINTED = Printed()


class Record:
    """Opening one reads a fixed amount, however long it is, unless that shows damage.

    `printed` is how far the spool had got.
    """

    def __init__(self, folder: Path, printed: Printed = _NOTHING_PRINTED) -> None:
        self._store = Store(folder)
        self._path, self._printed = self._store.path, printed
        self._copy: SecondCopy | None = None
        self._patrolled_to = self._chores_at = self._tidied_at = 0
        self._untold = self._card_failed = False
        try:
            with explained():
                self._open_mended()
        except BaseException:
            self.close()
            raise

    def _open_mended(self) -> None:
        swap.finish(self._path.parent)
        if suspicion_of(self._path).exists():
            self._mend(None)
        try:
            self._open()
        except Damaged as damage:
            self._mend(damage)
            self._open(just_mended=True)

    def _open(self, *, just_mended: bool = False) -> None:
        path = self._path
        remains = any(each.exists() and each.stat().st_size for each in (copy_of(path), log_of(path)))
        if not path.exists() and (remains or self._printed.n):
            raise Damaged("The record is damaged: its file has gone")
        self.journal = Journal(self._store, self._mend_in_play)
        reader, snapshot = self.journal.reader, self.journal.snapshot
        check_schema(reader)
        if max(self._printed.up_to(snapshot.first_hash), last_known(reader, path)) > snapshot.n:
            raise Damaged("The record is damaged: its last entries are missing")
        copy = self._open_copy()
        synced, self._patrolled_to = (0, 0) if just_mended else _copy_note(reader)
        if copy.size < synced or (snapshot.n and reader.format == FORMAT and not copy_of(path).exists()):
            raise CopyCutShort
        if copy.size:
            self._patrol(_WINDOWS_AT_START)
        if copy.count < snapshot.n or not copy_of(path).exists():
            copy.catch_up(snapshot.n)
            copy.sync()
            sync(path.parent)
        self._store.open_for_writing()
        if reader.format != FORMAT:
            self._store.adopt_format()
        self._chores_at = snapshot.n + _CHORES_EVERY

    def _open_copy(self) -> SecondCopy:
        if self._copy:
            self._copy.close()
        self._copy = SecondCopy(self._path, self.journal.reader)
        return self._copy

    def _patrol(self, windows: int) -> None:
        """Compare the next part of the two copies, so that one is mended while the other is sound."""
        for _ in range(windows):
            self._patrolled_to, _ = compare_window(
                self.journal.reader, copy_of(self._path), self._patrolled_to
            )
            if not self._patrolled_to:
                break
        self._store.note_later("copy", f"{self._copy.synced if self._copy else 0} {self._patrolled_to}")

    def _mend(self, damage: Damaged | None, seen: Seen = NOTHING_SEEN) -> None:
        from firmware_py.record.mend import mend

        blame = copy_of(self._path) if isinstance(damage, CopyCutShort) else self._path
        mend(self._path, self._printed, seen, blame=blame if damage else None)

    def _mend_in_play(self, damage: Damaged | None) -> None:
        """Play goes on as it was. If entries are gone it cannot, and this raises: open the record again."""
        snapshot, reader = self.journal.snapshot, self.journal.reader
        self._mend(damage, Seen(snapshot.n, snapshot.hash, snapshot.ledgers))
        self._store.open_for_writing()
        if reader.count() != snapshot.n:
            raise Damaged("The record has lost entries")
        with explained():
            self._open_copy()
        self._patrolled_to, self._untold = 0, True
        self._store.note_later("copy", "0 0")

    def tidy(self) -> None:
        """Do any card work that is due. Call it after new entries are shown, and before they print."""
        count = self.journal.snapshot.n
        # After the card has failed, only a commit that succeeds makes it worth another try.
        if count == self._tidied_at and (self._card_failed or not suspicion_of(self._path).exists()):
            return
        self._tidied_at, self._card_failed = count, False
        try:
            try:
                with explained():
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
        count = self.journal.snapshot.n
        if self._copy:
            self._copy.catch_up(count)
            self._copy.sync_soon()
        if count >= self._chores_at:
            self._chores_at = count + _CHORES_EVERY
            # This keeps the log short enough to be written over, which is quicker than growing it.
            self._store.checkpoint()
            self._patrol(1)
            # The commit that follows a checkpoint is slow, so let it be this one and not a roll's.
            self.journal.keep_snapshot()
        elif self.journal.snapshot_due:
            self.journal.keep_snapshot()

    def tell(self) -> list[Notice]:
        """Put what any mend did on record, so that it prints. A new record must have its opening first."""
        self._untold = False
        with explained():
            if notices := read_notices(self._path.parent):
                self.journal.write([_draft(notice) for notice in notices])
                (self._path.parent / NOTICES_FILE).unlink()
                self.tidy()
        return notices

    def close(self) -> None:
        if self._copy:
            self._copy.close()
        self._store.close()


def _draft(notice: Notice) -> Draft:
    return Draft(Kind.NOTICE, slip.lay_out([Text(notice.text)]), title=notice.title, feed=True)


def _copy_note(reader: Reader) -> tuple[int, int]:
    """How many bytes of the second copy were known to be on the card, and where the patrol had got to."""
    with suppress(ValueError):
        synced, patrolled = map(int, (reader.note("copy") or "").split())
        return synced, max(0, patrolled)
    return 0, 0
