"""Records of many rolls, played by the real box with its screen and its card's waits left out."""

from contextlib import closing
from itertools import cycle

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.sim.rig import Rig
from hw.keys import Key


def play(folder, rolls, campaigns=1):
    with closing(Rig(Setup(folder), Dealer(), Settings())) as rig:
        opened = rig.box.campaigns
        _roll(opened, rolls)
        for number in range(2, campaigns + 1):
            opened.switch(opened.shelf.add(f"Number {number}"))
            _roll(opened, rolls)


def _roll(campaigns, rolls):
    navigator = campaigns.navigator
    campaigns._record._store._db.execute("PRAGMA synchronous = OFF")
    for seat in "1234":
        for key in (seat, *"7220", "ROLL", "PUSH"):
            navigator.press(Key(key))
    for _, seat in zip(range(rolls - 4), cycle("1234")):
        for key in (seat, "ROLL", "PUSH"):
            navigator.press(Key(key))
    assert navigator.campaign.journal.snapshot.counts["Rolls"] == rolls
    campaigns._record.tidy()
