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
from rules.rustbelt.wording import play, sums
from rules.steps import Procedure, Throw


def roll(teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Everyone rolls once, together. An Effect needs no dice."""
    hands = tuple(sums.hand(roller) for team in teams for roller in team if roller.dice)
    faces = iter((yield Throw(DIE, hands)) if hands else ())
    return [
        Side(team, tuple(next(faces) if roller.dice else () for roller in team), alone=len(teams) == 1)
        for team in teams
    ]


def give_or_push(gaps: Sequence[int], pushes: Procedure[bool]) -> Procedure[Outcome]:
    """Whoever falls short is asked: they lose the Goal for nothing, or win it and pay for the gaps."""
    if sum(gaps) <= 0:
        return WON
    return won_by(Cause.PUSH, *gaps) if (yield from pushes) else LOST


def check(attempt: Attempt) -> Procedure[Outcome]:
    """Reach the Challenge, or else Give or Push."""
    yield play.checked(attempt)
    return (yield from give_or_push([attempt.shortfall], play.short(attempt)))


def same_check(sides: Sequence[Side], challenge: int) -> Procedure[Outcomes]:
    """Each side stands alone against the one Challenge. Those who fall short are asked, the nearest first."""
    outcomes = {}
    for attempt in (Attempt(side, challenge) for side in ranked(sides)):
        outcomes[attempt.side] = yield from give_or_push([attempt.shortfall], play.short(attempt))
    return outcomes
