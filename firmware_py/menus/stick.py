"""Saving to the stick and loading from it. What only the work needs is imported on its own thread."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from firmware_py import slip
from firmware_py.config.names import same_name
from firmware_py.errors import UserError
from firmware_py.menus.confirm import confirm
from firmware_py.menus.controls import Controls
from firmware_py.pages.listing import Item, numbered
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.pages.result import NoticePage
from firmware_py.pages.stack import PageStack
from firmware_py.record.files import FILE_NAME
from firmware_py.roster.file_edit import StickFile
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import View
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.stick import Errand
from hw.keys import Key
from rules.words import Banner, Text

if TYPE_CHECKING:
    from firmware_py.stick.load import Arrival
    from firmware_py.stick.offers import Offer
    from firmware_py.stick.save import Saved

log = logging.getLogger(__name__)

T = TypeVar("T")

_NO_STICK = StickError("No stick", "Put in a USB stick, FAT32 or exFAT, and try again.")
_PULL = "You can pull the stick."


class ProgressPage(Page):
    def __init__(self, title: str, press: Callable[[Key], bool], hint: tuple[str, str]) -> None:
        self.errand: Errand | None = None
        self._title, self._press, self._hint = title, press, hint

    def press(self, key: Key) -> bool:
        return self._press(key)

    def view(self) -> View:
        percent = self.errand.percent if self.errand else 0
        banner = Banner(self._title, f"{percent}%" if percent else "")
        return View((banner, Text("Leave the stick in.")), (self._hint,))

    def frame(self, alert: str) -> Frame:
        return super().frame("")


def save_to_stick(navigator: Navigator, controls: Controls, *, unasked: bool = False) -> None:
    """Play can go on meanwhile. The ending is printed, and never covers anyone's question."""
    if (drive := controls.stick.drive) is None:
        if not unasked:
            navigator.notify(*_complain(controls, _NO_STICK, "Not saved"))
        return
    shelf, stack = controls.campaigns.shelf, navigator.stack
    record, title = shelf.folder(shelf.in_use) / FILE_NAME, shelf.title(shelf.in_use)
    table = navigator.campaign.as_table_file()

    def work() -> Saved:
        from firmware_py.stick.save import save

        return save(drive, record, title, table)

    def then(outcome: Future[Saved]) -> str:
        try:
            saved = outcome.result()
        except UserError as error:
            heading, message = _complain(controls, error, "Not saved")
            news = heading if heading == "Not saved" else f"Not saved: {heading.lower()}"
        else:
            kept = f" Your edited table file is now {saved.edited_table}." if saved.edited_table else ""
            heading, message, news = (
                "Saved",
                f"{_PULL} The files are in {saved.folder}.{kept}",
                "Saved. Pull the stick",
            )
            _print(controls, "Saved to the stick", message)
        if stack.top is not page:
            return news
        navigator.notify(heading, message)
        return ""

    page = ProgressPage("SAVING", navigator.dismiss, ("ROLL", "Play on"))
    page.errand = Errand(work, then, saving=True)
    stack.cover(page)
    controls.stick.start(page.errand)


def load_from_stick(stack: PageStack, controls: Controls) -> None:
    if (drive := controls.stick.drive) is None:
        _tell(stack, *_complain(controls, _NO_STICK, "Not loaded"))
        return

    def work() -> list[Offer]:
        from firmware_py.stick.offers import find_offers

        return find_offers(drive)

    def list_them(offers: list[Offer]) -> None:
        if not offers:
            raise StickError("Nothing to load", "The stick has no saved campaign and no table file.")
        items = [Item(each.label, partial(_ask, stack, controls, drive, each)) for each in offers]
        stack.push(numbered("Load which?", items, stack.pop))

    _wait_for("READING", work, list_them, stack, controls)


def _wait_for(
    title: str, work: Callable[[], T], use: Callable[[T], None], stack: PageStack, controls: Controls
) -> None:
    """The work is dropped if its page is left, so that nothing changes under anyone's hands later."""

    def cancel(key: Key) -> bool:
        if cancelled := key in (Key.BACK, Key.GIVE):
            stack.pop()
        return cancelled

    def then(outcome: Future[T]) -> str:
        if stack.top is page:
            stack.pop()
            try:
                use(outcome.result())
            except UserError as error:
                _tell(stack, *_complain(controls, error, "Not loaded"))
        return ""

    page = ProgressPage(title, cancel, ("GIVE", "Cancel"))
    page.errand = Errand(work, then, wanted=lambda: stack.top is page)
    stack.push(page)
    controls.stick.start(page.errand)


def _ask(stack: PageStack, controls: Controls, drive: Drive, offer: Offer) -> None:
    shelf = controls.campaigns.shelf
    records = {number: shelf.folder(number) / FILE_NAME for number in shelf.numbers}

    def work() -> Arrival:
        from firmware_py.stick.load import load

        return load(drive, offer, shelf.incoming, records)

    if offer.record is None:
        detail = "Its characters are taken in. Every ledger stays."
    elif offer.edited:
        detail = "Its table file was edited, and is taken in too."
    else:
        detail = "It is checked first. Nothing on this box is lost."
    begin = partial(_wait_for, "LOADING", work, partial(_take_in, stack, controls), stack, controls)
    stack.push(confirm(f"Load {offer.label}?", detail, begin, stack.pop))


def _take_in(stack: PageStack, controls: Controls, arrival: Arrival) -> None:
    from firmware_py.stick.shelving import shelve

    campaigns, table = controls.campaigns, arrival.edited_table
    heading, message, number = "Loaded", "", None
    if arrival.folder:
        number, heading, message, switch = shelve(campaigns.shelf, arrival)
        if not switch:
            table = None
        elif not table:
            campaigns.switch(number)
    if table:
        # A file that still names the record it was saved with is that record's, whatever it is called here.
        if number and (not table.campaign or same_name(table.campaign, arrival.name or "")):
            table = replace(table, campaign=None, game=None if table.game == arrival.game else table.game)
            campaigns.take_table_file(StickFile(table), number)
        else:
            campaigns.take_table_file(StickFile(table))
        if heading == "Already here" or not message:
            heading, message = "Loaded", "The table file is taken in."
    if heading != "Loaded":
        _print(controls, heading, message)
    if arrival.table_fault:
        heading, message = _complain(controls, StickError("Bad table file", arrival.table_fault), "")
    # The file may have raised a question, or the campaign may not have opened, and that comes first.
    if campaigns.navigator and not stack.top.modal:
        campaigns.navigator.notify(heading, f"{message} {_PULL}")


def _tell(stack: PageStack, heading: str, message: str) -> None:
    def dismiss(key: Key) -> bool:
        stack.uncover()
        return True

    stack.cover(NoticePage(heading, message, dismiss))


def _complain(controls: Controls, error: UserError, outcome: str) -> tuple[str, str]:
    """Print and log what went wrong. Returns it as a heading and a message for the screen."""
    heading = error.title if isinstance(error, StickError) else outcome
    message = error.sentence if outcome in (heading, "") else f"{outcome}. {error.sentence}"
    log.warning("%s: %s", heading, message)
    _print(controls, heading, message)
    return heading, message


def _print(controls: Controls, heading: str, message: str) -> None:
    controls.spool.say(slip.lay_out([Banner(heading.upper()), Text(message)]))
