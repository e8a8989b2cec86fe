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
_FILE_SYSTEMS = {b"vfat", b"exfat"}


class StickError(UserError):
    """A fault of the stick, with a `title` for the screen."""

    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title


def pulled_out() -> StickError:
    return StickError("Stick pulled out", "Or it is failing. Put it in again, or use another.")


class Drive(NamedTuple):
    """The folder at which a stick appears. The simulator's is an ordinary folder, and so is not `mounted`."""

    root: Path
    mounted: bool = True

    @property
    def present(self) -> bool:
        """Whether a stick is in. Unlike any look at its folder, this never waits for the stick."""
        return bool(self._mounts()) if self.mounted else self.root.is_dir()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn any OSError inside into a StickError that says what to do."""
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
        """Find out whether the stick is locked, damaged or pulled out.

        The error cannot tell, since the kernel also makes a pulled or a damaged stick read-only. So the stick
        is mounted afresh, which works only if it is still there, and is asked about its lock.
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
        return pulled_out()

    def await_unmount(self) -> None:
        """Wait until systemd has unmounted the idle stick.

        A stick that is pulled sooner is whole, but Windows offers to repair it.
        """
        deadline = time.monotonic() + _UNMOUNT_SECONDS
        while self.mounted and self._mounts() & _FILE_SYSTEMS and time.monotonic() < deadline:
            time.sleep(0.1)

    def _mounts(self) -> set[bytes]:
        """The kinds of file system at the folder. systemd keeps one of its own there while a stick is in."""
        mounts = (line.split()[1:3] for line in Path("/proc/self/mounts").read_bytes().splitlines())
        return {kind for mount_point, kind in mounts if mount_point == bytes(self.root)}
