"""The program and its libraries, in a venv.

A venv cannot be moved, so there are two folders for one and a link to the one in use. An upgrade is
built and tried in the spare folder while the old version goes on working.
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
VENVS = (f"{HOME}/a", f"{HOME}/b")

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
    """The venv that the box runs from, if one is installed."""
    link = machine.path(CURRENT)
    return f"{HOME}/{link.readlink()}" if link.is_symlink() else None


def spare(machine: Machine) -> str:
    return VENVS[1] if in_use(machine) == VENVS[0] else VENVS[0]


def build(machine: Machine, clone: Path) -> str:
    """Return a venv that runs the clone's code, building it if need be. The one in use is never changed."""
    old, new = in_use(machine), spare(machine)
    stamp = _digest(clone)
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


def use(machine: Machine, venv: str) -> None:
    machine.link(CURRENT, venv)
    machine.link(COMMAND, f"{CURRENT}/bin/rollbox")


def undo(machine: Machine) -> None:
    if machine.path(COMMAND).is_symlink():
        machine.remove(COMMAND)
    for name in (CURRENT, *VENVS):
        machine.remove(name)
    machine.remove_if_empty(HOME)


def _fill(machine: Machine, venv: str, clone: Path) -> None:
    """Make a venv, install the clone's code in it, and check that it runs."""
    venv_path = machine.path(venv)
    # apt's lgpio is built for the system's own Python, whichever one started the installer.
    python = "/usr/bin/python3" if machine.live else sys.executable
    machine.run(python, "-m", "venv", "--system-site-packages", venv_path)
    # Only lgpio is meant to come from the system: its gpiozero may be too old to find a Pi 5's pins.
    options = ("--ignore-installed", "--prefer-binary", "--no-cache-dir")
    pip = (venv_path / "bin/python", "-m", "pip", "install", *options)
    # pip builds in the folder it is given, where it would leave root's files and reuse stale ones.
    with tempfile.TemporaryDirectory(prefix="rollbox-source-") as folder:
        for file in source_files(clone):
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(clone / file, folder / file)
        machine.run(*pip, folder)
    if machine.dry_run:
        print("would check lgpio, fetch a wheel of it if it does not work, and play a check in the simulator")
        return
    if machine.failure_of(venv_path / "bin/python", "-I", "-c", LGPIO_PROOF):
        machine.run(*pip, *LGPIO_WHEELS)
    if fault := _fault(machine, venv):
        raise InstallError(fault)


def _fault(machine: Machine, venv: str) -> str | None:
    """Why the venv could not run the box, if it could not."""
    programs = machine.path(venv) / "bin"
    if failure := machine.failure_of(programs / "python", "-I", "-c", LGPIO_PROOF):
        return f"lgpio is missing or empty ({failure}). Run `sudo apt install --reinstall python3-lgpio`"
    # The record that this makes is in the command's throwaway working directory.
    if failure := machine.failure_of(programs / "rollbox", "sim", "--data", ".", "--keys", "1 7 2 1 5 ROLL"):
        return f"The new copy of rollbox does not run ({failure})"
    return None


def source_files(clone: Path) -> list[Path]:
    """The files that an installation needs, relative to the clone."""
    paths: list[Path] = []
    for name in _SOURCES:
        paths += [clone / name, *(clone / name).rglob("*")]
    files = (path.relative_to(clone) for path in paths if path.is_file())
    return sorted(file for file in files if "__pycache__" not in file.parts)


def _digest(clone: Path) -> str:
    """A digest that tells one state of the code from another, which the version number does not."""
    contents = [(str(file), (clone / file).read_bytes()) for file in source_files(clone)]
    return hashlib.sha256(repr(contents).encode()).hexdigest()
