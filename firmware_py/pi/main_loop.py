"""The real pins, and the one thread that acts on them. The other threads only put jobs on its queue."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue

from luma.core.interface.serial import i2c

from firmware_py.app.box import Box
from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.pi.notify import notify, watchdog_seconds
from hw import gpio
from hw.keys import Key
from hw.oled import Oled
from hw.panel import Panel
from hw.printer import serial_port
from hw.worker import Worker

ROOT = Path("/")


def open_oled(settings: Settings) -> Oled:
    display = settings.display
    return Oled(partial(i2c, port=display.bus, address=display.address), display.controller)


class MainLoop:
    """Opens the pins, starts the workers and runs the box. Whatever it opens is closed with `closing`.

    A signal ends its serving with SystemExit(0), and the death of a worker with SystemExit(1).
    """

    def __init__(self, pins: gpio.Pins, closing: ExitStack) -> None:
        self._pressed = False
        self._closing = closing
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._box: Box
        fail = partial(self.post, partial(sys.exit, 1))
        self._printer = Worker("printer", fail)
        keys = Worker("panel", fail)
        self._watchdog_at = time.monotonic() + watchdog_seconds()
        for number in (signal.SIGTERM, signal.SIGINT):
            self.on_signal(number, partial(sys.exit, 0))
        factory = gpio.open_factory(pins.chip)
        closing.callback(factory.close)
        self._panel = Panel(factory, pins, keys.wake)
        keys.start(lambda now: self._panel.step(now, self._heard, self._held))
        closing.callback(keys.stop)

    def assemble(self, setup: Setup, settings: Settings, oled: Oled) -> Box:
        """Put together the box that this loop will serve, on the real devices."""
        port = settings.printer.port
        devices = Devices(settings, oled, self._panel.buzzer, lambda baud: serial_port(port, baud)(), ROOT)
        self._box = box = Box(
            setup,
            Dealer(),
            devices,
            time.monotonic,
            on_change=lambda: self.post(box.redraw),
            wake=self._printer.wake,
        )
        self._closing.callback(box.close)
        return box

    def start_printing(self) -> None:
        self._printer.start(self._box.spool.step)
        self._closing.callback(self._printer.stop)

    def post(self, job: Callable[[], None]) -> None:
        """Queue a job for the main thread. Any thread may call this."""
        self._jobs.put(job)

    def on_signal(self, number: int, job: Callable[[], None]) -> None:
        """Have a signal queue this job, until the loop is closed."""
        old_handler = signal.signal(number, lambda *_: self.post(job))
        self._closing.callback(signal.signal, number, old_handler)

    def serve(self, until: Callable[[], bool], deadline: float = inf) -> None:
        """Step the box and do the queued jobs. It ends at the `deadline`, or once `until` is true."""
        while True:
            now = time.monotonic()
            if now >= self._watchdog_at:
                notify("WATCHDOG=1")
                self._watchdog_at = now + watchdog_seconds()
            due = min(self._box.step(now) or inf, self._watchdog_at, deadline)
            if until() or now >= deadline:
                return
            timeout = None if due == inf else max(0.0, due - time.monotonic())
            with suppress(Empty):
                job = self._jobs.get(timeout=timeout)
                job()

    def await_press(self, seconds: float = inf) -> bool:
        """Serve until a key is pressed or the time is up, and say whether a key was pressed."""
        self._pressed = False
        self.serve(lambda: self._pressed, time.monotonic() + seconds)
        return self._pressed

    def _heard(self, key: Key, pressed_at: float) -> None:
        self.post(partial(self._press, key, pressed_at))

    def _press(self, key: Key, pressed_at: float) -> None:
        self._box.press(key, pressed_at)
        self._pressed = True

    def _held(self, keys: frozenset[Key]) -> None:
        self.post(lambda: self._box.stuck(keys))
