"""docs/check.html, as a visitor uses it."""

import json
import re
from pathlib import Path

from firmware_py.verify import verify_file

_IN_THE_MANUAL = Path(__file__).parents[2] / "docs/check.html"

# Where a file is not JSON at all, the two readers may word it differently.
_UNREADABLE = re.compile("JSON|nested too deeply")
_JARGON = re.compile(r"\b(?:entry|entries|json|utf)\b", re.IGNORECASE)
# The two word their reports for different readers. Each of these finds the same facts in either.
_FACTS = (
    r"^(Sound, but partial|Sound|Incomplete)",
    r"it starts at slip #\d+",
    r"entr(?:y|ies) [\d, to]+ (?:is|are) missing",
    r"This file stops [^.]+",
    r"Checked: \d+ of the box's dice",
    r"secrets are left out \w+ (\d+)",
    r"Not proved: (what came before|the rolls of real dice|that the box did not pick keys)",
    r"(?m)^(?:Rolls|Voids|Corrections|Take-backs|Restarts)[\w ]*: \d+$",
    r"(?:Spent chains|the keys ran out): (\d+)",
)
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
        """Fails unless it finds in an export what `rollbox verify` does. Returns verify's verdict."""
        verdict, status = verify_file(path), self.choose(path).status()
        if self.tone() == "calm":
            assert verdict.report.startswith("entry 1: ")
        elif verdict.report.startswith("entry "):
            _assert_same_flaw(verdict.report, status)
            assert self.tone() == "bad"
        else:
            _assert_same_findings(verdict.report, status)
            assert self.tone() in (
                ("sound", "unsure") if verdict.report.startswith("Sound:") else ("unsure",)
            )
        assert not self.jargon()
        return verdict

    def jargon(self):
        """The programmer's words on the page, outside its small print and what it quotes from the paper."""
        text = self.tab.evaluate("""(() => {
            const page = document.body.cloneNode(true);
            for (const each of page.querySelectorAll("script, .detail, .printed, #found")) each.remove();
            return page.textContent;
        })()""")
        return _JARGON.findall(text.replace("under ENTRIES LOST", ""))

    def look_up(self, number):
        """The slip that it shows, and what it says of it."""
        self.tab.fill("#number", str(number))
        return each(self.tab, "#found")[0], each(self.tab, "#found-verdict")[0]

    def slip(self, *more, **typed):
        """What it says of a slip, in a fresh tab. `more` holds the fields of each further key line."""
        self.tab.goto(self._url)
        self.type(**typed)
        for place, fields in enumerate(more, 2):
            self.tab.click("#more")
            self.type(place, **fields)
        return self.press("#check")

    def type(self, place=1, **fields):
        """`place` counts the key lines, from 1."""
        for name, text in fields.items():
            within = "" if name in ("cut", "zero") else f"fieldset:nth-of-type({place}) "
            self.tab.fill(f"{within}[name={name}]", text)
        return self

    def press(self, button):
        """What it then says of the typed slip."""
        self.tab.click(button)
        return each(self.tab, "#slip-verdict")[0]


def _assert_same_flaw(report, status):
    flaw, place = re.match(r"(.+)\nThat is ([^.]+)\.", report).groups()
    if _UNREADABLE.search(flaw):
        flaw = flaw.partition(":")[0] + ": "
    assert flaw in status and f"The first fault shows {place}." in status
    assert not re.search("Sound|JSON|UTF", status)


def _assert_same_findings(report, status):
    for fact in _FACTS:
        assert re.findall(fact, status) == re.findall(fact, report)
    # Verify lists only the latest closing slips, and the checker all of them.
    closings = r"(?is)evening (\d+)\W+entries (\d+), last hash\W+([0-9a-f]{64})"
    listed = re.findall(closings, report)
    assert re.findall(closings, status)[: len(listed)] == listed
    assert bool(listed) == bool(re.search("[0-9a-f]{64}", status))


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
