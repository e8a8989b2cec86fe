"""The stick as a folder. On a Pi systemd mounts it, so the box needs no privilege."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from firmware_py.errors import UserError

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
            if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
                raise StickError("Stick read-only", "Unlock it, or use another.") from error
            if error.errno in (errno.EEXIST, errno.ENOTDIR, errno.EISDIR):
                name = Path(error.filename2 or error.filename).name
                raise StickError("Stick in a muddle", f"Something else on it is called {name}.") from error
            raise StickError(
                "Stick pulled out", "Or it is failing. Put it in again, or use another."
            ) from error

    def await_unmount(self) -> None:
        """systemd unmounts an idle stick. Pulled sooner, it is whole, but Windows offers to repair it."""
        deadline = time.monotonic() + _UNMOUNT_SECONDS
        while self.mounted and self._is_mounted() and time.monotonic() < deadline:
            time.sleep(0.1)

    def _is_mounted(self) -> bool:
        mounts = (line.split()[1:3] for line in Path("/proc/self/mounts").read_bytes().splitlines())
        return any(place == bytes(self.root) and kind in (b"vfat", b"exfat") for place, kind in mounts)
