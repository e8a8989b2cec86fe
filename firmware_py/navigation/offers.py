"""The buttons of a result. Each kind of offer has its own, and several on one button open a list."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from firmware_py.navigation.stack import PageStack
from firmware_py.pages.page import Go, Item, Keys
from hw.keys import Key
from rules.steps import FollowUp, Sequel


class Offered(NamedTuple):
    offer: FollowUp | Sequel
    take: Go

    @property
    def seat(self) -> int | None:
        return self.offer.seat if isinstance(self.offer, FollowUp) else None

    @property
    def item(self) -> Item:
        line = self.offer.line if isinstance(self.offer, FollowUp) else None
        name, note = line or (self.offer.label, "")
        return Item(name, self.take, note)


def offer_keys(offered: Sequence[Offered], stack: PageStack) -> Keys:
    keys = {}
    for button in dict.fromkeys(each.offer.button for each in offered):
        own = [each for each in offered if each.offer.button is button]
        label = "/".join(dict.fromkeys(each.offer.label for each in own))
        keys[Key(button)] = Item(label, partial(_list, own, stack) if own[1:] else own[0].take)
    return keys


def _list(offered: Sequence[Offered], stack: PageStack) -> None:
    """A character's key is their seat."""
    asks = {each.offer.ask for each in offered if isinstance(each.offer, FollowUp)}
    title = asks.pop() if len(asks) == 1 else "Which?"
    by_seat = {str(each.seat): each.item for each in offered if each.seat is not None}
    items = dict(sorted(by_seat.items())) if len(by_seat) == len(offered) else [each.item for each in offered]
    stack.choose(title, items, leave="later")
