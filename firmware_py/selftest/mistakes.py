"""The usual mistakes in setting up a Pi, found by reading its files. What cannot be read is not judged."""

import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from firmware_py.config import toml_file
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.config.table_file import parse_table

_FAST_I2C = 400_000


class Finding(NamedTuple):
    """One item of the self-test's report."""

    title: str
    text: str  # What is wrong, and how to mend it. Line ends are kept.

    def __str__(self) -> str:
        return f"{self.title}:\n{indent(self.text, '  ')}"


def read_setup(setup: Setup, settings: Settings, root: Path | None) -> list[Finding]:
    """The mistakes in the box's own files and, if there is a `root`, in those of the Pi under it."""
    found = [*_files(setup)]
    if root:
        found += [*_serial(root, settings.printer.port), *_i2c(root, settings.display.bus)]
        found += [*_groups(root), *_swap(root), *_misnamed(root)]
    return found


def _or_start_over(root: Path) -> str:
    """The other way to mend a mistake, which differs between the flashed card and an installed Pi."""
    if (root / "etc/rollbox-card").exists():
        return "or save your campaigns to a stick and write the card afresh."
    return "or run the installer again. Then reboot."


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""


def text_of(path: Path) -> str:
    """A file's text, or nothing if it cannot be read."""
    return _bytes(path).decode(errors="replace")


def _files(setup: Setup) -> Iterator[Finding]:
    for title, message in setup.settings_store.complaints:
        yield Finding(title, f"{message} Mend the file and start again.")
    try:
        if setup.table:
            parse_table(toml_file.read_text(setup.table))
    except toml_file.Mistake as error:
        yield Finding("Bad table file", f"{error.discreetly} Mend the file and start again.")


def _misnamed(root: Path) -> Iterator[Finding]:
    for path in sorted(root.glob("boot/firmware/rollbox/*.toml.txt")):
        yield Finding("Misnamed file", f"The box does not read {path.name}. Rename it {path.stem}.")


def _serial(root: Path, port: str) -> Iterator[Finding]:
    node = root / port.lstrip("/")
    if not re.fullmatch(r"/dev/(serial|ttyAMA|ttyS)\d+", port):
        if not node.exists():
            yield Finding("No printer port", f"There is no {port}. Plug it in, or set port under [printer].")
        return
    name = node.resolve().name
    # A Pi 5's serial0 is its debug socket. On the others it is whichever UART has the header.
    pi_5 = re.search(r"(Pi|Module) 5", text_of(root / "proc/device-tree/model"))
    header = (root / ("dev/ttyAMA0" if pi_5 else "dev/serial0")).resolve()
    lines = "dtparam=uart0=on" if pi_5 else "enable_uart=1 and dtoverlay=disable-bt"
    remedy = f"Add {lines} to config.txt, {_or_start_over(root)}"
    if not header.exists():
        yield Finding("UART is off", remedy)
    elif name == "ttyAMA0" and name != header.name:
        yield Finding("Wrong port", f"Bluetooth has {port}. {remedy}")
    elif name != header.name:
        remedy = f'Under [printer], set\nport = "/dev/{header.name}"'
        yield Finding("Wrong port", f"{port} is not on this Pi's pins 8 and 10. {remedy}")
    cause = "prints nonsense at start-up and shutdown"
    words = text_of(root / "boot/firmware/cmdline.txt")
    if console := re.search(r"(?<!\S)console=(serial0|ttyAMA0|ttyS0)\b\S*", words):
        remedy = f"Remove it, {_or_start_over(root)}"
        yield Finding("Serial console", f"{console[0]} in cmdline.txt {cause}. {remedy}")
    elif re.search(rf"(?<!\S)console={re.escape(name)}\b", text_of(root / "proc/cmdline")):
        yield Finding("Serial console", f"A console on {name} {cause}. It is not in cmdline.txt, so reboot.")


def _i2c(root: Path, bus: int) -> Iterator[Finding]:
    hertz = int.from_bytes(_bytes(root / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency"), "big")
    if not (root / f"dev/i2c-{bus}").exists():
        remedy = f"Add dtparam=i2c_arm=on to config.txt and i2c-dev to /etc/modules, {_or_start_over(root)}"
        yield Finding("I2C is off", f"There is no /dev/i2c-{bus}. {remedy}")
    elif 0 < hertz < _FAST_I2C:
        remedy = f"Add dtparam=i2c_arm_baudrate={_FAST_I2C} to config.txt, {_or_start_over(root)}"
        yield Finding("I2C is slow", f"At {hertz // 1000} kHz the screen lags. {remedy}")


def _groups(root: Path) -> Iterator[Finding]:
    status = text_of(root / "proc/self/status")
    own_groups = re.search(r"^Groups:(.*)", status, re.MULTILINE)
    is_root = re.search(r"^Uid:\s+0\s", status, re.MULTILINE)
    if not own_groups or is_root:
        return
    numbers = dict(re.findall(r"^([^:\n]+):[^:\n]*:(\d+)", text_of(root / "etc/group"), re.MULTILINE))
    wanted = ("gpio", "i2c", "dialout")
    if absent := [name for name in wanted if name not in numbers]:
        yield Finding("Missing groups", f"This Pi has no group {', '.join(absent)}. Run the installer again.")
    elif lacking := ",".join(name for name in wanted if numbers[name] not in own_groups[1].split()):
        remedy = f"Run sudo usermod -aG {lacking} $USER and log in again."
        yield Finding("Missing groups", f"This user cannot open every device. {remedy}")


def _swap(root: Path) -> Iterator[Finding]:
    if len(text_of(root / "proc/swaps").splitlines()) < 2:  # The first line is only a heading.
        return
    groups = root / "sys/fs/cgroup"
    service = groups / "system.slice/rollbox.service"
    if service.exists():
        banned = text_of(service / "memory.swap.max").strip() == "0"
    else:  # The service is stopped, so judge by what it will get.
        unit = text_of(root / "etc/systemd/system/rollbox.service").split()
        banned = "MemorySwapMax=0" in unit and "memory" in text_of(groups / "cgroup.controllers").split()
    if not banned:
        remedy = "Run the installer again, for cgroup_enable=memory and MemorySwapMax=0. Then reboot."
        yield Finding("Swap is allowed", f"Sealed bids could reach the card. {remedy}")
