"""The parts that a box is built from, whether they are real or virtual."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from firmware_py.config.settings import Settings
from hw.buzzer import Buzzer
from hw.oled import Oled

if TYPE_CHECKING:
    from serial import SerialBase


class Devices(NamedTuple):
    settings: Settings
    oled: Oled
    buzzer: Buzzer
    open_port: Callable[[int], SerialBase]  # Opens the printer's port at a given baud rate.
    root: Path | None  # Where the Pi's own files are. The simulator has none.
