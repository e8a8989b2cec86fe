"""The end of the self-test: keeping what it found, and telling it on the screen, the paper and the stick."""

import re
from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from firmware_py.config.last_fault import last_fault
from firmware_py.config.settings import Settings
from firmware_py.selftest.mistakes import Finding, read_power
from firmware_py.selftest.pages import FindingsPage, TrialPage
from firmware_py.selftest.saved_page import save_page
from firmware_py.selftest.trials import BAUD, CONTROLLER, PACE, PROFILE, Trials, describe, laid_out
from hw.printed_line import PrintedLine, Style

_WORDS = {CONTROLLER: "Screen", BAUD: "Baud rate", PROFILE: "Printer", PACE: "Seconds a line"}
_SAVING = Finding("Send it on", "ROLL saves this report to a USB stick.")


def report(trials: Trials) -> Iterator[TrialPage]:
    bench, printer = trials.bench, trials.printer
    oled, root = bench.devices.oled, bench.devices.root
    printer.drop(but=1)
    oled.drive_as(str(trials.found.get(CONTROLLER, bench.devices.settings.display.controller)), bench.clock())
    if printer.fault:
        trials.find("No printer", f"{printer.fault}. Check port under [printer], and that the UART is on.")
    if stuck := " ".join(sorted(bench.stuck())):
        trials.find("Stuck keys", f"{stuck}\nFree the key, or find the wires that touch.")
    for finding in read_power(root, bench.supply) if root else ():
        trials.find(*finding)
    settings, kept = _keep(trials)
    summary, faults = _summary(trials), trials.findings
    notes = [*kept, *(Finding("Last fault", cause) for cause in [last_fault(bench.setup.data)] if cause)]
    for finding in (summary, *notes):
        bench.say(describe(finding))
    # An error's own words may name a secret of the GM's, so only the screen has them.
    told = [Finding(title, re.sub(r"(, line \d+): .*", r"\1.", text)) for title, text in notes]
    lines = [line for finding in (*faults, summary, *told) for line in laid_out(*finding)]
    trials.print([PrintedLine(Style.TALL, "SELF-TEST"), *lines])
    save = partial(save_page, bench, settings, [summary, *faults, *told])
    if bench.stick.drive:
        save()
    yield FindingsPage([summary, *faults, *notes, _SAVING], save)
    oled.drive_as(settings.display.controller, bench.clock())


def _keep(trials: Trials) -> tuple[Settings, list[Finding]]:
    """Store what was found, and put it to use. Returns the settings now in force, and what is kept."""
    bench, found = trials.bench, {key: trials.found[key] for key in _WORDS if trials.found.get(key)}
    if not trials.found:
        return bench.devices.settings, []
    try:
        settings = bench.setup.settings_store.keep(trials.found)
    except OSError as error:
        lines = "\n".join(f"{key} = {value!r}" for key, value in found.items())
        trials.find("Not kept", f"{error.strerror}. Put these lines at the top of hardware.toml:\n{lines}")
        return bench.devices.settings, []
    bench.adopt(settings, trials.printer_answers)
    for key, value in found.items():
        if (given := attrgetter(key)(settings)) != value:
            line = f"{key.partition('.')[2]} = {given}"
            trials.find("Overridden", f"hardware.toml has {line}. Take it out, and {value} is used.")
    return settings, [Finding("Kept on the box", "\n".join(f"{_WORDS[key]}: {found[key]}" for key in found))]


def _summary(trials: Trials) -> Finding:
    untested = trials.untested + ["the Pi's set-up"] * (trials.bench.devices.root is None)
    untested += ["the supply"] * (not trials.bench.supply.sensed)
    text = f"Faults found: {len(trials.findings) or 'none'}."
    return Finding("Result", f"{text}\nNot tested: {', '.join(untested)}." if untested else text)
