"""Debian's packages, unpacked and cut down to what the box runs.

No package's own scripts are run. They would need root and an ARM processor, and they set up what the card
does without: logins, a network, a package manager and a general-purpose initramfs.
"""

import os
import shlex
from pathlib import Path

from rollbox_card.host import KEYRING, keep_only, remove, run

SUITE = "trixie"
PYTHON = "3.13"
CONTROL = "var/packages"
BOOT_PACKAGES = ("base-files", "linux-image-arm64", "raspi-firmware")
SYSTEM_PACKAGES = (
    *("base-files", "busybox-static", "systemd", "udev", "kmod"),
    *("e2fsprogs", "fdisk", "util-linux", "python3"),
)

# systemd starts quickly when it has little to read, and can start no login that it has no unit for.
_UNITS = (
    *("multi-user.target", "basic.target", "sysinit.target", "local-fs.target"),
    *("poweroff.target", "systemd-poweroff.service", "shutdown.target", "umount.target", "final.target"),
)
_SYSTEMD_HELPERS = ("executor", "shutdown", "udevd")
_UDEV_RULES = ("60-persistent-storage.rules", "80-drivers.rules", "99-systemd.rules")
_PROGRAMS = (
    *("kmod", "mount", "umount", "partx", "python3", f"python{PYTHON}"),
    *("systemctl", "systemd-mount", "udevadm"),
)


def unpack(packages: tuple[str, ...], root: Path) -> None:
    """Unpack these packages, and those that they need, under `root`. Their control fields go in CONTROL."""
    archive = root / "packages.tar"
    keep = f'cd "$1"; for deb in var/cache/apt/archives/*.deb; do dpkg-deb -f "$deb"; echo; done >{CONTROL}'
    _bootstrap(packages, archive, f"--extract-hook={keep}")
    run("tar", "--extract", "--no-same-owner", "--exclude=./dev/*", "--file", archive, "--directory", root)
    archive.unlink()


def fetch_sources(sources: set[str], folder: Path) -> None:
    """Download these source packages, each given as NAME=VERSION.

    apt is lent by mmdebstrap, so that this computer's own lists are left alone.
    """
    offer = 'sed -i "s/^deb .*/&\\n&/; s/\\ndeb/&-src/" "$1/etc/apt/sources.list"'
    fetch = f"APT_CONFIG=$MMDEBSTRAP_APT_CONFIG apt-get source --download-only {shlex.join(sorted(sources))}"
    hooks = (f"--setup-hook={offer}", f"--extract-hook=cd {shlex.quote(str(folder))} && {fetch}")
    _bootstrap(("base-files",), Path(os.devnull), *hooks)


def _bootstrap(packages: tuple[str, ...], target: Path, *hooks: str) -> None:
    options = ("--variant=extract", "--mode=chrootless", "--skip=check/chrootless", "--architectures=arm64")
    sources = ("--components=main,non-free-firmware", f"--keyring={KEYRING}")
    run("mmdebstrap", *options, *sources, *hooks, f"--include={','.join(packages)}", SUITE, target)


def cut_down(root: Path) -> None:
    """Remove all that the box does not run.

    That includes whatever mmdebstrap copied from this computer, such as its resolver and mirrors.
    """
    keep_only(root / "etc", "passwd", "group", "os-release", "debian_version")
    keep_only(root / "usr/bin", *_PROGRAMS)
    keep_only(root / "usr/sbin", "e2fsck", "resize2fs", "sfdisk", "modprobe")
    keep_only(root / "usr/lib", "aarch64-linux-gnu", "ld-*", "os-release", "python3*", "systemd", "udev")
    keep_only(root / "usr/lib/systemd", "system", "systemd", *(f"systemd-{x}" for x in _SYSTEMD_HELPERS))
    keep_only(root / "usr/lib/systemd/system", *_UNITS)
    keep_only(root / "usr/lib/udev", "rules.d", "ata_id", "scsi_id")
    keep_only(root / "usr/lib/udev/rules.d", *_UDEV_RULES)
    # The licences stay.
    keep_only(root / "usr/share", "doc", "common-licenses")
    for package in (root / "usr/share/doc").iterdir():
        if not package.is_symlink():
            keep_only(package, "copyright")
    remove(root, "var/*", "run/*", "usr/libexec", f"usr/lib/python{PYTHON}/sitecustomize.py")
    # Python has hashes of its own, and OpenSSL's are slow to load.
    remove(root, f"usr/lib/python{PYTHON}/lib-dynload/_hashlib.*")
    remove(root / "usr/lib/aarch64-linux-gnu", "gconv", "security")
    for folder in ("var/lib", "var/tmp", "media/rollbox", "boot/firmware"):
        (root / folder).mkdir(parents=True)
    # The initramfs leaves its shell in memory, which saves reading another from the card.
    for name in ("busybox", "sh", "env"):
        (root / "usr/bin" / name).symlink_to("/run/busybox")
    (root / "etc/mtab").symlink_to("../proc/self/mounts")
    # An empty file lets systemd make up a new identity at each start, in memory.
    (root / "etc/machine-id").touch()
