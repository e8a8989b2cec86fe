"""Repairs of the oldest play that can have one: `python -m tests.bench.repair` for records of its own."""

import shutil
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.dice.dealer import Dealer
from firmware_py.record.history import MOST_PLAYS
from firmware_py.sim.rig import Rig
from firmware_py.sim.script import parse_keys
from tests.bench import long_record

TARGET_SECONDS, RUNS = 0.05, 5
TO_THE_OLDEST = "# 9 7" + " ROLL" * ((MOST_PLAYS - 1) // 9) + f" {(MOST_PLAYS - 1) % 9 + 1}"
# The new Challenge is 22, which none of the benchmark's rolls has already.
REPAIRS = {"void": "3 PUSH", "correction": "1 2 2 2 ROLL PUSH", "take back": "2 GIVE"}


def slowest_press(folder, kind):
    """From the key to the pixels, with the commit, for the slowest key from the list to the repair's end."""
    with closing(Rig(Setup(folder), Dealer(), Settings())) as rig:
        rig.finish_printing()
        journal, times = rig.box.campaigns.navigator.campaign.journal, []
        oldest, before = journal.snapshot.history.plays[-MOST_PLAYS].id, journal.snapshot.n
        for key in parse_keys(f"{TO_THE_OLDEST} {REPAIRS[kind]}"):
            rig.advance(1)
            began = time.perf_counter()
            rig.box.press(key, rig.now)
            times.append(time.perf_counter() - began)
        repair = next(journal.reader.entries(before + 1))
        assert (repair["kind"], repair["play"]) == (kind, oldest)
    return max(times)


def rows(*records):
    """Each run has a fresh copy of the record, and a box that has just started."""
    for record in records:
        for kind in REPAIRS:
            times = []
            for _ in range(RUNS):
                copy = shutil.copytree(record, record.with_name("repaired"))
                (copy / "spool.marks").unlink(missing_ok=True)  # Its slips count as printed.
                times.append(slowest_press(copy, kind))
                shutil.rmtree(copy)
            yield f"A {kind} {MOST_PLAYS} plays back, {record.name} record", median(times), TARGET_SECONDS, 1


if __name__ == "__main__":
    Path("build").mkdir(exist_ok=True)
    with TemporaryDirectory(dir="build") as scratch:
        short, long = Path(scratch, "short"), Path(scratch, "long")
        long_record.play(short, 200)
        long_record.play(long, 10_000)
        for measure, seconds, *_ in rows(short, long):
            print(f"{measure}: {seconds * 1000:.0f} ms")
