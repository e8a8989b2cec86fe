"""The roll, Give or Push, and the check."""

from collections.abc import Sequence

from rules.rustbelt.book.sides import (
    DIE,
    LOST,
    WON,
    Attempt,
    Cause,
    Outcome,
    Outcomes,
    Side,
    Team,
    ranked,
    won_by,
)
from rules.rustbelt.wording import dialogue, sums
from rules.steps import Procedure, Throw


def roll(teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Everyone rolls once, together. An Effect needs no dice."""
    hands = tuple(sums.hand(roller) for team in teams for roller in team if roller.dice)
    thrown = (yield Throw(DIE, hands)) if hands else ()
    faces = iter(thrown)
    return [
        Side(team, tuple(next(faces) if roller.dice else () for roller in team), alone=len(teams) == 1)
        for team in teams
    ]


def give_or_push(gaps: Sequence[int], pushes: Procedure[bool]) -> Procedure[Outcome]:
    """Ask whoever falls short whether they Give, and lose the Goal, or Push, and win it for the gaps."""
    if sum(gaps) <= 0:
        return WON
    pushed = yield from pushes
    return won_by(Cause.PUSH, *gaps) if pushed else LOST


def check(attempt: Attempt) -> Procedure[Outcome]:
    """Reach the Challenge, or else Give or Push."""
    yield dialogue.checked(attempt)
    return (yield from give_or_push([attempt.shortfall], dialogue.short(attempt)))


def same_check(sides: Sequence[Side], challenge: int) -> Procedure[Outcomes]:
    """Each side stands alone against the one Challenge. Those who fall short are asked, the nearest first."""
    outcomes = {}
    for side in ranked(sides):
        attempt = Attempt(side, challenge)
        outcomes[side] = yield from give_or_push([attempt.shortfall], dialogue.short(attempt))
    return outcomes
