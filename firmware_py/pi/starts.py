"""Counting starts that nobody saw through, so that a fault at each one cannot use up the roll."""

import os
from contextlib import suppress
from pathlib import Path

from hw.storage import sync

FILE_NAME = "starts"


def count_start(folder: Path) -> int:
    """How many there have been since `forget_starts`, this one included."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / FILE_NAME).open("ab") as file:
            # The count is the file's length, which takes no room on a full card.
            count = file.truncate(file.tell() + 1)
            os.fsync(file.fileno())  # The fault may be a supply that fails whenever the printer starts.
        if count == 1:
            sync(folder)
    except OSError:
        return 1  # Then no record can be written either, and nothing prints.
    return count


def forget_starts(folder: Path) -> None:
    with suppress(OSError):
        (folder / FILE_NAME).unlink()
