"""Asking which slips to print again, and stopping a long reprint."""

from functools import partial
from itertools import takewhile

from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.form import form_page
from firmware_py.paper import slip
from firmware_py.printing.backlog import SHORT_REPRINT
from firmware_py.printing.spool import Spool
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from rules.steps import Button, Mode, Number, Procedure, Ready
from rules.words import Banner, Text

MAX_REPRINT = 1000  # This many entries are more than a roll of paper holds.


def reprint(navigator: Navigator, spool: Spool) -> None:
    """Ask which slips to reprint. If a long reprint is under way, first offer to stop it."""

    def stop() -> None:
        spool.stop_reprint()
        spool.say(slip.lay_out([Text("The reprint was stopped.")]))
        navigator.done((Banner("STOPPED"), Text("No more copies will start.")))

    navigator.stack.push(form_page(partial(_which_slips, navigator), navigator.stack.pop))
    if spool.reprinting:
        navigator.stack.confirm("Stop the reprint?", "A long reprint is not finished.", stop)


def _which_slips(navigator: Navigator) -> Procedure[None]:
    """The form, and then the entry that has the spool print them. Any entry's number finds its slip."""
    journal = navigator.campaign.journal
    count = journal.snapshot.n
    onward = yield Mode("onward", Button.PUSH, ("and all after", "just one"))
    label = "From slip" if onward else "Slip"
    lowest = max(1, count - MAX_REPRINT + 1) if onward else 1
    number = yield Number("slip", label, journal.snapshot.last_slip, range(lowest, count + 1))
    yield Ready("Reprint", notes=(Text(f"Type its number, {lowest} to {count}."),), confirm="Print")
    first = next(journal.reader.entries(number, number))["slip"]
    *_, last = takewhile(lambda entry: entry["slip"] == first, journal.reader.entries(first))

    def begin(words: str) -> None:
        data = {"first": first, "last": count if onward else last["n"]}  # The spool prints these entries.
        journal.write([Draft(Kind.REPRINT, [], data, {}, "Reprint", f"from #{first:04d}", feed=True)])
        navigator.done((Banner("REPRINT"), Text(words)))

    if onward and count - first >= SHORT_REPRINT:
        span = f"From #{first:04} to #{count:04}. New slips still come first. To stop it, press # 0 2."
        navigator.stack.confirm("Print so many?", span, partial(begin, span))
    else:
        begin(f"Slip {first} and all after it" if onward else f"Slip {first}")
