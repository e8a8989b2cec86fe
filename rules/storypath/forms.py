"""What is typed in Storypath: pools, helpers, Complications and drawbacks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import mostly_one_digit, often_right, pool_field
from rules.seating import enter_seats, seat_field
from rules.steps import Button, Fix, Listed, Number, Procedure, Switch
from rules.storypath import book, ledger
from rules.storypath.book import Drawback, Kind, Pool, Roll, Spare, Task
from rules.storypath.wording import results, reviews
from rules.table import SEATS, Table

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


def _size(table: Table, seat: int, key: str) -> Number:
    sheet = table.sheet(seat)
    return pool_field(f"{key} pool", sheet.read(ledger.POOL), sheet.name, "How many dice?")


def _enhancement(key: str) -> Number:
    return Number(f"{key} enhancement", "Enhancement", 0, usual=range(6), fix=Fix.NUMBER)


def difficulty(table: Table, key: str) -> Number:
    last = table.read(ledger.DIFFICULTY)
    return Number(f"{key} difficulty", "Difficulty", last, _LEVELS, usual=_USUAL_LEVELS, fix=Fix.NUMBER)


def challenge_difficulty(table: Table) -> Number:
    return replace(difficulty(table, "actor"), legend="Next: helpers, Complications")


def pool(table: Table, seat: int, key: str, kinds: Collection[Kind] = tuple(Kind)) -> Procedure[Entered]:
    size = yield from mostly_one_digit(_size(table, seat, key))
    typed = ledger.pool_of(table, seat, size).enhanced_by((yield often_right(_enhancement(key))))
    return (yield from _drawback(table, typed, key, kinds)) if typed.enhancement else Entered(typed)


def two_pools(table: Table, asks: Sequence[str], second_kinds: Collection[Kind]) -> Procedure[list[Entered]]:
    seat = yield seat_field("first seat", ask=asks[0])
    first = yield from pool(table, seat, "first")
    other = yield seat_field("second seat", taken=[seat], ask=asks[1])
    return [first, (yield from pool(table, other, "second", second_kinds))]


def tasks(table: Table, seat: int) -> Procedure[tuple[Entered, list[Task]]]:
    typed: list[Task] = []
    for key in ("Task 1", "Task 2"):
        size = yield from mostly_one_digit(replace(_size(table, seat, key), caption=key, new_row=bool(typed)))
        level = yield replace(often_right(difficulty(table, key)), caption=key)
        typed.append(Task(size, level, (yield replace(_enhancement(key), caption=key))))
    entered = Entered(ledger.pool_of(table, seat, book.mixed_size(typed)))
    if any(task.enhancement for task in typed):
        entered = yield from _drawback(table, entered.pool, "actor", tuple(Kind))
    return entered, typed


def _drawback(table: Table, pool: Pool, key: str, kinds: Collection[Kind]) -> Procedure[Entered]:
    """GIVE, straight after an Enhancement, gives it a drawback."""
    if not (yield Switch(f"{key} drawback", Button.GIVE, ("Drawback", "No drawback"))):
        return Entered(pool)
    offered = {digit: kind for digit, kind in enumerate(Kind, 1) if kind in kinds}
    picked = yield Listed(
        f"{key} drawback kind",
        "Kind",
        None,
        {digit: _KINDS[kind] for digit, kind in offered.items()},
        fix=Fix.NUMBER,
        new_row=True,
        caption="Drawback",
        ask="what kind?",
        words={digit: ("Kind", kind.value) for digit, kind in offered.items()},
    )
    level = yield Number(f"{key} drawback level", "Level", 1, _LEVELS, fix=Fix.NUMBER, caption="Drawback")
    if offered[picked] is Kind.COMPLICATION:
        return Entered(replace(pool, complications=(level,)))
    return Entered(pool, (Drawback(table.sheet(pool.seat).holder, offered[picked], level),))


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
        if teamwork and len(taken) < len(SEATS) and (yield Switch(key, Button.PUSH, ("Helper", "No helper"))):
            seat = yield seat_field(f"{key} seat", taken=taken, ask="Who helps?")
            size = replace(_size(table, seat, key), shows=reviews.helping(pool))
            helpers.append(ledger.pool_of(table, seat, (yield from mostly_one_digit(size))))
            in_a_row = 0
        elif len(pool.complications) < MAX_COMPLICATIONS and (
            yield Switch(f"{key} complication", button, ("Complication", "Cancel"))
        ):
            field = Number(
                f"{key} level", "Level", None, _LEVELS, fix=Fix.NUMBER, ask="Successes to buy it off"
            )
            level = yield replace(field, new_row=not in_a_row, caption="Complication")
            pool = replace(pool, complications=(*pool.complications, level))
            in_a_row += 1
        else:
            return pool, helpers


def purchases(roll: Roll, spare: Spare) -> Procedure[tuple[Spare, list[int]]]:
    """The Complications to buy off. Returns what is spare after that, and the levels bought."""
    bought: list[int] = []
    while spare.affordable:
        number = yield Listed(
            f"buy {len(bought)}",
            "Buy off",
            None,
            {number: results.costs_to_buy(spare)[number] for number in spare.affordable},
            optional=True,
            caption=f"{spare.left} left",
            ask=results.how_to_buy(spare),
            shows=(results.summed(roll),),
        )
        if number is None:
            break
        bought.append(spare.standing[number])
        spare = spare.after_buying(number)
    return spare, bought


def target(table: Table) -> Procedure[tuple[int, list[int]]]:
    """A target number, and the seats that it is for. With no seats it is for everyone."""
    options = {book.DIVINE_TARGET: "Demigods and Gods", book.TARGET: "Everyone else"}
    words = {number: ("Target", str(number)) for number in options}
    default = table.read(ledger.TARGET)
    number = yield Listed("target", "Target", default, options, ask="which?", words=words)
    return number, (yield from enter_seats("Seat", SEATS, first_row=4, ask=f"{number} for whom?"))
