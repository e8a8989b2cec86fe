"""The end of the self-test: keeping what it found, and telling it on the screen, the paper and the stick."""

import platform
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from importlib import metadata
from operator import attrgetter
from pathlib import Path
from statistics import median

from firmware_py.config.last_fault import last_fault
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.record.reader import RecordError
from firmware_py.record.record import Record
from firmware_py.selftest.mistakes import Finding, text_of
from firmware_py.selftest.pages import FindingsPage, TrialPage
from firmware_py.selftest.trials import BAUD, CONTROLLER, PACE, PROFILE, Trials, laid_out
from firmware_py.stick.drive import Drive
from firmware_py.stick.layout import HOME
from firmware_py.stick.stick import Errand
from hw.printed_line import PrintedLine, Style
from hw.storage import sync
from hw.supply import LOW_VOLTAGE

FILE_NAME = "self-test.txt"
_COMMITS = 21
_WORDS = {CONTROLLER: "Screen", BAUD: "Baud rate", PROFILE: "Printer", PACE: "Seconds a line"}
_SAVING = Finding("Send it on", "ROLL saves this report to a USB stick.")
_FILES = {
    "Board": ["proc/device-tree/model"],
    "Kernel": ["proc/sys/kernel/osrelease"],
    "The card": ["etc/rollbox-versions"],
    "The start, in seconds of the kernel's clock": ["run/start-times", "run/rollbox/start-times"],
}


def report(trials: Trials) -> Iterator[TrialPage]:
    bench, printer, oled = trials.bench, trials.printer, trials.bench.devices.oled
    printer.drop(but=1)
    oled.drive_as(str(trials.found.get(CONTROLLER, bench.devices.settings.display.controller)), bench.clock())
    if printer.fault:
        trials.find("No printer", f"{printer.fault}. Check port under [printer], and that the UART is on.")
    if stuck := " ".join(sorted(bench.stuck())):
        trials.find("Stuck keys", f"{stuck}\nFree the key, or find the wires that touch.")
    bench.supply.look()
    if bench.supply.sagged:
        trials.find("Low voltage", LOW_VOLTAGE)
    notes = [*_keep(trials)]
    if cause := last_fault(bench.setup.data):
        notes.append(Finding("Last fault", cause))
    summary, faults = _summary(trials), trials.findings
    bench.say("\n".join(map(str, (summary, *notes))))
    # An error's own words may name a secret of the GM's, so only the screen has them.
    told = [Finding(title, re.sub(r"(, line \d+): .*", r"\1.", text)) for title, text in notes]
    lines = [line for finding in (*faults, summary, *told) for line in laid_out(*finding)]
    trials.print([PrintedLine(Style.TALL, "SELF-TEST"), *lines])

    def save() -> None:
        bench.stick.start(Errand(partial(_write, trials, [summary, *faults, *told]), _saved, saving=True))

    if bench.stick.drive:
        save()
    yield FindingsPage([summary, *faults, *notes, _SAVING], save)
    oled.drive_as(trials.settings.display.controller, bench.clock())


def _keep(trials: Trials) -> Iterator[Finding]:
    """Store what was found, put it to use, and say what is kept."""
    if not trials.found:
        return
    found = {key: trials.found[key] for key in _WORDS if trials.found.get(key)}
    try:
        trials.settings = trials.bench.setup.settings_store.keep(trials.found)
    except OSError as error:
        lines = "\n".join(f"{key} = {value!r}" for key, value in found.items())
        trials.find("Not kept", f"{error.strerror}. Put these lines at the top of hardware.toml:\n{lines}")
        return
    trials.bench.adopt(trials.settings, trials.printer_answers)
    for key, value in found.items():
        if (given := attrgetter(key)(trials.settings)) != value:
            line = f"{key.partition('.')[2]} = {given}"
            trials.find("Overridden", f"hardware.toml has {line}. Take it out, and {value} is used.")
    yield Finding("Kept on the box", "\n".join(f"{_WORDS[key]}: {value}" for key, value in found.items()))


def _summary(trials: Trials) -> Finding:
    untested = trials.untested + ["the Pi's set-up"] * (trials.bench.devices.root is None)
    untested += ["the supply"] * (not trials.bench.supply.sensed)
    text = f"Faults found: {len(trials.findings) or 'none'}."
    return Finding("Result", f"{text}\nNot tested: {', '.join(untested)}." if untested else text)


def _write(trials: Trials, findings: Sequence[Finding], drive: Drive) -> None:
    """The one page that a builder sends back."""
    page = "\n\n".join(map(str, ["rollbox self-test", *findings, *_made_on(trials)]))
    (folder := drive.root / HOME).mkdir(exist_ok=True)
    (folder / FILE_NAME).write_text(f"{page}\n", encoding="utf-8")
    for path in (folder / FILE_NAME, folder, drive.root):
        sync(path)
    drive.await_unmount()


def _saved(outcome: Future[None]) -> str:
    if error := outcome.exception():
        return f"Not saved: {getattr(error, 'title', str(error)).lower()}"
    return "Saved. Pull the stick"


def _made_on(trials: Trials) -> Iterator[Finding]:
    root = trials.bench.devices.root
    for title, names in _FILES.items():
        text = "".join(text_of(root / name) for name in names) if root else ""
        yield Finding(title, text.strip("\0\n") or "Not known")
    packages = sorted(f"{each.name} {each.version}" for each in metadata.distributions())
    yield Finding("Versions", f"Python {platform.python_version()}\n{', '.join(packages)}")
    yield Finding("Settings", "\n".join(map(str, vars(trials.settings).values())))
    yield Finding("A commit on this card", _time_commits(trials.bench.setup.data / "commit-trial"))


def _time_commits(folder: Path) -> str:
    """They go to a record of their own, and each is about as large as a roll's."""
    times = []
    try:
        with closing(Record(folder)) as record:
            for _ in range(_COMMITS):
                start = time.perf_counter()
                record.journal.write([Draft(Kind.NOTICE, [], {"filling": "x" * 1500})])
                times.append((time.perf_counter() - start) * 1000)
    except RecordError as error:
        return error.sentence
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    return f"{median(times):.1f} ms at the median of {_COMMITS}, and {max(times):.1f} ms at the most"
