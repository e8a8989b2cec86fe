"""State that is written over in place, so that it needs no free room."""

import json
import os
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import Any

from hw.storage import checksum, sync

_SLOT_BYTES = 4096  # Each slot fills a block of the card, so writing one does not touch the other.


class InPlaceFile:
    """A JSON object that must be kept even on a full card, in two slots that are written over in turn.

    Load it before saving, which finds out whose turn it is.
    """

    def __init__(self, path: Path) -> None:
        self.whole = False  # Both slots could be read, so what was loaded is the newest.
        self._path = path
        self._serial = 0

    def load(self) -> dict[str, Any] | None:
        """The newest value that is whole, or None if there is none."""
        slots = []
        with suppress(OSError), self._path.open("rb") as file:
            for _ in range(2):
                check, _, body = file.read(_SLOT_BYTES).rstrip().partition(b" ")
                if body and check == checksum(body):
                    slots.append(json.loads(body))
        self.whole = len(slots) == 2
        self._serial, value = max(slots, key=itemgetter(0), default=(0, None))
        return value

    def save(self, value: dict[str, Any]) -> bool:
        """Write the value over the older slot, and say whether it is now on the card."""
        serial = self._serial + 1
        body = json.dumps([serial, value]).encode()
        slot = (checksum(body) + b" " + body).ljust(_SLOT_BYTES)
        # The first write claims the room for both slots.
        data, offset = (slot * 2, 0) if serial == 1 else (slot, serial % 2 * _SLOT_BYTES)
        try:
            descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_DSYNC, 0o644)
            with os.fdopen(descriptor, "wb"):
                if os.pwrite(descriptor, data, offset) < len(data):
                    return False
            if serial == 1:
                sync(self._path.parent)
        except OSError:
            return False
        self._serial = serial
        return True
