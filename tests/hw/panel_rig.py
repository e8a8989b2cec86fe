"""The real panel driver on the virtual wires, in virtual time."""

from hw.gpio import Pins
from hw.panel import Panel
from hw.virtual.panel import VirtualPanel

PINS = Pins(buzzer=None)


class Rig:
    def __init__(self, *, down_at_start=(), wires=None):
        self.wires = wires or VirtualPanel(PINS)
        self.now = 0.0
        if not wires:
            self.wires.factory.ticks = lambda: self.now
        self.due = None
        self.woken = True  # A worker takes one step as it starts.
        self.keys, self.times, self.stuck = [], [], []
        for key in down_at_start:
            self.wires.down(key)
        self.panel = Panel(self.wires.factory, PINS, wake=self.wake)

    @property
    def row_driven_high(self):
        """That can short two pins of a real Pi."""
        return any(self.wires.factory.pin(row).highs for row in PINS.rows)

    def on_key(self, key, now):
        self.keys.append(key)
        self.times.append(now)

    def wake(self):
        self.woken = True

    def wait(self, seconds=0.0):
        """Step the panel as a worker would, and count the steps."""
        end, steps = self.now + seconds, 0
        while self.woken or (self.due is not None and self.due <= end):
            if not self.woken:
                self.now = self.due
            self.woken = False
            self.due = self.panel.step(self.now, self.on_key, self.stuck.append)
            assert self.due is None or self.due > self.now
            steps += 1
            assert steps < 10 + 300 * seconds, "the panel keeps waking itself"
        self.now = end
        return steps

    def down(self, key, seconds=0.0):
        self.wires.down(key)
        self.wait(seconds)

    def up(self, key, seconds=0.0):
        self.wires.up(key)
        self.wait(seconds)

    def tap(self, key):
        self.down(key, 0.06)
        self.up(key, 0.09)
