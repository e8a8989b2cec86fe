"""What Storypath keeps between rolls."""

from collections.abc import Sequence

from rules.ledger import Key
from rules.seating import LAST_SEAT
from rules.steps import Procedure
from rules.storypath import book
from rules.storypath.book import Drawback, Kind, Pool
from rules.table import Table

POOL = Key("pool", 5)
DIFFICULTY = Key("difficulty", 1)
TARGET = Key("target", book.TARGET)  # The table has one, and a sheet may have its own.
ULTRA = Key("ultra", False)
DRAWBACKS: Key[Sequence[Drawback]] = Key(
    "drawbacks", (), lambda stored: [Drawback(seat, Kind(kind), level) for seat, kind, level in stored]
)


def pool_of(table: Table, seat: int, size: int) -> Pool:
    sheet = table.sheet(seat)
    target = (sheet if sheet.has(TARGET) else table).read(TARGET)
    return Pool(seat, sheet.name, size, target, again=not table.read(ULTRA))


def remember(table: Table, pools: Sequence[Pool]) -> Procedure[None]:
    for pool in pools:
        yield from table.sheet(pool.seat).write(POOL, pool.size)
    yield from table.write(LAST_SEAT, pools[0].seat)


def remove(table: Table, drawback: Drawback) -> Procedure[None]:
    rest = list(table.read(DRAWBACKS))
    rest.remove(drawback)
    yield from table.write(DRAWBACKS, rest)
