"""A spool on a real record and the real driver, with a virtual printer, in virtual time."""

import math

from firmware_py.printing.cursor import MARKS_FILE
from firmware_py.printing.spool import Spool
from firmware_py.record.entry import NO_HASH, hash_of
from firmware_py.record.store import Store
from hw.printed_line import Style
from hw.printer import Printer
from hw.printer_profiles import PROFILES
from hw.virtual.printer import VirtualPrinter


def slip(n, copy=False, length=4):
    return ["COPY"] * copy + [f"#{n:04}"] + [f"line {i} of {n} ".ljust(30, ".") for i in range(1, length)]


def millimetres(lines):
    return sum(6.75 if line.style in (Style.TALL, Style.HUGE) else 3.75 for line in lines)


class Rig:
    def __init__(self, folder, profile, model=None, connect=None, **options):
        self.folder = self.record_folder = folder
        self.profile = profile
        self.now = 0.0
        model = model or ("csn-a2-2.168" if profile in ("safe", "auto") else profile)
        self.virtual = VirtualPrinter(lambda: self.now, model=model, **options)
        self.connect = connect or self.virtual.connect
        self.shown = []
        self.store = Store(folder)
        self.new_record()
        self.start()

    def new_record(self):
        self.store.open()
        self.store.open_for_writing()
        self.store._db.execute("PRAGMA synchronous = OFF")
        self.count, self.name = 0, ""

    def start(self):
        printer = Printer(self.connect, baud=19200, profile=PROFILES[self.profile])
        self.spool = Spool(printer, self.folder, on_change=self.changed, wake=self.wake)
        self.spool.attach(self.record_folder, self.count, self.name)
        self.run(0)

    def wake(self):
        self.due = self.now

    def changed(self):
        self.shown.append((self.spool.trouble, self.spool.waiting))

    def restart(self):
        self.spool.close()
        self.start()

    def cut_power(self, seconds=20):
        """The marks stay as they were, and the printer has a supply of its own."""
        marks = {path: path.read_bytes() for path in self.folder.rglob(MARKS_FILE)}
        self.spool.close()
        for path, content in marks.items():
            path.write_bytes(content)
        self.now += seconds
        self.start()

    def append(self, lines, slip=None, **fields):
        self.count += 1
        lines = [["plain", line] if isinstance(line, str) else line for line in lines]
        entry = {"n": self.count, "previous": NO_HASH, "slip": slip or self.count, "lines": lines, **fields}
        entry["hash"] = hash_of(entry)
        self.name = self.name or entry["hash"]
        self.store.append([entry], {})
        self.spool.announce(self.count)

    def roll(self, slips=1, length=4):
        for _ in range(slips):
            self.append(slip(self.count + 1, length=length), feed=True, tear=True)

    def reprint(self, first, last):
        self.append([f"#{self.count + 1:04}"], kind="reprint", data={"first": first, "last": last}, feed=True)

    def run(self, seconds=60, until=lambda: False):
        end = self.now + seconds
        self.virtual.step(self.now)
        while self.due <= end and not until():
            self.now = max(self.now, self.due)
            due = self.spool.step(self.now)
            assert due is None or self.now <= due < math.inf
            self.due = math.inf if due is None else due
        if not until():
            self.now = end
        self.virtual.step(self.now)

    def settle(self):
        self.run(1e5, until=lambda: self.due == math.inf)
        assert self.due == math.inf
        assert self.spool.idle and self.spool.sent
        assert self.state == (None, 0)
        return self.text

    @property
    def state(self):
        return self.spool.trouble, self.spool.waiting

    @property
    def text(self):
        return [line.text for line in self.virtual.paper if line.text]
