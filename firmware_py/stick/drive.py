"""The stick as a folder. On a Pi systemd mounts it, so the box needs no privilege."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_py.reporting.errors import UserError

BLOCK_DEVICES = Path("/sys/dev/block")
_UNMOUNT_SECONDS = 10


class StickError(UserError):
    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title


class Drive(NamedTuple):
    """The simulator's is an ordinary folder, and so is not `mounted`."""

    root: Path
    mounted: bool = True

    @property
    def present(self) -> bool:
        """This never waits for the stick, as anything under its folder may."""
        return os.path.ismount(self.root) if self.mounted else self.root.is_dir()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise StickError("Stick full", "Make room on it, or use another.") from error
            if error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
                name = Path(error.filename2 or error.filename).name
                raise StickError("Stick in a muddle", f"Something else on it is called {name}.") from error
            raise self._diagnosis(error) from error

    def _diagnosis(self, error: OSError) -> StickError:
        """The error cannot tell: the kernel also makes a pulled or a damaged stick read-only.

        So the stick is mounted afresh, which only one that is still there can be, and asked about its lock.
        """
        self.await_unmount()
        with suppress(OSError), os.scandir(self.root):
            if self.mounted:
                device = self.root.stat().st_dev
                locked = (BLOCK_DEVICES / f"{os.major(device)}:{os.minor(device)}/ro").read_text() == "1\n"
            else:
                locked = error.errno in (errno.EROFS, errno.EACCES, errno.EPERM)
            if self.present and locked:
                return StickError("Stick read-only", "Unlock it, or use another.")
            if self.present:
                return StickError("Stick damaged", "Repair it on a computer, or use another.")
        return StickError("Stick pulled out", "Or it is failing. Put it in again, or use another.")

    def await_unmount(self) -> None:
        """systemd unmounts an idle stick. Pulled sooner, it is whole, but Windows offers to repair it."""
        deadline = time.monotonic() + _UNMOUNT_SECONDS
        while self.mounted and self._is_mounted() and time.monotonic() < deadline:
            time.sleep(0.1)

    def _is_mounted(self) -> bool:
        mounts = (line.split()[1:3] for line in Path("/proc/self/mounts").read_bytes().splitlines())
        return any(place == bytes(self.root) and kind in (b"vfat", b"exfat") for place, kind in mounts)
