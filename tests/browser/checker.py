"""docs/check.html, as a visitor uses it."""

import re
from pathlib import Path

from firmware_py.verify import verify_file

_IN_THE_MANUAL = Path(__file__).parents[2] / "docs/check.html"
_LABELS = {"key": "Key line", "die": "Die", "faces": "Faces", "cut": "Cut", "zero": "Key 0"}

# Where a file is not JSON at all, the two readers may word it differently.
_UNREADABLE = re.compile("JSON|nested too deeply")


class Checker:
    def __init__(self, tab, file=_IN_THE_MANUAL):
        self.tab = tab
        if tab.url != file.as_uri():
            tab.goto(file.as_uri())

    def choose(self, path):
        self.tab.set_input_files("input[type=file]", [])
        self.tab.set_input_files("input[type=file]", path)

    def status(self):
        return self.tab.locator("[role=status]:not(:empty)").text_content(timeout=300_000)

    def agrees_on(self, path):
        """Fails unless it says of an export what `rollbox verify` does. Returns verify's verdict."""
        self.choose(path)
        verdict, status = verify_file(path), self.status()
        if not verdict.report.startswith("entry "):
            # Verify lists only the latest closing slips, and the checker all of them.
            told = [line.strip() for line in verdict.report.splitlines() if "earlier not shown" not in line]
            assert status.splitlines()[0] == told[0]
            assert set(told) <= set(status.splitlines())
        elif _UNREADABLE.search(verdict.report):
            assert status.partition(":")[0] == verdict.report.partition(":")[0]
        else:
            assert status == verdict.report
        return verdict

    def slip(self, *more, **typed):
        """What it says of a slip, in a fresh tab. `more` holds the fields of each further key line."""
        self.tab.reload()
        for place, fields in enumerate([typed, *more]):
            if place:
                self.tab.get_by_role("button", name="Add another key line").click()
            for name, text in fields.items():
                self.tab.get_by_label(re.compile(f"^{_LABELS[name]} ")).last.fill(text)
        self.tab.get_by_role("button", name="Check the slip").click()
        return self.tab.text_content("#slip-verdict")


def is_too_wide(tab):
    return tab.evaluate("document.documentElement.scrollWidth > innerWidth")
