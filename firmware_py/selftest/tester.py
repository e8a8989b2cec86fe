"""Stepping through the self-test, one page at a time."""

from collections.abc import Callable, Iterator
from math import inf

from firmware_py.config.devices import Devices
from firmware_py.config.last_fault import last_fault
from firmware_py.config.setup import Setup
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from firmware_py.printing.spool import Spool
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import View
from firmware_py.selftest.discoveries import PACE, Adopt, Discoveries
from firmware_py.selftest.mistakes import Finding, read_setup
from firmware_py.selftest.stages import Pattern, Stage
from firmware_py.selftest.trial_printer import TrialPrinter
from firmware_py.selftest.walk import Walk
from hw.keys import Key
from hw.oled import WIDTH
from hw.supply import Supply

_FRAMED_BANDS = 6  # The hints have the rest.


class StagePage(Page):
    modal = True

    def __init__(self, stage: Stage, press: Callable[[Stage, Key], bool]) -> None:
        self.stage, self._press = stage, press

    def press(self, key: Key) -> bool:
        return self._press(self.stage, key)

    def view(self) -> View:
        return self.stage.view()

    def frame(self, alert: str) -> Frame:
        frame = super().frame("")
        return frame._replace(bands=_framed(frame.bands)) if isinstance(self.stage, Pattern) else frame


class Tester:
    """`stage` is None when no test is running, though its report may still be printing."""

    def __init__(
        self,
        devices: Devices,
        spool: Spool,
        stack: PageStack,
        clock: Callable[[], float],
        *,
        supply: Supply,
        stuck: Callable[[], frozenset[Key]],
        on_change: Callable[[], None],
        say: Callable[[str], None],
    ) -> None:
        self.printer = TrialPrinter(devices, spool, clock)
        self._supply, self._stack, self._clock = supply, stack, clock
        self._stuck, self._on_change, self._say = stuck, on_change, say
        self._stages: Iterator[Stage] = iter(())
        self._report: Iterator[Stage] = iter(())
        self._gives_up_at = inf

    @property
    def stage(self) -> Stage | None:
        page = self._stack.top
        return page.stage if isinstance(page, StagePage) else None

    def begin(self, setup: Setup, devices: Devices, adopt: Adopt) -> None:
        """`devices` has the settings of the moment, which an earlier test may have changed."""
        self.printer.forget()
        # A pace that was kept may have been found for another printer, so only the file's is trusted.
        in_file = PACE in setup.settings_store.in_file
        self.printer.usual_pace = devices.settings.printer.line_seconds if in_file else None
        fault = last_fault(setup.data)
        walk = Walk(
            devices,
            self.printer,
            Discoveries(setup.settings_store, adopt),
            findings=read_setup(setup, devices.settings, devices.root),
            notes=[Finding("Last fault", fault)] if fault else [],
            supply=self._supply,
            stuck=self._stuck,
            clock=self._clock,
            say=self._say,
        )
        self._stages, self._report = walk.trials(), walk.report()
        self._move_on()

    def _press(self, stage: Stage, key: Key) -> bool:
        self._gives_up_at = self._clock() + stage.patience
        taken = stage.press(key)
        if stopped := key is Key.BACK and not taken:
            self._stages = iter(())
        if stopped or stage.done:
            self._move_on()
        return taken or stopped

    def step(self, now: float) -> float | None:
        due = self.printer.step(now)
        while self.stage and (self.stage.done or now >= self._gives_up_at):
            self._move_on()
            self._on_change()
            due = self.printer.step(now)
        # A fault can take the test's page away, and the spool then needs its port back.
        if self.stage is None:
            self._gives_up_at = inf
            self.printer.release()
        due = min(due or inf, self._gives_up_at)
        return None if due == inf else due

    def _move_on(self) -> None:
        if self.stage:
            self._stack.pop()
        if stage := next(self._stages, None) or next(self._report, None):
            self._stack.push(StagePage(stage, self._press))
            self._gives_up_at = self._clock() + stage.patience


def _framed(bands: bytes) -> bytes:
    """A line along the very edge of the glass, and a chequered strip inside its top and bottom."""
    pixels = bytearray(bands)
    for x in range(WIDTH):
        pixels[x] |= 0b00001101 if x // 2 % 2 else 0b00110001
        pixels[(_FRAMED_BANDS - 1) * WIDTH + x] |= 0b01011000 if x // 2 % 2 else 0b01000110
    for band in range(_FRAMED_BANDS):
        pixels[band * WIDTH] = pixels[(band + 1) * WIDTH - 1] = 0x7F if band == _FRAMED_BANDS - 1 else 0xFF
    return bytes(pixels)
