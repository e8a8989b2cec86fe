"""Standing in for the Pi's boot firmware, which QEMU skips, and adding the test's own module and shell."""

import gzip
import re
import shlex
import shutil
from pathlib import Path

from rollbox_card import debian
from rollbox_card.host import cached, run

from tests.card import BUILD

BENCH = Path(__file__).with_name("bench")

# The filters of config.txt that each model obeys.
MODELS = {
    "Zero 2 W": {"pi0", "pi0w", "pi02", "board-type=0x12"},
    "3 Model B": {"pi3", "board-type=0x08"},
    "3 Model B+": {"pi3", "pi3+", "board-type=0x0d"},
    "3 Model A+": {"pi3", "pi3+", "board-type=0x0e"},
    "4 Model B": {"pi4", "board-type=0x11"},
}

# These are from the firmware's log of one Pi 3, in Buildroot's commit 9b467746ed19. It starts the kernel at
# 5.90 s, having read a 17.8 MB initramfs in 1.08 s, and a 9.3 MB kernel in 0.55 s that took 1.67 s to unpack.
FIXED_SECONDS = 5.90 - 1.08 - 0.55 - 1.67
READING_SECONDS_A_BYTE = 0.55 / 9.3e6
UNPACKING_SECONDS_A_BYTE = 1.67 / 9.3e6


def configuration(boot, model):
    """The settings that a model takes from config.txt."""
    settings, obeyed = {}, True
    for line in (boot / "config.txt").read_text().splitlines():
        if line.startswith("["):
            obeyed = line[1:-1] in {"all", *MODELS[model]}
        elif obeyed and (setting := re.match(r"(\w+)[= ](\S+)", line)):
            settings[setting[1]] = setting[2]
    return settings


def files_loaded(boot, model):
    """All that the boot ROM and the firmware read before the kernel starts."""
    settings = configuration(boot, model)
    firmware = ("start4.elf", "fixup4.dat") if "4" in model else ("bootcode.bin", "start.elf", "fixup.dat")
    named = (settings[name] for name in ("kernel", "initramfs", "device_tree"))
    return [boot / name for name in (*firmware, "config.txt", "cmdline.txt", *named)]


def seconds_for_kernel(content):
    """An estimate of how long the firmware takes to read this kernel, and to unpack it if it is gzipped."""
    is_packed = content.startswith(b"\x1f\x8b")
    return len(content) * (READING_SECONDS_A_BYTE + is_packed * UNPACKING_SECONDS_A_BYTE)


def seconds_before_kernel(boot):
    """An estimate for a Zero 2 W, from the power coming on to the start of the kernel's clock."""
    settings = configuration(boot, "Zero 2 W")
    initramfs = (boot / settings["initramfs"]).stat().st_size * READING_SECONDS_A_BYTE
    return FIXED_SECONDS + initramfs + seconds_for_kernel((boot / settings["kernel"]).read_bytes())


def qemu_arguments(boot, scratch, revision=True):
    """For starting a Pi 3B from the files of a card's boot partition."""
    settings = configuration(boot, "3 Model B")
    kernel, tree = boot / settings["kernel"], scratch / "pi.dtb"
    shutil.copy(boot / settings["device_tree"], tree)
    if revision:
        run("fdtput", "--create", tree, "/system")
        run("fdtput", "--type=x", tree, "/system", "linux,revision", "a02082")
    # The module's bus takes the place of the header's, and the test's console is on the spare UART.
    for node in ("205000", "804000", "805000"):
        run("fdtput", "--type=s", tree, f"/soc/i2c@7e{node}", "status", "disabled")
    run("fdtput", "--type=s", tree, "/soc/serial@7e215040", "status", "okay")
    run("fdtput", "--delete", tree, "/soc/serial@7e215040", "pinctrl-0", "pinctrl-names")

    shutil.copytree(BENCH, scratch / "bench", ignore=shutil.ignore_patterns("*.c"))
    shutil.copy(module_for(kernel), scratch / "bench")
    initramfs = Path(shutil.copy(boot / settings["initramfs"], scratch))
    names = "\n".join(["bench", *(f"bench/{path.name}" for path in (scratch / "bench").iterdir())])
    run("cpio", "--create", "--append", "--format=newc", "--file", initramfs, cwd=scratch, feed=names)

    # The last console to be named is the one that programs get, so the test's takes the place of HDMI.
    words = f"{(boot / 'cmdline.txt').read_text().strip()} console=ttyS1,115200 rdinit=/bench/start"
    return ["-kernel", kernel, "-initrd", initramfs, "-dtb", tree, "-append", words]


def module_for(kernel):
    content = gzip.decompress(kernel.read_bytes()) if kernel.suffix == ".gz" else kernel.read_bytes()
    version = re.search(rb"Linux version (\d\S+)", content)[1].decode()
    source = BENCH / "vpanel.c"

    def build(folder):
        """In a throwaway Debian of this computer's own kind, so that it is the same on x86 and ARM."""
        release, headers = version.removesuffix("-arm64"), f"linux-headers-{version}"
        native = run("dpkg", "--print-architecture").strip()
        packages = (
            f"make,binutils,gcc-14-aarch64-linux-gnu,linux-kbuild-{release},linux-headers-{release}-common"
        )
        hooks = [
            f'cd "$1/tmp" && APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get download {headers}:arm64',
            'dpkg-deb --extract "$1"/tmp/*.deb "$1" && echo "obj-m := vpanel.o" >"$1/tmp/Makefile"',
            f"upload {shlex.quote(str(source))} /tmp/vpanel.c",
            f'chroot "$1" make -C /usr/src/{headers} M=/tmp CONFIG_DEBUG_INFO_BTF_MODULES= modules',
            f"download /tmp/vpanel.ko {shlex.quote(str(folder))}/vpanel.ko",
        ]
        options = [f"--architectures={native},arm64", f"--include={packages}", *debian.mirror_options()]
        options += [f"--customize-hook={hook}" for hook in hooks]
        run("mmdebstrap", "--variant=essential", *options, debian.SUITE, "/dev/null")

    return cached(BUILD / "card/cache", "vpanel", (version, source.read_text()), build) / "vpanel.ko"
