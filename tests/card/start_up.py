"""The card's start beside another's, on the emulated Pi: `python -m tests.card.start_up OTHER.img.xz`.

The two are started in turn, so that whatever else this computer is doing slows both alike. QEMU skips
the Pi's boot firmware, so that part of the start is an estimate.
"""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.card import BUILD, disks
from tests.card.firmware import seconds_before_kernel
from tests.card.workshop import Workshop

# Each instruction on any core then takes a nanosecond, however busy this computer is.
COUNTED = ("-icount", "shift=0,sleep=off")


def start(workshop, folder, options):
    """Seconds from the kernel's start to the first pixels, and to the box's first screen."""
    with workshop.plugged_in(disks.flash(workshop.image, folder / "card.img"), *options) as pi:
        pi.wait(lambda: pi.first_screen_at, "its first screen")
    return pi.first_pixels_at, pi.first_screen_at


def report(label, runs, before=(0, 0)):
    """`before` is what each card spends before its kernel's clock starts."""
    pixels, ready = (before[0] + median(new[n] for new, _ in runs) for n in (0, 1))
    baseline = before[1] + median(old[1] for _, old in runs)
    times = f"first pixels at {pixels:.2f} s and ready at {ready:.2f} s, against {baseline:.2f} s"
    print(f"{label}: {times}. The ratios are {pixels / baseline:.2f} and {ready / baseline:.2f}.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        cards = [Workshop(Path(ours), BUILD / "rollbox.img.xz"), Workshop(Path(theirs), arguments.other)]

        def starts(options):
            return [[start(card, Path(ours), options) for card in cards] for _ in range(arguments.runs)]

        firmware = [seconds_before_kernel(card.boot) for card in cards]
        print(f"The firmware takes an estimated {firmware[0]:.2f} s, against {firmware[1]:.2f} s.")
        report("In real time, from the kernel's start", starts(()))
        counted = starts(COUNTED)
        report("In counted time, from the kernel's start", counted)
        report("In counted time, from plugging in", counted, firmware)


if __name__ == "__main__":
    main()
