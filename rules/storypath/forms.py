"""What is typed in Storypath: pools, helpers, Complications and drawbacks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import mostly_one_digit
from rules.seating import seat_field
from rules.steps import Button, Field, Procedure, Switch
from rules.storypath import book, ledger
from rules.storypath.book import Drawback, Kind, Pool, Spare, Task
from rules.table import SEATS, Table

MAX_POOL = 30
MAX_COMPLICATIONS = 5
_LEVELS = range(1, 10)


class Entered(NamedTuple):
    pool: Pool
    drawbacks: tuple[Drawback, ...] = ()  # These wait for a later roll.


def _size(table: Table, seat: int, key: str) -> Field:
    default = table.sheet(seat).read(ledger.POOL)
    return Field(f"{key} pool", "Pool", default, range(1, MAX_POOL + 1), caption=table.name(seat))


def _enhancement(key: str) -> Field:
    return Field(f"{key} enhancement", "Enhancement", 0, short="Enh", correctable=True)


def difficulty(table: Table, key: str) -> Field:
    default = table.read(ledger.DIFFICULTY)
    return Field(f"{key} difficulty", "Difficulty", default, _LEVELS, short="Diff", correctable=True)


def target(table: Table) -> Field:
    return Field("target", "Target", table.read(ledger.TARGET), (book.DIVINE_TARGET, book.TARGET))


def pool(table: Table, seat: int, key: str, kinds: Collection[Kind] = tuple(Kind)) -> Procedure[Entered]:
    size = yield from mostly_one_digit(_size(table, seat, key))
    typed = ledger.pool_of(table, seat, size).enhanced_by((yield _enhancement(key)))
    return (yield from _drawback(table, typed, key, kinds)) if typed.enhancement else Entered(typed)


def two_pools(table: Table, roles: Sequence[str], second_kinds: Collection[Kind]) -> Procedure[list[Entered]]:
    seat = yield seat_field("first seat", caption=roles[0])
    first = yield from pool(table, seat, "first")
    other = yield seat_field("second seat", taken=[seat], caption=roles[1])
    return [first, (yield from pool(table, other, "second", second_kinds))]


def tasks(table: Table, seat: int) -> Procedure[tuple[Entered, list[Task]]]:
    typed: list[Task] = []
    for key in ("Task 1", "Task 2"):
        size = yield from mostly_one_digit(replace(_size(table, seat, key), caption=key, new_row=bool(typed)))
        level = yield replace(difficulty(table, key), caption=key)
        typed.append(Task(size, level, (yield replace(_enhancement(key), caption=key))))
    smaller = ledger.pool_of(table, seat, book.mixed_size(typed))
    enhanced = any(task.enhancement for task in typed)
    return (yield from _drawback(table, smaller, "actor", tuple(Kind))) if enhanced else Entered(
        smaller
    ), typed


def _drawback(table: Table, pool: Pool, key: str, kinds: Collection[Kind]) -> Procedure[Entered]:
    """GIVE, straight after an Enhancement, gives it a drawback."""
    if not (yield Switch(f"{key} drawback", Button.GIVE, ("drawback", "no drawback"))):
        return Entered(pool)
    options = {digit: kind for digit, kind in enumerate(Kind, 1) if kind in kinds}
    picked = yield Field(
        f"{key} drawback kind",
        "Kind",
        None,
        tuple(options),
        correctable=True,
        new_row=True,
        caption="Drawback",
        legend=" ".join(f"{digit}={kind}" for digit, kind in options.items()),
        words={digit: ("Kind", kind[:5]) for digit, kind in options.items()},
    )
    level = yield Field(f"{key} drawback level", "Level", 1, _LEVELS, correctable=True, caption="Drawback")
    if options[picked] is Kind.COMPLICATION:
        return Entered(replace(pool, complications=(level,)))
    return Entered(pool, (Drawback(table.sheet(pool.seat).holder, options[picked], level),))


def extras(table: Table, pool: Pool, *, teamwork: bool) -> Procedure[tuple[Pool, list[Pool]]]:
    """With teamwork, PUSH adds a helper and GIVE a Complication.

    Other forms end in an Enhancement, where GIVE is its drawback, so there PUSH adds the Complication.
    """
    button = Button.GIVE if teamwork else Button.PUSH
    helpers: list[Pool] = []
    in_a_row = 0
    while True:
        key = f"extra {len(helpers) + len(pool.complications)}"
        taken = [pool.seat, *(helper.seat for helper in helpers)]
        if teamwork and len(taken) < len(SEATS) and (yield Switch(key, Button.PUSH, ("helper", "no helper"))):
            seat = yield seat_field(f"{key} seat", taken=taken, caption="Helper")
            size = yield from mostly_one_digit(_size(table, seat, key))
            helpers.append(ledger.pool_of(table, seat, size))
            in_a_row = 0
        elif len(pool.complications) < MAX_COMPLICATIONS and (
            yield Switch(f"{key} complication", button, ("Compl.", "no Compl."))
        ):
            field = Field(f"{key} level", "Level", None, _LEVELS, short="Lvl", correctable=True)
            level = yield replace(field, new_row=not in_a_row, caption="Complications")
            pool = replace(pool, complications=(*pool.complications, level))
            in_a_row += 1
        else:
            return pool, helpers


def purchases(name: str, spare: Spare) -> Procedure[tuple[Spare, list[int]]]:
    """The Complications to buy off. Returns what is spare after that, and the levels bought."""
    bought: list[int] = []
    while spare.affordable:
        number = yield Field(f"buy {len(bought)}", "Buy", None, spare.affordable, optional=True, caption=name)
        if number is None:
            break
        bought.append(spare.standing[number])
        spare = spare.after_buying(number)
    return spare, bought
