"""Cards and sticks as files, and reading them with no need to mount them."""

import json
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rollbox_card.host import BuildError, run

SECTOR = 512
CARD_BYTES = 8 << 30
BOOT, SYSTEM, DATA = range(3)


def flash(image, card):
    """QEMU wants a size that is a power of two. The file is sparse, so that costs nothing."""
    run("cp", "--sparse=always", image, card)
    with card.open("r+b") as file:
        file.truncate(CARD_BYTES)
    return card


def partitions(disk):
    """Where each starts and how long it is, in bytes."""
    listed = json.loads(run("sfdisk", "--json", disk))["partitiontable"]["partitions"]
    return [(each["start"] * SECTOR, each["size"] * SECTOR) for each in listed]


def spoil(card, partition, offset=0, size=None):
    """Write over a partition, or a part of it."""
    start, whole = partitions(card)[partition]
    with card.open("r+b") as file:
        file.seek(start + offset)
        file.write(b"\xa5" * (size or whole))


def forget_partitions(card):
    run("sfdisk", "--delete", card)


def data_bytes(card):
    """The size of the data partition's file system."""
    header = run("dumpe2fs", "-h", f"{card}?offset={partitions(card)[DATA][0]}")
    blocks, size = (int(re.search(rf"^Block {name}: +(\d+)", header, re.M)[1]) for name in ("count", "size"))
    return blocks * size


def copy_boot(card, folder):
    folder.mkdir(parents=True)
    run("mcopy", "-s", "-i", f"{card}@@{partitions(card)[BOOT][0]}", "::", folder)
    return folder


def copy_system(card, folder):
    run("unsquashfs", "-offset", str(partitions(card)[SYSTEM][0]), "-dest", folder, card)
    return folder


def put_setting(card, file):
    run("mcopy", "-o", "-i", f"{card}@@{partitions(card)[BOOT][0]}", file, "::rollbox/")


def copy_data(card, folder):
    """The box's folder as its next start will find it. Fails if more than the journal needs mending."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        data = Path(scratch, "data")
        _copy_sparsely(card, *partitions(card)[DATA], data)
        try:
            _replay_journal(data)
            run("e2fsck", "-f", "-n", data)
        except BuildError as error:
            raise AssertionError(f"The data partition is damaged: {error}") from None
        run("debugfs", "-R", f"rdump /rollbox {folder}", data)
    return folder / "rollbox"


def _replay_journal(data):
    try:
        run("e2fsck", "-p", "-E", "journal_only", data)
    except BuildError as error:
        # A cut in the middle of growing can leave this, which loses nothing. The card's e2fsck mends it.
        mended = re.findall(r": (.*?)\s+[A-Z]+\.$", str(error), re.MULTILINE)
        if mended != ["Last group block bitmap uninitialized."]:
            raise


def _copy_sparsely(disk, start, size, to):
    """dd would read gigabytes of nothing."""
    with disk.open("rb", buffering=0) as source, to.open("wb") as copy:
        copy.truncate(size)
        at = start
        with suppress(OSError):  # This is how seeking says that there is no more data.
            while (at := source.seek(at, os.SEEK_DATA)) < start + size:
                copy.seek(at - start)
                at += copy.write(source.read(min(1 << 16, start + size - at)))


def make_stick(file, kind, partitioned):
    """`kind` is vfat or exfat. A partitioned stick has an EFI partition first, as a Mac makes it."""
    volume = file.with_suffix(".volume")
    run("truncate", "--size=64M", volume)
    run(*{"vfat": ("mkfs.vfat", "-F", "32"), "exfat": ("mkfs.exfat",)}[kind], volume)
    if not partitioned:
        return volume.replace(file)
    run("truncate", "--size=80M", file)
    table = 'label: gpt\nstart=1M, size=4M, type=uefi\nstart=8M, size=64M, type="Microsoft basic data"\n'
    run("sfdisk", file, feed=table)
    run("mkfs.vfat", "--offset", "2048", file, "4096")
    run("dd", f"if={volume}", f"of={file}", "bs=1M", "seek=8", "conv=notrunc,sparse")
    return file


def damage_stick(file):
    """Mark the first clusters after the top folder's as free, in both of a FAT32 stick's tables."""
    with file.open("r+b") as stick:
        first = stick.read(SECTOR)
        reserved, table = int.from_bytes(first[14:16], "little"), int.from_bytes(first[36:40], "little")
        for sector in (reserved, reserved + table):
            stick.seek(sector * SECTOR + 3 * 4)
            stick.write(bytes(SECTOR))


def check_stick(file, kind, partitioned):
    """Fails if the file system is damaged, or is marked as not having been put away."""
    volume = file.with_suffix(".volume")
    run("dd", f"if={file}", f"of={volume}", "bs=1M", f"skip={8 * partitioned}", "count=64", "conv=sparse")
    run(f"fsck.{kind}", "-n", volume)
    if kind == "exfat":
        with volume.open("rb") as opened:
            assert not opened.read(SECTOR)[106] & 2, "exFAT's dirty flag is set"
