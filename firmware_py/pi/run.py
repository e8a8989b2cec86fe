"""`rollbox run`: the firmware on a Pi."""

import gc
import logging
import signal
import time
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path

from firmware_py.app.box import Box
from firmware_py.config.last_fault import keeping_faults, last_fault
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pi.main_loop import MainLoop, open_oled
from firmware_py.pi.notify import leave_note, notify
from firmware_py.record.store import InUse
from firmware_py.screen.frame import render
from firmware_py.screen.view import View
from firmware_py.state_files.in_place import InPlaceFile
from hw import gpio
from hw.errors import DeviceError
from hw.oled import Light

log = logging.getLogger(__name__)

POWER_OFF = 42  # On this exit status the service powers the Pi off.
_FAULT = 1
EARLY_ENDS = 3  # After this many early ends in a row, the box waits for a key before it starts.
SETTLE_SECONDS = 1.0
START_FAULTS = Path("/run/start-faults")  # The flashed card puts a file here for each, with a title on top.
CLOCK_IS_SET = Path("/run/systemd/timesync/synchronized")


class Starts:
    """The count of starts in a row that ended early, in a fault or a power cut.

    A start is counted in advance, since the fault may be a supply that fails whenever the printer runs.
    """

    def __init__(self, folder: Path) -> None:
        self._file = InPlaceFile(folder / "starts")
        self.ended_early: int = (self._file.load() or {}).get("count", 0)  # This start is not among them.

    def count(self) -> None:
        self._file.save({"count": self.ended_early + 1})

    def forget(self) -> None:
        self._file.save({"count": 0})


def today() -> str | None:
    """The date, if the network has set the clock since boot. A Pi forgets the time while it is off."""
    return time.strftime("%Y-%m-%d") if CLOCK_IS_SET.exists() else None


def run(setup: Setup, settings: Settings) -> int:
    """Run the box until it is stopped or powered off, and return the exit status."""
    gpio.require_pi()
    with keeping_faults(setup.data, setup.today), ExitStack() as closing:
        try:
            loop = MainLoop(settings.pins, closing)
        except DeviceError as error:
            # The error is left on the screen, since a box with no working keys has no other way to say so.
            parts = NoticePage("No keys", str(error), dict).parts()
            open_oled(settings).show(render(View(parts, {})).bands, time.monotonic())
            leave_note("said-why", str(error))
            raise
        # Opening the screen wipes the card's own picture, so it comes as late as it can.
        oled = open_oled(settings)
        starts = Starts(setup.data)
        status = _FAULT
        # After a power-off the screen stays lit, since it is what says when to unplug.
        closing.callback(
            lambda: oled.light(Light.DIM, time.monotonic()) if status == POWER_OFF else oled.close()
        )
        try:
            box = loop.assemble(setup, settings, oled)
            _start(loop, box, starts, setup.data)
            _serve_until_power_off(loop, box, starts)
            status = POWER_OFF
        except SystemExit as stopped:
            status = int(stopped.code or 0)
        if status != _FAULT:
            starts.forget()
        # From here systemd allows only its time for stopping, so this must wait until the last slips are out.
        notify("STOPPING=1")
    return status


def _start(loop: MainLoop, box: Box, starts: Starts, data: Path) -> None:
    """Open the record, show the first screen and start printing.

    The unit would restart a box that exits, for ever. So a box that keeps stopping first says so, and waits
    for a key.
    """
    starts.count()
    if starts.ended_early >= EARLY_ENDS:
        cause = f"The last {starts.ended_early} starts ended in a fault or a power cut. Check the supply."
        if fault := last_fault(data):
            cause += f" Last fault: {fault}"
        log.warning("Keeps stopping: %s", cause)  # An error would be kept in place of that fault.
        notice = NoticePage("Keeps stopping", cause, to_close(lambda: None, "Try again"))
        notice.modal = True
        box.stack.reset(notice)
        box.redraw()
        notify("READY=1")
        loop.await_press()
    try:
        box.open()
    except InUse:
        starts.forget()
        raise
    leave_note("start-times", f"{time.monotonic():.2f} ready")
    _watch_start_faults(loop, box)
    loop.start_printing()
    notify("READY=1")
    import_module("firmware_py.menus.main")  # The first screen did not wait for the menus.
    # All that is here by now stays for good, so no collection during a press need look through it.
    gc.freeze()
    gc.enable()


def _watch_start_faults(loop: MainLoop, box: Box) -> None:
    """Show the card's faults at start-up, now and whenever a signal says that there is another.

    USB and the growing of the card come after the first screen, and so may fail after it.
    """
    shown: set[Path] = set()

    def show() -> None:
        if box.stack.top.modal:
            return
        for file in sorted(set(START_FAULTS.glob("*")) - shown):
            shown.add(file)
            title, *lines = file.read_text().splitlines()
            log.error("%s: %s", title, " ".join(lines))
            box.stack.explain(title, " ".join(lines))
            box.redraw()

    loop.on_signal(signal.SIGURG, show)
    show()


def _serve_until_power_off(loop: MainLoop, box: Box, starts: Starts) -> None:
    """Serve the table until the box has halted, and stop counting this start once it has gone well."""
    printing, pressed = True, False
    while printing and not pressed:
        printing = box.printing  # It is read first, so that one more wait follows the end of the printing.
        pressed = loop.await_press(SETTLE_SECONDS)
    starts.forget()  # The opening slip is out or somebody is there, so a power cut is now only an unplugging.
    try:
        if not pressed:
            loop.await_press()
    except BaseException:
        starts.count()  # A fault before the first press is an early end after all.
        raise
    loop.serve(until=lambda: box.powering_off)
    with suppress(SystemExit):  # Whatever happens now, the table has been told to expect the Pi to halt.
        loop.serve(until=lambda: box.halted)
