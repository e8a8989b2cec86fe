"""The parts of the box that the self-test works with."""

from collections.abc import Callable
from typing import NamedTuple

from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.printing.spool import Spool
from firmware_py.stick.stick import Stick
from hw.keys import Key
from hw.supply import Supply


class Bench(NamedTuple):
    setup: Setup
    devices: Devices
    spool: Spool
    stick: Stick
    supply: Supply
    clock: Callable[[], float]
    stuck: Callable[[], frozenset[Key]]
    say: Callable[[str], None]  # It tells each step to a shell, if the test was started from one.
    adopt: Callable[[Settings, bool], None]  # It takes new settings, and whether the printer answers queries.
