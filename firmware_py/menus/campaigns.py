"""The campaign's menu."""

from functools import partial

from firmware_py.menus.characters import characters_menu
from firmware_py.menus.controls import Controls
from firmware_py.menus.stick import load_from_stick, save_to_stick
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.naming import NamePage
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from rules.words import Banner, Text

_TAKEN = "That name is taken"


def campaign_menu(navigator: Navigator, controls: Controls) -> Page:
    stack, shelf = navigator.stack, controls.campaigns.shelf

    def rename(name: str) -> str | None:
        if shelf.find(name) not in (None, shelf.in_use):
            return _TAKEN
        shelf.rename(shelf.in_use, name)
        shelf.save()
        navigator.campaign.rename(name)
        navigator.done((Banner(name), Text("is the campaign's name.")))
        return None

    name = shelf.name(shelf.in_use) or ""
    items = {
        "1": Item("Characters", lambda: stack.push(characters_menu(navigator))),
        **changing_items(stack, controls),
        "4": Item("Save to stick", lambda: save_to_stick(navigator, controls)),
        "6": Item("Rename", lambda: stack.push(NamePage("Name the campaign", rename, stack.pop, name=name))),
    }
    if navigator.campaign.mid_play:
        del items["1"]
    return ListPage(
        f"Campaign: {name}" if name else shelf.title(shelf.in_use), [dict(sorted(items.items()))], stack.pop
    )


def changing_items(stack: PageStack, controls: Controls) -> dict[str, Item]:
    """These work even when the campaign in use cannot be opened."""
    campaigns, shelf = controls.campaigns, controls.campaigns.shelf

    def switch() -> None:
        items = [
            Item(
                shelf.title(number),
                partial(campaigns.switch, number),
                "in use" if number == shelf.in_use else "",
            )
            for number in shelf.numbers
        ]
        stack.push(numbered("Play which campaign?", items, stack.pop))

    def start(name: str) -> str | None:
        if name and shelf.find(name):
            return _TAKEN
        campaigns.switch(shelf.add(name))
        return None

    return {
        "2": Item("Switch", switch),
        "3": Item(
            "New", lambda: stack.push(NamePage("Name the new campaign", start, stack.pop, unnamed="No name"))
        ),
        "5": Item("Load from stick", lambda: load_from_stick(stack, controls)),
    }
