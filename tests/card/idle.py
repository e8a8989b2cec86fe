"""What an idle box costs on the emulated Pi, beside the bare script: `python -m tests.card.idle`.

QEMU counts instructions in place of time here, so the figures do not depend on this computer or its load.
"""

import base64
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.card import disks
from tests.card.workshop import Workshop
from tests.systemd import REPO

SECONDS = 20
CLOCK = ("-icount", "shift=1,sleep=off")  # An instruction takes 2 ns, which is roughly a Zero 2 W's pace.


def measure(pi, process):
    """Wake-ups a second, and the percentage of one core, over all the process's threads."""
    read = f"cut -d ' ' -f 1 /proc/uptime; cat /proc/{process}/task/*/schedstat"
    readings = pi.shell(f"sleep 10; {read}; echo ,; sleep {SECONDS}; {read}").split(",")
    (t0, *before), (t1, *after) = ([float(word) for word in reading.split()] for reading in readings)
    nanoseconds, _, wakes = (sum(after[n::3]) - sum(before[n::3]) for n in range(3))
    return wakes / (t1 - t0), nanoseconds / 1e7 / (t1 - t0)


def main():
    with TemporaryDirectory() as folder:
        workshop = Workshop(Path(folder))
        with workshop.plugged_in(disks.flash(workshop.image, Path(folder, "card.img")), *CLOCK) as pi:
            pi.start().wait_for_growth()
            box = measure(pi, "$(box)")
            script = base64.b64encode((REPO / "tests/bench/bare.py").read_bytes()).decode()
            pi.on_card(f"systemctl stop rollbox; echo {script} | base64 -d >/tmp/bare.py")
            beginning = pi.drawn_at
            pi.on_card("cd /tmp; GPIOZERO_PIN_FACTORY=lgpio python3 bare.py &")
            pi.wait(lambda: pi.drawn_at > beginning, "the bare script's picture")
            bare = measure(pi, "$(pidof python3)")
    for name, (wakes, share) in {"rollbox": box, "bare script": bare}.items():
        print(f"{name}: {wakes:.0f} wake-ups a second, {share:.2f}% of a core")
    print(f"ratio: {box[0] / bare[0]:.2f} in wake-ups, {box[1] / bare[1]:.2f} in processor time (target 1.1)")


if __name__ == "__main__":
    main()
