"""How far printing has got, kept on the card.

The file has two slots, written in turn and in place. So a torn write leaves the marks before it,
and a full card still has room.
"""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from hw.storage import checksum, sync

FILE_NAME = "spool.marks"
_SLOT_BYTES = 4096  # Each slot fills a block of the card, so writing one does not touch the other.


class Marks(NamedTuple):
    record: str
    profile: str
    begun: int  # No slip that starts after this entry has been sent, even in part.
    # Each of the two places is kept as its next entry, and how far a long reprint has got.
    confirmed_entry: int
    assumed_entry: int
    confirmed_reprint: Sequence[int] = (0, 0, 0)
    assumed_reprint: Sequence[int] = (0, 0, 0)
    stopped: int = 0  # Long reprints that were asked for up to this entry have been stopped.
    lost: int = 0  # The marks of entries up to this one were lost, and the paper has yet to say so.


class MarksFile:
    def __init__(self, folder: Path) -> None:
        self.whole = False  # Both slots could be read, so the marks that were loaded are the newest.
        self._path = folder / FILE_NAME
        self._serial = 0

    def load(self) -> Marks | None:
        slots = []
        with suppress(OSError), self._path.open("rb") as file:
            for _ in range(2):
                check, _, body = file.read(_SLOT_BYTES).rstrip().partition(b" ")
                if check == checksum(body):
                    with suppress(TypeError, ValueError):
                        serial, fields = json.loads(body)
                        known = {name: fields[name] for name in Marks._fields if name in fields}
                        slots.append((serial, Marks(**known)))
        self.whole = len(slots) == 2
        self._serial, marks = max(slots, key=itemgetter(0), default=(0, None))
        return marks

    def save(self, marks: Marks) -> bool:
        """Whether the marks are now on the card."""
        serial = self._serial + 1
        body = json.dumps([serial, marks._asdict()]).encode()
        slot = (checksum(body) + b" " + body).ljust(_SLOT_BYTES)
        # The first write claims the room for both slots.
        data, offset = (slot * 2, 0) if serial == 1 else (slot, serial % 2 * _SLOT_BYTES)
        try:
            descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_DSYNC, 0o644)
            try:
                if os.pwrite(descriptor, data, offset) < len(data):
                    return False
            finally:
                os.close(descriptor)
            if serial == 1:
                sync(self._path.parent)
        except OSError:
            return False
        self._serial = serial
        return True
