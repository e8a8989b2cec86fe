"""The program and its libraries, in a venv.

A venv cannot be moved, so there are two places for one and a link to the one in use. An upgrade is
built and tried in the spare place while the old version goes on working.
"""

import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

from rollbox_install.machine import InstallError, Machine

HOME = "/opt/rollbox"
CURRENT = f"{HOME}/current"
COMMAND = "/usr/local/bin/rollbox"
PLACES = (f"{HOME}/a", f"{HOME}/b")

# python3-pil brings the shared libraries that Pillow's 32-bit wheel expects to find.
PACKAGES = ("python3-venv", "python3-lgpio", "python3-pil", "i2c-tools")
# For when the system's lgpio is missing or hidden by an empty one. The only `lgpio` wheel for Python
# 3.13 is that empty one; Adafruit publishes a build of the real module.
LGPIO_FOR_3_13 = "adafruit-lgpio>=0.2.2"
LGPIO_WHEELS = ('lgpio>=0.2.2; python_version < "3.13"', f'{LGPIO_FOR_3_13}; python_version >= "3.13"')
LGPIO_PROOF = "from lgpio import callback, gpio_claim_alert, gpiochip_open"

_SOURCES = ("pyproject.toml", "README.md", "LICENSE", "firmware_py", "hw", "rules")
_STAMP = "source.sha256"


def in_use(machine: Machine) -> str | None:
    link = machine.path(CURRENT)
    return f"{HOME}/{link.readlink()}" if link.is_symlink() else None


def spare(machine: Machine) -> str:
    return PLACES[1] if in_use(machine) == PLACES[0] else PLACES[0]


def build(machine: Machine, clone: Path) -> str:
    """Return the place of a venv that runs the clone's code. The one in use is never changed."""
    old, new, stamp = in_use(machine), spare(machine), _digest(clone)
    if old and machine.read(f"{old}/{_STAMP}") == stamp and not _fault(machine, old):
        return old
    machine.run_on_system("apt-get", "update")
    machine.run_on_system("apt-get", "install", "--yes", "--no-install-recommends", *PACKAGES)
    machine.remove(new)
    try:
        _fill(machine, new, clone)
    except BaseException:
        machine.remove(new)
        raise
    machine.write(f"{new}/{_STAMP}", stamp)
    # The link must not reach the card before the files that it points to.
    machine.run_on_system("sync")
    return new


def use(machine: Machine, place: str) -> None:
    machine.link(CURRENT, place)
    machine.link(COMMAND, f"{CURRENT}/bin/rollbox")


def undo(machine: Machine) -> None:
    if machine.path(COMMAND).is_symlink():
        machine.remove(COMMAND)
    for name in (CURRENT, *PLACES):
        machine.remove(name)
    machine.remove_if_empty(HOME)


def _fill(machine: Machine, place: str, clone: Path) -> None:
    venv = machine.path(place)
    # apt's lgpio is built for the system's own Python, whichever one started the installer.
    python = "/usr/bin/python3" if machine.live else sys.executable
    machine.run(python, "-m", "venv", "--system-site-packages", venv)
    # Only lgpio is meant to come from the system: its gpiozero may be too old to find a Pi 5's pins.
    options = ("--ignore-installed", "--prefer-binary", "--no-cache-dir")
    pip = (venv / "bin/python", "-m", "pip", "install", *options)
    # pip builds in the folder it is given, where it would leave root's files and reuse stale ones.
    with tempfile.TemporaryDirectory(prefix="rollbox-source-") as folder:
        for file in source_files(clone):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(clone / file, folder / file)
        machine.run(*pip, folder)
    if machine.dry_run:
        print("would check lgpio, fetch a wheel of it if it does not work, and play a check in the simulator")
        return
    if machine.failure_of(venv / "bin/python", "-I", "-c", LGPIO_PROOF):
        machine.run(*pip, *LGPIO_WHEELS)
    if fault := _fault(machine, place):
        raise InstallError(fault)


def _fault(machine: Machine, place: str) -> str | None:
    """Why the venv could not run the box, if it could not."""
    programs = machine.path(place) / "bin"
    if failure := machine.failure_of(programs / "python", "-I", "-c", LGPIO_PROOF):
        return f"lgpio is missing or empty ({failure}). Run `sudo apt install --reinstall python3-lgpio`"
    # The record that this makes is in the command's throwaway working directory.
    if failure := machine.failure_of(programs / "rollbox", "sim", "--data", ".", "--keys", "1 7 2 1 5 ROLL"):
        return f"The new copy of rollbox does not run ({failure})"
    return None


def source_files(clone: Path) -> list[Path]:
    paths = (path for name in _SOURCES for path in (clone / name, *(clone / name).rglob("*")))
    files = (path.relative_to(clone) for path in paths if path.is_file())
    return sorted(file for file in files if "__pycache__" not in file.parts)


def _digest(clone: Path) -> str:
    """Tells one state of the code from another, which the version number does not."""
    contents = [(str(file), (clone / file).read_bytes()) for file in source_files(clone)]
    return hashlib.sha256(repr(contents).encode()).hexdigest()
