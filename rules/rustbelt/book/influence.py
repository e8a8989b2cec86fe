"""Influence and Effects: numbers that outlast the roll, for someone to check against later."""

from collections.abc import Callable

from rules.rustbelt.book.check import check
from rules.rustbelt.book.conflict import diametric
from rules.rustbelt.book.sides import Attempt, Cause, Outcome, Outcomes, Side, won_by
from rules.steps import Procedure

AskExtra = Callable[[Side, int], Procedure[int]]  # Asks how many points a side adds to its value so far.


def influence(influencer: Side, target: Side, extra: AskExtra) -> Procedure[tuple[Outcomes, int | None]]:
    """Settle a try at Influence. Returns the outcomes, and the Influence's value if it was won.

    A winner may buy extra points. The value is their Performance plus all the Price that they paid.
    """
    outcomes = yield from diametric((influencer, target))
    if not outcomes[influencer].goal:
        return outcomes, None
    points = yield from extra(influencer, influencer.performance + outcomes[influencer].price)
    outcomes[influencer] = outcomes[influencer].then(won_by(Cause.EXTRA, points))
    return outcomes, influencer.performance + outcomes[influencer].price


def package(attempt: Attempt) -> Procedure[tuple[Outcome, int | None]]:
    """Check against a value that was named. On success the Effect has that value, whatever was rolled."""
    outcome = yield from check(attempt)
    return outcome, attempt.challenge if outcome.goal else None


def obstacle(npc: Side, extra: AskExtra) -> Procedure[tuple[Outcome, int]]:
    """Make an Effect of an NPC's Performance, plus any extra points at one Price each."""
    points = yield from extra(npc, npc.performance)
    return won_by(Cause.EXTRA, points), npc.performance + points
