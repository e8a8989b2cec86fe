"""The roll, Give or Push, and the check."""

from collections.abc import Sequence

from rules.rustbelt.book.sides import DIE, LOST, WON, Cause, Outcome, Side, Team, won_by
from rules.rustbelt.wording import play
from rules.steps import Procedure, Throw


def roll(teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Everyone rolls once, together."""
    faces = iter((yield Throw(DIE, tuple(play.hand(roller) for team in teams for roller in team))))
    return [Side(team, tuple(next(faces) for _ in team), alone=len(teams) == 1) for team in teams]


def give_or_push(shortfall: int, pushes: Procedure[bool]) -> Procedure[Outcome]:
    """Whoever falls short is asked: they lose the Goal for nothing, or win it and pay the shortfall."""
    if shortfall <= 0:
        return WON
    return won_by(Cause.PUSH, shortfall) if (yield from pushes) else LOST


def check(side: Side, challenge: int, *, bonus: int = 0, paid_down: int = 0) -> Procedure[Outcome]:
    """Reach the Challenge, or else Give or Push."""
    performance = side.performance + bonus
    yield play.checked(side, performance, challenge)
    pushes = play.short(side, performance, challenge, paid_down)
    return (yield from give_or_push(challenge - performance, pushes))
