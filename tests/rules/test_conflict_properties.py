"""The Rustbelt's conflicts, for any sides and any answers."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.rustbelt.book.conflict import diametric, interference, orthogonal
from rules.rustbelt.book.sides import Roller, Side
from rules.steps import Bids, Choice, Decision

# A narrow range, so that ties are common.
performances = st.lists(st.integers(1, 5), min_size=2, max_size=10)
conflicts = st.sampled_from([diametric, orthogonal])
seeds = st.integers(0, 10_000)


def sides_of(rolled):
    return [Side((Roller(seat, str(seat), 5, 0),), ((face,),)) for seat, face in enumerate(rolled)]


def settle(procedure, seed):
    """The outcomes, and who Pushed or won a bid. A seat's answers do not depend on when it is asked."""
    minds = {seat: random.Random(f"{seed} {seat}") for seat in (None, *range(10))}
    committed, totals, reply = set(), Counter(), None
    try:
        while True:
            step, reply = procedure.send(reply), None
            if isinstance(step, Choice):
                reply = Decision(minds[step.seat].random() < 0.7)
                if reply.yes and not step.name.startswith("push back"):
                    committed.add(step.seat)
            elif isinstance(step, Bids):
                seats = [seat for seat, _ in step.bidders]
                reply = [minds[seat].randrange(3) for seat in seats]
                if step.title.endswith("round 1"):
                    totals.clear()
                totals.update(dict(zip(seats, reply, strict=True)))
                top = [seat for seat in seats if totals[seat] == max(totals[each] for each in seats)]
                committed.update(top if len(top) == 1 else ())
    except StopIteration as end:
        return end.value, committed


@settings(max_examples=300)
@given(performances, seeds)
def test_a_diametric_conflict_has_at_most_one_winner(rolled, seed):
    outcomes, _ = settle(diametric(sides_of(rolled)), seed)
    assert len(outcomes) == len(rolled)
    assert sum(outcome.goal for outcome in outcomes.values()) <= 1


@settings(max_examples=300)
@given(performances, conflicts, st.none() | conflicts, seeds)
def test_nobody_pays_who_did_not_push_or_win_a_bid(rolled, main, first, seed):
    actor, other, *rest = sides = sides_of(rolled)
    outcomes, committed = settle(
        interference(first, other, main, actor, rest) if first else main(sides), seed
    )
    assert set(outcomes) == set(sides)
    assert {side.seat for side in sides if outcomes[side].price} == committed - {None}


@settings(max_examples=300)
@given(performances, conflicts, seeds, st.randoms())
def test_the_order_of_entry_changes_no_outcome(rolled, conflict, seed, chance):
    sides = sides_of(rolled)
    shuffled = chance.sample(sides, len(sides))
    assert settle(conflict(shuffled), seed) == settle(conflict(sides), seed)
