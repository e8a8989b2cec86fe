"""Pulling the plug over and over on one card: once as it grows, and then `--cuts` times."""

import random
from itertools import cycle, islice

from hw.keys import Key
from tests.card import disks
from tests.soak import Follower

# It cannot fall short, so no choice is left open, and one press puts the whole slip on record.
CHECK = "1 9 2 1 0"


def cut_while_growing(pi, card, chance):
    """Once the partition has grown, as its file system follows it."""

    def table():
        with card.open("rb") as file:
            return file.read(disks.SECTOR)

    small = table()
    pi.wait(lambda: table() != small, "growing the partition")
    # The card's file is sparse, so it takes more room as new parts of it are written.
    room = card.stat().st_blocks + chance.randint(0, 1000)
    pi.wait(lambda: card.stat().st_blocks >= room, "growing the file system")


def cut_while_booting(pi, card, chance):
    """From the first write to the card on: as it is repaired and mounted, or the record is opened."""
    for _ in range(chance.randint(1, 12)):
        written = card.stat().st_mtime_ns
        pi.wait(lambda at=written: card.stat().st_mtime_ns > at or pi.paper, "writing to the card")


def cut_while_committing(pi, card, chance):
    """At one of the writes that follow ROLL, or else as the screen begins to change."""
    shown = pi.glass.frame
    pi.touch(Key.ROLL)
    for _ in range(chance.randint(1, 4)):
        written = card.stat().st_mtime_ns
        pi.wait(lambda at=written: card.stat().st_mtime_ns > at or pi.glass.frame != shown, "the commit")


def cut_while_printing(pi, card, chance):
    lines = len(pi.paper) + chance.randint(1, 5)
    pi.touch(Key.ROLL)
    pi.wait(lambda: len(pi.paper) >= lines, "printing")


BEFORE_PLAY = {"growing": cut_while_growing, "booting": cut_while_booting}
IN_PLAY = {"committing": cut_while_committing, "printing": cut_while_printing}


def test_nothing_shown_or_printed_is_lost_and_the_card_always_starts_again(workshop, card, tmp_path, request):
    chance = random.Random(request.config.getoption("--cut-seed"))
    follower = Follower(tmp_path / "data/rollbox")

    def examine(pi):
        disks.copy_data(card, follower.data.parent)
        follower.after_run("\n".join(pi.paper), "\n".join(line for line in pi.log if "rollbox: " in line))

    for moment in ["growing", *islice(cycle(["booting", *IN_PLAY]), request.config.getoption("--cuts"))]:
        before = follower.seen.copy()
        with workshop.plugged_in(card) as pi:
            if moment in BEFORE_PLAY:
                BEFORE_PLAY[moment](pi, card, chance)
            else:
                pi.start().press(CHECK)
                pi.wait_for_paper()
                form = pi.glass.frame
                IN_PLAY[moment](pi, card, chance)
        examine(pi)
        gained = follower.seen - before
        print(f"Cut while {moment}: {follower.count} entries, {gained['throw']} new throws, {pi.paper[-1:]}")
        if pi.first_screen_at:
            assert gained["opening"] == 1, "The box had started, but the record does not say so"
        if moment in IN_PLAY and pi.glass.frame != form:
            assert gained["throw"] == 1, "A roll was on the screen, but is not on record"

    with workshop.plugged_in(card) as pi:
        pi.start().press(f"{CHECK} ROLL")
        pi.wait_for_growth()
        pi.power_off()
    examine(pi)
    follower.at_end()
    assert disks.partitions(card)[disks.DATA][0] + disks.data_bytes(card) == disks.CARD_BYTES
