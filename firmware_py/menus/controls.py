"""What the menus can ask of the box as a whole."""

from typing import Protocol

from firmware_py.printing.spool import Spool


class Controls(Protocol):
    spool: Spool

    def self_test(self) -> None: ...

    def power_off(self) -> None: ...
