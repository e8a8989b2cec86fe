"""What is typed in Storypath: pools, helpers, Complications and drawbacks.

A `prefix` starts the name of each field, since one form may ask for several pools.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import bonus_field, enter_small_number, pool_field
from rules.ledger import LedgerKey
from rules.seating import seat_field
from rules.steps import Branch, Button, Fix, Listed, Number, Procedure, Recruit
from rules.storypath.book import Complication, Drawback, Kind, Pool, Task, mixed_size
from rules.storypath.settings import pool_of
from rules.table import SEATS, Table
from rules.words import Row, Text

POOL = LedgerKey("pool", 5)
DIFFICULTY = LedgerKey("difficulty", 1)
MAX_COMPLICATIONS = 5
_LEVELS = range(1, 10)
_USUAL_LEVELS = range(1, 6)
_BOTH_TASKS = 3
_KINDS = {
    Kind.COMPLICATION: "A Complication now",
    Kind.DIFFICULTY: "More Difficulty later",
    Kind.ANTAGONIST: "Help for an antagonist",
}


class Entered(NamedTuple):
    pool: Pool
    drawbacks: tuple[Drawback, ...] = ()  # These wait for a later roll.


def size(table: Table, seat: int, prefix: str) -> Number:
    return pool_field(f"{prefix} pool", table.sheet(seat).read(POOL), table.name(seat), "How many dice?")


def _what_counts(pool: Pool) -> Text:
    tens = "add dice" if pool.again else "count double"
    return Text(f"{pool.target}+ succeeds, 10s {tens}", small=True)


def _enhancement(prefix: str, caption: str, *, new_row: bool = False) -> Number:
    field = bonus_field(f"{prefix} enhancement", "Enhancement", "Type it, 0 for none")
    return replace(field, caption=caption, new_row=new_row)


def difficulty(table: Table, prefix: str) -> Number:
    last = table.read(DIFFICULTY)
    return Number(f"{prefix} difficulty", "Difficulty", last, _LEVELS, usual=_USUAL_LEVELS, fix=Fix.NUMBER)


def pool(
    table: Table, seat: int, prefix: str, kinds: Collection[Kind] = tuple(Kind), taken: Sequence[int] = ()
) -> Procedure[Entered]:
    """Ask for a seat's pool, any helpers, its Enhancement and any drawback. `taken` seats cannot help."""
    field = replace(size(table, seat, prefix), shows=(_what_counts(pool_of(table, seat, 1)),))
    dice = yield from enter_small_number(field)
    typed = pool_of(table, seat, dice)
    while True:
        helped = yield from _helper(table, typed, f"{prefix} helper {len(typed.helpers)}", taken)
        if helped is None:
            break
        typed = helped
    enhancement = yield _enhancement(prefix, typed.name, new_row=bool(typed.helpers))
    if not enhancement:
        return Entered(typed)
    return (yield from _drawback(table, typed.enhanced_by(enhancement), prefix, kinds))


def _helper(table: Table, pool: Pool, prefix: str, taken: Sequence[int] = ()) -> Procedure[Pool | None]:
    """The pool with one more helper, if PUSH asks for one and a seat is free."""
    taken = [*taken, *pool.seats]
    kept_for_opponent = 1 if prefix.startswith("first") else 0
    if len(taken) + kept_for_opponent >= len(SEATS):
        return None
    if not (yield Recruit(prefix, Button.PUSH, ("Helper", "No helper"))):
        return None
    seat = yield seat_field(f"{prefix} seat", taken=taken, ask="Who helps?")
    whom = Row(f"Helps {pool.name}", f"Pool {pool.size}", small=True)
    dice = yield from enter_small_number(replace(size(table, seat, prefix), shows=(whom,)))
    return replace(pool, helpers=(*pool.helpers, pool_of(table, seat, dice)))


