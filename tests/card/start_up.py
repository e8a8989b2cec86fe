"""The card's start beside another's, on the emulated Pi: `python -m tests.card.start_up OTHER.img.xz`.

The two are started in turn, so that whatever else this computer is doing slows both alike.
"""

import argparse
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.card import BUILD, disks
from tests.card.firmware import bytes_loaded
from tests.card.workshop import Workshop

# With the second, each instruction on any core takes a nanosecond, however busy this computer is.
CLOCKS = {"real time": (), "counted instructions": ("-icount", "shift=0,sleep=off")}


def start(workshop, folder, options):
    """Seconds from the kernel's start to the first pixels, and to the box's first screen."""
    with workshop.plugged_in(disks.flash(workshop.image, folder / "card.img"), *options) as pi:
        pi.wait(lambda: pi.first_screen_at, "its first screen")
    return pi.first_pixels_at, pi.first_screen_at


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        cards = [Workshop(Path(ours), BUILD / "rollbox.img.xz"), Workshop(Path(theirs), arguments.other)]
        loaded = [bytes_loaded(card.boot, "Zero 2 W") / 1e6 for card in cards]
        print(f"The firmware loads {loaded[0]:.1f} MB, against {loaded[1]:.1f} MB.")
        for clock, options in CLOCKS.items():
            runs = [[start(card, Path(ours), options) for card in cards] for _ in range(arguments.runs)]
            print(f"By {clock}:", *(f"{a:.2f} and {b:.2f} against {c:.2f} s." for (a, b), (_, c) in runs))
            pixels, ready = (median(new[n] / old[1] for new, old in runs) for n in (0, 1))
            print(f"  Median ratios: first pixels {pixels:.2f}, ready {ready:.2f}.", flush=True)


if __name__ == "__main__":
    main()
