"""The end of the self-test: keeping what it found, and reporting that on the screen, paper and stick."""

import re
from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from operator import attrgetter

from firmware_py.config.last_fault import last_fault
from firmware_py.selftest.mistakes import Finding
from firmware_py.selftest.pages import FindingsPage, TrialPage
from firmware_py.selftest.report_file import write_report
from firmware_py.selftest.trials import BAUD, CONTROLLER, PACE, PROFILE, Trials, laid_out
from firmware_py.stick.stick import Errand
from hw.printed_line import PrintedLine, Style
from hw.supply import LOW_VOLTAGE

_WORDS = {CONTROLLER: "Screen", BAUD: "Baud rate", PROFILE: "Printer", PACE: "Seconds a line"}
_SAVING = Finding("Send it on", "ROLL saves this report to a USB stick.")


def report(trials: Trials) -> Iterator[TrialPage]:
    """Keep the settings that were found, print the report, and yield the page that shows it."""
    bench, printer = trials.bench, trials.printer
    oled = bench.devices.oled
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
    summary = _summary(trials)
    faults = trials.findings
    bench.say("\n".join(map(str, (summary, *notes))))
    # An error's own words may name a secret of the GM's, so only the screen has them.
    public_notes = [Finding(title, re.sub(r"(, line \d+): .*", r"\1.", text)) for title, text in notes]
    lines = [line for finding in (*faults, summary, *public_notes) for line in laid_out(*finding)]
    trials.print([PrintedLine(Style.TALL, "SELF-TEST"), *lines])

    def save() -> None:
        write = partial(write_report, trials, [summary, *faults, *public_notes])
        bench.stick.start(Errand(write, _saved, saving=True))

    if bench.stick.drive:
        save()
    yield FindingsPage([summary, *faults, *notes, _SAVING], save)
    oled.drive_as(trials.settings.display.controller, bench.clock())


def _keep(trials: Trials) -> Iterator[Finding]:
    """Store what was found, put it to use, and say what is kept."""
    if not trials.found:
        return
    found = {name: trials.found[name] for name in _WORDS if trials.found.get(name)}
    try:
        trials.settings = trials.bench.setup.settings_store.keep(trials.found)
    except OSError as error:
        lines = "\n".join(f"{name} = {value!r}" for name, value in found.items())
        trials.find("Not kept", f"{error.strerror}. Put these lines at the top of hardware.toml:\n{lines}")
        return
    trials.bench.adopt(trials.settings, trials.printer_answers)
    for name, value in found.items():
        given = attrgetter(name)(trials.settings)
        if given != value:
            line = f"{name.partition('.')[2]} = {given}"
            trials.find("Overridden", f"hardware.toml has {line}. Take it out, and {value} is used.")
    yield Finding("Kept on the box", "\n".join(f"{_WORDS[name]}: {value}" for name, value in found.items()))


def _summary(trials: Trials) -> Finding:
    untested = trials.untested.copy()
    if trials.bench.devices.root is None:
        untested.append("the Pi's set-up")
    if not trials.bench.supply.sensed:
        untested.append("the supply")
    text = f"Faults found: {len(trials.findings) or 'none'}."
    return Finding("Result", f"{text}\nNot tested: {', '.join(untested)}." if untested else text)


def _saved(outcome: Future[None]) -> str:
    """The few words that say how the save ended."""
    if error := outcome.exception():
        return f"Not saved: {getattr(error, 'title', str(error)).lower()}"
    return "Saved. Pull the stick"
