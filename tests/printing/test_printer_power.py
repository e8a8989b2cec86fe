"""A printer that loses power sends a break, which reads as 00, and perhaps some junk on its way down."""

import random

import pytest

from tests.printing.rig import slip

SENSING = [
    *[("auto", model) for model in ("csn-a2-2.68", "csn-a2-2.168")],
    *[(model, model) for model in ("csn-a2-old", "csn-a2-2.68", "csn-a2-2.168", "epson")],
]


def go_off(rig, chance, outage, junk=b""):
    """Switch the printer off at some moment in a slip, and on again."""
    rig.roll()
    rig.settle()
    rig.roll(length=12)
    rig.run(until=lambda: b"#0002" in rig.virtual.received)
    rig.run(chance.uniform(0, 12 * rig.virtual._line_seconds))
    rig.virtual._replies.append((rig.now, junk))
    rig.run(0.2 if junk else 0)
    rig.virtual.off = True
    rig.run(outage)
    rig.virtual.off = False
    rig.roll()
    text = "\n".join(rig.settle())
    assert "\n".join(slip(2, length=12)) in text and "\n".join(slip(3)) in text
    assert text.count("#0002") - text.count("COPY\n#0002") <= 1


@pytest.mark.parametrize(("profile", "model"), SENSING)
@pytest.mark.parametrize("seed", range(8))
def test_a_slip_is_copied_however_short_the_outage(build, profile, model, seed):
    chance = random.Random(seed)
    rig = build(profile, model=model, line_seconds=chance.choice([0.0625, 0.3, 0.7]))
    go_off(rig, chance, outage=[0.001, 0.2, 2, 40][seed % 4])


@pytest.mark.parametrize(("profile", "model"), SENSING)
@pytest.mark.parametrize("seed", range(4))
def test_junk_from_a_failing_printer_confirms_nothing(build, profile, model, seed):
    chance = random.Random(seed)
    rig = build(profile, model=model, line_seconds=0.7)
    go_off(rig, chance, outage=chance.choice([0.2, 10]), junk=chance.choice([b"\xf0", b"\x80", b"\xfe\xff"]))


@pytest.mark.parametrize("seed", range(8))
def test_a_printer_that_says_00_for_paper_is_still_believed_and_its_break_is_not(build, seed):
    chance = random.Random(seed)
    rig = build("auto", model="csn-a2-2.68", line_seconds=chance.choice([0.0625, 0.7]))
    rig.virtual.junk = b"\0"
    go_off(rig, chance, outage=chance.choice([0.2, 2, 40]))
    copies, start = rig.text.count("COPY"), rig.now
    rig.roll(length=20)
    assert rig.settle()[-20:] == slip(4, length=20) and rig.text.count("COPY") == copies
    assert rig.now - start < 1.5 * 23 * rig.virtual._line_seconds


@pytest.mark.parametrize(("profile", "model"), SENSING)
def test_switching_an_idle_printer_off_and_on_costs_no_copy(build, profile, model):
    rig = build(profile, model=model)
    rig.roll()
    rig.settle()
    rig.virtual.off = True
    rig.run(5)
    rig.virtual.off = False
    rig.roll()
    assert rig.settle() == slip(1) + slip(2)
