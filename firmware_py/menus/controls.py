"""What the menus can ask of the box as a whole."""

from typing import Protocol


class Controls(Protocol):
    def self_test(self) -> None: ...

    def power_off(self) -> None: ...
