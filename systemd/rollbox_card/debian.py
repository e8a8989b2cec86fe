"""Debian's packages, unpacked and cut down to what the box runs.

No package's own scripts are run. They would need root and an ARM processor, and they set up what the card
does without: logins, a network, a package manager and a general-purpose initramfs.
"""

import os
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from rollbox_card.host import KEYRING, keep_only, remove, run

SUITE = "trixie"
# The newest Pi 4 boards probably refuse the boot firmware of SUITE, so it alone is from the next Debian.
FIRMWARE_SUITE = "forky"
PYTHON = "3.13"
CONTROL = "var/packages"
FIRMWARE_PACKAGES = ("raspi-firmware",)
KERNEL_PACKAGES = ("base-files", "linux-image-arm64")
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


def unpack(suite: str, packages: tuple[str, ...], root: Path) -> None:
    """Unpack these packages, and those that they need, under `root`. Their control fields go in CONTROL."""
    archive = root / "packages.tar"
    keep = f'cd "$1"; for deb in var/cache/apt/archives/*.deb; do dpkg-deb -f "$deb"; echo; done >{CONTROL}'
    _bootstrap(suite, packages, archive, f"--extract-hook={keep}")
    run("tar", "--extract", "--no-same-owner", "--exclude=./dev/*", "--file", archive, "--directory", root)
    archive.unlink()


def fetch_sources(suite: str, sources: set[str], folder: Path) -> dict[str, str]:
    """Download these source packages, each given as NAME=VERSION. Returns apt's words for each it lacks.

    apt is lent by mmdebstrap, so that this computer's own lists are left alone.
    """
    offer = 'sed -i "s/^deb .*/&\\n&/; s/\\ndeb/&-src/" "$1/etc/apt/sources.list"'
    with TemporaryDirectory() as complaints:
        complaint = f'{shlex.quote(complaints)}/"$each"'
        # They are asked for one at a time, since apt fetches none of a list if it does not know them all.
        fetch = f"""
            export APT_CONFIG=$MMDEBSTRAP_APT_CONFIG
            cd {shlex.quote(str(folder))} || exit
            for each in {shlex.join(sorted(sources))}; do
                if apt-get source --only-source --download-only "$each" 2>{complaint}; then rm {complaint}; fi
            done"""
        hooks = (f"--setup-hook={offer}", f"--extract-hook={fetch}")
        _bootstrap(suite, ("base-files",), Path(os.devnull), *hooks)
        return {file.name: file.read_text() for file in Path(complaints).iterdir()}


def mirror_options() -> tuple[str, ...]:
    """How mmdebstrap checks a mirror's lists. It takes an expired list only if this computer's apt would."""
    expiry = run("apt-config", "dump", "Acquire::Check-Valid-Until").splitlines()
    return (f"--keyring={KEYRING}", *(f"--aptopt={line}" for line in expiry))


def _bootstrap(suite: str, packages: tuple[str, ...], target: Path, *hooks: str) -> None:
    options = ("--variant=extract", "--mode=chrootless", "--skip=check/chrootless", "--architectures=arm64")
    sources = ("--components=main,non-free-firmware", *mirror_options())
    run("mmdebstrap", *options, *sources, *hooks, f"--include={','.join(packages)}", suite, target)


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
