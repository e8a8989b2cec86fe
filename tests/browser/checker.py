"""docs/check.html, as a visitor uses it."""

import json
import re
from pathlib import Path

from firmware_py.verify import verify_file

_IN_THE_MANUAL = Path(__file__).parents[2] / "docs/check.html"

# Where a file is not JSON at all, the two readers may word it differently.
_UNREADABLE = re.compile("JSON|nested too deeply")
_STATUS = """new Promise(resolve => (function look() {
    const text = document.querySelector("[role=status]").textContent;
    text ? resolve(text.trim()) : setTimeout(look, 2);
})())"""


class Checker:
    def __init__(self, tab, file=_IN_THE_MANUAL):
        self.tab, self._url = tab, file.as_uri()
        if tab.url != self._url:
            tab.goto(self._url)

    def choose(self, path):
        self.tab.set_input_files("input[type=file]", path)
        return self

    def status(self):
        return self.tab.evaluate(_STATUS)

    def tone(self, verdict="[role=status]"):
        """How a verdict looks: sound, unsure, bad or calm."""
        return each(self.tab, verdict, "className")[0].removeprefix("verdict ")

    def agrees_on(self, path):
        """Fails unless it says of an export what `rollbox verify` does. Returns verify's verdict."""
        verdict, status = verify_file(path), self.choose(path).status()
        if self.tone() == "calm":
            assert verdict.report.startswith("entry 1: ")
        elif not verdict.report.startswith("entry "):
            # Verify lists only the latest closing slips, and the checker all of them.
            told = [line for line in verdict.report.splitlines() if "earlier not shown" not in line]
            assert status.splitlines()[: len(told)] == told
        elif _UNREADABLE.search(verdict.report):
            assert status.partition(":")[0] == verdict.report.partition(":")[0]
        else:
            assert status == verdict.report
        return verdict

    def look_up(self, number):
        """The slip that it shows, and what it says of it."""
        self.tab.fill("#number", str(number))
        return each(self.tab, "#found, #found-verdict")

    def slip(self, *more, **typed):
        """What it says of a slip, in a fresh tab. `more` holds the fields of each further key line."""
        self.tab.goto(self._url)
        for place, fields in enumerate([typed, *more], 1):
            if place > 1:
                self.tab.click("#more")
            for name, text in fields.items():
                within = "" if name in ("cut", "zero") else f"fieldset:nth-of-type({place}) "
                self.tab.fill(f"{within}[name={name}]", text)
        self.tab.click("#check")
        return each(self.tab, "#slip-verdict")[0]


def each(tab, selector, what="textContent"):
    return tab.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(each => each.{what})")


def is_too_wide(tab):
    return tab.evaluate("innerWidth != 390 || document.documentElement.scrollWidth > innerWidth")


def reads_left_to_right(tab, selector, words):
    """Whether each letter of `words`, in the first text that has them there, is right of the one before."""
    lefts = tab.evaluate(f"""(() => {{
        const within = document.querySelector({json.dumps(selector)});
        const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
        const words = {json.dumps(words)}, range = new Range();
        while (texts.nextNode() && !texts.currentNode.data.includes(words));
        const text = texts.currentNode, start = text.data.indexOf(words);
        return [...words].map((_, at) => {{
            range.setStart(text, start + at);
            range.setEnd(text, start + at + 1);
            return range.getBoundingClientRect().left;
        }});
    }})()""")
    return lefts == sorted(set(lefts))
