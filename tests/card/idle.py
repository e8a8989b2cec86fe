"""What an idle box costs on the emulated Pi, beside the bare script: `python -m tests.card.idle`.

The two run at the same time, so that whatever else this computer is doing slows both alike.
"""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.card import disks
from tests.card.workshop import Workshop
from tests.systemd import REPO

SECONDS = 30
PROCESSES = {"rollbox": "$(box)", "bare script": "$(grep -l ^python3 /proc/[0-9]*/comm | cut -d / -f 3)"}


def start_bare_script(pi):
    """Its button moves to a pin that the box does not hold."""
    script = (REPO / "tests/bench/bare.py").read_bytes().replace(b"Button(17)", b"Button(4)")
    pi.on_card(f"echo {base64.b64encode(script).decode()} | base64 -d >/tmp/bare.py")
    before = pi.drawn_at
    pi.on_card("cd /tmp; GPIOZERO_PIN_FACTORY=lgpio python3 bare.py &")
    pi.wait(lambda: pi.drawn_at > before, "the bare script's picture")
    pi.shell("sleep 10")


def totals(pi, process):
    """The Pi's clock, and all the process's threads' wake-ups and seconds of processor time."""
    clock, *words = pi.shell(f"cut -d ' ' -f 1 /proc/uptime; cat /proc/{process}/task/*/schedstat").split()
    return float(clock), sum(map(int, words[2::3])), sum(map(int, words[::3])) / 1e9


def main():
    with TemporaryDirectory() as folder:
        workshop = Workshop(Path(folder))
        with workshop.plugged_in(disks.flash(workshop.image, Path(folder, "card.img"))) as pi:
            pi.start().wait_for_growth()
            pi.wait_for_paper()
            start_bare_script(pi)
            before = [totals(pi, process) for process in PROCESSES.values()]
            pi.shell(f"sleep {SECONDS}")
            after = [totals(pi, process) for process in PROCESSES.values()]
    rates = []
    for name, first, last in zip(PROCESSES, before, after, strict=True):
        seconds, wakes, busy = (end - start for start, end in zip(first, last, strict=True))
        rates.append((wakes / seconds, busy / seconds))
        print(f"{name}: {wakes / seconds:.0f} wake-ups a second, {busy / seconds:.1%} of a core")
    wakes, busy = (box / bare for box, bare in zip(*rates, strict=True))
    print(f"Ratio: {wakes:.2f} in wake-ups and {busy:.2f} in processor time. The target is 1.1.")


if __name__ == "__main__":
    main()
