"""What is typed in Storypath: pools, helpers, Complications and drawbacks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import bonus_field, mostly_one_digit, pool_field
from rules.ledger import LedgerKey
from rules.seating import seat_field
from rules.steps import Branch, Button, Fix, Listed, Number, Procedure, Recruit
from rules.storypath.book import Drawback, Kind, Pool, Task, mixed_size
from rules.storypath.settings import pool_of
from rules.table import SEATS, Table
from rules.words import Row, Text

POOL = LedgerKey("pool", 5)
DIFFICULTY = LedgerKey("difficulty", 1)
MAX_COMPLICATIONS = 5
_LEVELS = range(1, 10)
_USUAL_LEVELS = range(1, 6)
_KINDS = {
    Kind.COMPLICATION: "A Complication now",
    Kind.DIFFICULTY: "More Difficulty later",
    Kind.ANTAGONIST: "Help for an antagonist",
}


class Entered(NamedTuple):
    pool: Pool
    drawbacks: tuple[Drawback, ...] = ()  # These wait for a later roll.


def size(table: Table, seat: int, key: str) -> Number:
    return pool_field(f"{key} pool", table.sheet(seat).read(POOL), table.name(seat), "How many dice?")


def _what_counts(pool: Pool) -> Text:
    return Text(f"{pool.target}+ succeeds, 10s {'add dice' if pool.again else 'count double'}", small=True)


def _enhancement(key: str, caption: str, *, new_row: bool = False) -> Number:
    field = bonus_field(f"{key} enhancement", "Enhancement", "Type it, 0 for none")
    return replace(field, caption=caption, new_row=new_row)


def difficulty(table: Table, key: str) -> Number:
    last = table.read(DIFFICULTY)
    return Number(f"{key} difficulty", "Difficulty", last, _LEVELS, usual=_USUAL_LEVELS, fix=Fix.NUMBER)


def pool(
    table: Table, seat: int, key: str, kinds: Collection[Kind] = tuple(Kind), taken: Sequence[int] = ()
) -> Procedure[Entered]:
    """Helpers give Enhancement, so PUSH adds them there. The seats that are `taken` cannot help."""
    field = replace(size(table, seat, key), shows=(_what_counts(pool_of(table, seat, 1)),))
    typed = pool_of(table, seat, (yield from mostly_one_digit(field)))
    while helped := (yield from _helper(table, typed, f"{key} helper {len(typed.helpers)}", taken)):
        typed = helped
    typed = typed.enhanced_by((yield _enhancement(key, typed.name, new_row=bool(typed.helpers))))
    return (yield from _drawback(table, typed, key, kinds)) if typed.enhancement else Entered(typed)


def _helper(table: Table, pool: Pool, key: str, taken: Sequence[int] = ()) -> Procedure[Pool | None]:
    """The pool with one more helper, if PUSH asks for one. A seat is always left for an opponent."""
    taken = [*taken, *pool.seats]
    room = len(taken) + key.startswith("first") < len(SEATS)
    if not (room and (yield Recruit(key, Button.PUSH, ("Helper", "No helper")))):
        return None
    seat = yield seat_field(f"{key} seat", taken=taken, ask="Who helps?")
    whom = Row(f"Helps {pool.name}", f"Pool {pool.size}", small=True)
    dice = yield from mostly_one_digit(replace(size(table, seat, key), shows=(whom,)))
    return replace(pool, helpers=(*pool.helpers, pool_of(table, seat, dice)))


def two_pools(table: Table, asks: Sequence[str], second_kinds: Collection[Kind]) -> Procedure[list[Entered]]:
    first = yield from pool(table, (yield seat_field("first seat", ask=asks[0])), "first")
    other = yield seat_field("second seat", taken=first.pool.seats, ask=asks[1])
    return [first, (yield from pool(table, other, "second", second_kinds, first.pool.seats))]


def tasks(table: Table, seat: int) -> Procedure[tuple[Entered, list[Task]]]:
    """Each is asked in a challenge's order. Any drawback follows the second Enhancement."""
    typed: list[Task] = []
    for key in ("Task 1", "Task 2"):
        dice = yield from mostly_one_digit(replace(size(table, seat, key), caption=key, new_row=bool(typed)))
        enhancement = yield _enhancement(key, key)
        entered = Entered(pool_of(table, seat, dice))
        if typed and (enhancement or typed[0].enhancement):
            entered = yield from _drawback(table, entered.pool, "actor", tuple(Kind))
        typed.append(Task(dice, (yield replace(difficulty(table, key), caption=key)), enhancement))
    return entered._replace(pool=replace(entered.pool, size=mixed_size(typed))), typed


def _drawback(table: Table, pool: Pool, key: str, kinds: Collection[Kind]) -> Procedure[Entered]:
    """PUSH, straight after an Enhancement, gives it a drawback."""
    if not (yield Branch(f"{key} drawback", Button.PUSH, ("Drawback", "No drawback"))):
        return Entered(pool)
    offered = {digit: kind for digit, kind in enumerate(Kind, 1) if kind in kinds}
    options = {digit: _KINDS[kind] for digit, kind in offered.items()}
    words = {digit: ("Kind", kind.value) for digit, kind in offered.items()}
    field = Listed(f"{key} drawback kind", "Kind", None, options, fix=Fix.NUMBER, words=words)
    picked = yield replace(field, new_row=True, caption="Drawback", ask="what kind?")
    level = yield Number(f"{key} drawback level", "Level", 1, _LEVELS, fix=Fix.NUMBER, caption="Drawback")
    if offered[picked] is Kind.COMPLICATION:
        return Entered(replace(pool, complications=(level,)))
    return Entered(pool, (Drawback(table.sheet(pool.seat).holder, offered[picked], level),))


def extras(table: Table, pool: Pool, *, teamwork: bool) -> Procedure[Pool]:
    """GIVE adds a Complication and, with teamwork, PUSH a helper."""
    in_a_row = 0
    while True:
        key = f"extra {len(pool.helpers) + len(pool.complications)}"
        if teamwork and (helped := (yield from _helper(table, pool, key))):
            pool, in_a_row = helped, 0
        elif len(pool.complications) < MAX_COMPLICATIONS and (
            yield Branch(f"{key} complication", Button.GIVE, ("Complication", "Cancel"))
        ):
            field = Number(f"{key} level", "Level", None, _LEVELS, ask="Successes to buy it off")
            level = yield replace(field, fix=Fix.NUMBER, new_row=not in_a_row, caption="Complication")
            pool = replace(pool, complications=(*pool.complications, level))
            in_a_row += 1
        else:
            return pool
