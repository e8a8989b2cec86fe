"""Tests, Willpower re-rolls and Rouse checks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from rules import everyone
from rules.odds import percent
from rules.steps import Button, Fact, Hand, Offer, Procedure, Ready, Show, Tally
from rules.vampire.book import HITS, Pool, Result, Roll, Tracker, passes
from rules.vampire.wording.trackers import drawn
from rules.words import Banner, Dice, Lines, Text, figures

BEST = "Most successes"
STRIKING = {"critical": "CRITICAL WIN", "messy": "MESSY CRITICAL", "bestial": "BESTIAL FAILURE"}


def hand(pool: Pool) -> Hand:
    label = f"{pool.name}  Pool {pool.size}" + f"  Hunger {pool.hunger}" * bool(pool.hunger)
    return Hand(pool.seat, pool.size, label, HITS, apart=pool.hunger_dice, kind="Hunger")


def test_ready(chance: Fraction, again: str) -> Ready:
    return Ready("Test", f"{percent(chance)} to win", again=again)


def pairs_counted(roll: Roll) -> tuple[Text, ...]:
    added = roll.successes - roll.hits
    return (Text(f"{roll.hits} + {added} for 10s = {roll.successes}", small=True),) if added else ()


def tallies(roll: Roll, result: Result) -> tuple[Tally, ...]:
    name, won = roll.pool.name, "failure" not in result and result != "bestial"
    beast = Tally("Beast shown", name, int(result in ("messy", "bestial")))
    return everyone.verdict(name, won=won), beast, Tally(BEST, name, roll.successes)


def undone(earlier: Iterable[Tally]) -> tuple[Tally, ...]:
    """A result that replaces another takes that one out of the evening's totals."""
    return tuple(tally._replace(amount=-tally.amount) for tally in earlier)


def _instead(roll: Roll, result: Result, difficulty: int, earlier: Roll | None) -> tuple[Tally, ...]:
    return tallies(roll, result) + undone(tallies(earlier, earlier.result(difficulty)) if earlier else ())


def placing(roll: Roll, difficulty: int, earlier: Roll | None) -> everyone.Placing:
    result = roll.result(difficulty)
    words = f"{roll.successes} {result.removeprefix('total ').upper()}"
    counted = _instead(roll, result, difficulty, earlier)
    return everyone.Placing(roll.pool.seat, roll.successes, words, counted, (dice_row(roll),))


def outcome(roll: Roll, difficulty: int, result: Result, earlier: Roll | None = None) -> Procedure[None]:
    headline = Banner(STRIKING.get(result, result.upper()))
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    lines: Lines = (headline,) if result == "win at a cost" else (*pairs_counted(roll), numbers, headline)
    data = {"successes": roll.successes, "result": result}
    yield Fact("outcome", lines, data, _instead(roll, result, difficulty, earlier))
    against = Text(f"{roll.successes} success{'es' * (roll.successes != 1)},  needed {difficulty}")
    yield Show((headline, against, dice_row(roll), *pairs_counted(roll)))


def dice_row(roll: Roll) -> Dice:
    hungry = frozenset(range(len(roll.plain), len(roll.faces)))
    return replace(hand(roll.pool).dice(roll.faces, roll.pool.name), special=hungry)


def after_test(*, at_a_cost: bool, reroll: bool) -> Offer:
    buttons = [(Button.GIVE, "Win at a cost")] * at_a_cost + [(Button.PUSH, "Willpower")] * reroll
    return Offer("after", tuple(buttons))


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
    rows = []
    for number, faces in enumerate(dice, 1):
        row = hand(pool).dice(faces, f"Check {number}" if count else pool.name)
        rows.append(replace(row, total="passes" if passes(faces) else "fails"))
    yield Show((headline, *warning, *rows))
