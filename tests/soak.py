"""Kill a playing box at random moments, over and over on one record: `python -m tests.soak`.

The seed fixes the keys and the plan of kills. The dice, and exactly where a kill lands, differ on every run.
"""

import argparse
import os
import random
import re
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from anyascii import anyascii

from firmware_py.export.formats import pieces
from firmware_py.record.entry import whole
from firmware_py.record.reader import FILE_NAME, Reader, copy_of
from firmware_py.verify import verify_file
from rules import catalogue

ROLLBOX = [sys.executable, "-c", "import sys; from firmware_py.cli import main; sys.exit(main())"]
PATIENCE_SECONDS = 120
MOMENTS = ("start-up", "any time", "a commit", "a printed line")

# Each letter d becomes a digit.
PHRASES = {
    "d": 10,
    "ROLL": 12,
    "PUSH": 8,
    "GIVE": 5,
    "*": 3,
    "#": 2,
    "d ROLL": 10,
    "d ROLL ROLL": 3,
    "d d d ROLL": 6,
    "d d d d d ROLL": 10,
    "d d d d d d d d ROLL": 2,
    "# d": 4,
    "# d d d d d d d ROLL ROLL": 4,
    "# 9 1 1 d d ROLL": 1,
    "# 9 2": 0.5,
    "# GIVE d d PUSH ROLL": 1,
    "# 9 3 PUSH": 1,
    "# 0 1 d d d ROLL": 0.5,
    "# 0 2 ROLL": 0.3,
    "# 0 3 d ROLL": 0.2,
    "# 0 6 PUSH": 0.3,
}
DEADLOCK = "# 1 1 5 d 2 5 d ROLL PUSH PUSH d ROLL d ROLL d ROLL d ROLL"


def table_for(game):
    rolls = 'rolls = { one = "d20+5", mixed = "2d%+4dF-3d6ro<=3kh2+4d2!", pool = "5d10>=8!" }\n'
    return f'game = "{game}"\n' + (rolls if game == "dice" else "")


def random_keys(rng, game, phrases):
    weights = PHRASES | ({DEADLOCK: 10} if game == "rustbelt" else {})
    keys, maybe_in_box_menu = [], False
    for key in " ".join(rng.choices(list(weights), list(weights.values()), k=phrases)).split():
        key = rng.choice("0111222333445566789") if key == "d" else key
        # Only a 0 opens the box's menu, and a # always leaves it. There, 7 is Self-test, 8 is Power off, and
        # 0 leads to other campaigns, whose records the follower does not follow.
        keys.append("1" if maybe_in_box_menu and key in ("7", "8", "0") else key)
        maybe_in_box_menu = key == "0" or (maybe_in_box_menu and key != "#")
    return " ".join(keys) + " "


def letters(text):
    """What is left of some lines whichever way the printer spells and wraps them."""
    return "".join(anyascii(text).split())


