"""The top of the menu, and the game's part of it."""

from collections.abc import Mapping

from firmware_py.app.session import Session
from firmware_py.menus.housekeeping import box_menu
from firmware_py.menus.put_right import put_right_menu
from firmware_py.pages.listing import DIGITS, Item, ListPage
from firmware_py.pages.page import Go, Page
from rules.game import Action, Menu


def main_menu(session: Session, self_test: Go, power_off: Go) -> Page:
    def reopen() -> None:
        session.cover(page)

    fixed = {
        "9": Item("Put right", lambda: session.cover(put_right_menu(session, reopen))),
        "0": Item("Box", lambda: session.cover(box_menu(session, reopen, self_test, power_off))),
    }
    page = _game_menu(session, session.game.menu, session.uncover, fixed)
    return page


def _game_menu(session: Session, menu: Menu, back: Go, fixed: Mapping[str, Item]) -> Page:
    """In the middle of a roll only the asides are listed, under their usual numbers."""

    def item(entry: Action | Menu) -> Item:
        if isinstance(entry, Action):
            return Item(entry.title, lambda: session.start(entry, page))
        return Item(
            entry.title, lambda: session.cover(_game_menu(session, entry, lambda: session.cover(page), {}))
        )

    def usable(entry: Action | Menu) -> bool:
        actions = entry.actions() if isinstance(entry, Menu) else [entry]
        return not session.mid_play or any(action.aside for action in actions)

    items = {digit: item(entry) for digit, entry in zip(DIGITS, menu.items, strict=False) if usable(entry)}
    page: Page = ListPage(menu.title, [{**items, **fixed}], back)
    return page
