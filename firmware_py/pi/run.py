"""`rollbox run`: the firmware on a Pi."""

import logging
import time
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path

from firmware_py.app.box import Setup
from firmware_py.app.station import DIM_SECONDS, Station
from firmware_py.config.settings import Settings
from firmware_py.dice.dealer import Dealer
from firmware_py.pages.result import NoticePage
from firmware_py.pi.main_loop import MainLoop, Stopped, open_oled
from firmware_py.pi.notify import notify
from firmware_py.pi.starts import count_start, forget_starts
from firmware_py.printing.spool import Spool
from firmware_py.record.reader import CardFault
from firmware_py.record.store import InUse
from firmware_py.screen.frame import render
from firmware_py.screen.view import View
from hw import gpio
from hw.errors import DeviceError
from hw.keys import Key
from hw.oled import Light, Oled
from hw.printer import Printer, serial_port
from hw.printer_profiles import PROFILES
from hw.worker import Worker

log = logging.getLogger(__name__)

POWER_OFF = 42  # the exit status on which the service powers the Pi off
UNATTENDED_STARTS = 3
LAST_SLIPS_SECONDS = 30
CLOCK_IS_SET = Path("/run/systemd/timesync/synchronized")


def today() -> str | None:
    """A Pi forgets the time when off, so the date is known only if the network has set it since boot."""
    return time.strftime("%Y-%m-%d") if CLOCK_IS_SET.exists() else None


def run(setup: Setup, settings: Settings) -> int:
    gpio.require_pi()
    oled = open_oled(settings)
    with ExitStack() as closing:
        try:
            loop = MainLoop(settings.pins, closing)
        except DeviceError as error:
            # Left on the screen, since a box with no working keys has no other way to say so.
            parts = NoticePage("No keys", str(error), lambda key: False).view().parts
            oled.show(render(View(parts, ())).pages, time.monotonic())
            raise
        closing.callback(oled.close)
        try:
            _play(loop, _start(loop, setup, settings, oled, closing), setup.data)
            status = POWER_OFF
        except Stopped as stopped:
            status = stopped.status
        if status != 1:
            forget_starts(setup.data)
        # No sooner: from here systemd allows only its time for stopping, which the last slips could outlast.
        notify("STOPPING=1")
    return status


def _start(loop: MainLoop, setup: Setup, settings: Settings, oled: Oled, closing: ExitStack) -> Station:
    """The unit would restart a box that exits, for ever. So one that cannot start says why, and waits."""
    if (starts := count_start(setup.data)) > UNATTENDED_STARTS:
        cause = f"The last {starts - 1} starts ended in a fault or a power cut. Check the supply and the log."
        _Halt(oled, "Keeps stopping", cause).wait(loop)
    wanted, worker = settings.printer, Worker("printer")
    connect, profile = serial_port(wanted.port, wanted.baud), PROFILES[wanted.profile]
    printer = Printer(connect, baud=wanted.baud, profile=profile, line_seconds=wanted.line_seconds)
    spool = Spool(printer, setup.data, on_change=lambda: loop.post(station.redraw), wake=worker.wake)
    while True:
        try:
            station: Station = Station(setup, Dealer(), loop.devices(settings, oled), spool, time.monotonic)
            break
        except InUse:
            forget_starts(setup.data)
            raise
        except CardFault as error:
            _Halt(oled, "Cannot roll", f"{error} ({setup.data}).").wait(loop)
    closing.callback(station.close)
    loop.start(worker, spool.step)
    if station.box.refusal:
        log.error("%s", station.box.refusal)
    notify("READY=1")
    return station


def _play(loop: MainLoop, station: Station, data: Path) -> None:
    """Returns when it is time to power off."""
    presses = loop.presses
    loop.serve(station, until=lambda: loop.presses > presses)
    forget_starts(data)  # Somebody is there, and the box works.
    loop.serve(station, until=lambda: station.powering_off)
    deadline = time.monotonic() + LAST_SLIPS_SECONDS
    with suppress(Stopped):  # Whatever happens now, the table has been told to expect the Pi to halt.
        loop.serve(station, lambda: not station.printing or time.monotonic() > deadline, look_seconds=0.1)


class _Halt:
    """A notice that stays until a key is pressed."""

    def __init__(self, oled: Oled, title: str, message: str) -> None:
        log.error("%s: %s", title, message)
        self._oled = oled
        self._pressed = False
        self._dim_at = time.monotonic() + DIM_SECONDS
        view = NoticePage(title, message, lambda key: True, "try again").view()
        oled.show(render(view).pages, time.monotonic())

    def wait(self, loop: MainLoop) -> None:
        notify("READY=1")
        loop.serve(self, until=lambda: self._pressed)

    def press(self, key: Key, at: float) -> None:
        self._pressed, self._dim_at = True, inf
        self._oled.light(Light.FULL, time.monotonic())

    def stuck(self, keys: frozenset[Key]) -> None:
        """Any other key will do."""

    def step(self, now: float) -> float | None:
        if now >= self._dim_at:
            self._dim_at = inf
            self._oled.light(Light.DIM, now)
        return min(self._oled.step(now) or inf, self._dim_at)
