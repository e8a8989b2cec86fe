"""Saving to the stick and loading from it. What only the work needs is imported on its own thread."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from firmware_py.campaign.intake import StickFile
from firmware_py.config.toml_file import Mistake
from firmware_py.errors import UserError
from firmware_py.menus.confirm import confirm
from firmware_py.menus.controls import Controls
from firmware_py.menus.file_questions import bad_table_file
from firmware_py.pages.listing import Item, numbered
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from firmware_py.record.reader import Damaged, RecordError
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import View
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.stick import Errand
from hw.keys import Key
from rules.words import Banner, Text

if TYPE_CHECKING:
    from firmware_py.stick.finds import Find
    from firmware_py.stick.load import Arrival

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
    shelf, stack, n = controls.campaigns.shelf, navigator.stack, navigator.campaign.journal.snapshot.n
    slot, folder, title = shelf.slots[shelf.in_use], shelf.folder(shelf.in_use), shelf.title(shelf.in_use)

    def work() -> str:
        from firmware_py.stick.save import save

        return save(drive, folder, title, n)

    def then(outcome: Future[str]) -> str:
        try:
            heading, message, news = "Saved", f"{_PULL} {outcome.result()}", "Saved. Pull the stick"
        except UserError as error:
            heading, message = _complain(controls, error, "Not saved")
            news = heading if heading == "Not saved" else f"Not saved: {heading.lower()}"
            if isinstance(error, Damaged) and controls.campaigns.navigator is navigator:
                raise  # The box then mends the record, for the next try.
        else:
            controls.campaigns.say("Saved to the stick", message)
            slot.saved = n
            with suppress(RecordError):  # A full card is a good reason to save.
                shelf.save()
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
        controls.campaigns.notify(*_complain(controls, _NO_STICK, "Not loaded"))
        return

    def work() -> list[Find]:
        from firmware_py.stick.finds import look_over

        return look_over(drive)

    def list_them(finds: list[Find]) -> None:
        if not finds:
            raise StickError("Nothing to load", "The stick has no saved campaign and no table file.")
        items = [Item(each.label, partial(_ask, stack, controls, drive, each)) for each in finds]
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
                controls.campaigns.notify(*_complain(controls, error, "Not loaded"))
        return ""

    page = ProgressPage(title, cancel, ("GIVE", "Cancel"))
    page.errand = Errand(work, then, wanted=lambda: stack.top is page)
    stack.push(page)
    controls.stick.start(page.errand)


def _ask(stack: PageStack, controls: Controls, drive: Drive, find: Find) -> None:
    from firmware_py.stick.finds import forewarning

    def work() -> Arrival:
        from firmware_py.stick.load import load

        return load(drive, find, controls.campaigns.shelf)

    def ask(detail: str) -> None:
        begin = partial(_wait_for, "LOADING", work, partial(_take_in, controls), stack, controls)
        stack.push(confirm(f"Load {find.label}?", detail, begin, stack.pop))

    _wait_for("READING", partial(forewarning, find), ask, stack, controls)


def _take_in(controls: Controls, arrival: Arrival) -> None:
    from firmware_py.stick.shelving import shelve

    campaigns, shelf, (place, words, table, number) = controls.campaigns, controls.campaigns.shelf, arrival
    heading, message = "Loaded", "That table file changes nothing."
    edits = table if isinstance(table, StickFile) and not (place and place.parted) else None
    if place:
        with nullcontext() if place.already_here else campaigns.let_go(place.number):
            heading, message = shelve(shelf, place)
        number = None if place.parted else place.number
    if edits and edits.file.campaign:
        number = shelf.named_in(edits.file.campaign, edits.file)
    if place and number in (None, shelf.in_use) and campaigns.navigator:  # No opening slip will tell of it.
        campaigns.say(heading, *words, message)
    campaigns.switch(number or shelf.in_use, edits, (Banner("LOADED"), *map(Text, words)) if place else ())
    if isinstance(table, Mistake):
        heading, message = _complain(controls, StickError(*bad_table_file(table)), "")
    elif table and not edits and table.edited:
        message += " Its edited table file counts if you load it again."
    elif edits and (now := campaigns.navigator) and edits.intake(now.campaign):
        outcome = "waits for the open roll" if now.campaign.mid_play else "is taken in"
        heading, message = "Loaded", f"The table file {outcome}."
    if campaigns.navigator:  # Otherwise the screen says why the campaign did not open.
        campaigns.notify(heading, f"{message} {_PULL}")


def _complain(controls: Controls, error: UserError, outcome: str) -> tuple[str, str]:
    """Print and log what went wrong. Returns it as a heading and a message for the screen."""
    heading = error.title if isinstance(error, StickError) else outcome
    message = error.sentence if outcome in (heading, "") else f"{outcome}. {error.sentence}"
    log.warning("%s: %s", heading, message)
    controls.campaigns.say(heading, message)
    return heading, message
