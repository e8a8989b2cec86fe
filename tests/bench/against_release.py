"""Verify, the page and a save, side by side with release 0.2.0: `python -m tests.bench.against_release`.

Each version plays the same rolls into a record of its own, and is then given the same commands. It needs git.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RELEASE = "1b7b66f"
ROOT = Path(__file__).parents[2]
SAVE = ("sim", "--data", "data", "--stick", "stick", "--keys", "# 0 0 4")
JOBS = {
    "Verify": ("verify", "--data", "data"),
    "Verify an export": ("verify", "export.jsonl"),
    "The page": ("export", "--format", "html", "--data", "data"),
    "A first save": SAVE,
    "A save over the last": SAVE,
}
PLAY = """
import pathlib, sys
from tests.bench.long_record import play
play(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
"""
# Not rusage's peak, which counts the parent's memory from before the exec.
COMMAND = """
import os, sys, time
from firmware_py.cli import main
os.chdir(sys.argv[1])
assert main(sys.argv[2:]) == 0
kilobytes = open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]
print(time.process_time(), kilobytes, file=sys.stderr)
"""


def python(tree, *arguments, out=subprocess.DEVNULL):
    """The `tree` comes first on its path. Returns what it wrote to stderr."""
    script = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(tree)!r})\n{arguments[0]}"]
    done = subprocess.run([*script, *map(str, arguments[1:])], stdout=out, stderr=subprocess.PIPE)
    assert done.returncode == 0, done.stderr.decode()
    return done.stderr.decode()


def released(folder):
    if not (tree := folder / RELEASE).exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        tree.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
    return tree


def played(tree, record, rolls):
    if not record.exists():
        shutil.rmtree(draft := record.with_suffix(".part"), ignore_errors=True)
        python(tree, PLAY, draft, rolls)
        (draft / "spool.marks").unlink(missing_ok=True)  # Its slips count as printed.
        draft.rename(record)
    return record


def one_round(tree, record, rolls):
    """Each job's processor time in seconds and peak memory in MB, on a fresh copy of the record."""
    found = {}
    with TemporaryDirectory(dir=record.parent) as folder:
        shutil.copytree(record, Path(folder, "data"))
        Path(folder, "stick").mkdir()
        with Path(folder, "export.jsonl").open("wb") as out:
            python(tree, COMMAND, folder, "export", "--data", "data", out=out)
        for job, arguments in JOBS.items():
            seconds, kilobytes = python(tree, COMMAND, folder, *arguments).split()[-2:]
            found[job] = float(seconds), int(kilobytes) / 1024
        [page] = Path(folder).glob("stick/rollbox/**/campaign.html")
        assert page.read_text().count("<article") > rolls
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rolls", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--keep", type=Path, default=ROOT / "build/against-release", help="records stay here")
    options = parser.parse_args()
    keep, rolls = options.keep.absolute(), options.rolls
    trees = {"now": ROOT, "then": released(keep)}
    for tree in trees.values():
        subprocess.run([sys.executable, "-m", "compileall", "-q", "rules", "hw", "firmware_py"], cwd=tree)
    records = {name: played(tree, keep / f"{name}-{rolls}", rolls) for name, tree in trees.items()}
    # They take turns, so that a busy spell on this machine falls on both alike.
    rounds = [
        {name: one_round(trees[name], records[name], rolls) for name in trees} for _ in range(options.rounds)
    ]
    print(f"| {rolls:,} rolls | Now | {RELEASE} | Ratio | Memory now | {RELEASE} | |\n{'|---' * 7}|")
    missed = False
    for job in JOBS:
        (ours, our_memory), (theirs, their_memory) = (
            map(median, zip(*(each[name][job] for each in rounds), strict=True)) for name in trees
        )
        missed = missed or ours > theirs
        times = f"{ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f}x"
        memory = f"{our_memory:.1f} MB | {their_memory:.1f} MB"
        print(f"| {job} | {times} | {memory} | {'MISSED' if ours > theirs else 'met'} |")
    return missed


if __name__ == "__main__":
    sys.exit(main())
