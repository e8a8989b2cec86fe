"""The buttons, the keypad and the buzzer as wires on gpiozero's mock pins."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from hw.gpio import Pins
from hw.keypad import LAYOUT
from hw.keys import BUTTONS, Key

ZERO_2_W = "902120"


class _Wire(MockPin):  # type: ignore[misc]
    """A mock pin that keeps no history, and whose level as an input comes from the circuit."""

    _state: bool
    grounded = False
    highs = 0  # The Pi has driven it high this many times.
    on_switch: Callable[[], None] | None = None

    @property
    def driven(self) -> bool | None:
        """The level that the Pi puts on it, or None for an input."""
        return bool(self._state) if self._function == "output" else None

    def ground(self, grounded: bool) -> None:
        self.grounded = grounded
        if self._function == "input":
            level = self._pull == "up" and not grounded
            if level and not self._state:
                self.drive_high()
            elif self._state and not level:
                self.drive_low()

    def _change_state(self, value: bool) -> bool:
        changed: bool = value != self._state
        self._state = value
        self._last_change = self.factory.ticks()
        if changed and self._function == "output":
            if value:
                self.highs += 1
            if self.on_switch:
                self.on_switch()
        return changed

    def _set_function(self, value: str) -> None:
        self._function = value
        # lgpio drives a pin low as it becomes an output.
        self._state = value == "input" and self._pull == "up" and not self.grounded
        if self.on_switch:
            self.on_switch()

    def _set_pull(self, value: str) -> None:
        if value != self._pull:
            super()._set_pull(value)
            self.ground(self.grounded)


@cache
def _board() -> Any:
    return MockFactory(ZERO_2_W, MockPin).board_info


class VirtualPanel:
    """The panel's circuit. Give its `factory` to the drivers, and work its keys with `down` and `up`."""

    def __init__(self, pins: Pins) -> None:
        self.factory = MockFactory(ZERO_2_W, _Wire)
        self.factory._info = _board()  # The board's description is immutable, and slow to build.
        wire: Callable[[int], _Wire] = self.factory.pin
        self._buttons = dict(zip(BUTTONS, map(wire, (pins.roll, pins.give, pins.push)), strict=True))
        rows = [wire(number) for number in pins.rows]
        self._columns = [wire(number) for number in pins.columns]
        self._switches = {
            key: (row, column)
            for row, keys in zip(rows, LAYOUT, strict=True)
            for column, key in zip(self._columns, keys, strict=True)
        }
        self._closed: set[Key] = set()
        for row in rows:
            row.on_switch = self._settle
        self._buzzer = None if pins.buzzer is None else wire(pins.buzzer)

    @property
    def beeps(self) -> int:
        """How often the buzzer has started: once for a click, twice for a refusal."""
        return self._buzzer.highs if self._buzzer else 0

    def down(self, key: Key) -> None:
        self._closed.add(key)
        self._settle()

    def up(self, key: Key) -> None:
        self._closed.discard(key)
        self._settle()

    def _settle(self) -> None:
        """Give each input its level. With no diodes, a low row pulls down all that closed keys join it to."""
        low = {self._buttons[key] for key in self._closed.intersection(BUTTONS)}
        joined = [self._switches[key] for key in self._closed.difference(BUTTONS)]
        for _ in joined:  # No path has more steps than there are closed keys.
            for row, column in joined:
                if row.driven is False or row in low or column in low:
                    low.update((row, column))
        for wire in (*self._columns, *self._buttons.values()):
            if wire.grounded != (wire in low):
                wire.ground(wire in low)
