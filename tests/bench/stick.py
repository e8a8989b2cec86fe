"""Saving to a stick while someone plays: `python -m tests.bench.stick DATA STICK`.

It is `rollbox run` on mock pins, with a folder for the stick. It saves twice, since the second also reads
the first, and writes one line of JSON.
"""

import json
import os
import subprocess
import sys
import threading
import time
from itertools import cycle, pairwise
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

WATCHDOG_SECONDS = 2  # The unit allows 60.
NOTICEABLE_SECONDS = 0.1
PACE_SECONDS = 0.6


def rows(short, long):
    """Each is a measure, our figure, another to compare it with, the limit of their ratio, and the unit."""
    few, many = map(probe, (short, long))
    yield "Two saves, 100,000 / 10,000 rolls: processor time", many["seconds"], few["seconds"], 11, "s"
    yield "Two saves, 100,000 / 10,000 rolls: memory", many["memory"], few["memory"], 1.1, "MB"
    yield "Saving: the watchdog's longest wait / its limit", many["hunger"], WATCHDOG_SECONDS, 1, "s"
    yield "Saving: a press, median / noticeable", median(many["presses"]), NOTICEABLE_SECONDS, 0.25, "ms"
    yield "Saving: a press, slowest / noticeable", max(many["presses"]), NOTICEABLE_SECONDS, 1, "ms"


def probe(data):
    with TemporaryDirectory(dir=data.parent) as stick:
        command = [sys.executable, "-m", "tests.bench.stick", data, stick]
        watchdog = {**os.environ, "WATCHDOG_USEC": str(WATCHDOG_SECONDS * 10**6)}
        found = json.loads(subprocess.run(command, stdout=subprocess.PIPE, env=watchdog, check=True).stdout)
        [record] = Path(stick).glob("rollbox/*/record-gm.jsonl")
        assert record.stat().st_size > 0.99 * (data / "record.copy").stat().st_size - 100_000
    return found


def play(wires, boxes, fed, presses, saves):
    from hw.keys import Key

    def press(key):
        wires.down(Key(key))
        time.sleep(0.05)
        wires.up(Key(key))
        time.sleep(PACE_SECONDS)

    box, keys = boxes.get(), cycle(("1", "ROLL", "PUSH"))
    for _ in range(2):
        for key in "#004":
            press(key)
        while box.stick.errand:
            press(next(keys))
    memory = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    hunger = max(later - earlier for earlier, later in pairwise([*fed, time.monotonic()]))
    print(
        json.dumps({"seconds": sum(saves), "memory": memory, "hunger": hunger, "presses": presses}),
        flush=True,
    )
    os.kill(os.getpid(), 15)


def after(owner, name, then):
    """Call `then` with the function's arguments, each time that it returns."""
    function = getattr(owner, name)

    def watched(*arguments):
        result = function(*arguments)
        then(*arguments)
        return result

    setattr(owner, name, watched)


def main(data, stick):
    import smbus2

    from firmware_py import cli
    from firmware_py.app.box import Box
    from firmware_py.pi import main_loop
    from firmware_py.stick import save
    from firmware_py.stick.drive import Drive
    from hw import gpio
    from hw.virtual.panel import VirtualPanel

    wires, boxes, fed, presses, saves = VirtualPanel(gpio.Pins()), SimpleQueue(), [], [], []
    bus = dict.fromkeys(("write_i2c_block_data", "i2c_rdwr", "close"), lambda *_: None)
    smbus2.SMBus = lambda port: SimpleNamespace(**bus)
    gpio.require_pi, gpio.open_factory = lambda: None, lambda chip: wires.factory
    cli.STICK, Drive.present = Path(stick).absolute(), True
    after(Box, "open", boxes.put)
    after(Box, "press", lambda box, key, at: presses.append(time.monotonic() - at))
    after(main_loop, "notify", lambda message: fed.append(time.monotonic()))
    after(save, "save", lambda *_: saves.append(time.thread_time()))
    threading.Thread(target=play, args=(wires, boxes, fed, presses, saves), daemon=True).start()
    settings = Path(stick) / "hardware.toml"
    settings.write_text(f'[printer]\nport = "{os.ttyname(os.openpty()[1])}"')
    cli.main(["run", "--data", data, "--settings", str(settings)])


if __name__ == "__main__":
    main(*sys.argv[1:])
