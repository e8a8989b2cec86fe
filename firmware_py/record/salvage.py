"""Making the best record that can be had from damaged files, in another folder. They are only read."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import zip_longest
from pathlib import Path

from firmware_py.long_work import heartbeat
from firmware_py.record import scraps
from firmware_py.record.entry import canonical, sound_entry
from firmware_py.record.files import copy_of, log_of
from firmware_py.record.gaps import Bridge
from firmware_py.record.reader import FILE_NAME, Damaged, Reader
from firmware_py.record.store import build, check_schema
from firmware_py.record.survivors import Survivors
from firmware_py.record.witness import NOTHING_SEEN, Printed, Seen, seen_by_snapshot
from hw.storage import sync

_LAST_NUMBER = 2**63 - 1


class Salvage:
    """Making one leaves a whole second copy in `into`, and `build_file` adds the record's own file."""

    def __init__(self, record: Path, into: Path, printed: Printed, seen: Seen = NOTHING_SEEN) -> None:
        self.draft = into / FILE_NAME
        self._record = record
        self._notes: dict[str, str] = {}
        self._unsound: set[int] = set()  # These numbers have rows, but not sound ones.
        self._readable = False
        with ExitStack() as stack:
            self._reader: Reader | None = None
            with suppress(Damaged):
                if record.exists():
                    self._reader = reader = stack.enter_context(closing(Reader(record)))
                    seen = max(seen, seen_by_snapshot(reader), key=lambda each: each.n)
                    self._notes = {"table": text} if (text := reader.note("table")) else {}
                    check_schema(reader)
                    self._readable = True
            stack.callback((into / "scratch").unlink)
            survivors = stack.enter_context(closing(Survivors(into / "scratch")))
            self._gather(survivors)
            self.bridge = Bridge(seen)
            self._write_copy(survivors, printed, seen)
            self.file_is_sound = self._file_matches()
        whole = self._lines()
        self.copy_is_sound = self._copy_begins(whole)
        self.copy_is_whole = self.copy_is_sound and not any(whole)
        whole.close()

    def _gather(self, survivors: Survivors) -> None:
        survivors.add(self._rows(), firm=True)
        survivors.add(scraps.in_copy(copy_of(self._record)), firm=True)
        survivors.add(scraps.in_log(log_of(self._record)), firm=False)
        # Closing a file drops this process's locks on it, so one that may stay in use is left to SQLite.
        if not self._readable:
            survivors.add(scraps.in_database(self._record), firm=False)

    def _rows(self) -> Iterator[scraps.Found]:
        """A bad block fails every read that reaches it, so after one the rows are read singly."""
        if (reader := self._reader) is None:
            return
        done = 0
        try:
            for n, body in reader.rows(1, _LAST_NUMBER):
                self._readable &= n == done + 1
                done += 1
                yield from self._if_sound(n, body)
        except Damaged:
            self._readable = False
        if not self._readable:
            # No entry is as short as 128 bytes, which bounds the search if the count itself is damaged.
            files = (self._record, log_of(self._record))
            for each in range(
                max(1, done), sum(path.stat().st_size for path in files if path.exists()) // 128
            ):
                heartbeat()
                with suppress(Damaged):
                    for n, body in reader.rows(each, each):
                        yield from self._if_sound(n, body)

    def _if_sound(self, n: int, body: bytes) -> Iterator[scraps.Found]:
        if entry := sound_entry(body):
            yield entry, body
        else:
            self._readable = False
            self._unsound.add(n)

    def _write_copy(self, survivors: Survivors, printed: Printed, seen: Seen) -> None:
        bridge = self.bridge
        with copy_of(self.draft).open("w") as file:
            file.writelines(canonical(entry) + "\n" for entry in bridge.over(survivors.chain()))
            first_hash = "" if bridge.gaps and bridge.gaps[0][0] == 1 else bridge.snapshot.first_hash
            highest = max(bridge.snapshot.n, survivors.highest, seen.n, printed.up_to(first_hash))
            while highest + 1 in self._unsound:
                highest += 1
            file.writelines(canonical(entry) + "\n" for entry in bridge.finish(highest))
        sync(copy_of(self.draft))

    def _lines(self) -> Generator[bytes, None, None]:
        with copy_of(self.draft).open("rb") as file:
            for line in file:
                heartbeat()
                yield line

    def _file_matches(self) -> bool:
        if not (self._reader and self._readable):
            return False
        rows = (body + b"\n" for _, body in self._reader.rows(1, _LAST_NUMBER))
        return all(row == line for row, line in zip_longest(rows, self._lines()))

    def _copy_begins(self, whole: Iterator[bytes]) -> bool:
        """The second copy may be behind, and may end in part of a line."""
        return copy_of(self._record).exists() and all(
            next(whole, b"") == line for line in scraps.pieces(copy_of(self._record)) if line.endswith(b"\n")
        )

    def build_file(self) -> None:
        bodies = (line.decode().rstrip() for line in self._lines())
        build(self.draft, bodies, self._notes | {"snapshot": self.bridge.snapshot.dump()})