def two_pools(table: Table, asks: Sequence[str], second_kinds: Collection[Kind]) -> Procedure[list[Entered]]:
    seat = yield seat_field("first seat", ask=asks[0])
    first = yield from pool(table, seat, "first")
    seat = yield seat_field("second seat", taken=first.pool.seats, ask=asks[1])
    second = yield from pool(table, seat, "second", second_kinds, first.pool.seats)
    return [first, second]


def tasks(table: Table, seat: int) -> Procedure[tuple[Entered, list[Task]]]:
    """Ask for each task's pool, Enhancement and Difficulty. Any drawback follows the second Enhancement."""
    typed: list[Task] = []
    for prefix in ("Task 1", "Task 2"):
        is_second = bool(typed)
        dice = yield from enter_small_number(
            replace(size(table, seat, prefix), caption=prefix, new_row=is_second)
        )
        enhancement = yield _enhancement(prefix, prefix)
        entered = Entered(pool_of(table, seat, dice))
        if is_second and (enhancement or typed[0].enhancement):
            entered = yield from _drawback(table, entered.pool, "actor", tuple(Kind))
        needed = yield replace(difficulty(table, prefix), caption=prefix)
        typed.append(Task(dice, needed, enhancement))
    rolled = replace(entered.pool, size=mixed_size(typed))
    return Entered(rolled, entered.drawbacks), typed


def _drawback(table: Table, pool: Pool, prefix: str, kinds: Collection[Kind]) -> Procedure[Entered]:
    """Ask for an Enhancement's drawback, if PUSH is pressed straight after the Enhancement."""
    if not (yield Branch(f"{prefix} drawback", Button.PUSH, ("Drawback", "No drawback"))):
        return Entered(pool)
    offered = {digit: kind for digit, kind in enumerate(Kind, 1) if kind in kinds}
    options = {digit: _KINDS[kind] for digit, kind in offered.items()}
    words = {digit: ("Kind", kind.value) for digit, kind in offered.items()}
    field = Listed(f"{prefix} drawback kind", "Kind", None, options, fix=Fix.NUMBER, words=words)
    picked = yield replace(field, new_row=True, caption="Drawback", ask="what kind?")
    level = yield Number(f"{prefix} drawback level", "Level", 1, _LEVELS, fix=Fix.NUMBER, caption="Drawback")
    if offered[picked] is Kind.COMPLICATION:
        return Entered(replace(pool, complications=(Complication(level),)))
    return Entered(pool, (Drawback(table.sheet(pool.seat).holder, offered[picked], level),))


def extras(table: Table, pool: Pool, *, teamwork: bool = False, mixed: bool = False) -> Procedure[Pool]:
    """The pool with what the form's end adds: Complications on GIVE and, in `teamwork`, helpers on PUSH."""
    new_row = True
    while True:
        prefix = f"extra {len(pool.helpers) + len(pool.complications)}"
        helped = (yield from _helper(table, pool, prefix)) if teamwork else None
        if helped:
            pool = helped
            new_row = True
            continue
        if len(pool.complications) >= MAX_COMPLICATIONS:
            return pool
        if not (yield Branch(f"{prefix} complication", Button.GIVE, ("Complication", "Cancel"))):
            return pool
        field = Number(f"{prefix} level", "Level", None, _LEVELS, ask="Successes to buy it off")
        level = yield replace(field, fix=Fix.NUMBER, new_row=new_row, caption="Complication")
        task = (yield from _task_of_complication(prefix)) if mixed else None
        pool = replace(pool, complications=(*pool.complications, Complication(level, task)))
        new_row = mixed  # A level and its task fill a row, where levels alone can share one.


def _task_of_complication(prefix: str) -> Procedure[int | None]:
    """Ask which task a Complication is on. It is None for both, as in a stored roll that was never asked."""
    options = {1: "Task 1", 2: "Task 2", _BOTH_TASKS: "Both tasks"}
    field = Listed(f"{prefix} task", "On", _BOTH_TASKS, options, fix=Fix.NUMBER)
    task: int = yield replace(field, caption="Complication", ask="on which?")
    return None if task == _BOTH_TASKS else task
