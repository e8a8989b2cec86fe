"""Magic: a check on Uncanny, with the Rust taking a stance."""

from enum import StrEnum, auto

from rules.rustbelt.book.check import check, give_or_push
from rules.rustbelt.book.sides import WON, Attempt, Cause, Outcome, Side, won_by
from rules.rustbelt.wording import dialogue
from rules.steps import Procedure


class Stance(StrEnum):
    NEUTRAL = auto()
    HELPS = auto()
    HINDERS = auto()
    RUNAWAY = auto()


def casting(caster: Side, challenge: int, stance: Stance, rust: Side | None, paid_down: int) -> Attempt:
    """The caster's attempt, with the Rust's Performance on the side that it takes. A neutral Rust is None."""
    if stance is Stance.HINDERS:
        return Attempt(caster, challenge, hinderer=rust, paid_down=paid_down)
    return Attempt(caster, challenge, helper=rust, paid_down=paid_down)


def magic(attempt: Attempt, stance: Stance) -> Procedure[tuple[Outcome, bool | None]]:
    """The outcome and, if the Rust ran away with a spell that worked, whether the caster kept control."""
    outcome = yield from check(attempt)
    in_control = None
    rust = attempt.helper
    if outcome.goal and rust and stance is Stance.RUNAWAY:
        gap = rust.performance - attempt.side.performance
        unspent = max(0, attempt.paid_down - outcome.price)
        control = yield from give_or_push([gap], dialogue.outrun(attempt.side, rust, gap, unspent))
        in_control = control.goal
        outcome = outcome.then(control).then(WON)  # The Goal is won either way.
    if relief := min(attempt.paid_down, outcome.price):
        outcome = outcome.then(won_by(Cause.DOWN_PAYMENT, -relief))
    return outcome, in_control
