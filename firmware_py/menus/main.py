"""The top of the menu, and the game's part of it."""

from collections.abc import Mapping

from firmware_py.menus.characters import characters_menu
from firmware_py.menus.controls import Controls
from firmware_py.menus.housekeeping import box_menu
from firmware_py.menus.put_right import put_right_menu
from firmware_py.pages.listing import Item, ListPage
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from hw.keys import Key
from rules import catalogue
from rules.game import Action, Menu
from rules.sheet_page import CHANGE


def main_menu(navigator: Navigator, controls: Controls) -> Page:
    push = navigator.stack.push
    fixed = {
        "9": Item("Fix a mistake", lambda: push(put_right_menu(navigator))),
        "0": Item("Evening, setup", lambda: push(box_menu(navigator, controls))),
    }
    shortcuts = {
        Key.ROLL: Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE)),
        Key.PUSH: Item("Characters", lambda: push(characters_menu(navigator))),
    }
    campaign = navigator.campaign
    sheets = {Key.GIVE: Item("Sheets", lambda: navigator.start(catalogue.sheet(campaign.game_name), CHANGE))}
    return _game_menu(navigator, campaign.game.menu, fixed, sheets | ({} if campaign.mid_play else shortcuts))


def _game_menu(
    navigator: Navigator, menu: Menu, fixed: Mapping[str, Item], shortcuts: Mapping[Key, Item]
) -> Page:
    """In the middle of a roll only the asides are listed, under their usual numbers."""

    def item(entry: Action | Menu) -> Item:
        if isinstance(entry, Action):
            return Item(entry.label or entry.title, lambda: navigator.start(entry))
        return Item(entry.title, lambda: navigator.stack.push(_game_menu(navigator, entry, {}, {})))

    def usable(entry: Action | Menu) -> bool:
        actions = entry.actions() if isinstance(entry, Menu) else [entry]
        return not navigator.campaign.mid_play or any(action.aside for action in actions)

    items = {str(digit): item(entry) for digit, entry in enumerate(menu.items, 1) if usable(entry)}
    return ListPage(menu.title, {**items, **fixed}, navigator.stack.pop, shortcuts=shortcuts)
