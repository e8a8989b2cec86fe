"""The box joined to its screen, buzzer and spool. The real box and the simulator both run this."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from firmware_py import slip
from firmware_py.app.box import Box, Setup
from firmware_py.app.rest import ButtonRest
from firmware_py.config.devices import Devices
from firmware_py.dice.dealer import Dealer
from firmware_py.pages.bids import BidPage
from firmware_py.pages.page import Page
from firmware_py.printing.spool import Spool
from firmware_py.screen.frame import render
from firmware_py.screen.view import View
from hw.keys import Key
from hw.oled import Light
from rules.words import Banner, Text

if TYPE_CHECKING:
    from firmware_py.selftest.tester import Tester

log = logging.getLogger(__name__)

DIM_SECONDS = 120.0
BLANK_SECONDS = 900.0


class _Farewell:
    def press(self, key: Key) -> bool:
        return False

    def view(self) -> View:
        advice = "The last slips are printing. Unplug when the Pi's green light has gone out."
        return View((Banner("POWERING OFF"), Text(advice, small=True)), ())


class Station:
    """For one thread only."""

    def __init__(
        self, setup: Setup, dealer: Dealer, devices: Devices, spool: Spool, clock: Callable[[], float]
    ) -> None:
        self._setup, self._devices, self._clock = setup, devices, clock
        self._oled, self._spool = devices.oled, spool
        self._tester: Tester | None = None
        self.powering_off = False
        self.clipped = False  # whether the last frame had to cut anything
        self._stuck: frozenset[Key] = frozenset()
        self._rest = ButtonRest()
        self._pressed_at = clock()
        self._light = Light.FULL
        self._dozed = False
        self._announced = 0
        self._display_fault_told = False
        self.box = Box(
            setup, dealer, on_open=self._attach, self_test=self._self_test, power_off=self._power_off
        )
        self.redraw()

    @property
    def page(self) -> Page:
        """The box's page, unless something of the station's own is in front of it."""
        if self.powering_off:
            return _Farewell()
        return (self._tester and self._tester.page) or self.box.page

    @property
    def testing(self) -> bool:
        """Whether the self-test has the keys and the screen."""
        return bool(self._tester and self._tester.page)

    @property
    def printing(self) -> bool:
        """Whether more paper will come out if nobody does anything."""
        if self._tester and self._tester.printer.wanted:
            return self._tester.printer.busy
        return not self._spool.idle and not self._spool.trouble

    def press(self, key: Key, at: float) -> None:
        """`at` is when the key went down, which may be a while ago if the card was slow."""
        dark = self._light is Light.OFF
        self._pressed_at, self._dozed = self._clock(), False
        self._set_light(Light.FULL)
        if dark or self.powering_off:
            return
        if self._rest.refuses(key, at):
            self._devices.buzzer.refuse()
            return
        page = self.page
        if not (self._tester if self._tester and self.testing else self.box).press(key):
            self._devices.buzzer.refuse()
        self.redraw()
        if self.page is not page:
            self._rest.begin(key, self._clock())

    def stuck(self, keys: frozenset[Key]) -> None:
        self._stuck = keys
        if self._tester:
            self._tester.stuck(keys)
        self.redraw()

    def redraw(self) -> None:
        if self.powering_off:
            frame = render(self.page.view())
        else:
            frame = (self._tester and self._tester.frame()) or self.box.frame(self._alert())
        self.clipped = frame.clipped
        self._oled.show(frame.pages, self._clock())
        # After the pixels, so that the spool's thread does not compete with them.
        if self.box.count > self._announced:
            self._announced = self.box.count
            self._spool.announce(self._announced)
            self.box.tidy()

    def step(self, now: float) -> float | None:
        dim_at, blank_at = self._pressed_at + DIM_SECONDS, self._pressed_at + BLANK_SECONDS
        if now >= dim_at and self._light is Light.FULL:
            self._set_light(Light.DIM)
        if now >= blank_at and not self._dozed:
            self._dozed = True
            if self.box.doze():
                self._set_light(Light.OFF)
            self.redraw()
        test_at = self._tester.step(now) if self._tester else None
        times = (test_at, self._oled.step(now), dim_at, blank_at)
        due = [time for time in times if time is not None and time > now]
        if self._oled.fault and not self._display_fault_told:
            self._display_fault_told = True
            log.warning("%s", self._oled.fault)
            self._spool.say(slip.lay_out([Banner("NO DISPLAY"), Text(self._oled.fault)]))
        return min(due, default=None)

    def close(self) -> None:
        if self._tester:
            self._tester.printer.close()
        self._spool.close()  # First, since its reading would keep the record's log from being folded in.
        self.box.close()

    def _set_light(self, light: Light) -> None:
        self._light = light
        self._oled.light(light, self._clock())

    def _alert(self) -> str:
        trouble, waiting = self._spool.trouble, self._spool.waiting
        if not self._stuck:
            return f"{trouble}: {waiting} waiting" if trouble else ""
        # Naming a key that a bidder is holding would give the bid away.
        named = len(self._stuck) == 1 and not trouble and not isinstance(self.box.page, BidPage)
        stuck = f"Key {next(iter(self._stuck))} is stuck" if named else "Stuck key"
        return f"{trouble}: {waiting}. {stuck}" if trouble else stuck

    def _attach(self, count: int, first_hash: str) -> None:
        self._announced = count
        self._spool.attach(count, first_hash)

    def _self_test(self) -> None:
        from firmware_py.selftest.mistakes import read_setup
        from firmware_py.selftest.tester import Tester

        self._tester = self._tester or Tester(self._devices, self._spool, self._clock, on_change=self.redraw)
        self._tester.stuck(self._stuck)
        self._tester.begin(read_setup(self._setup, self._devices.settings, self._devices.root))

    def _power_off(self) -> None:
        self.powering_off = True
