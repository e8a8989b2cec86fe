"""Spending Willpower to re-roll dice."""

from collections.abc import Sequence
from dataclasses import replace

from rules.steps import Button, Digit, Fact, FollowUp, Hand, Offer, Procedure, Ready, Throw
from rules.table import Table
from rules.vampire import book, ledger, pools, trackers
from rules.vampire.book import DIE, HITS, Pool, Roll, Track
from rules.words import Text

REROLL = FollowUp("willpower", Button.PUSH, "Willpower", ask="Who re-rolls?")


def can_reroll(table: Table, roll: Roll) -> bool:
    sheet = table.sheet(roll.pool.seat).with_secrets
    return book.can_reroll(roll, ledger.tracker(sheet, Track.WILLPOWER))


def who_may_reroll(table: Table, rolls: Sequence[Roll]) -> list[int]:
    """The index of each roll that can be re-rolled."""
    return [index for index, roll in enumerate(rolls) if can_reroll(table, roll)]


def offer(rolls: Sequence[Roll], indexes: Sequence[int]) -> Procedure[int]:
    """Offer a re-roll of the rolls at these indexes, and return the index of the one that is picked."""
    follow_ups = []
    for index in indexes:
        roll = rolls[index]
        follow_ups.append(REROLL.of(index, roll.pool.seat, roll.pool.name, pools.successes_in_words(roll)))
    picked = yield Offer(tuple(follow_ups))
    names = [each.name for each in follow_ups]
    return indexes[names.index(picked)]


def _enter_faces(roll: Roll) -> Procedure[list[int]]:
    """Ask which dice to re-roll. The player picks them by their faces."""
    picked: list[int] = []
    while left := tuple(roll.rerollable(picked)):
        ask = f"Press {min(left) % DIE} for the {min(left)}, and so on"
        face = yield Digit(f"face {len(picked)}", "Die", None, left, optional=bool(picked), ask=ask)
        if face is None:
            break
        picked.append(face)
    faces = tuple(sorted(roll.plain))
    # The faces are sorted, so a face that is picked again is the next die along.
    chosen = frozenset(faces.index(face) + picked[:index].count(face) for index, face in enumerate(picked))
    dice = pools.hand(roll.pool).dice(faces)
    review = (replace(dice, replaced=chosen), Text("It costs 1 Willpower."))
    yield Ready(f"{roll.pool.name}: re-roll up to 3", prompt=(dice,), review=review, confirm="Re-roll")
    return picked


def reroll(roll: Roll) -> Procedure[Roll]:
    """Ask which dice to re-roll, and throw them. Returns the roll as it then stands."""
    pool = roll.pool
    picked = yield from _enter_faces(roll)
    label = f"{pool.name}  re-rolls {' '.join(map(str, picked))}"
    [faces] = yield Throw(DIE, (Hand(pool.seat, len(picked), label, HITS),))
    after = roll.rerolled(picked, faces)
    yield Fact(
        "willpower", (Text("The dice are now:"), *pools.hand(pool).rows(after.faces)), {"seat": pool.seat}
    )
    return after


def pay(table: Table, pool: Pool) -> Procedure[None]:
    """Mark the Willpower that a re-roll costs, and print the tracker."""
    sheet = table.sheet(pool.seat).with_secrets
    yield from ledger.mark(sheet, book.REROLL_HARM, 1)
    lines = trackers.drawn(Track.WILLPOWER, ledger.tracker(sheet, Track.WILLPOWER), f"{pool.name}  Willpower")
    yield Fact("willpower paid", lines, {"seat": pool.seat})
