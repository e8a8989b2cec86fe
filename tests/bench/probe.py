"""One process under test, on mock pins and a bus that only counts: `python -m tests.bench.probe WHO PLAN...`

It writes one line of JSON. Only what both programs need is imported before the first screen.
"""

import os
import sys
import threading
import time

import smbus2
from gpiozero import Device

from hw.gpio import Pins
from hw.keys import Key
from hw.virtual.panel import VirtualPanel

BYTE_SECONDS = 9 / 400_000  # eight bits and an acknowledgement
HOLD_SECONDS = 0.035

who, born, checks, idle_seconds, *arguments = sys.argv[1:]


class Bus:
    sent = 0
    last_at = 0.0
    lit = threading.Event()

    def __init__(self, port):
        pass

    def write_i2c_block_data(self, address, control, data):
        self._count(2 + len(data))

    def i2c_rdwr(self, message):
        self._count(1 + message.len)
        if not Bus.lit.is_set() and any(bytes(message)[1:]):
            Bus.lit.set()

    def _count(self, size):
        Bus.sent += size
        Bus.last_at = time.monotonic()

    def close(self):
        pass


def press(key):
    """Processor time to the last byte, plus the time that the bytes take on the bus."""
    sent, pressed_at = Bus.sent, time.monotonic()
    commits.clear()
    wires.down(key)
    time.sleep(HOLD_SECONDS)
    while Bus.sent == sent and time.monotonic() < pressed_at + 1:
        time.sleep(HOLD_SECONDS)
    wires.up(key)
    time.sleep(HOLD_SECONDS)
    assert Bus.sent > sent, f"{key} changed nothing on the screen"
    return Bus.last_at - pressed_at + (Bus.sent - sent) * BYTE_SECONDS, sum(commits)


def proc(file, name):
    with open(f"/proc/self/{file}") as lines:  # noqa: PTH123 - pathlib would add to the baseline's imports
        return next(int(line.split()[1]) for line in lines if line.startswith(name))


def time_commits():
    from firmware_py.app import box
    from firmware_py.record.store import Store

    append = Store.append

    def timed(*given):
        began = time.monotonic()
        append(*given)
        commits.append(time.monotonic() - began)

    Store.append = timed
    box.LOCKOUT_SECONDS = 0  # So that the presses can come faster than a person's.


def measure():
    Bus.lit.wait()
    time.sleep(0.1)
    found = {"start": Bus.last_at - float(born) + Bus.sent * BYTE_SECONDS, "digits": [], "rolls": []}
    import json
    import random

    chance = random.Random(0)
    if who == "box":
        time_commits()
    for _ in range(int(checks)):
        if who == "box":
            # A whole check typed afresh. It always falls short, so ROLL always brings up the question.
            digits = (
                f"{chance.randint(1, 4)}{chance.randint(1, 9)}{chance.randint(0, 3)}2{chance.choice('05')}"
            )
            found["digits"] += [press(Key(digit))[0] for digit in digits]
        found["rolls"].append(press(Key.ROLL))
        if who == "box":
            press(Key.PUSH)
    if seconds := float(idle_seconds):
        time.sleep(20)  # for the opening slip to print
        used, written = time.process_time(), proc("io", "syscw")
        time.sleep(seconds)
        found |= {"idle": (time.process_time() - used) / seconds, "writes": proc("io", "syscw") - written}
    print(json.dumps(found | {"memory": proc("status", "VmHWM") / 1024}), flush=True)
    os.kill(os.getpid(), 15)


def fail(crash):
    threading.__excepthook__(crash)
    os._exit(1)


smbus2.SMBus = Bus
wires = VirtualPanel(Pins())
commits = []
threading.excepthook = fail
threading.Thread(target=measure, daemon=True).start()
if who == "bare":
    Device.pin_factory = wires.factory
    __import__("tests.bench.bare")
else:
    from firmware_py.cli import main
    from hw import gpio

    gpio.require_pi = lambda: None
    gpio.open_factory = lambda chip: wires.factory
    main(["run", *arguments])
