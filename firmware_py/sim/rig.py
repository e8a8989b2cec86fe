"""A whole box on virtual wires, in virtual time."""

import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import ExitStack
from math import inf
from pathlib import Path

from firmware_py.app.box import Box
from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.stick.stick import LOOK_SECONDS
from hw.keys import Key
from hw.oled import Oled
from hw.panel import Panel
from hw.printed_line import PrintedLine
from hw.printer import serial_port
from hw.virtual.oled import VirtualOled
from hw.virtual.panel import VirtualPanel
from hw.virtual.printer import MODELS, VirtualPrinter
from hw.worker import Worker

HOLD_SECONDS = 0.04
PACE_SECONDS = 0.7  # The time from one key to the next.


class Rig:
    """A box with its virtual panel, display and printer. Time passes only in `advance` and `press`.

    With a `port`, slips go to that real serial port in real time, though the self-test's never do.
    `fitted` describes the virtual parts, where they are not what `settings` expects, and `root` stands in
    for a Pi's files.
    """

    def __init__(
        self,
        setup: Setup,
        dealer: Dealer,
        settings: Settings,
        *,
        port: str | None = None,
        on_line: Callable[[PrintedLine], None] | None = None,
        fitted: Settings | None = None,
        root: Path | None = None,
    ) -> None:
        self.now = 0.0
        self.due = inf  # When something next happens by itself.
        self._stale = False  # The screen needs drawing again.
        fitted = fitted or settings
        self.wires = VirtualPanel(fitted.pins)
        self.glass = VirtualOled(fitted.display.controller)
        model = fitted.printer.profile if fitted.printer.profile in MODELS else "csn-a2-2.168"
        self.printer = VirtualPrinter(
            lambda: self.now, model=model, baud=fitted.printer.baud, on_line=on_line
        )
        self._worker = worker = Worker("printer") if port else None
        self._panel = Panel(self.wires.factory, settings.pins, self._wake)
        with ExitStack() as opened:
            oled = Oled(self.glass.connect, settings.display.controller)
            self.box = box = Box(
                setup,
                dealer,
                Devices(settings, oled, self._panel.buzzer, self.printer.connect, root),
                lambda: self.now,
                on_change=self._changed,
                wake=worker.wake if worker else self._wake,
                connect=serial_port(port, settings.printer.baud) if port else None,
            )
            opened.callback(box.close)
            self.spool = box.spool
            box.open()
            if worker:
                worker.start(self.spool.step)
                opened.callback(worker.stop)
            self.close = opened.pop_all().close
        self.advance(0)

    @property
    def testing(self) -> bool:
        return bool(self.box.tester and self.box.tester.page)

    @property
    def _spool_is_working(self) -> bool:
        return self.spool.busy and not (self.spool.paused or self.spool.trouble or self.box.halted)

    def _wake(self) -> None:
        self.due = self.now

    def _changed(self) -> None:
        self._stale = True
        self._wake()

    def _step(self) -> None:
        self.due = inf
        due = [self._panel.step(self.now, self.box.press, self.box.stuck)]
        if self._worker:
            self.spool.step(time.monotonic())  # The next picture must show any trouble with the port.
        else:
            due.append(self.spool.step(self.now))
        if self._stale:
            self._stale = False
            self.box.redraw()
        due += [self.box.step(self.now), self.printer.step(self.now)]
        self.due = min((self.due, *(time for time in due if time is not None)))

    def advance(self, seconds: float) -> None:
        """Let this much time pass, stepping the devices whenever one is due."""
        until = self.now + seconds
        self._step()
        while self.due <= until:
            self.now = max(self.now, self.due)
            self._step()
        self.now = until
        self.printer.step(until)  # The caller may set its switches next, which count from its last step.

    def press(self, key: Key, pace: float = PACE_SECONDS) -> None:
        """Press a key and let it go, and let time pass until the next key may come."""
        self.wires.down(key)
        self.advance(HOLD_SECONDS)
        self.wires.up(key)
        self.advance(max(pace - HOLD_SECONDS, HOLD_SECONDS))

    def finish_stick(self, leave_a_save: Callable[[], bool] = lambda: False) -> None:
        """Wait for the work on the stick, which takes real time. A save is left running if `leave_a_save`."""
        while errand := self.box.stick.errand:
            if errand.saving and leave_a_save():
                return
            if wait([errand.outcome], timeout=0.02).done:
                self.advance(LOOK_SECONDS)

    def finish_printing(self) -> None:
        """Wait until every slip is out, or the printer is in trouble."""
        while self.box.printing or self._spool_is_working:
            if not self._worker or self.spool.paused:
                self.advance(1)
            elif self.spool.sent and not self.testing:
                return  # A real printer finishes by itself.
            else:
                time.sleep(0.05)
                self.advance(0.05)
