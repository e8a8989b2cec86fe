"""Printing old slips again."""

from functools import partial

from firmware_py import slip
from firmware_py.campaign import evening
from firmware_py.pages.form import form_page
from firmware_py.pages.navigator import Navigator
from firmware_py.printing.backlog import SHORT_REPRINT
from firmware_py.printing.spool import Spool
from rules.steps import Button, Number, Procedure, Ready, Switch
from rules.words import Banner, Text

MAX_REPRINT = 1000  # This many entries are more than a roll of paper holds.


def reprint(navigator: Navigator, spool: Spool) -> None:
    def stop() -> None:
        spool.stop_reprint()
        spool.say(slip.lay_out([Text("The reprint was stopped.")]))
        navigator.done((Banner("STOPPED"), Text("No more copies will start.")))

    navigator.stack.push(form_page(partial(_which_slips, navigator), navigator.stack.pop))
    if spool.reprinting:
        navigator.stack.confirm("Stop the reprint?", "A long reprint is not finished.", stop)


def _which_slips(navigator: Navigator) -> Procedure[None]:
    journal, count = navigator.campaign.journal, navigator.campaign.journal.snapshot.n
    onward = yield Switch("onward", Button.PUSH, ("and all after", "just one"))
    lowest, label = (max(1, count - MAX_REPRINT + 1), "From slip") if onward else (1, "Slip")
    number = yield Number("slip", label, journal.snapshot.last_slip, range(lowest, count + 1))
    yield Ready("Reprint", notes=(Text(f"Type its number, {lowest} to {count}."),), confirm="Print")
    first, last = evening.slip_around(journal, number)

    def begin(words: str) -> None:
        evening.reprint(journal, first, count if onward else last)
        navigator.done((Banner("REPRINT"), Text(words)))

    if onward and count - first >= SHORT_REPRINT:
        span = f"From #{first:04} to #{count:04}. New slips still come first. To stop it, press # 0 2."
        navigator.stack.confirm("Print so many?", span, partial(begin, span))
    else:
        begin(f"Slip {first} and all after it" if onward else f"Slip {first}")
