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

_LEAVE = "Leave the stick in."
_PULL = "You can pull the stick."
_MOST_LETTERS = 120  # A longer account of a file's changes is left to the slip.


def save_to_stick(navigator: Navigator, campaigns: Campaigns, stick: Stick) -> None:
    """Save the campaign while play goes on. How it ends is printed, and never covers anyone's question."""
    shelf = campaigns.shelf
    slot, folder, title = shelf.slots[shelf.in_use], shelf.folder(shelf.in_use), shelf.title(shelf.in_use)
    last_entry = navigator.campaign.journal.snapshot.n

    def work(drive: Drive) -> str:
        from firmware_py.stick.save import save

        return save(drive, folder, title, last_entry)

    def then(outcome: Future[str]) -> str:
        """Say how the save ended. If play has gone on, it returns a few words for the foot of the screen."""
        try:
            heading, message = "Saved", f"{_PULL} {outcome.result()}"
            news = "Saved. Pull the stick"
        except UserError as error:
            heading, message = _complain(campaigns, error, "Not saved")
            news = heading if heading == "Not saved" else f"Not saved: {heading.lower()}"
            if isinstance(error, Damaged) and campaigns.navigator is navigator:
                raise  # The box then mends the record, for the next try.
        else:
            campaigns.say("Saved to the stick", message)
            slot.saved = last_entry
            with suppress(RecordError):  # The card may be full, which is a good reason to save.
                shelf.save()
        if navigator.stack.top is not page:
            return news
        navigator.notify(heading, message)
        return ""

    page = navigator.notify("Saving", _LEAVE, "Play on")
    stick.start(Errand(work, then, saving=True))


def load_from_stick(campaigns: Campaigns, stick: Stick) -> None:
    """List what the stick holds, and load whichever is picked and confirmed."""
    from firmware_py.stick.load import Load, forewarning

    stack = campaigns.stack

    def wait_for(title: str, work: Callable[[Drive], Any], use: Callable[[Any], None]) -> None:
        """Put up a page while the stick's thread does some `work`, and then `use` what that returns.

        The work is dropped if the page is left, so that nothing changes under anyone's hands later.
        """

        def then(outcome: Future[Any]) -> str:
            if stack.top is page:
                stack.pop()
                try:
                    use(outcome.result())
                except UserError as error:
                    if not (campaigns.navigator or campaigns.refusal):  # The load had closed the campaign.
                        campaigns.open()
                    campaigns.notify(*_complain(campaigns, error, "Not loaded"))
            return ""

        page = NoticePage(title, _LEAVE, to_close(stack.pop, "Cancel"))
        stack.push(page)
        stick.start(Errand(work, then, wanted=lambda: stack.top is page))

    def look(drive: Drive) -> list[Find]:
        finds = look_over(drive.root)
        if not finds:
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
    """Shelve what was read from the stick, switch to its campaign, and take in any table file."""
    shelf, table = campaigns.shelf, load.table
    heading, of_record = "Loaded", ""
    if load.has_record:
        if not load.already_here:
            campaigns.let_go(load.number)
        heading, of_record = load.shelve()
    file = table if isinstance(table, StickFile) and not load.parted else None
    if file and file.file.campaign:
        number = shelf.named_in(file.file.campaign, file.file)
    elif load.number and not load.parted:
        number = load.number
    else:
        number = shelf.in_use
    # A campaign that stays open gets no opening slip, so the load is then printed by itself.
    stays_open = number == shelf.in_use and campaigns.navigator
    news: Lines = (Banner("LOADED"), *map(Text, load.words)) if load.has_record else ()
    campaigns.switch(number, news, first_game=file.file.game if file else None)

    def report(changed: Lines | None) -> None:
        of_table = _of_table(campaigns, load, changed or ())
        only_the_file_is_new = of_table and load.already_here
        title = "Loaded" if only_the_file_is_new else heading
        if load.has_record and stays_open:
            campaigns.say(title, *load.words, of_record)
        if isinstance(table, Mistake):
            title, message = bad_table_file(table)
            campaigns.say(title, message)
            campaigns.notify(title, f"{message} {_PULL}")
        elif changed is not None:  # Otherwise the screen already says why the file was refused.
            parts = (of_table,) if only_the_file_is_new else (of_record, of_table)
            message = " ".join(filter(None, parts)) or "That table file changes nothing."
            campaigns.notify(title, f"{message} {_PULL}")

    campaigns.table_files.load(file, report)


def _of_table(campaigns: Campaigns, load: "Load", changed: Lines) -> str:
    """Say what became of the table file, or nothing if the file had nothing new."""
    if load.parted and isinstance(load.table, StickFile) and load.table.edited:
        return "Its edited table file counts if you load it again."
    if campaigns.navigator and first_waiting(campaigns.navigator.campaign.journal.snapshot.settings):
        return "The table file waits for the open roll."
    changes = " ".join(each.text.removesuffix(".") + "." for each in changed if isinstance(each, Text))
    if len(changes) > _MOST_LETTERS:
        changes = "The slip lists its changes."
    return f"The table file is taken in. {changes}" if changes else ""


def _complain(campaigns: Campaigns, error: UserError, outcome: str) -> tuple[str, str]:
    """Print and log what went wrong. Returns it as a heading and a message for the screen."""
    heading = error.title if isinstance(error, StickError) else outcome
    message = error.sentence if heading == outcome else f"{outcome}. {error.sentence}"
    log.warning("%s: %s", heading, message)
    campaigns.say(heading, message)
    return heading, message
