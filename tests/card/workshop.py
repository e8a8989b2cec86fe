"""The built image, and plugging in a Pi that has a card of it."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rollbox_card.host import run

from tests.card import BUILD, disks, firmware
from tests.card.emulated_pi import EmulatedPi


class Workshop:
    def __init__(self, folder, packed=BUILD / "rollbox.img.xz"):
        self.image = folder / "rollbox.img"
        run("cp", packed, folder / "rollbox.img.xz")
        run("xz", "--decompress", folder / "rollbox.img.xz")
        self.boot = disks.copy_boot(self.image, folder / "boot")

    @contextmanager
    def plugged_in(self, card, *qemu_options, **board):
        with TemporaryDirectory() as scratch:
            pi = EmulatedPi(
                [*firmware.qemu_arguments(self.boot, Path(scratch), **board), *qemu_options], card
            )
            try:
                yield pi
            finally:
                pi.unplug()
