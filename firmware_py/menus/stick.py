"""Saving to the stick and loading from it. What only that work needs is imported when it is asked for."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from firmware_py.campaign.intake import StickFile, first_waiting
from firmware_py.config.toml_file import Mistake
from firmware_py.navigation.campaigns import Campaigns
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.file_questions import bad_table_file
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pages.page import Item
from firmware_py.record.reader import Damaged, RecordError
from firmware_py.reporting.errors import UserError
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.layout import Find, look_over
from firmware_py.stick.stick import Errand, Stick
from rules.words import Banner, Lines, Text

if TYPE_CHECKING:
    from firmware_py.stick.load import Load

log = logging.getLogger(__name__)

_LEAVE, _PULL = "Leave the stick in.", "You can pull the stick."
_MOST_LETTERS = 120


def save_to_stick(navigator: Navigator, campaigns: Campaigns, stick: Stick) -> None:
    """Play can go on meanwhile. The ending is printed, and never covers anyone's question."""
    shelf, n = campaigns.shelf, navigator.campaign.journal.snapshot.n
    slot, folder, title = shelf.slots[shelf.in_use], shelf.folder(shelf.in_use), shelf.title(shelf.in_use)

    def work(drive: Drive) -> str:
        from firmware_py.stick.save import save

        return save(drive, folder, title, n)

    def then(outcome: Future[str]) -> str:
        try:
            heading, message, news = "Saved", f"{_PULL} {outcome.result()}", "Saved. Pull the stick"
        except UserError as error:
            heading, message = _complain(campaigns, error, "Not saved")
            news = heading if heading == "Not saved" else f"Not saved: {heading.lower()}"
            if isinstance(error, Damaged) and campaigns.navigator is navigator:
                raise  # The box then mends the record, for the next try.
        else:
            campaigns.say("Saved to the stick", message)
            slot.saved = n
            with suppress(RecordError):  # A full card is a good reason to save.
                shelf.save()
        if navigator.stack.top is not page:
            return news
        navigator.notify(heading, message)
        return ""

    page = navigator.notify("Saving", _LEAVE, "Play on")
    stick.start(Errand(work, then, saving=True))


def load_from_stick(campaigns: Campaigns, stick: Stick) -> None:
    from firmware_py.stick.load import Load, forewarning

    stack = campaigns.stack

    def wait_for(title: str, work: Callable[[Drive], Any], use: Callable[[Any], None]) -> None:
        """The work is dropped if its page is left, so that nothing changes under anyone's hands later."""

        def then(outcome: Future[Any]) -> str:
            if stack.top is page:
                stack.pop()
                try:
                    use(outcome.result())
                except UserError as error:
                    if not (campaigns.navigator or campaigns.refusal):  # It had been let go of.
                        campaigns.open()
                    campaigns.notify(*_complain(campaigns, error, "Not loaded"))
            return ""

        page = NoticePage(title, _LEAVE, to_close(stack.pop, "Cancel"))
        stack.push(page)
        stick.start(Errand(work, then, wanted=lambda: stack.top is page))

    def look(drive: Drive) -> list[Find]:
        if not (finds := look_over(drive.root)):
            drive.await_unmount()
            raise StickError("Nothing to load", "The stick has no saved campaign and no table file.")
        return finds

    def list_them(finds: list[Find]) -> None:
        stack.choose("Load which?", [Item(each.label, partial(pick, each)) for each in finds])

    def pick(find: Find) -> None:
        work = partial(Load, find, campaigns.shelf)
        begin = partial(wait_for, "Loading", work, partial(_take_in, campaigns))
        ask = partial(stack.confirm, f"Load {find.label}?", yes=begin)
        wait_for("Reading", lambda drive: forewarning(find), ask)

    wait_for("Reading", look, list_them)


def _take_in(campaigns: Campaigns, load: "Load") -> None:
    shelf, table = campaigns.shelf, load.table
    heading, of_record = "Loaded", ""
    if load.has_record:
        if not load.already_here:
            campaigns.let_go(load.number)
        heading, of_record = load.shelve()
    edits = table if isinstance(table, StickFile) and not load.parted else None
    number = shelf.in_use if load.parted else load.number or shelf.in_use
    if edits and edits.file.campaign:
        number = shelf.named_in(edits.file.campaign, edits.file)
    stays_open = number == shelf.in_use and campaigns.navigator  # No opening slip will then tell of it.
    campaigns.switch(number, (Banner("LOADED"), *map(Text, load.words)) if load.has_record else ())

    def report(changed: Lines | None) -> None:
        title, of_table = heading, _of_table(campaigns, load, changed or ())
        if of_table and load.already_here:
            title = "Loaded"
        if load.has_record and stays_open:
            campaigns.say(title, *load.words, of_record)
        if isinstance(table, Mistake):
            campaigns.say(*bad_table_file(table))
            campaigns.notify("Bad table file", f"{bad_table_file(table)[1]} {_PULL}")
        elif changed is not None:  # Otherwise the screen already says why the file was refused.
            parts = (of_table,) if of_table and load.already_here else (of_record, of_table)
            message = " ".join(filter(None, parts)) or "That table file changes nothing."
            campaigns.notify(title, f"{message} {_PULL}")

    campaigns.load_file(edits, report)


def _of_table(campaigns: Campaigns, load: "Load", changed: Lines) -> str:
    """What became of the table file. It is empty if that had nothing new."""
    if load.parted and isinstance(load.table, StickFile) and load.table.edited:
        return "Its edited table file counts if you load it again."
    if campaigns.navigator and first_waiting(campaigns.navigator.campaign.journal.snapshot.settings):
        return "The table file waits for the open roll."
    said = " ".join(each.text.removesuffix(".") + "." for each in changed if isinstance(each, Text))
    if len(said) > _MOST_LETTERS:
        said = "The slip lists its changes."
    return said and f"The table file is taken in. {said}"


def _complain(campaigns: Campaigns, error: UserError, outcome: str) -> tuple[str, str]:
    """Print and log what went wrong. Returns it as a heading and a message for the screen."""
    heading = error.title if isinstance(error, StickError) else outcome
    message = error.sentence if heading == outcome else f"{outcome}. {error.sentence}"
    log.warning("%s: %s", heading, message)
    campaigns.say(heading, message)
    return heading, message
