"""What a result offers, and the one button of each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.steps import Button, FollowUp, Offer, Procedure

PRICE = FollowUp("price", Button.GIVE, "Price", ask="Who takes their Price?")
DAMAGE = FollowUp("damage", Button.PUSH, "Damage")
HARM = FollowUp("harm", Button.PUSH, "Take harm")
COPE = FollowUp("cope", Button.PUSH, "Cope", ask="Who Copes?")
CHANGE_SCORE = FollowUp("score", Button.PUSH, "Change score")
LABEL = FollowUp("label", Button.PUSH, "Label it")
NAME_INJURY = FollowUp("injury", Button.PUSH, "Name it", ask="Name whose Injury?")


class Offered(NamedTuple):
    """A follow-up, and the procedure that picking it starts. That procedure returns any further offers."""

    follow_up: FollowUp
    start: Callable[[], Procedure[Sequence["Offered"]]]


def offer(offered: Sequence[Offered]) -> Procedure[None]:
    """Offer these follow-ups until none is left. They may be taken in any order, and all of them can wait."""
    left = {each.follow_up.name: each for each in offered}
    while left:
        if_left = "Price can wait" if any(name.startswith(PRICE.name) for name in left) else ""
        picked = yield Offer(tuple(each.follow_up for each in left.values()), if_left)
        further = yield from left.pop(picked).start()
        left |= {each.follow_up.name: each for each in further}
