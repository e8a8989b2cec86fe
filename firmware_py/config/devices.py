"""The parts that a box is built from, whether they are real or virtual."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from firmware_py.config.settings import Settings
from hw.buzzer import Buzzer
from hw.oled import Oled
from hw.printer import Port


class Devices(NamedTuple):
    settings: Settings
    oled: Oled
    buzzer: Buzzer
    open_port: Callable[[int], Port]  # Opens the printer's port at a given baud rate.
    root: Path | None  # Where the Pi's own files are. The simulator has none.
