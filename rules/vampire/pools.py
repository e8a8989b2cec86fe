"""A pool, as tests and conflicts both use it: typed, thrown, and thrown again for Willpower."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules import everyone
from rules.fields import mostly_one_digit, pool_field
from rules.ledger import LedgerKey
from rules.seating import LAST_SEAT
from rules.steps import (
    Button,
    Digit,
    Fact,
    Fix,
    FollowUp,
    Hand,
    Number,
    Offer,
    Procedure,
    Ready,
    Tally,
    Throw,
)
from rules.table import Sheet, Table
from rules.vampire import book, ledger
from rules.vampire.book import DIE, HITS, MAX_HUNGER, Pool, Result, Roll, Track
from rules.vampire.trackers import drawn
from rules.words import Dice, Lines, Text, texts

POOL = LedgerKey("pool", 5)
DEFENCE = LedgerKey("defence pool", 5)  # It is kept apart, since a fighter uses the two pools by turns.
DEFENDER = "Defender"
_IMPAIRS = {Track.HEALTH.value: "physical", Track.WILLPOWER.value: "social or mental"}
WILLPOWER = FollowUp("willpower", Button.PUSH, "Willpower", ask="Who re-rolls?")
BEST = "Most successes"
STRIKING = {"critical": "CRITICAL WIN", "messy": "MESSY CRITICAL", "bestial": "BESTIAL FAILURE"}


def reminder(impaired: Sequence[str]) -> str:
    """The box cannot know what kind of pool it is, so it takes off no dice itself."""
    if len(impaired) == 1:
        return f"Impaired:  -2 if {_IMPAIRS[impaired[0]]}"
    return "Impaired:  -2 on any pool" if impaired else ""


def size_field(sheet: Sheet, key: str) -> Number:
    last = sheet.read(DEFENCE if key == DEFENDER and sheet.has(DEFENCE) else POOL)
    ask = reminder(ledger.impaired(sheet)) or "All dice, Hunger included"
    return pool_field(f"{key}pool", last, sheet.name, ask)


def pool_of(table: Table, seat: int, size: int, hunger: int) -> Pool:
    return Pool(seat, table.name(seat), size, hunger, ledger.impaired(table.sheet(seat)))


def hunger_field(sheet: Sheet, key: str = "") -> Number:
    now, levels = ledger.hunger(sheet.with_secrets), range(MAX_HUNGER + 1)
    field = Number(f"{key}hunger", "Hunger", now, levels, fix=Fix.FROM_SHEET, caption=sheet.name)
    return replace(field, ask=f"Hunger now: 0 to {MAX_HUNGER}")


def enter(table: Table, seat: int, key: str = "") -> Procedure[Pool]:
    sheet = table.sheet(seat)
    size = yield from mostly_one_digit(size_field(sheet, key))
    return pool_of(table, seat, size, (yield hunger_field(sheet, key)))


def remember(table: Table, pools: Sequence[Pool], defender: int | None = None) -> Procedure[None]:
    for pool in pools:
        yield from table.sheet(pool.seat).write(DEFENCE if pool.seat == defender else POOL, pool.size)
        yield from ledger.typed_hunger(table.sheet(pool.seat), pool.hunger)
    yield from table.write(LAST_SEAT, pools[0].seat)


def hand(pool: Pool) -> Hand:
    hunger = f"Hunger {pool.hunger}" if pool.hunger else ""
    label = "  ".join(filter(None, (pool.name, f"Pool {pool.size}", hunger, reminder(pool.impaired))))
    return Hand(pool.seat, pool.size, label, HITS, apart=pool.hunger_dice, kind="Hunger")


def throw(pools: Sequence[Pool]) -> Procedure[list[Roll]]:
    thrown = zip(pools, (yield Throw(DIE, tuple(map(hand, pools)))), strict=True)
    return [Roll(pool, *hand(pool).split(faces)) for pool, faces in thrown]


def can_reroll(table: Table, roll: Roll) -> bool:
    return book.can_reroll(roll, ledger.tracker(table.sheet(roll.pool.seat).with_secrets, Track.WILLPOWER))


def offer_willpower(rolls: Sequence[Roll], places: Sequence[int]) -> Procedure[int]:
    """Offer it to the rollers at these places, and return the place of the one who spends it."""
    offered = [
        WILLPOWER.of(at, rolls[at].pool.seat, rolls[at].pool.name, counted(rolls[at])) for at in places
    ]
    picked = yield Offer(tuple(offered))
    return places[[each.name for each in offered].index(picked)]


def counted(roll: Roll) -> str:
    return f"{roll.successes} {'success' if roll.successes == 1 else 'successes'}"


def _enter_faces(roll: Roll) -> Procedure[list[int]]:
    """The player picks dice by their faces."""
    picked: list[int] = []
    while left := tuple(roll.rerollable(picked)):
        ask = f"Press {min(left) % DIE} for the {min(left)}, and so on"
        face = yield Digit(f"face {len(picked)}", "Die", None, left, optional=bool(picked), ask=ask)
        if face is None:
            break
        picked.append(face)
    faces = tuple(sorted(roll.plain))
    chosen = frozenset(faces.index(face) + picked[:place].count(face) for place, face in enumerate(picked))
    dice = hand(roll.pool).dice(faces)
    review = (replace(dice, replaced=chosen), Text("It costs 1 Willpower."))
    yield Ready(f"{roll.pool.name}: re-roll up to 3", prompt=(dice,), review=review, confirm="Re-roll")
    return picked


def reroll(roll: Roll) -> Procedure[Roll]:
    pool, picked = roll.pool, (yield from _enter_faces(roll))
    label = f"{pool.name}  re-rolls {' '.join(map(str, picked))}"
    [faces] = yield Throw(DIE, (Hand(pool.seat, len(picked), label, HITS),))
    after = roll.rerolled(picked, faces)
    yield Fact("willpower", (Text("The dice are now:"), *hand(pool).rows(after.faces)), {"seat": pool.seat})
    return after


def pay_willpower(table: Table, pool: Pool) -> Procedure[None]:
    sheet = table.sheet(pool.seat).with_secrets
    yield from ledger.mark(sheet, book.REROLL_HARM, 1)
    willpower = ledger.tracker(sheet, Track.WILLPOWER)
    yield Fact(
        "willpower paid", drawn(Track.WILLPOWER, willpower, f"{pool.name}  Willpower"), {"seat": pool.seat}
    )


def dice_row(roll: Roll) -> Dice:
    hungry = frozenset(range(len(roll.plain), len(roll.faces)))
    return replace(hand(roll.pool).dice(roll.faces, roll.pool.name), special=hungry)


def pairs_counted(roll: Roll) -> Lines:
    added = roll.successes - roll.hits
    return texts(f"{roll.hits} + {added} for 10s = {roll.successes}") if added else ()


def tallies(roll: Roll, result: Result) -> tuple[Tally, ...]:
    name, won = roll.pool.name, "failure" not in result and result != "bestial"
    beast = Tally("Beast shown", name, int(result in ("messy", "bestial")))
    return everyone.verdict(name, won=won), beast, Tally(BEST, name, roll.successes)


def undone(earlier: Iterable[Tally]) -> tuple[Tally, ...]:
    """A result that replaces another takes that one out of the evening's totals."""
    return tuple(tally._replace(amount=-tally.amount) for tally in earlier)
