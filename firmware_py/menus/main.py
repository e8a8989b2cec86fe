"""The top of the menu, and the game's part of it."""

from functools import partial

from firmware_py.menus.campaigns import changing_items
from firmware_py.menus.evening import evening_menu
from firmware_py.menus.put_right import put_right_menu
from firmware_py.menus.sheets import SheetsMenu
from firmware_py.navigation.campaigns import Campaigns
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.farewell import FarewellPage
from firmware_py.pages.page import Go, Item
from firmware_py.stick.stick import Stick
from hw.keys import Key
from rules import catalogue
from rules.game import Action, Menu
from rules.sheet_page import SHEET


def open_menu(campaigns: Campaigns, stick: Stick, self_test: Go) -> None:
    """Put up the menu. With no campaign open it has only a few lines, which keep their usual keys."""
    stack, navigator = campaigns.stack, campaigns.navigator
    stopping = "The paper finishes first, and the screen then says when to unplug."
    farewell = FarewellPage(lambda: stick.words if stick.errand else "")
    power_off = partial(stack.confirm, "Power off?", stopping, partial(stack.push, farewell))
    machine = {"7": Item("Self-test", self_test), "8": Item("Power off", power_off)}
    stack.uncover()
    if navigator is None:
        machine["0"] = Item("Campaign", partial(stack.choose, "Campaign", changing_items(campaigns, stick)))
        stack.choose("Menu", {"0": Item("Box", partial(stack.choose, "Box", machine))})
        return
    campaign = navigator.campaign
    items = _game_items(navigator, campaign.game.menu)
    items["9"] = Item("Fix a mistake", lambda: put_right_menu(navigator))
    items["0"] = Item("Evening, setup", lambda: evening_menu(navigator, campaigns, stick, machine))
    buttons = {Key.GIVE: Item("Sheets", lambda: SheetsMenu(navigator).open_board())}
    if not campaign.mid_play:
        buttons[Key.ROLL] = Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE))
    stack.choose(campaign.game.menu.title, items, buttons)


def _game_items(navigator: Navigator, menu: Menu) -> dict[str, Item]:
    """The lines of a game's menu. In the middle of a roll it has only the asides, under their usual keys."""

    def item(line: Action | Menu) -> Item:
        if isinstance(line, Menu):
            return Item(line.title, lambda: navigator.stack.choose(line.title, _game_items(navigator, line)))
        if line.id == SHEET:
            return Item("A sheet", lambda: SheetsMenu(navigator).open_list())
        return Item(line.label or line.title, lambda: navigator.start(line))

    def usable(line: Action | Menu) -> bool:
        actions = line.actions() if isinstance(line, Menu) else [line]
        return not navigator.campaign.mid_play or any(action.aside for action in actions)

    return {str(number % 10): item(line) for number, line in enumerate(menu.items, 1) if usable(line)}
