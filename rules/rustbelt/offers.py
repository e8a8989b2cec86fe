"""What a result offers, and the one button of each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.steps import Button, FollowUp, Offer, Procedure, Sequel

AGAIN = Sequel(Button.ROLL, "Again", "rematch")
PRICE = FollowUp("price", Button.GIVE, "Price", ask="Who takes their Price?")
DAMAGE = FollowUp("damage", Button.PUSH, "Damage")
HARM = FollowUp("harm", Button.PUSH, "Take harm")
COPE = FollowUp("cope", Button.PUSH, "Cope", ask="Who Copes?")
CHANGE_SCORE = FollowUp("score", Button.PUSH, "Change score")
LABEL = FollowUp("label", Button.PUSH, "Label it")
NAME_INJURY = FollowUp("injury", Button.PUSH, "Name it", ask="Name whose Injury?")


class Extra(NamedTuple):
    """A follow-up, and what it does. That returns whatever is then on offer in its place."""

    follow_up: FollowUp
    run: Callable[[], Procedure[Sequence["Extra"]]]


def offer(extras: Sequence[Extra]) -> Procedure[None]:
    """They may be taken in any order, and all of them can wait."""
    left = {each.follow_up.name: each for each in extras}
    while left:
        if_left = "Price can wait" if any(name.startswith(PRICE.name) for name in left) else ""
        picked = left.pop((yield Offer(tuple(each.follow_up for each in left.values()), if_left)))
        left |= {each.follow_up.name: each for each in (yield from picked.run())}
