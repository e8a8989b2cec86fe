"""A record of many rolls, played by the real box with its card's waits turned off."""

from itertools import cycle

from firmware_py.app.box import Box, Setup
from firmware_py.dice.dealer import Dealer
from hw.keys import Key


def play(folder, rolls):
    box = Box(Setup(folder), Dealer(), on_open=lambda count, name: None, self_test=print, power_off=print)
    box._store._db.execute("PRAGMA synchronous = OFF")
    for seat in "1234":
        for key in (seat, *"7220", "ROLL", "PUSH"):
            box.press(Key(key))
    for _, seat in zip(range(rolls - 4), cycle("1234")):
        for key in (seat, "ROLL", "PUSH"):
            box.press(Key(key))
    assert box.session.journal.snapshot.counts["Rolls"] == rolls
    box.close()
