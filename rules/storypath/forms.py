"""What is typed in Storypath: pools, helpers, Complications and drawbacks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules import everyone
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


def pool(
    table: Table, seat: int, key: str, kinds: Collection[Kind] = tuple(Kind), taken: Sequence[int] = ()
) -> Procedure[Entered]:
    """Helpers give Enhancement, so PUSH adds them there. The seats that are `taken` cannot help."""
    typed = ledger.pool_of(table, seat, (yield from mostly_one_digit(_size(table, seat, key))))
    while helped := (yield from _helper(table, typed, f"{key} helper {len(typed.helpers)}", taken)):
        typed = helped
    own = replace(often_right(_enhancement(key)), new_row=bool(typed.helpers), caption=typed.name)
    typed = typed.enhanced_by((yield own))
    return (yield from _drawback(table, typed, key, kinds)) if typed.enhancement else Entered(typed)


def _helper(table: Table, pool: Pool, key: str, taken: Sequence[int] = ()) -> Procedure[Pool | None]:
    """The pool with one more helper, if PUSH asks for one. A seat is always left for an opponent."""
    taken = [*taken, *pool.seats]
    room = len(taken) + key.startswith("first") < len(SEATS)
    if not (room and (yield Switch(key, Button.PUSH, ("Helper", "No helper")))):
        return None
    seat = yield seat_field(f"{key} seat", taken=taken, ask="Who helps?")
    size = yield from mostly_one_digit(replace(_size(table, seat, key), shows=reviews.helping(pool)))
    return replace(pool, helpers=(*pool.helpers, ledger.pool_of(table, seat, size)))


def two_pools(table: Table, asks: Sequence[str], second_kinds: Collection[Kind]) -> Procedure[list[Entered]]:
    first = yield from pool(table, (yield seat_field("first seat", ask=asks[0])), "first")
    other = yield seat_field("second seat", taken=first.pool.seats, ask=asks[1])
    return [first, (yield from pool(table, other, "second", second_kinds, first.pool.seats))]


def party_pools(table: Table, seats: Sequence[int]) -> Procedure[list[Pool]]:
    sizes = yield from everyone.pools(table, seats, lambda seat: _size(table, seat, "party"))
    return [ledger.pool_of(table, seat, size) for seat, size in sizes.items()]


def tasks(table: Table, seat: int) -> Procedure[tuple[Entered, list[Task]]]:
    """Each is asked in a challenge's order. Any drawback follows the second Enhancement."""
    typed: list[Task] = []
    for key in ("Task 1", "Task 2"):
        size = yield from mostly_one_digit(replace(_size(table, seat, key), caption=key, new_row=bool(typed)))
        enhancement = yield replace(often_right(_enhancement(key)), caption=key)
        entered = Entered(ledger.pool_of(table, seat, size))
        if typed and (enhancement or typed[0].enhancement):
            entered = yield from _drawback(table, entered.pool, "actor", tuple(Kind))
        typed.append(Task(size, (yield replace(difficulty(table, key), caption=key)), enhancement))
    return entered._replace(pool=replace(entered.pool, size=book.mixed_size(typed))), typed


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


def extras(table: Table, pool: Pool, *, teamwork: bool) -> Procedure[Pool]:
    """With teamwork, PUSH adds a helper and GIVE a Complication.

    A clash ends in an Enhancement, where GIVE is its drawback, so without teamwork PUSH is the Complication.
    """
    button = Button.GIVE if teamwork else Button.PUSH
    in_a_row = 0
    while True:
        key = f"extra {len(pool.helpers) + len(pool.complications)}"
        if teamwork and (helped := (yield from _helper(table, pool, key))):
            pool, in_a_row = helped, 0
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
            return pool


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
            caption=f"{spare.left} spare",
            ask=results.how_to_buy(spare),
            shows=(results.summed(roll, "SUCCESS"),),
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
