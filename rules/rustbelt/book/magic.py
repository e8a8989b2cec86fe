"""Magic: a check on Uncanny, with the Rust taking a stance."""

from enum import StrEnum, auto

from rules.rustbelt.book.check import check, give_or_push
from rules.rustbelt.book.sides import WON, Cause, Outcome, Side
from rules.rustbelt.wording import play
from rules.steps import Procedure


class Stance(StrEnum):
    NEUTRAL = auto()
    HELPS = auto()
    HINDERS = auto()
    RUNAWAY = auto()


def magic(
    caster: Side, challenge: int, stance: Stance, rust: int, paid_down: int
) -> Procedure[tuple[Outcome, bool]]:
    """The outcome, and whether the caster kept control. `rust` is the Rust's Performance, or 0 if neutral."""
    if stance is Stance.HINDERS:
        outcome = yield from check(caster, challenge + rust, paid_down=paid_down)
    else:
        outcome = yield from check(caster, challenge, bonus=rust, paid_down=paid_down)
    control = WON
    if outcome.goal and stance is Stance.RUNAWAY:
        unspent = max(0, paid_down - outcome.price)
        control = yield from give_or_push(rust - caster.performance, play.outrun(caster, rust, unspent))
    # The down-payment comes off the whole Price, never below 0. Losing control does not lose the Goal.
    relief = Outcome(outcome.goal, ((Cause.DOWN_PAYMENT, -min(paid_down, outcome.price + control.price)),))
    return outcome.then(control).then(relief), control.goal
