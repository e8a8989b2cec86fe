"""Saving to the stick and loading from it. What only the work needs is imported on its own thread."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from firmware_py import slip
from firmware_py.config.table_file import TableFile
from firmware_py.config.toml_file import Mistake
from firmware_py.errors import UserError
from firmware_py.menus.confirm import confirm
from firmware_py.menus.controls import Controls
from firmware_py.menus.file_questions import bad_table_file
from firmware_py.pages.listing import Item, numbered
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.pages.result import NoticePage
from firmware_py.pages.stack import PageStack
from firmware_py.record.files import FILE_NAME
from firmware_py.record.keys import STICK_FILES
from firmware_py.record.reader import RecordError
from firmware_py.roster.difference import picture_of
from firmware_py.screen.frame import Frame
from firmware_py.screen.view import View
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.stick import Errand
from hw.keys import Key
from rules.words import Banner, Line, Text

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
    shelf, stack, campaign = controls.campaigns.shelf, navigator.stack, navigator.campaign
    number, snapshot = shelf.in_use, campaign.journal.snapshot
    table = TableFile(picture_of(campaign.table), campaign.game_name, campaign.name)
    taken = tuple(each["digest"] for each in snapshot.settings.read(STICK_FILES))
    slot, n = shelf.slots[number], snapshot.n
    moment = shelf.folder(number) / FILE_NAME, shelf.title(number), n, snapshot.hash, table, taken

    def work() -> str:
        from firmware_py.stick.save import Moment, save

        return save(drive, Moment(*moment))

    def then(outcome: Future[str]) -> str:
        try:
            heading, message, news = "Saved", f"{_PULL} {outcome.result()}", "Saved. Pull the stick"
        except UserError as error:
            heading, message = _complain(controls, error, "Not saved")
            news = heading if heading == "Not saved" else f"Not saved: {heading.lower()}"
        else:
            _print(controls, "Saved to the stick", message)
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
        _tell(stack, *_complain(controls, _NO_STICK, "Not loaded"))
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
                _tell(stack, *_complain(controls, error, "Not loaded"))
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
        begin = partial(_wait_for, "LOADING", work, partial(_take_in, stack, controls), stack, controls)
        stack.push(confirm(f"Load {find.label}?", detail, begin, stack.pop))

    _wait_for("READING", partial(forewarning, find), ask, stack, controls)


def _take_in(stack: PageStack, controls: Controls, arrival: Arrival) -> None:
    from firmware_py.stick.shelving import shelve

    campaigns, shelf, place = controls.campaigns, controls.campaigns.shelf, arrival.place
    table = None if isinstance(arrival.table, Mistake) or (place and place.parted) else arrival.table
    heading, message, number = "Loaded", "", arrival.saved_from or shelf.in_use
    if place:
        with nullcontext() if place.already_here else campaigns.let_go(place.number):
            message = shelve(shelf, place)
        heading = "Already here" if place.already_here else "Loaded beside" if place.parted else heading
        number = shelf.in_use if place.parted else place.number
    if table and table.file.campaign:
        number = shelf.named_in(table.file.campaign, table.file)
    news: list[Line] = [Banner(heading.upper()), *map(Text, arrival.words)] if place else []
    if place and place.set_aside:
        news.append(Text(f"This box's entries from #{place.common + 1:04d} had no play, and are set aside."))
    if place and number == shelf.in_use and campaigns.navigator:
        controls.spool.say(slip.lay_out([*news, Text(message)]))
    campaigns.switch(number, table, tuple(news))
    if isinstance(arrival.table, Mistake):
        heading, message = _complain(controls, StickError(*bad_table_file(arrival.table)), "")
    elif table and campaigns.navigator and table.intake(campaigns.navigator.campaign):
        waits = campaigns.navigator.campaign.mid_play
        heading, message = (
            "Loaded",
            f"The table file {'waits for the open roll' if waits else 'is taken in'}.",
        )
    # The card's file may have raised a question, or the campaign may not have opened, and that comes first.
    if campaigns.navigator and not stack.top.modal:
        campaigns.navigator.notify(heading, f"{message or 'That table file changes nothing.'} {_PULL}")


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
