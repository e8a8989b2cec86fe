"""The top of the menu, the game's part of it, and the box's own, which is the same in every game."""

from collections.abc import Sequence
from functools import partial

from firmware_py.campaign import evening
from firmware_py.menus.campaigns import campaign_menu, changing_items
from firmware_py.menus.characters import CharactersMenu
from firmware_py.menus.controls import Controls
from firmware_py.menus.put_right import put_right_menu
from firmware_py.menus.reprint import reprint
from firmware_py.menus.stick import save_to_stick
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import form_page
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.others import use_real_dice
from firmware_py.pages.page import Item
from firmware_py.record.keys import REAL_DICE
from hw.keys import Key
from rules import catalogue
from rules.game import Action, Menu
from rules.seating import enter_seats, seats_in_brief
from rules.sheet_page import CHANGE
from rules.steps import Procedure, Ready
from rules.table import SEATS
from rules.words import Banner, Text


def open_menu(controls: Controls) -> None:
    """When no campaign can be opened, what is left of it keeps its usual keys."""
    stack, navigator = controls.stack, controls.campaigns.navigator
    stack.uncover()
    if navigator is None:
        changing = {"0": Item("Campaign", partial(stack.choose, "Campaign", changing_items(controls)))}
        stack.choose("Menu", {"0": Item("Box", partial(stack.choose, "Box", _machine(controls) | changing))})
        return
    campaign = navigator.campaign
    items = _game_items(navigator, campaign.game.menu)
    items["9"] = Item("Fix a mistake", lambda: put_right_menu(navigator))
    items["0"] = Item("Evening, setup", lambda: _box_menu(navigator, controls))
    buttons = {Key.GIVE: Item("Sheets", lambda: navigator.start(catalogue.sheet(campaign.game_name), CHANGE))}
    if not campaign.mid_play:
        buttons[Key.ROLL] = Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE))
        buttons[Key.PUSH] = Item("Characters", lambda: CharactersMenu(navigator).open())
    stack.choose(campaign.game.menu.title, items, buttons)


def _game_items(navigator: Navigator, menu: Menu) -> dict[str, Item]:
    """In the middle of a roll only the asides are listed, under their usual numbers."""

    def item(entry: Action | Menu) -> Item:
        if isinstance(entry, Action):
            return Item(entry.label or entry.title, lambda: navigator.start(entry))
        return Item(entry.title, lambda: navigator.stack.choose(entry.title, _game_items(navigator, entry)))

    def usable(entry: Action | Menu) -> bool:
        actions = entry.actions() if isinstance(entry, Menu) else [entry]
        return not navigator.campaign.mid_play or any(action.aside for action in actions)

    return {str(digit): item(entry) for digit, entry in enumerate(menu.items, 1) if usable(entry)}


def _box_menu(navigator: Navigator, controls: Controls) -> None:
    campaign, stack, machine = navigator.campaign, navigator.stack, _machine(controls)

    def cut(digits: str) -> None:
        evening.cut(campaign.journal, digits)
        navigator.done((Banner("DICE CUT"), Text(digits)))

    def ask_for_cut() -> None:
        campaign.need_dice()  # A cut proves nothing unless the commitment came first.
        stack.push(CutPage(cut, stack.pop))

    def real_dice() -> Procedure[None]:
        seats = yield from enter_seats("Seat", SEATS, ask="who?")
        now = seats_in_brief(campaign.table, campaign.journal.snapshot.settings.read(REAL_DICE)) or "nobody"
        confirm = "That's all" if seats else "Nobody"
        yield Ready("Real dice", prompt=(Text(f"Until now: {now}"),), confirm=confirm)
        navigator.done(use_real_dice(campaign, seats))

    def change_game(name: str) -> None:
        campaign.change_game(name)
        navigator.go_home()

    def end_evening() -> None:
        campaign.end_evening()
        navigator.done((Banner("GOOD NIGHT"), Text("Keep the closing slip.")), {Key.PUSH: machine["8"]})
        if controls.stick.drive:
            save_to_stick(navigator, controls)

    games = [Item(title, partial(change_game, name)) for name, title in catalogue.TITLES.items()]
    ending = "The closing slip prints, and tonight's rolls can no longer be put right."
    items = {
        "1": Item("Cut the dice", ask_for_cut),
        "2": Item("Reprint", lambda: reprint(navigator, controls.spool)),
        "3": Item("Real dice", lambda: stack.push(form_page(real_dice, stack.pop, campaign.table))),
        "4": Item("Rule cards", lambda: _cards(navigator, campaign.game.cards)),
        "5": Item("Game", lambda: stack.choose("Play which game?", games)),
        "6": Item("End evening", lambda: stack.confirm("End the evening?", ending, end_evening)),
        **machine,
        "9": Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE)),
        "0": Item("Campaign", lambda: campaign_menu(navigator, controls)),
    }
    if campaign.mid_play:
        del items["3"], items["5"], items["6"], items["9"]
    elif campaign.journal.snapshot.closed:
        del items["6"]
    stack.choose("Evening and setup", items)


def _machine(controls: Controls) -> dict[str, Item]:
    stopping = "The paper finishes first, and the screen then says when to unplug."
    power_off = partial(controls.stack.confirm, "Power off?", stopping, controls.power_off)
    return {"7": Item("Self-test", controls.self_test), "8": Item("Power off", power_off)}


def _cards(navigator: Navigator, cards: Sequence[Action]) -> None:
    """A long list is split, so that no card's digit has to wait for ROLL."""
    items = [Item(card.title, partial(navigator.start, card)) for card in cards]
    if len(cards) > 10:
        items[9:] = [Item("More cards", partial(_cards, navigator, cards[9:]))]
    navigator.stack.choose("Print which card?", items)
