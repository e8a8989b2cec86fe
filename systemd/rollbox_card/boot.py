"""The boot partition: the Pi's firmware, the kernel, each model's device tree and the sample files."""

import re
import shutil
from pathlib import Path

from rollbox_install.boot import SAMPLES

from rollbox_card import FILES, drivers
from rollbox_card.host import run

_FIRMWARE = ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat")


def fill(firmware: Path, kernel: Path, tools: Path, scratch: Path, folder: Path) -> None:
    """Put the boot partition's files in `folder`. The first three paths are roots of unpacked packages."""
    version = drivers.version(kernel)
    for name in _FIRMWARE:
        shutil.copy(firmware / "usr/lib/raspi-firmware" / name, folder)
    # It is not compressed, since the firmware reads a whole kernel sooner than it unpacks a gzipped one.
    shutil.copy(kernel / f"boot/vmlinuz-{version}", folder / "vmlinuz")
    drivers.write_initramfs(kernel, tools, scratch / "initramfs", folder / "initrd.img")

    shutil.copy(FILES / "config.txt", folder)
    shutil.copy(FILES / "cmdline.txt", folder)
    overlay = scratch / "header.dtbo"
    trees = kernel / f"usr/lib/linux-image-{version}/broadcom"
    run("dtc", "--symbols", "-I", "dts", "-O", "dtb", "-o", overlay, FILES / "header.dtso")
    for name in re.findall(r"^device_tree=(.+)", (FILES / "config.txt").read_text(), re.MULTILINE):
        run("fdtoverlay", "-i", trees / name, "-o", folder / name, overlay)

    (folder / "rollbox").mkdir()
    for sample in SAMPLES:
        shutil.copy(sample, folder / "rollbox")
