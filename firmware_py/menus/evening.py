"""The menu at `# 0`, "Evening and setup", which is the same in every game."""

from collections.abc import Sequence
from functools import partial

from firmware_py.menus.campaigns import campaign_menu
from firmware_py.menus.reprint import reprint
from firmware_py.menus.stick import save_to_stick
from firmware_py.navigation.campaigns import Campaigns
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import form_page
from firmware_py.pages.page import Item
from firmware_py.record.entry import REAL_DICE
from firmware_py.stick.stick import Stick
from hw.keys import Key
from rules import catalogue
from rules.game import Action
from rules.seating import enter_seats, seat_names
from rules.steps import Procedure, Ready
from rules.table import SEATS
from rules.words import Banner, Text


def evening_menu(navigator: Navigator, campaigns: Campaigns, stick: Stick, machine: dict[str, Item]) -> None:
    """Put up the menu. `machine` has the lines for the self-test and for powering off."""
    campaign, stack = navigator.campaign, navigator.stack

    def cut(digits: str) -> None:
        campaign.cut(digits)
        navigator.done((Banner("DICE CUT"), Text(digits)))

    def ask_for_cut() -> None:
        campaign.need_dice()  # A cut proves nothing unless the commitment came first.
        stack.push(CutPage(cut, stack.pop))

    def real_dice() -> Procedure[None]:
        seats = yield from enter_seats("Seat", SEATS, ask="who?")
        now = seat_names(campaign.table, campaign.journal.snapshot.settings.read(REAL_DICE)) or "nobody"
        confirm = "That's all" if seats else "Nobody"
        yield Ready("Real dice", prompt=(Text(f"Until now: {now}"),), confirm=confirm)
        navigator.done(campaign.use_real_dice(seats))

    def change_game(name: str) -> None:
        campaign.change_game(name)
        navigator.go_home()

    def end_evening() -> None:
        campaign.end_evening()
        navigator.done((Banner("GOOD NIGHT"), Text("Keep the closing slip.")), {Key.PUSH: machine["8"]})
        if stick.drive:
            save_to_stick(navigator, campaigns, stick)

    games = [Item(title, partial(change_game, name)) for name, title in catalogue.TITLES.items()]
    ending = "The closing slip prints, and tonight's rolls can no longer be put right."
    items = {
        "1": Item("Cut the dice", ask_for_cut),
        "2": Item("Reprint", lambda: reprint(navigator, campaigns.spool)),
        "3": Item("Real dice", lambda: stack.push(form_page(real_dice, stack.pop, campaign.table))),
        "4": Item("Rule cards", lambda: _cards(navigator, campaign.game.cards)),
        "5": Item("Game", lambda: stack.choose("Play which game?", games)),
        "6": Item("End evening", lambda: stack.confirm("End the evening?", ending, end_evening)),
        **machine,
        "9": Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE)),
        "0": Item("Campaign", lambda: campaign_menu(navigator, campaigns, stick)),
    }
    if campaign.mid_play:
        del items["3"], items["5"], items["6"], items["9"]
    elif campaign.journal.snapshot.closed:
        del items["6"]
    stack.choose("Evening and setup", items)


def _cards(navigator: Navigator, cards: Sequence[Action]) -> None:
    """List the rule cards. A long list is split, so that no card's digit has to wait for ROLL."""
    items = [Item(card.title, partial(navigator.start, card)) for card in cards]
    if len(cards) > 10:
        items[9:] = [Item("More cards", partial(_cards, navigator, cards[9:]))]
    navigator.stack.choose("Print which card?", items)
