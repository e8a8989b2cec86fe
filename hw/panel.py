"""Three buttons, each between its pin and ground, and the keypad: from edges to presses, which click.

A key counts as soon as it is read as closed, and cannot count again until it has been open and quiet for
QUIET_SECONDS. Edges only start the work, since the printer's current can put spikes on a lead. While a key
is down its level is read again and again, so a lost edge does no harm.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import TypeVar

from gpiozero import Factory, Pin

from hw.buzzer import Buzzer
from hw.gpio import Pins, take
from hw.keypad import COLUMNS, Keypad
from hw.keys import BUTTONS, Key
from hw.worker import soonest

QUIET_SECONDS = 0.025
TAP_SECONDS = 0.005  # A button that no read finds closed still counts, if its edges were this far apart.
STUCK_SECONDS = 5.0
RESCAN_SECONDS = 0.015
# A key that shares a column with a stuck one makes no edge, so this must be shorter than a tap.
STUCK_RESCAN_SECONDS = 0.04

T = TypeVar("T")


def _take_all(noted: set[T]) -> list[T]:
    # One pop at a time, since the callback thread may be adding.
    return [noted.pop() for _ in range(len(noted))]


@dataclass(slots=True)
class _Hold:
    since: float
    counted: bool = False
    ends: float | None = None  # This is None while the contact is closed.


class Panel:
    """`on_key` and `on_stuck` are called from `step`, never from a pin's callback."""

    def __init__(
        self,
        factory: Factory,
        pins: Pins,
        on_key: Callable[[Key, float], None],
        on_stuck: Callable[[frozenset[Key]], None],
        wake: Callable[[], None],
    ) -> None:
        self._on_key = on_key
        self._on_stuck = on_stuck
        self._wake = wake
        self._between = factory.ticks_diff
        self.buzzer = Buzzer(None if pins.buzzer is None else take(factory, pins.buzzer, "the buzzer"), wake)
        self._buttons = {
            key: take(factory, number, f"the {key} button")
            for key, number in zip(BUTTONS, (pins.roll, pins.give, pins.push), strict=True)
        }
        rows = [take(factory, number, "a keypad row") for number in pins.rows]
        columns = [take(factory, number, "a keypad column") for number in pins.columns]
        for button in self._buttons.values():
            button.input_with_pull("up")
        self._keypad = Keypad(rows, columns)

        self._fallen: set[Key | int] = set()  # It holds buttons, and columns by their index.
        self._unread_since: dict[Key, float] = {}  # A button's fall is kept until it reads as closed.
        self._tapped: set[Key] = set()
        self._callbacks: list[Callable[[float, int], None]] = []  # gpiozero holds them only weakly.
        for key, button in self._buttons.items():
            self._watch(button, key)
        for index, column in enumerate(columns):
            self._watch(column, index)

        self._holds = {key: _Hold(since=-inf, counted=True) for key in self._read(rescan=True)}
        self._stuck: frozenset[Key] = frozenset()
        self._due = inf

    def step(self, now: float) -> float | None:
        touched, tapped = _take_all(self._fallen), _take_all(self._tapped)
        rescan = now >= self._due
        closed = self._read(rescan)
        for source in touched:
            # A scan makes no edges on an open column, so there too an edge is a bounce.
            if source not in self._keypad.low_columns:
                for key in self._holds.keys() & ([source] if isinstance(source, Key) else COLUMNS[source]):
                    self._holds[key].ends = None
        for key in (*tapped, *sorted(closed)):
            self._unread_since.pop(key, None)
            self._contact(key, now)
        self._due = min(self._age_holds(closed, now), inf if rescan else self._due)
        if not self._holds and not self._keypad.low_columns:
            self._due = inf
        return soonest(self._due if self._due < inf else None, self.buzzer.step(now))

    def _watch(self, pin: Pin, source: Key | int) -> None:
        def note_edge(ticks: float, level: int) -> None:
            try:
                if not level:
                    self._fallen.add(source)
                if isinstance(source, Key):
                    self._time_tap(source, ticks, level)
                self._wake()
            except Exception:  # It would end lgpio's one callback thread, and with it every key.
                logging.getLogger(__name__).exception("Could not wake the panel")

        self._callbacks.append(note_edge)
        pin.edges = "both"
        pin.when_changed = note_edge

    def _time_tap(self, button: Key, ticks: float, level: int) -> None:
        fell = self._unread_since.pop(button, None)
        if not level:
            self._unread_since[button] = ticks
        elif fell is not None and self._between(ticks, fell) >= TAP_SECONDS:
            self._tapped.add(button)

    def _read(self, rescan: bool) -> set[Key]:
        self._keypad.read(rescan=rescan)
        return {key for key, pin in self._buttons.items() if not pin.state} | self._keypad.closed

    def _contact(self, key: Key, now: float) -> None:
        hold = self._holds.setdefault(key, _Hold(since=now))
        hold.ends = None
        doubtful = self._keypad.doubtful and key not in BUTTONS
        if not (hold.counted or doubtful or key in self._stuck):
            hold.counted = True
            self.buzzer.click()
            self._on_key(key, now)

    def _age_holds(self, closed: set[Key], now: float) -> float:
        """Drop the keys that are released, report those that are stuck, and say when to look again."""
        # A column can be low with no key found, if the key bounced open during the scan.
        due = now + RESCAN_SECONDS if self._keypad.low_columns and not self._keypad.closed else inf
        stuck = set(self._stuck)
        for key, hold in list(self._holds.items()):
            if key not in closed:
                if hold.ends is None:
                    hold.ends = now + QUIET_SECONDS
                if now < hold.ends:
                    due = min(due, hold.ends)
                else:
                    del self._holds[key]
                    stuck.discard(key)
            elif now - hold.since >= STUCK_SECONDS:
                stuck.add(key)
                due = min(due, now + STUCK_RESCAN_SECONDS)
            else:
                due = min(due, now + RESCAN_SECONDS)
        if stuck != self._stuck:
            self._stuck = frozenset(stuck)
            self._on_stuck(self._stuck)
        return due
