"""The machine being set up. Every change passes through here, so every change can be shown instead."""

import difflib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from hw.storage import sync


class InstallError(Exception):
    """A fault whose message names the cause, and is shown with no traceback."""


@dataclass
class Machine:
    """The files and commands of a Pi. Files are named as the Pi sees them, and found under `root`."""

    root: Path
    dry_run: bool = False
    changes: int = 0

    @property
    def live(self) -> bool:
        """Whether this is the running system, rather than a scratch folder."""
        return self.root == Path("/")

    def path(self, name: str) -> Path:
        path = self.root / name.lstrip("/")
        if not path.parent.resolve().is_relative_to(self.root):
            raise InstallError(f"{path} leads out of {self.root} through a link")
        return path

    def read(self, name: str) -> str | None:
        """A file's text, or None. Its line ends, and any bytes that are not UTF-8, survive a `write`."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return None

    def write(self, name: str, text: str) -> bool:
        """Replace the file whole or not at all, and say whether it changed."""
        old = self.read(name)
        if old == text:
            return False
        if self._announce(f"write {name}"):
            with _replacing(self.path(name)) as new:
                new.write_bytes(text.encode(errors="surrogateescape"))
                sync(new)
        else:
            lines = difflib.unified_diff((old or "").splitlines(), text.splitlines(), name, name, lineterm="")
            print("\n".join(lines).encode(errors="replace").decode())
        return True

    def link(self, name: str, target: str) -> None:
        """Make a link. It is relative, so that a link in a scratch root never points at the host."""
        path = self.path(name)
        relative = Path(os.path.relpath(self.path(target), path.parent))
        if path.is_symlink() and path.readlink() == relative:
            return
        if self._announce(f"link {name} -> {target}"):
            with _replacing(path) as new:
                new.symlink_to(relative)

    def remove(self, name: str) -> None:
        path = self.path(name)
        if os.path.lexists(path) and self._announce(f"remove {name}"):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def remove_if_empty(self, name: str) -> None:
        path = self.path(name)
        if path.is_dir() and not any(path.iterdir()):
            self.remove(name)

    def run(self, *command: str | Path) -> None:
        """Run a command that changes nothing outside the root."""
        words = [str(word) for word in command]
        if self._announce(f"run {shlex.join(words)}"):
            status = self._execute(words).returncode
            if status:
                raise InstallError(f"`{shlex.join(words)}` failed with status {status}")

    def run_on_system(self, *command: str) -> None:
        """Run a command that acts on the running system. A scratch root has none."""
        if self.live:
            self.run(*command)
        else:
            print(f"skip (scratch root) {shlex.join(command)}")

    def failure_of(self, *command: str | Path) -> str | None:
        """Run a command that changes nothing, even in a dry run, and return its last words if it fails."""
        try:
            result = self._execute([str(word) for word in command], capture=True)
        except OSError as error:
            return str(error)
        if result.returncode == 0:
            return None
        return result.stderr.strip().rpartition("\n")[2] or f"status {result.returncode}"

    def _execute(self, words: list[str], *, capture: bool = False) -> subprocess.CompletedProcess[str]:
        # Importing lgpio leaves a FIFO in the working directory, and in the clone Python would import
        # the clone's code instead of the installed copy.
        with tempfile.TemporaryDirectory() as folder:
            return subprocess.run(words, cwd=folder, capture_output=capture, text=True, errors="replace")

    def _announce(self, change: str) -> bool:
        """Say what is next, and return whether to go ahead with it."""
        self.changes += 1
        print(f"would {change}" if self.dry_run else change, flush=True)
        return not self.dry_run


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Yield a path to fill, which then replaces this one in a single step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(f"{path.name}.rollbox-new")
    new.unlink(missing_ok=True)
    try:
        yield new
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
    sync(path.parent)
