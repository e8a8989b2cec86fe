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
    """A signal ends its serving with SystemExit(0), and the death of a worker with SystemExit(1)."""

    def __init__(self, pins: gpio.Pins, closing: ExitStack) -> None:
        self._pressed = False
        self._closing = closing
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._box: Box
        fail = partial(self.post, partial(sys.exit, 1))
        self._printer, keys = Worker("printer", fail), Worker("panel", fail)
        self._feed_at = time.monotonic() + watchdog_seconds()
        for number in (signal.SIGTERM, signal.SIGINT):
            self.on_signal(number, partial(sys.exit, 0))
        factory = gpio.open_factory(pins.chip)
        closing.callback(factory.close)
        self._panel = Panel(factory, pins, keys.wake)
        keys.start(lambda now: self._panel.step(now, self._heard, self._held))
        closing.callback(keys.stop)

    def assemble(self, setup: Setup, settings: Settings, oled: Oled) -> Box:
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
        """From any thread."""
        self._jobs.put(job)

    def on_signal(self, number: int, job: Callable[[], None]) -> None:
        self._closing.callback(signal.signal, number, signal.signal(number, lambda *_: self.post(job)))

    def serve(self, until: Callable[[], bool], deadline: float = inf) -> None:
        """`until` is asked after each event."""
        while True:
            now = time.monotonic()
            if now >= self._feed_at:
                notify("WATCHDOG=1")
                self._feed_at = now + watchdog_seconds()
            due = min(self._box.step(now) or inf, self._feed_at, deadline)
            if until() or now >= deadline:
                return
            with suppress(Empty):
                self._jobs.get(timeout=None if due == inf else max(0.0, due - time.monotonic()))()

    def await_press(self, seconds: float = inf) -> bool:
        self._pressed = False
        self.serve(lambda: self._pressed, time.monotonic() + seconds)
        return self._pressed

    def _heard(self, key: Key, at: float) -> None:
        self.post(partial(self._press, key, at))

    def _press(self, key: Key, at: float) -> None:
        self._box.press(key, at)
        self._pressed = True

    def _held(self, keys: frozenset[Key]) -> None:
        self.post(lambda: self._box.stuck(keys))
