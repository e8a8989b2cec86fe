import json
import os
import platform
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from rules import catalogue
from tests.bench import jobs, long_record, paper, repair, stick

STARTS, ROUNDS, CHECKS, IDLE_SECONDS = 21, 5, 100, 60
missed = []


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, text=True, **options).stdout


def printer_port():
    """A port whose far end reads everything and says nothing."""
    far, near = os.openpty()

    def drain():
        with suppress(OSError):
            while os.read(far, 4096):
                pass

    threading.Thread(target=drain, daemon=True).start()
    return os.ttyname(near)


def probe(who, checks=0, idle=0):
    """`who` is "bare", "empty" for a box with a new record, or the folder of a record."""
    data = scratch / "empty" if who == "empty" else who
    if who == "empty":
        shutil.rmtree(data, ignore_errors=True)
    elif who != "bare":
        (data / "spool.marks").unlink(missing_ok=True)  # The last run's slips count as printed.
    plan = ["bare" if who == "bare" else "box", str(time.monotonic()), str(checks), str(idle)]
    options = ["--data", str(data), "--settings", str(scratch / "hardware.toml")]
    watchdog = {**os.environ, "WATCHDOG_USEC": "60000000"}
    return json.loads(python("-m", "tests.bench.probe", *plan, *options, env=watchdog))


def command(*arguments):
    """Its processor time, and its peak memory in MB."""
    script = "import sys; from firmware_py.cli import main; sys.exit(main(sys.argv[1:]))"
    child = subprocess.Popen([sys.executable, "-c", script, *map(str, arguments)], stdout=subprocess.DEVNULL)
    peak = 0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        # Not rusage's figure, which counts this process's memory from before the exec.
        status = Path(f"/proc/{child.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) if "VmHWM:" in status else peak
        time.sleep(0.02)
    child.returncode = ended[1]
    assert child.returncode == 0
    return ended[2].ru_utime + ended[2].ru_stime, peak / 1024


def row(measure, ours, other, limit, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    met = ours / other <= limit
    missed.extend([] if met else [measure])
    cells = [f"{ours * scale:.3g} {unit}", f"{other * scale:.3g} {unit}", f"{ours / other:.2f}x"]
    print(f"| {measure} | {' | '.join(cells)} | {limit:.3g}x | {'met' if met else 'MISSED'} |", flush=True)


def side_by_side(runs, *everyone, **plan):
    """Taking turns, so that a busy spell on this machine falls on all alike."""
    turns = [[probe(who, **plan) for who in everyone] for _ in range(runs)]
    return list(zip(*turns, strict=True))


def middle(runs, name):
    return median(run[name] for run in runs)


def presses(runs):
    rolls = [roll for run in runs for roll in run["rolls"]]
    digits = [digit for run in runs for digit in run["digits"]]
    return digits, [total for total, _ in rolls], [commit for _, commit in rolls]


def p99(times):
    return quantiles(times, n=100)[98]


Path("build").mkdir(exist_ok=True)
# Not the system's scratch folder, which may be in memory, where a commit costs nothing.
with TemporaryDirectory(dir="build") as folder:
    scratch = Path(folder).absolute()
    (scratch / "hardware.toml").write_text(f'[printer]\nport = "{printer_port()}"')
    python("-m", "compileall", "-q", "rules", "hw", "firmware_py", "tests/bench")
    short, long = scratch / "short", scratch / "long"
    long_record.play(short, 10_000)
    long_record.play(long, 100_000)
    one, twenty = scratch / "one", scratch / "twenty"
    long_record.play(one, 100)
    long_record.play(twenty, 100, campaigns=20)
    os.sync()
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Measure | rollbox | Compared with | Ratio | Target | |\n|---|---|---|---|---|---|")

    bare, empty, full = side_by_side(ROUNDS, "bare", "empty", long, checks=CHECKS)
    (_, baseline, _), (digits, rolls, commits), (full_digits, full_rolls, _) = map(
        presses, (bare, empty, full)
    )
    started_bare, started_empty, started_full, of_one, of_twenty = side_by_side(
        STARTS, "bare", "empty", long, one, twenty
    )
    row("A digit to pixels, median / baseline", median(digits), median(baseline), 1 / 3)
    row("ROLL to pixels, median / baseline", median(rolls), median(baseline), 0.85)
    row("ROLL to pixels, 99th percentile / baseline", p99(rolls), p99(baseline), 1.1)
    row(
        "Start to first screen / baseline", middle(started_empty, "start"), middle(started_bare, "start"), 1.5
    )
    row("Peak memory / baseline", middle(empty, "memory"), middle(bare, "memory"), 1.5, "MB")
    row("100,000 rolls: start / empty", middle(started_full, "start"), middle(started_empty, "start"), 1.1)
    row("100,000 rolls: a digit / empty", median(full_digits), median(digits), 1.1)
    row("100,000 rolls: ROLL, median / empty", median(full_rolls), median(rolls), 1.1)
    row("100,000 rolls: memory / empty", middle(full, "memory"), middle(empty, "memory"), 1.1, "MB")
    row("20 campaigns: start / one campaign", middle(of_twenty, "start"), middle(of_one, "start"), 1.1)

    odds = []
    for game, title in catalogue.TITLES.items():
        ours, theirs = (
            median(float(python("-m", "tests.bench.odds", game, who)) for _ in range(5))
            for who in ("ours", "icepool")
        )
        row(f"Odds, {title} / icepool", ours, theirs, 1)
        odds.append(ours)
    row("Odds, the slowest / baseline's press", max(odds), median(baseline), 1 / 4)

    for job in (["verify"], *(["export", "--format", kind] for kind in ("jsonl", "csv", "text", "html"))):
        (few_time, few_memory), (many_time, many_memory) = (command(*job, "--data", d) for d in (short, long))
        name = " ".join(job[::2]).capitalize()
        row(f"{name}, 100,000 / 10,000 rolls: time", many_time, few_time, 11, "s")
        row(f"{name}, 100,000 / 10,000 rolls: memory", many_memory, few_memory, 1.1, "MB")

    for measured in (*jobs.rows(), *paper.rows(), *repair.rows(short, long), *stick.rows(short, long)):
        row(*measured)

    resting = probe("empty", idle=IDLE_SECONDS)
    missed += ["Idle"] * (resting["idle"] >= 0.001 or resting["writes"] > 0)
    print(f"\nIdle on mock pins: {resting['idle']:.4%} of a core, and {resting['writes']} writes.")
    print(
        f"ROLL's median is {median(rolls) * 1000:.1f} ms. "
        f"The commit takes {median(commits) * 1000:.1f} ms of that, "
        f"and {p99(commits) * 1000:.1f} ms at its own 99th percentile."
    )
    print(f"Missed: {'; '.join(missed) or 'none'}.")
