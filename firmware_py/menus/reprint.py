"""Printing old slips again."""

from firmware_py import slip
from firmware_py.campaign import evening
from firmware_py.menus.confirm import confirm
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.form import FormPage
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.printing.backlog import SHORT_REPRINT
from firmware_py.printing.spool import Spool
from firmware_py.runner.replay import Values, form_of
from rules.steps import Button, Choice, Decision, Number, Procedure, Ready, Switch
from rules.words import Banner, Text

MAX_REPRINT = 1000  # This many entries are more than a roll of paper holds.
_HOW_TO_STOP = "New slips still come first. To stop it, press # 0 2."


def reprint_page(navigator: Navigator, spool: Spool) -> Page:
    return _stop_page(navigator, spool) if spool.reprinting else _slip_page(navigator)


def _stop_page(navigator: Navigator, spool: Spool) -> Page:
    def decide(decision: Decision) -> None:
        if decision.yes:
            spool.stop_reprint()
            spool.say(slip.lay_out([Text("The reprint was stopped.")]))
            navigator.done((Banner("STOPPED"), Text("No more copies will start.")))
        else:
            navigator.stack.pop()
            navigator.stack.push(_slip_page(navigator))

    lines = (Banner("Stop the reprint?"), Text("A long reprint is not finished."))
    return ChoicePage(Choice("stop", None, lines, no="Leave it", yes="Stop it"), decide, navigator.stack.pop)


def _slip_page(navigator: Navigator) -> Page:
    journal, stack = navigator.campaign.journal, navigator.stack
    count = journal.snapshot.n

    def enter() -> Procedure[None]:
        onward = yield Switch("onward", Button.PUSH, ("and all after", "just one"))
        lowest = max(1, count - MAX_REPRINT + 1) if onward else 1
        yield Number(
            "slip", "From slip" if onward else "Slip", journal.snapshot.last_slip[0], range(lowest, count + 1)
        )
        yield Ready("Reprint", notes=(Text(f"Type its number, {lowest} to {count}."),), confirm="Print")

    def submit(values: Values) -> None:
        first, last = evening.slip_around(journal, values["slip"] or 1)
        if not values["onward"]:
            begin(first, last, f"Slip {first}")
        elif count - first < SHORT_REPRINT:
            begin(first, count, f"Slip {first} and all after it")
        else:
            span = f"From #{first:04} to #{count:04}. {_HOW_TO_STOP}"
            stack.push(confirm("Print so many?", span, lambda: begin(first, count, span), stack.pop))

    def begin(first: int, last: int, words: str) -> None:
        evening.reprint(journal, first, last)
        navigator.done((Banner("REPRINT"), Text(words)))

    return FormPage(lambda draft: form_of(enter(), draft), submit, stack.pop)
