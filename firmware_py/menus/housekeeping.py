"""The box's own menu, which is the same in every game."""

from functools import partial

from firmware_py.campaign import evening
from firmware_py.menus.campaigns import campaign_menu, changing_items
from firmware_py.menus.confirm import confirm
from firmware_py.menus.controls import Controls
from firmware_py.menus.reprint import reprint_page
from firmware_py.menus.stick import save_to_stick
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import form_page
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.others import use_real_dice
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from firmware_py.record.keys import REAL_DICE
from hw.keys import Key
from rules import catalogue
from rules.seating import enter_seats, seats_in_brief
from rules.steps import Procedure, Ready
from rules.table import SEATS
from rules.words import Banner, Text


def box_menu(navigator: Navigator, controls: Controls) -> Page:
    campaign, push, pop = navigator.campaign, navigator.stack.push, navigator.stack.pop

    def end_evening() -> None:
        campaign.end_evening()
        power_off = partial(_ask_to_power_off, navigator.stack, controls)
        navigator.done(
            (Banner("GOOD NIGHT"), Text("Keep the closing slip.")), {Key.PUSH: ("Power off", power_off)}
        )
        if controls.stick.drive:
            save_to_stick(navigator, controls)

    ending = "The closing slip prints, and tonight's rolls can no longer be put right."
    items = {
        "1": Item("Cut the dice", lambda: push(_cut(navigator))),
        "2": Item("Reprint", lambda: push(reprint_page(navigator, controls.spool))),
        "3": Item("Real dice", lambda: push(form_page(partial(_real_dice, navigator), pop, campaign.table))),
        "4": Item("Rule cards", lambda: push(_cards(navigator))),
        "5": Item("Game", lambda: push(_games(navigator))),
        "6": Item("End evening", lambda: push(confirm("End the evening?", ending, end_evening, pop))),
        **machine_items(navigator.stack, controls),
        "9": Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE)),
        "0": Item("Campaign", lambda: push(campaign_menu(navigator, controls))),
    }
    if campaign.mid_play:
        del items["3"], items["5"], items["6"], items["9"]
    elif campaign.journal.snapshot.closed:
        del items["6"]
    return ListPage("Evening and setup", items, pop)


def refusal_menu(controls: Controls) -> Page:
    """What is left of the menu when no campaign can be opened, under its usual keys."""
    stack = controls.stack

    def inner(title: str, items: dict[str, Item]) -> Item:
        return Item(title, lambda: stack.push(ListPage(title, items, stack.pop)))

    items = machine_items(stack, controls) | {"0": inner("Campaign", changing_items(controls))}
    return ListPage("Menu", {"0": inner("Box", items)}, stack.pop)


def machine_items(stack: PageStack, controls: Controls) -> dict[str, Item]:
    return {
        "7": Item("Self-test", controls.self_test),
        "8": Item("Power off", partial(_ask_to_power_off, stack, controls)),
    }


def _ask_to_power_off(stack: PageStack, controls: Controls) -> None:
    stopping = "The paper finishes first, and the screen then says when to unplug."
    stack.push(confirm("Power off?", stopping, controls.power_off, stack.pop))


def _cut(navigator: Navigator) -> Page:
    def submit(digits: str) -> None:
        evening.cut(navigator.campaign.journal, digits)
        navigator.done((Banner("DICE CUT"), Text(digits)))

    navigator.campaign.need_dice()  # A cut proves nothing unless the commitment came first.
    return CutPage(submit, navigator.stack.pop)


def _real_dice(navigator: Navigator) -> Procedure[None]:
    journal, table = navigator.campaign.journal, navigator.campaign.table
    seats = yield from enter_seats("Seat", SEATS, ask="who?")
    now = Text(f"Until now: {seats_in_brief(table, journal.snapshot.settings.read(REAL_DICE)) or 'nobody'}")
    yield Ready("Real dice", prompt=(now,), confirm="That's all" if seats else "Nobody")
    navigator.done(use_real_dice(journal, table, seats))


def _cards(navigator: Navigator) -> Page:
    items = [Item(card.title, partial(navigator.start, card)) for card in navigator.campaign.game.cards]
    return numbered("Print which card?", items, navigator.stack.pop)


def _games(navigator: Navigator) -> Page:
    def choose(name: str) -> None:
        navigator.campaign.change_game(name)
        navigator.go_home()

    items = [Item(title, partial(choose, name)) for name, title in catalogue.TITLES.items()]
    return numbered("Play which game?", items, navigator.stack.pop)
