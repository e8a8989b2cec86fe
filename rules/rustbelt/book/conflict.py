"""Conflicts between sides that have rolled: diametric, orthogonal, interference and Deadlock."""

from collections.abc import Callable, Sequence

from rules.rustbelt.book.check import give_or_push
from rules.rustbelt.book.sides import LOST, WON, Cause, Outcome, Outcomes, Payment, Side, ranked
from rules.rustbelt.wording import dialogue
from rules.steps import Procedure

Conflict = Callable[[Sequence[Side]], Procedure[Outcomes]]


def diametric(sides: Sequence[Side]) -> Procedure[Outcomes]:
    """Only one Goal can be won."""
    order = ranked(sides)
    best = order[0]
    leaders = [side for side in order if side.performance == best.performance]
    outcomes = dict.fromkeys(order, LOST)
    pushers = []
    for side in order[len(leaders) :]:
        gap = best.performance - side.performance
        push = yield from give_or_push([gap], dialogue.behind_leader(side, best, gap))
        if push.goal:
            outcomes[side] = push.then(LOST)  # The Price stands, but the Goal is still to be won.
            pushers.append(side)
    if pushers:
        for side in tuple(leaders):
            if not (yield from dialogue.pushes_back(side, pushers)):
                leaders.remove(side)
    left = leaders + pushers
    won = {left[0]: WON} if len(left) == 1 else (yield from deadlock(left, plain_tie=not pushers))
    return outcomes | {side: outcomes[side].then(outcome) for side, outcome in won.items()}


def orthogonal(sides: Sequence[Side]) -> Procedure[Outcomes]:
    """Several Goals can be won. Each side pays its distance from every higher side that did not Give."""
    outcomes: Outcomes = {}
    for side in ranked(sides):
        ahead = [other for other in outcomes if outcomes[other].goal and other.performance > side.performance]
        gaps = [other.performance - side.performance for other in ahead]
        outcomes[side] = yield from give_or_push(gaps, dialogue.behind(side, ahead, gaps))
    return outcomes


def interference(
    first: Conflict, interferer: Side, main: Conflict, actor: Side, others: Sequence[Side]
) -> Procedure[Outcomes]:
    """The actor must get past the interferer to take part in the main action, with the same Performance."""
    outcomes = yield from first((actor, interferer))
    remaining = (actor, *others) if outcomes[actor].goal else others
    if remaining:
        for side, outcome in (yield from main(remaining)).items():
            outcomes[side] = outcomes.get(side, WON).then(outcome)
    return outcomes


def deadlock(sides: Sequence[Side], *, plain_tie: bool) -> Procedure[Outcomes]:
    """The winner, whose Price is one over the runner-up's total. Empty if they all back down."""
    if plain_tie and (yield from dialogue.all_back_down(sides)):
        return {}
    bids: dict[Side, list[int]] = {side: [] for side in sides}
    while True:
        for side, bid in zip(bids, (yield from dialogue.sealed_bids(bids)), strict=True):
            bids[side].append(bid)
        winner, runner_up, *_ = sorted(bids, key=lambda side: -sum(bids[side]))
        highest, next_highest = sum(bids[winner]), sum(bids[runner_up])
        if highest > next_highest:
            payment = Payment(Cause.DEADLOCK, (next_highest, 1))
            yield dialogue.bids_won(bids, winner, payment)
            return {winner: Outcome(goal=True, paid=(payment,))}
        yield dialogue.bids_tied(bids, highest)
        bids = {side: made for side, made in bids.items() if sum(made) == highest}
        if (yield from dialogue.all_back_down(list(bids), highest)):
            return {}
