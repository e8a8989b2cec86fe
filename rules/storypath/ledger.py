"""What Storypath keeps between rolls."""

from collections.abc import Sequence

from rules.ledger import Key
from rules.party import Member, holder_of
from rules.seating import LAST_SEAT
from rules.steps import Procedure
from rules.storypath import book
from rules.storypath.book import Drawback, Kind, Pool
from rules.table import Table

POOL = Key("pool", 5)
DIFFICULTY = Key("difficulty", 1)
TARGET = Key("target", book.TARGET)  # The table has one, and a sheet may have its own.
ULTRA = Key("ultra", False)
_DRAWBACKS = Key[Sequence[tuple[Member, str, int]]]("drawbacks", ())


def pool_of(table: Table, seat: int, size: int) -> Pool:
    sheet = table.sheet(seat)
    target = (sheet if sheet.has(TARGET) else table).read(TARGET)
    return Pool(seat, sheet.name, size, target, again=not table.read(ULTRA))


def remember(table: Table, pools: Sequence[Pool]) -> Procedure[None]:
    for pool in pools:
        yield from table.sheet(pool.seat).write(POOL, pool.size)
    yield from table.write(LAST_SEAT, pools[0].seat)


def drawbacks(table: Table) -> list[Drawback]:
    """Those that wait for a later roll."""
    return [
        Drawback(holder_of(table, owner), Kind(kind), level) for owner, kind, level in table.read(_DRAWBACKS)
    ]


def add(table: Table, drawback: Drawback) -> Procedure[None]:
    yield from table.write(_DRAWBACKS, [*drawbacks(table), drawback])


def remove(table: Table, drawback: Drawback) -> Procedure[None]:
    rest = drawbacks(table)
    rest.remove(drawback)
    yield from table.write(_DRAWBACKS, rest)
