"""The spool, as the box goes from one campaign's folder to another's."""

import random

import pytest

from firmware_py.printing.cursor import MARKS_FILE
from firmware_py.record.reader import FILE_NAME
from firmware_py.record.store import Store
from hw.printed_line import PrintedLine, Style
from tests.printing.rig import slip


class Campaigns:
    """Each slip has a number of its own, whichever record it is in."""

    def __init__(self, rig):
        self.rig, self.here, self.slips = rig, "first", 0
        self.left = {}

    def switch(self, name):
        rig = self.rig
        self.left[self.here] = rig.record_folder, rig.store, rig.count, rig.name
        self.here = name
        if name in self.left:
            rig.record_folder, rig.store, rig.count, rig.name = self.left[name]
        else:
            rig.record_folder = rig.folder / name
            rig.store = Store(rig.record_folder)
            rig.new_record()
        rig.spool.attach(rig.record_folder, rig.count, rig.name)

    def roll(self, length=4):
        self.slips += 1
        self.rig.append(slip(self.slips, length=length), feed=True)


@pytest.fixture
def campaigns(build):
    yield (campaigns := Campaigns(build("auto")))
    campaigns.rig.spool.close()
    for name, (_, store, *_) in campaigns.left.items():
        if name != campaigns.here:
            store.close()


def test_the_slips_of_the_campaign_left_come_first_and_the_switch_does_not_wait(campaigns):
    rig = campaigns.rig
    campaigns.roll(length=20)
    campaigns.roll()
    rig.spool.say([PrintedLine(Style.PLAIN, "notice")])
    rig.run(2)
    sent = len(rig.virtual.received)
    campaigns.switch("second")
    assert len(rig.virtual.received) == sent
    campaigns.roll()
    assert rig.settle() == [*slip(1, length=20), *slip(2), "notice", *slip(3)]
    campaigns.switch("first")
    campaigns.roll()
    assert rig.settle()[-8:] == slip(3) + slip(4)
    assert [path.parent for path in rig.folder.rglob("printer.json")] == [rig.folder]


@pytest.mark.parametrize(("switch", "seconds"), [("out_of_paper", 100), ("off", 10), ("off", 100)])
def test_they_wait_for_the_printer_and_are_counted(campaigns, switch, seconds):
    rig = campaigns.rig
    campaigns.roll()
    rig.settle()
    setattr(rig.virtual, switch, True)
    campaigns.roll()
    campaigns.switch("second")
    campaigns.roll()
    rig.run(seconds)
    assert rig.spool.waiting == 2
    setattr(rig.virtual, switch, False)
    assert [line for line in rig.settle() if line != "COPY"] == slip(1) + slip(2) + slip(3)


@pytest.mark.parametrize("mishap", ["restart", "unreadable"])
def test_if_they_cannot_be_printed_now_they_print_on_the_return(campaigns, mishap):
    rig = campaigns.rig
    campaigns.roll()
    campaigns.switch("second")
    campaigns.roll()
    if mishap == "restart":
        rig.restart()
        assert rig.settle() == slip(2)
    else:
        (rig.folder / FILE_NAME).rename(rig.folder / "away")
        assert rig.settle() == slip(2)
        (rig.folder / "away").rename(rig.folder / FILE_NAME)
    campaigns.switch("first")
    assert rig.settle() == slip(2) + slip(1)


def test_a_long_reprint_waits_for_the_return(campaigns):
    rig = campaigns.rig
    for _ in range(30):
        campaigns.roll()
    rig.settle()
    rig.reprint(1, 30)
    rig.run(10)
    campaigns.switch("second")
    campaigns.roll()
    assert rig.settle()[-4:] == slip(31) and not rig.spool.reprinting
    campaigns.switch("first")
    assert rig.settle()[-5:] == slip(30, copy=True) and rig.text.count("COPY") == 30


@pytest.mark.parametrize("seed", range(10))
def test_no_switching_loses_a_slip_or_repeats_one_unmarked(campaigns, seed):
    chance, rig = random.Random(seed), campaigns.rig
    campaigns.roll(length=9)
    rig.settle()
    for _ in range(25):
        match chance.choice(["roll", "roll", "switch", "switch", "paper", "restart"]):
            case "roll":
                campaigns.roll(length=9)
            case "switch":
                campaigns.switch(chance.choice(["first", "second", "third"]))
            case "paper":
                rig.virtual.out_of_paper = not rig.virtual.out_of_paper
                rig.run(4)
            case "restart":
                rig.cut_power()
        rig.run(chance.choice([0, 1, 5]))
    rig.virtual.out_of_paper = False
    for name in ("first", "second", "third"):
        campaigns.switch(name)
    text = "\n".join(rig.settle())
    for n in range(1, campaigns.slips + 1):
        assert "\n".join(slip(n, length=9)) in text
        assert text.count(f"#{n:04}") - text.count(f"COPY\n#{n:04}") <= 1
    assert "no note" not in text


@pytest.mark.parametrize("offset", [20, 4096 + 20])
def test_a_damaged_slot_of_the_marks_loses_nothing_and_marks_any_repeat(build, offset):
    rig = build("auto")
    rig.roll()
    rig.settle()
    rig.roll()
    rig.run(1)
    path = rig.folder / MARKS_FILE
    damaged = bytearray(path.read_bytes())
    damaged[offset] ^= 1
    path.write_bytes(damaged)
    rig.cut_power()
    assert rig.settle()[-5:] == slip(2, copy=True)
