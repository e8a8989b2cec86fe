"""The buttons of a result. Each kind of offer has its own, and several on one button open a list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from firmware_py.campaign.campaign import Campaign
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.page import Go, Item, Keys
from firmware_py.runner.play import Play
from hw.keys import Key
from rules.steps import FollowUp, Sequel


class Offered(NamedTuple):
    """An offer, and what taking it does."""

    offer: FollowUp | Sequel
    take: Go

    @property
    def seat(self) -> int | None:
        return self.offer.seat if isinstance(self.offer, FollowUp) else None

    @property
    def item(self) -> Item:
        """Its line, where several offers share a button."""
        line = self.offer.line if isinstance(self.offer, FollowUp) else None
        name, note = line or (self.offer.label, "")
        return Item(name, self.take, note)


def sequels(campaign: Campaign, play: Play) -> list[Sequel]:
    """The sequels on a play's result. In a fight, one goes on with it from the table as it is now."""
    own = play.run.sequels
    due = campaign.game.next_up(campaign.table) if play.game == campaign.game_name else None
    if due is None or any(replace(each, label=due.label) == due for each in own):
        return own
    return [*(each for each in own if each.button is not due.button), due]


def offer_keys(offered: Sequence[Offered], stack: PageStack) -> Keys:
    keys = {}
    for button in dict.fromkeys(each.offer.button for each in offered):
        sharing = [each for each in offered if each.offer.button is button]
        label = "/".join(dict.fromkeys(each.offer.label for each in sharing))
        pick = sharing[0].take if len(sharing) == 1 else partial(_ask_which, sharing, stack)
        keys[Key(button)] = Item(label, pick)
    return keys


def _ask_which(offered: Sequence[Offered], stack: PageStack) -> None:
    """List the offers that share a button. If each is a different character's, its key is their seat."""
    asks = {each.offer.ask for each in offered if isinstance(each.offer, FollowUp)}
    title = asks.pop() if len(asks) == 1 else "Which?"
    by_seat = {str(each.seat): each.item for each in offered if each.seat is not None}
    items = dict(sorted(by_seat.items())) if len(by_seat) == len(offered) else [each.item for each in offered]
    stack.choose(title, items, leave="later")
