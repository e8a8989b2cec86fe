"""`rollbox run`: the firmware on a Pi."""

import gc
import logging
import time
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path

from firmware_py.app.box import Box
from firmware_py.config.last_fault import keeping_faults, last_fault
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.pages.result import NoticePage
from firmware_py.pi.main_loop import MainLoop, Stopped, open_oled
from firmware_py.pi.notify import notify
from firmware_py.pi.starts import count_start, forget_starts
from firmware_py.record.store import InUse
from firmware_py.screen.frame import render
from firmware_py.screen.view import View
from hw import gpio
from hw.errors import DeviceError
from hw.keys import Key
from hw.oled import Light

log = logging.getLogger(__name__)

POWER_OFF = 42  # On this exit status the service powers the Pi off.
UNATTENDED_STARTS = 3
CLOCK_IS_SET = Path("/run/systemd/timesync/synchronized")


def today() -> str | None:
    """A Pi forgets the time when off, so the date is known only if the network has set it since boot."""
    return time.strftime("%Y-%m-%d") if CLOCK_IS_SET.exists() else None


def run(setup: Setup, settings: Settings) -> int:
    gpio.require_pi()
    with keeping_faults(setup.data, setup.today):
        return _run(setup, settings)


def _run(setup: Setup, settings: Settings) -> int:
    oled = open_oled(settings)
    with ExitStack() as closing:
        try:
            loop = MainLoop(settings.pins, closing)
        except DeviceError as error:
            # This is left on the screen, since a box with no working keys has no other way to say so.
            parts = NoticePage("No keys", str(error), lambda key: False).view().parts
            oled.show(render(View(parts, ())).bands, time.monotonic())
            raise
        status = 1
        # After a power-off the screen stays lit, since it is what says when to unplug.
        closing.callback(
            lambda: oled.light(Light.DIM, time.monotonic()) if status == POWER_OFF else oled.close()
        )
        try:
            box = loop.assemble(setup, settings, oled)
            _start(loop, box, setup.data)
            _play(loop, box, setup.data)
            status = POWER_OFF
        except Stopped as stopped:
            status = stopped.status
        if status != 1:
            forget_starts(setup.data)
        # From here systemd allows only its time for stopping, so this must wait until the last slips are out.
        notify("STOPPING=1")
    return status


def _start(loop: MainLoop, box: Box, data: Path) -> None:
    """The unit would restart a box that exits, for ever. So one that keeps stopping says so, and waits."""
    if (starts := count_start(data)) > UNATTENDED_STARTS:
        cause = f"The last {starts - 1} starts ended in a fault or a power cut. Check the supply."
        if fault := last_fault(data):
            cause += f" Last fault: {fault}"
        log.warning("Keeps stopping: %s", cause)  # An error would be kept in place of that fault.
        pressed: list[Key] = []

        def try_again(key: Key) -> bool:
            pressed.append(key)
            return True

        notice = NoticePage("Keeps stopping", cause, try_again, "Try again")
        notice.modal = True
        box.stack.reset(notice)
        box.redraw()
        notify("READY=1")
        loop.serve(until=lambda: bool(pressed))
    try:
        box.open()
    except InUse:
        forget_starts(data)
        raise
    loop.start_printing()
    notify("READY=1")
    import_module("firmware_py.menus.main")  # The first screen did not wait for the menus.
    # All that is here by now stays for good, so no collection during a press need look through it.
    gc.freeze()
    gc.enable()


def _play(loop: MainLoop, box: Box, data: Path) -> None:
    """Returns when it is time to power off."""
    loop.await_press()
    forget_starts(data)  # Somebody is there, and the box works.
    loop.serve(until=lambda: box.powering_off)
    with suppress(Stopped):  # Whatever happens now, the table has been told to expect the Pi to halt.
        loop.serve(until=lambda: box.halted)
