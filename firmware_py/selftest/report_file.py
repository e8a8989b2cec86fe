"""self-test.txt on the stick: the one file that a builder sends to whoever is helping them."""

import platform
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib import metadata
from pathlib import Path
from statistics import median

from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.record.reader import RecordError
from firmware_py.record.record import Record
from firmware_py.selftest.mistakes import Finding, text_of
from firmware_py.selftest.trials import Trials
from firmware_py.stick.drive import Drive
from firmware_py.stick.layout import HOME
from hw.storage import sync

FILE_NAME = "self-test.txt"
_COMMITS = 21
_FILES = {
    "Board": ["proc/device-tree/model"],
    "Kernel": ["proc/sys/kernel/osrelease"],
    "The card": ["etc/rollbox-versions"],
    "The start, in seconds of the kernel's clock": ["run/start-times", "run/rollbox/start-times"],
}


def write_report(trials: Trials, findings: Sequence[Finding], drive: Drive) -> None:
    """Write the findings to the stick, with a description of the box that they were made on."""
    text = "\n\n".join(map(str, ["rollbox self-test", *findings, *_made_on(trials)]))
    folder = drive.root / HOME
    folder.mkdir(exist_ok=True)
    (folder / FILE_NAME).write_text(f"{text}\n", encoding="utf-8")
    for path in (folder / FILE_NAME, folder, drive.root):
        sync(path)
    drive.await_unmount()


def _made_on(trials: Trials) -> Iterator[Finding]:
    """The board, the software, the settings and the card's speed."""
    root = trials.bench.devices.root
    for title, names in _FILES.items():
        text = "".join(text_of(root / name) for name in names) if root else ""
        yield Finding(title, text.strip("\0\n") or "Not known")
    packages = sorted(f"{each.name} {each.version}" for each in metadata.distributions())
    yield Finding("Versions", f"Python {platform.python_version()}\n{', '.join(packages)}")
    yield Finding("Settings", "\n".join(map(str, vars(trials.settings).values())))
    yield Finding("A commit on this card", _time_commits(trials.bench.setup.data / "commit-trial"))


def _time_commits(folder: Path) -> str:
    """Time some commits on the card. They go to a record of their own, and are about as large as a roll's."""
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
