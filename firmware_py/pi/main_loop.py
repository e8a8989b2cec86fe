"""The real pins, and the one thread that acts on them. The other threads only put jobs on its queue."""

import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue

from firmware_py.app.box import Box
from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.pi.notify import notify, watchdog_seconds
from hw import gpio
from hw.buzzer import Buzzer
from hw.keys import Key
from hw.oled import Oled, i2c_bus
from hw.panel import Panel
from hw.printer import serial_port
from hw.worker import Driver, Worker, soonest

ROOT = Path("/")


class Stopped(Exception):
    """By a signal, with status 0, or by the death of a worker, with status 1."""

    def __init__(self, status: int) -> None:
        self.status = status


def _stop(status: int) -> None:
    raise Stopped(status)


def open_oled(settings: Settings) -> Oled:
    return Oled(i2c_bus(settings.display.bus, settings.display.address), settings.display.controller)


class MainLoop:
    def __init__(self, pins: gpio.Pins, closing: ExitStack) -> None:
        self._presses = 0  # This counts those that have been dealt with.
        self._closing = closing
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._box: Box
        self._printer = Worker("printer")
        self._feed_seconds = watchdog_seconds()
        self._feed_at = 0.0 if self._feed_seconds else inf
        for number in (signal.SIGTERM, signal.SIGINT):
            self.on_signal(number, partial(_stop, 0))
        keys = Worker("panel")
        factory = gpio.open_factory(pins.chip)
        closing.callback(factory.close)
        self._buzzer = Buzzer(factory, pins.buzzer, wake=keys.wake)
        closing.callback(self._buzzer.close)
        self._panel = Panel(factory, pins, on_key=self._heard, on_stuck=self._held, wake=keys.wake)
        closing.callback(self._panel.close)
        self._start(keys, self._step_panel)

    def assemble(self, setup: Setup, settings: Settings, oled: Oled) -> Box:
        port = settings.printer.port
        devices = Devices(settings, oled, self._buzzer, lambda baud: serial_port(port, baud)(), ROOT)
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
        self._start(self._printer, self._box.spool.step)

    def _start(self, worker: Worker, step: Driver) -> None:
        def watched(now: float) -> float | None:
            try:
                return step(now)
            except Exception:
                self.post(partial(_stop, 1))
                raise

        worker.start(watched)
        self._closing.callback(worker.stop)

    def post(self, job: Callable[[], None]) -> None:
        """From any thread."""
        self._jobs.put(job)

    def on_signal(self, number: int, job: Callable[[], None]) -> None:
        self._closing.callback(signal.signal, number, signal.signal(number, lambda *_: self.post(job)))

    def serve(self, until: Callable[[], bool], deadline: float = inf) -> None:
        """`until` is asked after each event. Raises Stopped."""
        while True:
            now = time.monotonic()
            if self._feed_seconds and now >= self._feed_at:
                notify("WATCHDOG=1")
                self._feed_at = now + self._feed_seconds
            due = min(self._box.step(now) or inf, self._feed_at, deadline)
            if until() or now >= deadline:
                return
            with suppress(Empty):
                self._jobs.get(timeout=None if due == inf else max(0.0, due - time.monotonic()))()

    def await_press(self, seconds: float = inf) -> bool:
        before = self._presses
        self.serve(lambda: self._presses > before, time.monotonic() + seconds)
        return self._presses > before

    def _step_panel(self, now: float) -> float | None:
        return soonest(self._panel.step(now), self._buzzer.step(now))

    def _heard(self, key: Key, at: float) -> None:
        self._buzzer.click()
        self.post(partial(self._press, key, at))

    def _press(self, key: Key, at: float) -> None:
        self._box.press(key, at)
        self._presses += 1

    def _held(self, keys: frozenset[Key]) -> None:
        self.post(lambda: self._box.stuck(keys))
