"""The network may set the clock only after the box has started."""

from contextlib import closing

import pytest

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.record.reader import FILE_NAME
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from firmware_py.verify import verify_file

DATE = "2031-05-06"
ROLL, CHOOSE, END = "1 7 2 9 9 ROLL", "GIVE", "# 0 6 PUSH"


@pytest.mark.parametrize(
    ("before", "after"),
    [("", f"{ROLL} {CHOOSE} {ROLL} {CHOOSE}"), (ROLL, f"{CHOOSE} {ROLL}"), (f"{ROLL} {CHOOSE}", END)],
)
def test_the_evening_still_gets_its_date_once_and_between_slips(tmp_path, before, after):
    clock = [None]
    with closing(Rig(Setup(tmp_path, today=lambda: clock[0]), Dealer(), Settings())) as rig:
        for keys in (before, after):
            for key in parse_keys(keys):
                rig.press(key)
            clock[0] = DATE
        rig.finish_printing()
    paper = [line.text for line in rig.printer.paper]
    [dated] = [line for line in paper if DATE in line]
    assert dated.split()[1:] == ["DATE", DATE]
    assert not any("see #" in line for line in paper)
    assert verify_file(tmp_path / FILE_NAME).sound
