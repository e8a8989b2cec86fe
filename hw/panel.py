"""Three buttons, each between its pin and ground, and the keypad: from edges to presses, which click.

A key counts as soon as it is read as closed, and cannot count again until it has been open and quiet for
QUIET_SECONDS. Edges only start the work, since the printer's current can put spikes on a lead. While a key
is down its level is read again and again, so a lost edge does no harm.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf

from gpiozero import Factory, Pin

from hw.buzzer import Buzzer
from hw.gpio import Pins, take
from hw.keypad import COLUMNS, Keypad
from hw.keys import BUTTONS, Key

QUIET_SECONDS = 0.025
TAP_SECONDS = 0.005  # A button that no read finds closed still counts, if its edges were this far apart.
STUCK_SECONDS = 5.0
RESCAN_SECONDS = 0.015
# A key that shares a column with a stuck one makes no edge, so scans must be closer than a tap is long.
STUCK_RESCAN_SECONDS = 0.04


@dataclass(slots=True)
class _Hold:
    """A key that is down, or has not yet been open for long enough to count as released."""

    since: float
    counted: bool = False
    ends: float | None = None  # When the key will count as released, or None while its contact is closed.


class Panel:
    """The driver of the keys and the buzzer. It calls `wake` from another thread when it needs a step."""

    def __init__(self, factory: Factory, pins: Pins, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._seconds_between = factory.ticks_diff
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

        self._edges: deque[tuple[Key | int, float, int]] = deque()  # A column is known by its index.
        self._unread_since: dict[Key, float] = {}  # A button's fall is kept until it reads as closed.
        self._callbacks = []  # gpiozero holds them only weakly.
        sources: list[tuple[Key | int, Pin]] = [*self._buttons.items(), *enumerate(columns)]
        for source, pin in sources:
            self._callbacks.append(partial(self._note_edge, source))
            pin.edges, pin.when_changed = "both", self._callbacks[-1]

        # A key that is down at the start is no press, and is taken to be stuck.
        self._holds = {key: _Hold(since=-inf, counted=True) for key in self._read(rescan=True)}
        self._stuck: frozenset[Key] = frozenset()
        self._due = inf

    def step(
        self, now: float, on_key: Callable[[Key, float], None], on_stuck: Callable[[frozenset[Key]], None]
    ) -> float | None:
        """Report each new press and any change in the stuck keys, and return when to come back."""
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        rescan = now >= self._due
        closed = self._read(rescan)
        tapped = []
        for source, ticks, level in edges:
            if isinstance(source, Key) and self._ends_a_tap(source, ticks, level):
                tapped.append(source)
            # A scan makes no edges on an open column, so there too a fall is a bounce.
            if not level and source not in self._keypad.low_columns:
                on_this_wire = [source] if isinstance(source, Key) else COLUMNS[source]
                for key in self._holds.keys() & on_this_wire:
                    self._holds[key].ends = None
        for key in (*tapped, *sorted(closed)):
            self._unread_since.pop(key, None)
            if self._counts(key, now):
                self.buzzer.click()
                on_key(key, now)
        was_stuck = self._stuck
        self._due = min(self._age_holds(closed, now), inf if rescan else self._due)
        if self._stuck != was_stuck:
            on_stuck(self._stuck)
        if not self._holds and not self._keypad.low_columns:
            self._due = inf
        due = min(self._due, self.buzzer.step(now))
        return due if due < inf else None

    def _note_edge(self, source: Key | int, ticks: float, level: int) -> None:
        """Queue an edge. A failure here would end lgpio's one callback thread, and so every key."""
        self._edges.append((source, ticks, level))
        self._wake()

    def _ends_a_tap(self, button: Key, ticks: float, level: int) -> bool:
        """Note a button's edge, and say whether it ends a press that was over before any read saw it."""
        fell_at = self._unread_since.pop(button, None)
        if not level:
            self._unread_since[button] = ticks
            return False
        return fell_at is not None and self._seconds_between(ticks, fell_at) >= TAP_SECONDS

    def _read(self, rescan: bool) -> set[Key]:
        self._keypad.read(rescan=rescan)
        return {key for key, pin in self._buttons.items() if not pin.state} | self._keypad.closed

    def _counts(self, key: Key, now: float) -> bool:
        """Note that a key is closed, and say whether that is a new press."""
        hold = self._holds.setdefault(key, _Hold(since=now))
        hold.ends = None
        doubtful = self._keypad.doubtful and key not in BUTTONS
        if hold.counted or doubtful or key in self._stuck:
            return False
        hold.counted = True
        return True

    def _age_holds(self, closed: set[Key], now: float) -> float:
        """Drop the keys that are released, note those that are stuck, and say when to look again."""
        # A column can be low with no key found, if the key bounced open during the scan.
        due = now + RESCAN_SECONDS if self._keypad.low_columns and not self._keypad.closed else inf
        for key, hold in list(self._holds.items()):
            if key not in closed:
                if hold.ends is None:
                    hold.ends = now + QUIET_SECONDS
                if now < hold.ends:
                    due = min(due, hold.ends)
                else:
                    del self._holds[key]
                    self._stuck -= {key}
            elif now - hold.since >= STUCK_SECONDS:
                self._stuck |= {key}
                due = min(due, now + STUCK_RESCAN_SECONDS)
            else:
                due = min(due, now + RESCAN_SECONDS)
        return due
