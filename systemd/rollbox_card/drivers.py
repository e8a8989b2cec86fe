"""The kernel's modules that the card carries. There is none for a network, a keyboard or a display."""

import lzma
import shutil
from pathlib import Path

from rollbox_card import FILES
from rollbox_card.host import run, run_from

# What it takes to read the system's partition, on a Zero 2 W or Pi 3 and then on a Pi 4.
EARLY = ("squashfs", "bcm2835", "fixed", "gpio-regulator", "sdhci-iproc")
LATER = (
    *("bcm2835-rng", "iproc-rng200", "i2c-bcm2835", "i2c-dev", "bcm2835_wdt"),
    *("raspberrypi-cpufreq", "cpufreq-dt"),
    *("phy-generic", "dwc2", "reset-raspberrypi", "xhci-pci", "usb-storage", "uas", "sd_mod"),
    *("ext4", "crc32c_generic", "vfat", "exfat", "nls_cp437", "nls_ascii", "nls_utf8", "autofs4"),
)


def version(kernel: Path) -> str:
    [folder] = (kernel / "usr/lib/modules").iterdir()
    return folder.name


def index(kernel: Path, tools: Path) -> None:
    """Write the lists by which modprobe finds the modules under a root."""
    run_from(tools, "usr/sbin/depmod", "--basedir", kernel, version(kernel))


def install(kernel: Path, tools: Path, root: Path) -> None:
    folder = Path("usr/lib/modules", version(kernel))
    for module in _with_dependencies(kernel, tools, LATER):
        _unpack(module, root / module.relative_to(kernel).with_suffix(""))
    for name in ("modules.order", "modules.builtin", "modules.builtin.modinfo"):
        shutil.copy(kernel / folder / name, root / folder)
    index(root, tools)


def write_initramfs(kernel: Path, tools: Path, scratch: Path, file: Path) -> None:
    for folder in ("bin", "dev", "proc", "root"):
        (scratch / folder).mkdir(parents=True)
    shutil.copy(tools / "usr/bin/busybox", scratch / "bin")
    shutil.copy(FILES / "init", scratch)
    for order, module in enumerate(_with_dependencies(kernel, tools, EARLY)):
        _unpack(module, scratch / f"modules/{order:02d}-{module.stem}")
    names = "\n".join(sorted(str(path.relative_to(scratch)) for path in scratch.rglob("*")))
    run("cpio", "--create", "--format=newc", "--owner=0:0", "--file", file, cwd=scratch, feed=names)


def _with_dependencies(kernel: Path, tools: Path, names: tuple[str, ...]) -> list[Path]:
    """The modules' files, each after those that it needs."""
    where = ("--dirname", kernel, "--set-version", version(kernel), "--config", "/dev/null")
    steps = run_from(tools, "usr/sbin/modprobe", *where, "--show-depends", "--all", *names).splitlines()
    files = (step.removeprefix("insmod ").strip() for step in steps if step.startswith("insmod "))
    return [Path(file).resolve() for file in dict.fromkeys(files)]


def _unpack(module: Path, to: Path) -> None:
    """xz is slow to undo at every start."""
    to.parent.mkdir(parents=True, exist_ok=True)
    to.write_bytes(lzma.decompress(module.read_bytes()))
