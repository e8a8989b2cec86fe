"""A pool, as tests and conflicts both use it: how it is typed, thrown, shown and tallied.

A `prefix` starts the name of each field, since one form may ask for several pools.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules import everyone
from rules.fields import enter_small_number, pool_field
from rules.ledger import LedgerKey
from rules.seating import LAST_SEAT
from rules.steps import Fix, Hand, Number, Procedure, Tally, Throw
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import DIE, HITS, MAX_HUNGER, Pool, Result, Roll, Track
from rules.words import Dice, Lines, texts

POOL = LedgerKey("pool", 5)
DEFENCE = LedgerKey("defence pool", 5)  # A fighter attacks and defends by turns, so both pools are kept.
DEFENDER = "Defender"
_IMPAIRS = {Track.HEALTH.value: "physical", Track.WILLPOWER.value: "social or mental"}
BEST = "Most successes"
SPECIAL_RESULTS = {"critical": "CRITICAL WIN", "messy": "MESSY CRITICAL", "bestial": "BESTIAL FAILURE"}


def reminder(impaired: Sequence[str]) -> str:
    """Words for the dice that Impaired trackers cost, or none.

    The box cannot know what kind of pool is rolled, so it takes off no dice itself.
    """
    if len(impaired) == 1:
        return f"Impaired:  -2 if {_IMPAIRS[impaired[0]]}"
    return "Impaired:  -2 on any pool" if impaired else ""


def size_field(sheet: Sheet, prefix: str) -> Number:
    last = sheet.read(DEFENCE if prefix == DEFENDER and sheet.has(DEFENCE) else POOL)
    ask = reminder(ledger.impaired(sheet)) or "All dice, Hunger included"
    return pool_field(f"{prefix}pool", last, sheet.name, ask)


def pool_of(table: Table, seat: int, size: int, hunger: int) -> Pool:
    return Pool(seat, table.name(seat), size, hunger, ledger.impaired(table.sheet(seat)))


def hunger_field(sheet: Sheet, prefix: str = "") -> Number:
    now = ledger.hunger(sheet.with_secrets)
    field = Number(f"{prefix}hunger", "Hunger", now, range(MAX_HUNGER + 1), fix=Fix.FROM_SHEET)
    return replace(field, caption=sheet.name, ask=f"Hunger now: 0 to {MAX_HUNGER}")


def enter(table: Table, seat: int, prefix: str = "") -> Procedure[Pool]:
    """Ask for a seat's pool and Hunger."""
    sheet = table.sheet(seat)
    size = yield from enter_small_number(size_field(sheet, prefix))
    hunger = yield hunger_field(sheet, prefix)
    return pool_of(table, seat, size, hunger)


def remember(table: Table, pools: Sequence[Pool], defender: int | None = None) -> Procedure[None]:
    """Keep each pool's size and Hunger, to offer next time. `defender` is a seat."""
    for pool in pools:
        yield from table.sheet(pool.seat).write(DEFENCE if pool.seat == defender else POOL, pool.size)
        yield from ledger.typed_hunger(table.sheet(pool.seat), pool.hunger)
    yield from table.write(LAST_SEAT, pools[0].seat)


def hand(pool: Pool) -> Hand:
    hunger = f"Hunger {pool.hunger}" if pool.hunger else ""
    label = "  ".join(filter(None, (pool.name, f"Pool {pool.size}", hunger, reminder(pool.impaired))))
    return Hand(pool.seat, pool.size, label, HITS, apart=pool.hunger_dice, kind="Hunger")


def throw(pools: Sequence[Pool]) -> Procedure[list[Roll]]:
    thrown = yield Throw(DIE, tuple(map(hand, pools)))
    return [Roll(pool, *hand(pool).split(faces)) for pool, faces in zip(pools, thrown, strict=True)]


def successes_in_words(roll: Roll) -> str:
    return f"{roll.successes} {'success' if roll.successes == 1 else 'successes'}"


def dice_row(roll: Roll) -> Dice:
    hungry = frozenset(range(len(roll.plain), len(roll.faces)))
    return replace(hand(roll.pool).dice(roll.faces, roll.pool.name), special=hungry)


def working(roll: Roll) -> Lines:
    """The sum of a roll's successes, if pairs of 10s have added any."""
    added = roll.successes - roll.hits
    return texts(f"{roll.hits} + {added} for 10s = {roll.successes}") if added else ()


def tallies(roll: Roll, result: Result) -> tuple[Tally, ...]:
    name = roll.pool.name
    won = result not in ("failure", "total failure", "bestial")
    beast = Tally("Beast shown", name, int(result in ("messy", "bestial")))
    return everyone.verdict(name, won=won), beast, Tally(BEST, name, roll.successes)


def undone(earlier: Iterable[Tally]) -> tuple[Tally, ...]:
    """Tallies that take an earlier result out of the evening's totals, when another replaces it."""
    return tuple(tally._replace(amount=-tally.amount) for tally in earlier)
