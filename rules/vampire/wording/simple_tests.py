"""Tests, Willpower re-rolls and Rouse checks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.odds import percent
from rules.steps import Button, Fact, Hand, Offer, Procedure, Ready, Show
from rules.vampire.book import (
    HITS,
    Pool,
    Result,
    Roll,
    Tracker,
    passes,
)
from rules.vampire.wording.trackers import drawn
from rules.words import Banner, Lines, Text, figures

STRIKING = {
    "critical": "CRITICAL WIN",
    "messy": "MESSY CRITICAL",
    "bestial": "BESTIAL FAILURE",
}


def hand(pool: Pool) -> Hand:
    label = f"{pool.name}  Pool {pool.size}  Hunger {pool.hunger}"
    return Hand(pool.seat, pool.size, label, HITS, apart=pool.hunger_dice, kind="Hunger")


def test_ready(chance: Fraction, again: str) -> Ready:
    return Ready("Test", f"{percent(chance)} to win", again=again)


def _pairs(roll: Roll) -> str:
    """What its 10s add, as the start of a sum. It is empty if they add nothing."""
    return f"{roll.hits} + {roll.successes - roll.hits} for 10s = " if roll.successes > roll.hits else ""


def pairs_counted(roll: Roll) -> Lines:
    return (Text(f"{_pairs(roll)}{roll.successes}"),) if _pairs(roll) else ()


def outcome(roll: Roll, difficulty: int, result: Result) -> Procedure[None]:
    headline = Banner(STRIKING.get(result, result.upper()))
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    lines = (headline,) if result == "win at a cost" else (*pairs_counted(roll), numbers, headline)
    yield Fact("outcome", lines, {"successes": roll.successes, "result": result})
    unit = "" if _pairs(roll) else " success" if roll.successes == 1 else " successes"
    against = Text(f"{_pairs(roll)}{roll.successes}{unit}  against {difficulty}")
    first, *hungry = hand(roll.pool).rows(roll.faces)
    yield Show((headline, replace(first, label=roll.pool.name), *hungry, against))


def after_test(*, at_a_cost: bool, reroll: bool) -> Offer:
    return Offer(
        "after", (*[(Button.GIVE, "Win at a cost")] * at_a_cost, *[(Button.PUSH, "Willpower")] * reroll)
    )


def reroll_ready(roll: Roll, picked: Sequence[int]) -> Ready:
    faces = tuple(sorted(roll.plain))
    chosen = frozenset(faces.index(face) + picked[:place].count(face) for place, face in enumerate(picked))
    dice = hand(roll.pool).dice(faces)
    review = (replace(dice, replaced=chosen), Text("It costs 1 Willpower."))
    return Ready("Re-roll up to 3 dice", prompt=(dice,), review=review, confirm="Re-roll")


def reroll_hand(pool: Pool, picked: Sequence[int]) -> Hand:
    return Hand(pool.seat, len(picked), f"{pool.name}  re-rolls {' '.join(map(str, picked))}", HITS)


def rerolled(roll: Roll) -> Fact:
    lines: Lines = (Text("The dice are now:"), *hand(roll.pool).rows(roll.faces))
    return Fact("willpower", lines, {"seat": roll.pool.seat})


def willpower_paid(pool: Pool, willpower: Tracker) -> Fact:
    return Fact("willpower paid", drawn(f"{pool.name}  Willpower", willpower), {"seat": pool.seat})


def rouse_ready(chance: Fraction) -> Ready:
    return Ready("Rouse", f"{percent(chance)} safe")


def rouse_hands(pool: Pool, checks: int) -> tuple[Hand, ...]:
    which = "  Check 1" if checks > 1 else ""
    first = Hand(pool.seat, pool.size, f"{pool.name}  Hunger {pool.hunger}{which}", HITS)
    return (first, *(replace(first, label=f"{pool.name}  Check {n}") for n in range(2, checks + 1)))


def roused(pool: Pool, dice: Sequence[tuple[int, ...]], hunger: int, frenzy: bool) -> Procedure[None]:
    warning = (Text("Test for frenzy."),) if frenzy else ()
    headline = Banner(f"HUNGER {'RISES TO' if hunger > pool.hunger else 'STAYS'} {hunger}")
    failed = sum(not passes(faces) for faces in dice)
    count = (Text(f"{failed} of {len(dice)} checks failed."),) if len(dice) > 1 else ()
    yield Fact("outcome", (*count, headline, *warning), {"hunger": hunger, "frenzy": frenzy})
    rows = (
        replace(
            hand(pool).dice(faces, f"Check {n}" if count else pool.name),
            total="passes" if passes(faces) else "fails",
        )
        for n, faces in enumerate(dice, 1)
    )
    yield Show((headline, *warning, *rows))
