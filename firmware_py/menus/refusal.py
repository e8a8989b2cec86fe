"""What the box still offers when it cannot open a campaign."""

from firmware_py.menus.campaigns import changing_items
from firmware_py.menus.controls import Controls
from firmware_py.menus.housekeeping import machine_items
from firmware_py.pages.listing import Item, ListPage
from firmware_py.pages.page import MENU, Go, Page, go
from firmware_py.pages.stack import PageStack
from firmware_py.screen.view import Title, View
from hw.keys import Key
from rules.words import Text


class RefusalPage(Page):
    """Any key but GIVE tries again."""

    def __init__(self, cause: str, try_again: Go, stack: PageStack, controls: Controls) -> None:
        self._cause, self._try_again = cause, try_again
        self._power_off = machine_items(stack, controls)["8"].pick

    def press(self, key: Key) -> bool:
        return go(self._power_off if key is Key.GIVE else self._try_again)

    def view(self) -> View:
        hints = (("ROLL", "Retry"), ("GIVE", "Power off"), MENU)
        return View((Title("Cannot roll"), Text(self._cause)), hints, steady=True)


def refusal_menu(stack: PageStack, controls: Controls) -> Page:
    """What is left of the menu, under its usual keys."""

    def inner(title: str, items: dict[str, Item]) -> Item:
        return Item(title, lambda: stack.push(ListPage(title, items, stack.pop)))

    campaign = inner("Campaign", changing_items(stack, controls))
    return ListPage("Menu", {"0": inner("Box", machine_items(stack, controls) | {"0": campaign})}, stack.pop)
