"""The top of the menu, the game's part of it, and the box's own, which is the same in every game."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from firmware_py.menus.campaigns import campaign_menu, changing_items
from firmware_py.menus.put_right import put_right_menu
from firmware_py.menus.sheets import SheetsMenu
from firmware_py.menus.stick import save_to_stick
from firmware_py.navigation.campaigns import Campaigns
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.cut import CutPage
from firmware_py.pages.farewell import FarewellPage
from firmware_py.pages.form import form_page
from firmware_py.pages.page import Go, Item
from firmware_py.paper import slip
from firmware_py.printing.backlog import SHORT_REPRINT
from firmware_py.printing.spool import Spool
from firmware_py.record.entry import REAL_DICE, Kind
from firmware_py.record.journal import Draft
from firmware_py.stick.stick import Stick
from hw.keys import Key
from rules import catalogue
from rules.game import Action, Menu
from rules.seating import enter_seats, seat_names
from rules.sheet_page import SHEET
from rules.steps import Button, Mode, Number, Procedure, Ready
from rules.table import SEATS
from rules.words import Banner, Text

MAX_REPRINT = 1000  # This many entries are more than a roll of paper holds.


def open_menu(campaigns: Campaigns, stick: Stick, self_test: Go) -> None:
    """When no campaign can be opened, what is left of it keeps its usual keys."""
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
    items["0"] = Item("Evening, setup", lambda: _box_menu(navigator, campaigns, stick, machine))
    buttons = {Key.GIVE: Item("Sheets", lambda: SheetsMenu(navigator).open_board())}
    if not campaign.mid_play:
        buttons[Key.ROLL] = Item("Plain dice", lambda: navigator.start(catalogue.PLAIN_DICE))
    stack.choose(campaign.game.menu.title, items, buttons)


def _game_items(navigator: Navigator, menu: Menu) -> dict[str, Item]:
    """In the middle of a roll only the asides are listed, under their usual numbers."""

    def item(entry: Action | Menu) -> Item:
        if isinstance(entry, Action) and entry.id == SHEET:
            return Item("A sheet", lambda: SheetsMenu(navigator).open_list())
        if isinstance(entry, Action):
            return Item(entry.label or entry.title, lambda: navigator.start(entry))
        return Item(entry.title, lambda: navigator.stack.choose(entry.title, _game_items(navigator, entry)))

    def usable(entry: Action | Menu) -> bool:
        actions = entry.actions() if isinstance(entry, Menu) else [entry]
        return not navigator.campaign.mid_play or any(action.aside for action in actions)

    return {str(digit % 10): item(entry) for digit, entry in enumerate(menu.items, 1) if usable(entry)}


def _box_menu(navigator: Navigator, campaigns: Campaigns, stick: Stick, machine: dict[str, Item]) -> None:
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
        "2": Item("Reprint", lambda: _reprint(navigator, campaigns.spool)),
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
    """A long list is split, so that no card's digit has to wait for ROLL."""
    items = [Item(card.title, partial(navigator.start, card)) for card in cards]
    if len(cards) > 10:
        items[9:] = [Item("More cards", partial(_cards, navigator, cards[9:]))]
    navigator.stack.choose("Print which card?", items)


def _reprint(navigator: Navigator, spool: Spool) -> None:
    def stop() -> None:
        spool.stop_reprint()
        spool.say(slip.lay_out([Text("The reprint was stopped.")]))
        navigator.done((Banner("STOPPED"), Text("No more copies will start.")))

    navigator.stack.push(form_page(partial(_which_slips, navigator), navigator.stack.pop))
    if spool.reprinting:
        navigator.stack.confirm("Stop the reprint?", "A long reprint is not finished.", stop)


def _which_slips(navigator: Navigator) -> Procedure[None]:
    journal, count = navigator.campaign.journal, navigator.campaign.journal.snapshot.n
    onward = yield Mode("onward", Button.PUSH, ("and all after", "just one"))
    lowest, label = (max(1, count - MAX_REPRINT + 1), "From slip") if onward else (1, "Slip")
    number = yield Number("slip", label, journal.snapshot.last_slip, range(lowest, count + 1))
    yield Ready("Reprint", notes=(Text(f"Type its number, {lowest} to {count}."),), confirm="Print")
    first = next(journal.reader.entries(number, number))["slip"]
    *_, last = takewhile(lambda entry: entry["slip"] == first, journal.reader.entries(first))

    def begin(words: str) -> None:
        data = {"first": first, "last": count if onward else last["n"]}  # The spool prints these entries.
        journal.write([Draft(Kind.REPRINT, [], data, {}, "Reprint", f"from #{first:04d}", feed=True)])
        navigator.done((Banner("REPRINT"), Text(words)))

    if onward and count - first >= SHORT_REPRINT:
        span = f"From #{first:04} to #{count:04}. New slips still come first. To stop it, press # 0 2."
        navigator.stack.confirm("Print so many?", span, partial(begin, span))
    else:
        begin(f"Slip {first} and all after it" if onward else f"Slip {first}")
