"""The box, put together from its devices. A Pi, the simulator and the self-test's shell all run this."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from firmware_py.app.backlight import Backlight
from firmware_py.app.please_wait import PleaseWait
from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.navigation.campaigns import Campaigns
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.farewell import FarewellPage
from firmware_py.pages.page import Page
from firmware_py.printing.spool import Spool
from firmware_py.screen.frame import Frame
from firmware_py.stick.drive import Drive
from firmware_py.stick.stick import Stick
from hw.keys import BUTTONS, Key
from hw.printer import Port, Printer
from hw.printer_profiles import PROFILES
from hw.supply import LOW_VOLTAGE, Supply
from hw.worker import soonest

if TYPE_CHECKING:
    from firmware_py.selftest.tester import Tester

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1  # While powering off, the box looks this often at whether the paper and stick are done.
LOCKOUT_SECONDS = 0.5  # After a button brings up another page, a hurried jab must not answer for anyone.
TURN_SECONDS = 4.0  # A view that is too long for the screen shows each part of itself for this long.
PAUSE_SECONDS = 20.0  # When no key has been pressed for this long, the paper feeds to the tear bar.


class Box:
    """Takes keys, draws the screen, and does whatever is due at each `step`.

    It is for one thread only, though another may step its `spool`. It has no page until one is put up.

    The spool calls `on_change` when its trouble changes, and `wake` when it needs a step. Slips go through
    `connect`, if that is given, and otherwise to the devices' own port.
    """

    def __init__(
        self,
        setup: Setup,
        dealer: Dealer,
        devices: Devices,
        clock: Callable[[], float],
        *,
        on_change: Callable[[], None],
        wake: Callable[[], None],
        connect: Callable[[], Port] | None = None,
    ) -> None:
        self._setup, self._devices, self._clock, self._connect = setup, devices, clock, connect
        self.spool = Spool(self._new_printer(), setup.data, on_change=on_change, wake=wake)
        self.stack = PageStack()
        self.stick = Stick(Drive(setup.stick, mounted=devices.root is not None) if setup.stick else None)
        self._please_wait = PleaseWait(devices.oled, clock, setup.keep_alive)
        self.campaigns = Campaigns(setup, dealer, self.spool, self.stack)
        self.tester: Tester | None = None
        self._supply = Supply(devices.root)
        self._backlight = Backlight(devices.oled, clock(), self._doze)
        self._stuck: frozenset[Key] = frozenset()
        self._display_fault_printed = False
        self._feed_at = 0.0  # The paper feeds to the tear bar then.
        self._locked_until = 0.0  # The buttons are refused until then.
        self._turning: Page | None = None  # This page's long view is being timed,
        self._turn_at = 0.0  # and shows its next screen then.

    def _new_printer(self) -> Printer:
        wanted = self._devices.settings.printer
        return Printer(
            self._connect or partial(self._devices.open_port, wanted.baud),
            baud=wanted.baud,
            profile=PROFILES[wanted.profile],
            line_seconds=wanted.line_seconds,
        )

    def open(self) -> None:
        with self._please_wait.if_slow():
            self.campaigns.open()
        self.redraw()

    def close(self) -> None:
        if self.tester:
            self.tester.printer.drop()
        self.stick.close()
        # The spool goes first, since its reading would keep the record's log from being folded in.
        self.spool.close()
        self.campaigns.close()

    @property
    def powering_off(self) -> bool:
        return isinstance(self.stack.top, FarewellPage)

    @property
    def halted(self) -> bool:
        """Whether the record is closed, and the screen says to unplug."""
        return isinstance(self.stack.top, FarewellPage) and self.stack.top.closed

    @property
    def printing(self) -> bool:
        """Whether more paper will come out if nobody does anything."""
        if self.tester and (self.tester.printer.jobs or self.spool.paused):
            return bool(self.tester.printer.jobs)
        return not self.halted and not self.spool.idle and not self.spool.trouble

    def press(self, key: Key, at: float) -> None:
        """Act on a key, and redraw. `at` is when it went down, which is a while ago if the card was slow."""
        self._feed_at = self._clock() + PAUSE_SECONDS
        self.spool.may_feed = False
        if self._backlight.wake(self._clock()):  # On a dark screen, a key only lights it.
            return
        if key in BUTTONS and at < self._locked_until:
            self._locked_until = max(self._locked_until, at + LOCKOUT_SECONDS)  # So a third is refused too.
            self._devices.buzzer.refuse()
            return
        page = self.stack.top
        with self.stick.standing_by(), self._please_wait.if_slow():
            if self.campaigns.guard(partial(self._route, key)):
                self._turning = None
            else:
                self._devices.buzzer.refuse()
            self.redraw()
        if key in BUTTONS and self.stack.top is not page:
            self._locked_until = self._clock() + LOCKOUT_SECONDS

    def _route(self, key: Key) -> bool:
        """Give a key to whatever should have it. Returns whether it was taken."""
        navigator = self.campaigns.navigator
        if self.stack.top.modal:
            return self.stack.press(key)
        # The menu opens from anywhere, so that a sequence from the key card always means the same.
        if key is Key.MENU:
            from firmware_py.menus.main import open_menu

            open_menu(self.campaigns, self.stick, self.self_test)
            return True
        return (navigator or self.stack).press(key)

    def stuck(self, keys: frozenset[Key]) -> None:
        self._stuck = keys
        self.redraw()

    def frame(self) -> Frame:
        return self.stack.top.frame(self.stick.words or self._alert())

    def _alert(self) -> str:
        """The few words about the printer, the keys and the cut that show on every page."""
        trouble, waiting = self.spool.trouble, self.spool.waiting
        navigator = self.campaigns.navigator
        if self._stuck and trouble:
            return f"{trouble}: {waiting}. Stuck key"
        if self._stuck:
            key, *more = self._stuck  # Naming a key that a bidder is holding would give the bid away.
            return "Stuck key" if more or self.stack.top.secret else f"Key {key} is stuck"
        if navigator and navigator.campaign.journal.snapshot.cut_lost_at:
            return f"{trouble}: {waiting}. Cut is gone" if trouble else "The cut is gone. Cut: # 0 1"
        return f"{trouble}: {waiting} waiting" if trouble else ""

    def redraw(self) -> None:
        """Draw the top page, and then do the card work that follows a press."""
        # If drawing fails, the guard puts up another page, and that is drawn instead.
        frame = self.campaigns.guard(self.frame) or self.frame()
        self._devices.oled.show(frame.bands, self._clock())
        # The pixels go first, so that the spool's thread does not compete with them.
        page = self.stack.top
        with self._please_wait.if_slow():
            self.campaigns.catch_up()
        if self._please_wait.shown or self.stack.top is not page:  # The record had to be mended.
            self.redraw()

    def step(self, now: float) -> float | None:
        """Do whatever is due. Returns when the next step is needed, if one is."""
        oled = self._devices.oled
        due = soonest(
            self._step_stick(now),
            self._feed(now),
            self._wind_down(now),
            self._backlight.step(now),
            self.tester.step(now) if self.tester else None,
            self._watch_supply(now),
            self._turn(now),
            oled.step(now),
        )
        if oled.fault and not self._display_fault_printed:
            self._display_fault_printed = True
            log.warning("%s", oled.fault)
            self.campaigns.say("No display", oled.fault)
        return due if due is not None and due > now else None

    def _turn(self, now: float) -> float | None:
        """Show a long view's screens in turn, so that no button is needed for that."""
        page = self.stack.top
        if not page.is_long or self._backlight.dark:
            self._turning = None
            return None
        if page is self._turning and now >= self._turn_at:
            page.screen += 1
            self.redraw()
        if page is not self._turning or now >= self._turn_at:
            self._turning, self._turn_at = page, now + TURN_SECONDS
        return self._turn_at

    def _feed(self, now: float) -> float | None:
        """Feed the paper to the tear bar, once the keys have paused or the box is powering off."""
        if not self.spool.may_feed and (now >= self._feed_at or self.powering_off):
            self.spool.feed()
        return None if self.spool.may_feed else self._feed_at

    def _watch_supply(self, now: float) -> float | None:
        """Print a warning if the voltage sags, but only once, since printing may cause another sag."""
        if self._supply.sagged:
            return None
        due = self._supply.step(now, printing=self.printing or (self.spool.busy and not self.spool.trouble))
        if self._supply.sagged:
            log.error("Low voltage. %s", LOW_VOLTAGE)
            self.campaigns.say("Low voltage", LOW_VOLTAGE)
        return due

    def _step_stick(self, now: float) -> float | None:
        with self.stick.standing_by(), self._please_wait.if_slow():
            changed = self.campaigns.guard(partial(self.stick.step, now))
            if changed is not False:  # With None the step failed, and a page now says so.
                self.redraw()
        return self.stick.due(now)

    def _wind_down(self, now: float) -> float | None:
        """While the box is powering off, close it once the paper and the stick are done."""
        farewell = self.stack.top
        if not isinstance(farewell, FarewellPage) or farewell.closed:
            return None
        if (self.printing or self.stick.errand) and not farewell.hurried:
            return now + _LOOK_SECONDS
        farewell.slips_left = not self.spool.idle
        self.close()
        farewell.closed = True
        self.redraw()
        return None

    def _doze(self) -> bool:
        """Use a long rest to compare the record's copies. Returns whether the screen may go dark."""
        navigator = self.campaigns.navigator
        dozed = bool(navigator and self.campaigns.guard(navigator.doze))
        with self._please_wait.if_slow():
            self.campaigns.compare_copies()
        self.redraw()
        return dozed

    def self_test(self, say: Callable[[str], None] = lambda words: None) -> None:
        from firmware_py.selftest.tester import Tester
        from firmware_py.selftest.trials import Bench

        if self.tester:
            self.tester.printer.drop()
        parts = self._setup, self._devices, self.spool, self.stick, self._supply, self._clock
        self.tester = Tester(Bench(*parts, lambda: self._stuck, say, self._adopt), self.stack, self.redraw)

    def _adopt(self, settings: Settings, printer_answers: bool) -> None:
        """Take up the settings that the self-test has found."""
        changed = settings.printer != self._devices.settings.printer
        self._devices = self._devices._replace(settings=settings)
        if changed or not printer_answers:
            self.spool.use(self._new_printer(), answers=printer_answers)