class Follower:
    """Follows one record and all its paper from kill to kill, and asserts what must hold."""

    def __init__(self, data):
        self.data = data
        self.seen = Counter()
        self.count, self._hash, self._kind = 0, None, None
        self._slips = {}  # each slip's letters, by its number
        self._printed = {}  # the most of each that has been on paper
        self._thrown = set()
        self._unfinished = self._correction = None

    def after_run(self, paper, log):
        assert not log, f"the box logged a fault:\n{log}"
        assert not list(self.data.glob("damaged-*")), "the record was set aside"
        if (self.data / FILE_NAME).exists():
            verdict = verify_file(self.data)
            assert verdict.sound and "second copy" not in verdict.report, verdict.report
            self._read_record()
        else:
            assert not self.count, "the record is gone"
        self._read_paper(paper)

    def at_end(self):
        unprinted = [n for n, text in self._slips.items() if self._printed.get(n, 0) < len(text)]
        assert not unprinted, f"slips never printed in full: {unprinted}"

    def _read_record(self):
        with closing(Reader(self.data / FILE_NAME)) as reader:
            if self.count:  # The chain is sound, so this one hash vouches for all before it.
                hashes = [entry["hash"] for entry in reader.entries(self.count, self.count)]
                assert hashes == [self._hash], f"entries up to {self.count} were lost or changed"
            for entry in reader.entries(self.count + 1):
                self._read_entry(entry)
                self.count, self._hash, self._kind = entry["n"], entry["hash"], entry["kind"]

    def _read_entry(self, entry):
        n, kind, play = entry["n"], entry["kind"], entry.get("play")
        self.seen[kind] += 1
        text = "".join(letters(text) for _, text in entry["lines"])
        self._slips[entry["slip"]] = self._slips.get(entry["slip"], "") + text
        assert kind != "notice", f"entry {n} reports a fault: {text}"
        if kind == "void":
            assert entry["data"]["cause"] == "asked for", f"entry {n} is a void that nobody asked for"
        if kind == "void bids":
            asked_for = letters("All agree") in text
            assert asked_for or self._kind == "opening", f"entry {n} voids bids unasked, but not at a restart"
        if kind == "correction":
            self._correction = n
        if kind == "opening" and self._unfinished:
            self.seen["restart in mid-play"] += 1
        if kind == "throw":
            # A hand with no shape is the dice that a correction found to be missing from one thrown before.
            hands = {
                (play, hand["index"], None if hand["shape"] else (self._correction, hand["label"]))
                for hand in entry["data"]["hands"]
            }
            assert not hands & self._thrown, f"entry {n} throws the same dice again"
            self._thrown |= hands
            self.seen["throw with no game yet"] += 1
        entry = whole(entry)
        if play:
            assert self._unfinished in (None, play), f"entry {n} abandons play {self._unfinished}"
            self._unfinished = None if kind == "void" or entry.get("move", {}).get("done") else play
        if "move" in entry:
            self.seen[f"throw in {entry['move']['game']}"] += self.seen.pop("throw with no game yet", 0)

    def _read_paper(self, paper):
        slip, at, copy = None, 0, False
        for line in filter(str.strip, paper.splitlines()):
            if line == "COPY":
                copy = True
                continue
            if header := re.match(r"#(\d{4,})  ", line):
                slip, at = int(header[1]), 0
                assert copy or slip not in self._printed, f"slip {slip} printed twice, with no COPY"
                self.seen["copy"] += copy
            else:
                assert not copy, f"COPY is not at the top of a slip: {line!r}"
            recorded = self._slips.get(slip, "").startswith(letters(line), at)
            assert recorded, f"slip {slip} printed what is not recorded: {line!r}"
            at, copy = at + len(letters(line)), False
            self._printed[slip] = max(at, self._printed.get(slip, 0))


class PoweredOff(Exception):
    """The end of an evening offers it, so random keys come to it now and then."""


class Run:
    """One life of the box."""

    def __init__(self, folder, keys):
        self._data, self._log = folder / "data", folder / "log"
        command = [*ROLLBOX, "sim", "--keys", "-", "--data", self._data, "--table", folder / "table.toml"]
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, bufsize=0
            )
        self._paper = b""
        self._give_up_at = time.monotonic() + PATIENCE_SECONDS
        self._process.stdin.write(keys.encode())  # The keys fit in the pipe, so this does not wait.

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def _listen(self, seconds):
        if select.select([self._process.stdout], [], [], seconds)[0]:
            self._paper += os.read(self._process.stdout.fileno(), 1 << 16)
        if self._process.poll() == 0:
            raise PoweredOff
        assert self._process.poll() in (None, 0), f"the box stopped by itself:\n{self._log.read_text()}"
        assert time.monotonic() < self._give_up_at, f"the box hangs:\n{self._log.read_text()}"

    def play_for(self, seconds):
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._listen(left)

    def play_to_line(self, count):
        while self._paper.count(b"\n") < count:
            self._listen(1)

    def play_to_commit(self):
        """Until SQLite's log is next written to, or first appears."""
        before = self._log_state()
        while self._log_state() == before:
            self._listen(0)

    def _log_state(self):
        with suppress(FileNotFoundError):
            status = (self._data / f"{FILE_NAME}-wal").stat()
            return status.st_mtime_ns, status.st_size
        return None

    @property
    def killed(self):
        return self._process.returncode == -signal.SIGKILL

    def end(self, *, kill):
        """The paper and the log."""
        if kill:
            self._process.kill()
        rest, _ = self._process.communicate(timeout=PATIENCE_SECONDS)
        log = self._log.read_text()
        assert self._process.returncode == 0 or (kill and self.killed), f"the box failed:\n{log}"
        return (self._paper + rest).decode(), log


