"""How long slips take through the spool, beside the virtual printer's own time. Both are in virtual time."""

from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from firmware_py.config.settings import PrinterSettings, Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.selftest.trials import PACES
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from hw.printed_line import Style

LIMIT = 1.3
RATED_LINE_SECONDS = 0.0625
PLAYER = '[[character]]\nname = "Player {0}"\nseat = {0}\nattributes = {{ tough = 5 }}\n'
TABLE = "".join(map(PLAYER.format, range(1, 5)))
PLAYED = " ".join(f"{seat} 1 0 3 0 ROLL PUSH" for seat in range(1, 5))
# Each has the keys that lead up to a slip, and then the key that prints it.
SLIPS = {"a check": ("1 1 2 1 0", "ROLL"), "an evening's end": ("# 0 6", "PUSH")}
# Each has the printer's model and baud rate, and the pace that the self-test keeps for it.
PRINTERS = {
    "confirmed, 19200 baud": ("csn-a2-2.68", 19200, None),
    "confirmed, 9600 baud": ("csn-a2-2.68", 9600, None),
    "timed by the self-test": ("csn-a2-2.168", 19200, PACES[0]),
}


def step_as_on_a_pi(spool):
    """The simulator steps the spool whenever anything happens, so it would hear each reply too soon."""
    step, wake, due = spool.step, spool._wake, 0.0

    def woken():
        nonlocal due
        due = 0.0
        wake()

    def when_due(now):
        nonlocal due
        if due is not None and now >= due:
            due = step(now)
        return due

    spool.step, spool._wake = when_due, woken


def measure(model, baud, line_seconds, keys, last_key):
    """From the key to the last line, and the time that the head needs for those lines alone."""
    with TemporaryDirectory() as folder:
        (table := Path(folder, "table.toml")).write_text(TABLE)
        settings = Settings(printer=PrinterSettings(baud=baud, line_seconds=line_seconds))
        fitted = Settings(printer=PrinterSettings(baud=baud, profile=model))
        lines = []

        def note(line):
            lines.append((rig.now, line))

        setup = Setup(Path(folder, "data"), table)
        with closing(
            rig := Rig(setup, Dealer(entropy=Random(1).randbytes), settings, fitted=fitted, on_line=note)
        ):
            step_as_on_a_pi(rig.spool)
            for key in parse_keys(f"{PLAYED} {keys}"):
                rig.press(key)
            rig.finish_printing()
            lines.clear()
            start = rig.now
            rig.press(*parse_keys(last_key))
            rig.finish_printing()
            assert len(lines) > 4 and rig.printer.dropped == 0
    height = sum(1.8 if line.style in (Style.TALL, Style.HUGE) else 1 for _, line in lines)
    return lines[-1][0] - start, height * RATED_LINE_SECONDS


def rows():
    for printer, fitted in PRINTERS.items():
        for slip, keys in SLIPS.items():
            yield f"Paper, {slip}, {printer} / the printer's own", *measure(*fitted, *keys), LIMIT, "s"


if __name__ == "__main__":
    for name, ours, own, *_ in rows():
        print(f"{name}: {ours:.2f} s / {own:.2f} s = {ours / own:.2f}x")
