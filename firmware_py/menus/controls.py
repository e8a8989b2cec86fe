"""What the menus can ask of the box as a whole."""

from typing import Protocol

from firmware_py.pages.campaigns import Campaigns
from firmware_py.pages.stack import PageStack
from firmware_py.printing.spool import Spool
from firmware_py.stick.stick import Stick


class Controls(Protocol):
    stack: PageStack
    campaigns: Campaigns
    spool: Spool
    stick: Stick

    def self_test(self) -> None: ...

    def power_off(self) -> None: ...