def play_until(run, moment, rng, start_seconds):
    if moment == "start-up":
        # Most of the start is imports, and the card is touched at its end.
        if rng.random() < 0.5:
            run.play_to_commit()
        else:
            run.play_for(start_seconds * rng.uniform(0.5, 1.1))
        return
    run.play_to_line(rng.randint(1, 150))
    if moment == "any time":
        run.play_for(rng.uniform(0, 0.05))
    elif moment == "a commit":
        run.play_to_commit()


def time_to_start(folder):
    """On a record of its own, so that the soak's can be killed while it is being made."""
    folder.mkdir()
    (folder / "table.toml").touch()
    began = time.monotonic()
    with Run(folder, "") as run:
        run.play_to_line(1)
        return time.monotonic() - began


def soak(folder, kills, seed, progress=lambda done: None):
    """Returns how often each thing happened. Raises AssertionError at the first fault."""
    rng, follower, games = random.Random(seed), Follower(folder / "data"), list(catalogue.TITLES)
    start_seconds = time_to_start(folder / "trial")
    # A few kills to a game, so that a change of game also meets a play left unfinished.
    stint = max(1, min(10, kills // len(games)))
    kill = 0
    while kill < kills:
        game = games[kill // stint % len(games)]
        (folder / "table.toml").write_text(table_for(game))
        moment = rng.choice(MOMENTS) if kill else "start-up"
        with Run(folder, random_keys(rng, game, 1500)) as run:
            with suppress(PoweredOff):
                play_until(run, moment, rng, start_seconds)
            follower.after_run(*run.end(kill=True))
        follower.seen[f"kill at {moment}" if run.killed else "power off"] += 1
        kill += run.killed
        progress(kill)
    with Run(folder, "") as run:
        follower.after_run(*run.end(kill=False))
    follower.at_end()
    assert verify_file(copy_of(follower.data / FILE_NAME)) == verify_file(follower.data), "the copy is behind"
    with closing(Reader(follower.data / FILE_NAME)) as reader, (folder / "record.jsonl").open("wb") as out:
        out.writelines(pieces(reader, "jsonl"))
    assert verify_file(folder / "record.jsonl") == verify_file(follower.data), "the export is not the record"
    return follower.seen + Counter(entry=follower.count)


def report(soak, rounds, seed, unit, *, every):
    """Run a soak in a scratch folder, which a failure leaves behind, and print what it saw."""
    folder = Path(tempfile.mkdtemp(prefix="rollbox-soak-"))
    print(f"Seed {seed}. After a failure, the data is left in {folder}", flush=True)

    def progress(done):
        if done % every == 0:
            print(f"{done} {unit}", flush=True)

    seen = soak(folder, rounds, seed, progress)
    shutil.rmtree(folder)
    print(*(f"{times:7} {what}" for what, times in sorted(seen.items())), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    report(soak, arguments.kills, arguments.seed, "kills", every=50)
    print(f"No fault in {arguments.kills} kills.")


if __name__ == "__main__":
    main()
