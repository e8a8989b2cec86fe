"""Printing old slips again."""

from firmware_py.campaign import evening
from firmware_py.pages.form import FormPage
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.runner.replay import Values, form_of
from rules.steps import Button, Field, Procedure, Ready, Switch
from rules.words import Banner, Text

MAX_REPRINT = 1000  # This many entries are more than a roll of paper holds.


def reprint_page(navigator: Navigator) -> Page:
    journal = navigator.campaign.journal
    count = journal.snapshot.n

    def enter() -> Procedure[None]:
        onward = yield Switch("onward", Button.PUSH, ("and all after", "just one"))
        lowest = max(1, count - MAX_REPRINT + 1) if onward else 1
        yield Field(
            "slip", "From slip" if onward else "Slip", journal.snapshot.last_slip[0], range(lowest, count + 1)
        )
        yield Ready("Reprint", notes=(Text(f"Any number from {lowest} to {count}", small=True),))

    def submit(values: Values) -> None:
        first, last = evening.slip_around(journal, values["slip"] or 1)
        evening.reprint(journal, first, count if values["onward"] else last)
        navigator.done(
            (Banner("REPRINT"), Text(f"#{first:04d}" + (" and all after" if values["onward"] else "")))
        )

    return FormPage(lambda draft: form_of(enter(), draft), submit, navigator.stack.pop)
