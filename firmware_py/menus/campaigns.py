"""The campaign's menu, at `# 0 0`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from firmware_py.campaign.shelf import Shelf, entries_of
from firmware_py.menus.sheets import SheetsMenu
from firmware_py.menus.stick import load_from_stick, save_to_stick
from firmware_py.navigation.campaigns import Campaigns
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.page import Item
from firmware_py.record.reader import RecordError
from firmware_py.stick.overlap import is_play
from firmware_py.stick.stick import Stick
from rules.words import Banner, Text

_TAKEN = "That name is taken"


def campaign_menu(navigator: Navigator, campaigns: Campaigns, stick: Stick) -> None:
    stack, shelf = navigator.stack, campaigns.shelf

    def rename(name: str) -> str | None:
        if shelf.find(name) not in (None, shelf.in_use):
            return _TAKEN
        shelf.slots[shelf.in_use].name = name
        shelf.save()
        navigator.campaign.rename(name)
        navigator.done((Banner(name), Text("is the campaign's name.")))
        return None

    name = shelf.name(shelf.in_use) or ""
    items = {
        "1": Item("Add, retire", lambda: SheetsMenu(navigator).add_or_retire()),
        **changing_items(campaigns, stick),
        "4": Item("Save to stick", lambda: save_to_stick(navigator, campaigns, stick)),
        "6": Item("Rename", partial(stack.spell, "Name the campaign", rename, name=name)),
    }
    if navigator.campaign.mid_play:
        del items["1"]
    stack.choose(f"Campaign: {name}" if name else shelf.title(shelf.in_use), dict(sorted(items.items())))


def changing_items(campaigns: Campaigns, stick: Stick) -> dict[str, Item]:
    """The lines that lead to another campaign. They work even when the one in use cannot be opened."""
    stack, shelf = campaigns.stack, campaigns.shelf

    def choose(question: str, pick: Callable[[int], None]) -> None:
        notes = {shelf.in_use: "in use"}
        items = [Item(shelf.title(each), partial(pick, each), notes.get(each, "")) for each in shelf.numbers]
        stack.choose(question, items)

    def ask_to_delete(number: int) -> None:
        detail = f"{_how_saved(shelf, number)} It goes from this box for good."
        stack.confirm(f"Delete {shelf.title(number)}?", detail, partial(delete, number))

    def delete(number: int) -> None:
        words = f"{shelf.title(number)} is deleted from this box."
        campaigns.let_go(number)
        shelf.delete(number)
        shelf.save()
        campaigns.switch(shelf.in_use)
        campaigns.say("Deleted", words)
        campaigns.notify("Deleted", f"{words} {shelf.title(shelf.in_use)} is in use.")

    def start(name: str) -> str | None:
        if name and shelf.find(name):
            return _TAKEN
        campaigns.switch(shelf.add(name))
        return None

    return {
        "2": Item("Switch", partial(choose, "Play which campaign?", campaigns.switch)),
        "3": Item("New", partial(stack.spell, "Name the new campaign", start, unnamed="No name")),
        "5": Item("Load from stick", lambda: load_from_stick(campaigns, stick)),
        "7": Item("Delete", partial(choose, "Delete which campaign?", ask_to_delete)),
    }


def _how_saved(shelf: Shelf, number: int) -> str:
    """A sentence on whether a stick has all of this campaign."""
    saved = shelf.slots[number].saved
    if saved is None:
        return "It may never have been saved to a stick."
    if saved == 0:
        return "It was never saved to a stick."
    with suppress(RecordError):
        if not any(is_play(entry, {}) for entry in entries_of(shelf.folder(number), saved + 1)):
            return "It was saved to a stick as it stands."
    return "It has changed since it was saved to a stick."
