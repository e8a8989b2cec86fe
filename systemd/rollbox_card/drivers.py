"""The kernel's modules that the card carries. There is none for a network, a keyboard or a display."""

import lzma
import shutil
from pathlib import Path

from rollbox_card import FILES, signs
from rollbox_card.host import run, run_from

EARLY = {
    "screen": ("leds-gpio", "i2c-bcm2835", "i2c-dev"),
    # The first reads the card on a Zero 2 W or Pi 3, and the next three on a Pi 4.
    "card": ("bcm2835", "fixed", "gpio-regulator", "sdhci-iproc", "squashfs"),
}
LATER = (
    *("bcm2835-rng", "iproc-rng200", "bcm2835_wdt", "raspberrypi-cpufreq", "cpufreq-dt"),
    *("phy-generic", "dwc2", "reset-raspberrypi", "xhci-pci", "usb-storage", "uas", "sd_mod"),
    *("ext4", "crc32c_generic", "vfat", "exfat", "nls_cp437", "nls_ascii", "nls_utf8", "autofs4"),
)
_SIGNED = b"~Module signature appended~\n"


def version(kernel: Path) -> str:
    [folder] = (kernel / "usr/lib/modules").iterdir()
    return folder.name


def index(kernel: Path, tools: Path) -> None:
    """Write the lists by which modprobe finds the modules under a root."""
    run_from(tools, "usr/sbin/depmod", "--basedir", kernel, version(kernel))


def install(kernel: Path, tools: Path, root: Path) -> None:
    """Put the modules that the initramfs does not load under `root`."""
    folder = Path("usr/lib/modules", version(kernel))
    for module in _with_dependencies(kernel, tools, LATER):
        _unpack(module, root / module.relative_to(kernel).with_suffix(""))
    for name in ("modules.order", "modules.builtin", "modules.builtin.modinfo"):
        shutil.copy(kernel / folder / name, root / folder)
    index(root, tools)


def write_initramfs(kernel: Path, tools: Path, scratch: Path, file: Path) -> None:
    """Pack the first process, its signs and the early modules into `file`."""
    for folder in ("bin", "dev", "proc", "root", "run"):
        (scratch / folder).mkdir(parents=True)
    shutil.copy(tools / "usr/bin/busybox", scratch / "bin")
    shutil.copy(FILES / "init", scratch)
    shutil.copytree(FILES / "start", scratch / "start")
    signs.write(scratch / "start/signs")
    for stage, modules in EARLY.items():
        for order, module in enumerate(_with_dependencies(kernel, tools, modules)):
            _unpack(module, scratch / f"modules/{stage}/{order:02d}-{module.stem}")
    run("chmod", "-R", "a+rX", scratch)
    names = "\n".join(sorted(str(path.relative_to(scratch)) for path in scratch.rglob("*")))
    run("cpio", "--create", "--format=newc", "--owner=0:0", "--file", file, cwd=scratch, feed=names)


def _with_dependencies(kernel: Path, tools: Path, names: tuple[str, ...]) -> list[Path]:
    """The modules' files, each after those that it needs."""
    where = ("--dirname", kernel, "--set-version", version(kernel), "--config", "/dev/null")
    steps = run_from(tools, "usr/sbin/modprobe", *where, "--show-depends", "--all", *names).splitlines()
    files = (step.removeprefix("insmod ").strip() for step in steps if step.startswith("insmod "))
    return [Path(file).resolve() for file in dict.fromkeys(files)]


def _unpack(module: Path, to: Path) -> None:
    """Write a module out uncompressed, and without the mark that says it is signed.

    Undoing xz and checking a signature are slow, and this kernel would load an unsigned module anyway.
    """
    content = lzma.decompress(module.read_bytes()).removesuffix(_SIGNED)
    to.parent.mkdir(parents=True, exist_ok=True)
    to.write_bytes(content)
