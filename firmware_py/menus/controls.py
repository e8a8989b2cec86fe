"""What the menus can ask of the box as a whole."""

from contextlib import AbstractContextManager
from typing import Protocol

from firmware_py.campaign.intake import StickFile
from firmware_py.campaign.shelf import Shelf
from firmware_py.pages.navigator import Navigator
from firmware_py.printing.spool import Spool
from firmware_py.stick.stick import Stick
from rules.words import Lines


class CampaignControls(Protocol):
    navigator: Navigator | None

    @property
    def shelf(self) -> Shelf: ...

    def switch(self, number: int, from_stick: StickFile | None = None, news: Lines = ()) -> None: ...

    def say(self, title: str, *paragraphs: str) -> None: ...

    def notify(self, title: str, message: str) -> None: ...

    def let_go(self, number: int) -> AbstractContextManager[None]: ...


class Controls(Protocol):
    spool: Spool
    stick: Stick

    @property
    def campaigns(self) -> CampaignControls: ...

    def self_test(self) -> None: ...

    def power_off(self) -> None: ...
