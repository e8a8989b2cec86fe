"""The computer that builds the card: its tools, its cache, and running the card's own programs on it."""

import hashlib
import os
import platform
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

# Each program, and the Debian package that has it.
TOOLS = {
    "mmdebstrap": "mmdebstrap",
    "genimage": "genimage",
    "mksquashfs": "squashfs-tools",
    "mkdosfs": "dosfstools",
    "mcopy": "mtools",
    "mke2fs": "e2fsprogs",
    "fdtoverlay": "device-tree-compiler",
    "cpio": "cpio",
    "xz": "xz-utils",
}
EMULATOR = () if platform.machine() == "aarch64" else ("qemu-aarch64",)
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
# Debian leaves the file system tools off an ordinary user's path.
PATH = f"{os.environ.get('PATH', os.defpath)}:/usr/sbin:/sbin"


class BuildError(Exception):
    """A fault whose message names the cause, and is shown with no traceback."""


def require_tools() -> None:
    tools = TOOLS | dict.fromkeys(EMULATOR, "qemu-user")
    missing = [package for tool, package in tools.items() if not shutil.which(tool, path=PATH)]
    if not KEYRING.exists():
        missing.append("debian-archive-keyring")
    if missing:
        raise BuildError(f"Some tools are missing. On Debian, run: sudo apt install {' '.join(missing)}")


def run(*command: str | Path, cwd: Path | None = None, feed: str = "") -> str:
    """Run a command with `feed` as its input, and return its output. Complaints show only if it fails."""
    environment = os.environ | {"PATH": PATH}
    result = subprocess.run(command, cwd=cwd, env=environment, input=feed, capture_output=True, text=True)
    if result.returncode:
        raise BuildError(f"{result.stdout}{result.stderr}{command[0]} failed with status {result.returncode}")
    return result.stdout


def run_from(root: Path, program: str, *arguments: str | Path) -> str:
    """Run one of Debian's 64-bit ARM programs with its own libraries, which needs no chroot."""
    libraries = root / "usr/lib/aarch64-linux-gnu"
    loader = (libraries / "ld-linux-aarch64.so.1", "--library-path", f"{libraries}:{libraries}/systemd")
    return run(*EMULATOR, *loader, root / program, *arguments)


def cached(cache: Path, name: str, recipe: object, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It is made again only when the recipe has changed."""
    folder = cache / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"
    if not folder.exists():
        print(f"Making {name}", flush=True)
        remove(cache, f"{name}-*")
        unfinished = cache / f"{name}-draft"
        unfinished.mkdir(parents=True)
        make(unfinished)
        unfinished.rename(folder)
    return folder


def remove(root: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in root.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def keep_only(folder: Path, *patterns: str) -> None:
    """Remove everything in a folder that matches none of the patterns."""
    kept = {path for pattern in patterns for path in folder.glob(pattern)}
    # `remove` takes patterns, and one of Debian's programs is called `[`.
    remove(folder, *(path.name.replace("[", "[[]") for path in folder.iterdir() if path not in kept))
