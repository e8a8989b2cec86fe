"""`rollbox selftest`: the self-test with no record open, saying each step on standard output."""

import time
from contextlib import ExitStack
from functools import partial

from firmware_py.app.box import Setup
from firmware_py.app.rest import ButtonRest
from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.pi import main_loop
from firmware_py.pi.main_loop import MainLoop, Stopped, open_oled
from firmware_py.selftest.mistakes import read_setup
from firmware_py.selftest.stages import Report
from firmware_py.selftest.tester import Tester
from firmware_py.selftest.walk import describe
from hw import gpio
from hw.keys import Key
from hw.worker import soonest

_say = partial(print, flush=True)


def selftest(setup: Setup, settings: Settings) -> int:
    gpio.require_pi()
    # Said before any device is opened, since these may be why one does not open.
    findings = read_setup(setup, settings, main_loop.ROOT)
    _say("\n".join(map(describe, findings)) or "The Pi's set-up shows no mistakes.")
    with ExitStack() as closing:
        # The pins come first. If the service has them, its screen and its printer are left alone.
        loop = MainLoop(settings.pins, closing)
        oled = open_oled(settings)
        closing.callback(oled.close)
        bench = _Bench(loop.devices(settings, oled))
        closing.callback(bench.tester.printer.close)
        bench.tester.begin(findings)
        bench.redraw()
        try:
            loop.serve(bench, until=bench.finished)
        except Stopped as stopped:
            return stopped.status or 130
    return 0


class _Bench:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._rest = ButtonRest()
        self.tester = Tester(devices, None, time.monotonic, on_change=self.redraw, say=_say)

    def finished(self) -> bool:
        """The report is on standard output too, so nobody need page through it."""
        return isinstance(self.tester.page, Report | None) and not self.tester.printer.busy

    def press(self, key: Key, at: float) -> None:
        page = self.tester.page
        if self._rest.refuses(key, at) or not self.tester.press(key):
            self._devices.buzzer.refuse()
        elif self.tester.page is not page:
            self._rest.begin(key, time.monotonic())
        self.redraw()

    def stuck(self, keys: frozenset[Key]) -> None:
        self.tester.stuck(keys)
        self.redraw()

    def redraw(self) -> None:
        if frame := self.tester.frame():
            self._devices.oled.show(frame.pages, time.monotonic())

    def step(self, now: float) -> float | None:
        return soonest(self.tester.step(now), self._devices.oled.step(now))
