"""What the menus can ask of the box as a whole."""

from typing import Protocol

from firmware_py.campaign.shelf import Shelf
from firmware_py.pages.navigator import Navigator
from firmware_py.printing.spool import Spool
from firmware_py.roster.file_edit import StickFile
from firmware_py.stick.stick import Stick


class Campaigns(Protocol):
    shelf: Shelf
    navigator: Navigator | None

    def switch(self, number: int) -> None: ...

    def take_table_file(self, from_stick: StickFile, number: int | None = None) -> None: ...


class Controls(Protocol):
    spool: Spool
    stick: Stick

    @property
    def campaigns(self) -> Campaigns: ...

    def self_test(self) -> None: ...

    def power_off(self) -> None: ...
