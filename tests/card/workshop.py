"""The built image, and plugging in a Pi that has a card of it."""

from contextlib import contextmanager
from functools import cached_property

from rollbox_card.host import run

from tests.card import BUILD, disks, firmware
from tests.card.emulated_pi import EmulatedPi


class Workshop:
    def __init__(self, folder, packed=BUILD / "rollbox.img.xz"):
        self._folder = folder
        self.image = folder / "rollbox.img"
        run("cp", packed, folder / "rollbox.img.xz")
        run("xz", "--decompress", folder / "rollbox.img.xz")
        self.boot = disks.copy_boot(self.image, folder / "boot")

    @cached_property
    def _arguments(self):
        return firmware.qemu_arguments(self.boot, self._folder)

    @contextmanager
    def plugged_in(self, card, *qemu_options):
        pi = EmulatedPi([*self._arguments, *qemu_options], card)
        try:
            yield pi
        finally:
            pi.unplug()
