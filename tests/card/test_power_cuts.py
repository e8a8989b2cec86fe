"""Pulling the plug over and over on one card. `--cuts 30` does it 30 times."""

import random
from itertools import cycle, islice

from hw.keys import Key
from tests.card import disks
from tests.soak import Witness

# It cannot fall short, so no choice is left open, and one press puts the whole slip on record.
CHECK = "1 7 2 0 1"
MOMENTS = ("booting", "committing", "printing")


def cut_while_booting(pi, card, chance):
    """From the first write to the card on: repairing it, starting the record, or growing the partition."""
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


def test_nothing_shown_or_printed_is_lost_and_the_card_always_starts_again(workshop, card, tmp_path, request):
    chance = random.Random(1)
    witness = Witness(tmp_path / "data/rollbox")

    def examine(pi):
        disks.copy_data(card, witness.data.parent)
        witness.after_run("\n".join(pi.paper), "\n".join(line for line in pi.log if "rollbox: " in line))

    for moment in islice(cycle(MOMENTS), request.config.getoption("--cuts")):
        before = witness.seen.copy()
        with workshop.plugged_in(card) as pi:
            if moment == "booting":
                cut_while_booting(pi, card, chance)
            else:
                pi.start().press(CHECK)
                pi.wait_for_paper()
                form = pi.glass.frame
                {"committing": cut_while_committing, "printing": cut_while_printing}[moment](pi, card, chance)
        examine(pi)
        gained = witness.seen - before
        print(f"Cut while {moment}: {witness.count} entries, {gained['throw']} new throws, {pi.paper[-1:]}")
        if pi.first_screen_at:
            assert gained["opening"] == 1, "The box had started, but the record does not say so"
        if moment != "booting" and pi.glass.frame != form:
            assert gained["throw"] == 1, "A roll was on the screen, but is not on record"

    with workshop.plugged_in(card) as pi:
        pi.start().press(f"{CHECK} ROLL")
        pi.wait_for_growth()
        pi.wait_for_paper()
    examine(pi)
    witness.at_end()
    assert disks.partitions(card)[disks.DATA][0] + disks.data_bytes(card) == disks.CARD_BYTES
