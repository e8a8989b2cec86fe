"""Stepping through the self-test, for the box's menu and for the shell alike."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from firmware_py.config.devices import Devices
from firmware_py.printing.spool import Spool
from firmware_py.screen.frame import Frame, render
from firmware_py.selftest.mistakes import Finding
from firmware_py.selftest.stages import Pattern, Stage
from firmware_py.selftest.trial_printer import TrialPrinter
from firmware_py.selftest.walk import Walk
from hw.keys import Key
from hw.oled import WIDTH

_FRAME_PAGES = 6  # The hints have the rest.


class Tester:
    """`page` is None when no test is running, though its report may still be printing."""

    def __init__(
        self,
        devices: Devices,
        spool: Spool | None,
        clock: Callable[[], float],
        *,
        on_change: Callable[[], None],
        say: Callable[[str], None] = lambda words: None,
    ) -> None:
        self.page: Stage | None = None
        self.printer = TrialPrinter(devices, spool, clock)
        self._devices, self._clock, self._on_change, self._say = devices, clock, on_change, say
        self._stuck: frozenset[Key] = frozenset()
        self._stages: Iterator[Stage] = iter(())
        self._report: Iterator[Stage] = iter(())
        self._gives_up_at = inf

    def begin(self, findings: Sequence[Finding]) -> None:
        self.printer.forget()
        walk = Walk(
            self._devices, self.printer, findings, stuck=lambda: self._stuck, clock=self._clock, say=self._say
        )
        self._stages, self._report = walk.trials(), walk.report()
        self._move_on()

    def press(self, key: Key) -> bool:
        if (page := self.page) is None:
            return False
        self._gives_up_at = self._clock() + page.patience
        taken = page.press(key)
        if stopped := key is Key.BACK and not taken:
            self._stages = iter(())
        if stopped or page.done:
            self._move_on()
        return taken or stopped

    def stuck(self, keys: frozenset[Key]) -> None:
        self._stuck = keys

    def step(self, now: float) -> float | None:
        due = self.printer.step(now)
        while self.page and (self.page.done or now >= self._gives_up_at):
            self._move_on()
            self._on_change()
            due = self.printer.step(now)
        due = min(due or inf, self._gives_up_at)
        return None if due == inf else due

    def frame(self) -> Frame | None:
        if self.page is None:
            return None
        frame = render(self.page.view())
        return frame._replace(pages=_framed(frame.pages)) if isinstance(self.page, Pattern) else frame

    def _move_on(self) -> None:
        self.page = next(self._stages, None) or next(self._report, None)
        self._gives_up_at = self._clock() + self.page.patience if self.page else inf


def _framed(pages: bytes) -> bytes:
    """A line along the very edge of the glass, and a chequered band inside its top and bottom."""
    pixels = bytearray(pages)
    for x in range(WIDTH):
        pixels[x] |= 0b00001101 if x // 2 % 2 else 0b00110001
        pixels[(_FRAME_PAGES - 1) * WIDTH + x] |= 0b01011000 if x // 2 % 2 else 0b01000110
    for page in range(_FRAME_PAGES):
        pixels[page * WIDTH] = pixels[(page + 1) * WIDTH - 1] = 0x7F if page == _FRAME_PAGES - 1 else 0xFF
    return bytes(pixels)
