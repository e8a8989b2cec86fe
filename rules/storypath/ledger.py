"""What Storypath keeps between rolls."""

from collections.abc import Sequence

from rules.groups import Scores
from rules.ledger import LedgerKey
from rules.seating import LAST_SEAT
from rules.steps import Procedure
from rules.storypath import book
from rules.storypath.book import Drawback, Kind, Pool
from rules.table import Table

POOL = LedgerKey("pool", 5)
DIFFICULTY = LedgerKey("difficulty", 1)
TARGET = LedgerKey("target", book.TARGET)  # This is the table's, for whoever has none of their own.
OWN = Scores("storypath", ("Target",), range(book.DIVINE_TARGET, book.TARGET + 1))
OWN_TARGET = (OWN.key, "Target")
ULTRA = LedgerKey("ultra", False)
_DRAWBACKS = LedgerKey[Sequence[tuple[str, str, int]]]("drawbacks", ())


def pool_of(table: Table, seat: int, size: int) -> Pool:
    sheet = table.sheet(seat)
    target = sheet.number(*OWN_TARGET) or table.read(TARGET)
    return Pool(seat, sheet.name, size, target, again=not table.read(ULTRA))


def remember(table: Table, pools: Sequence[Pool]) -> Procedure[None]:
    for pool in pools:
        yield from table.sheet(pool.seat).write(POOL, pool.size)
        yield from table.sheet(pool.seat).show(*OWN_TARGET)
    yield from table.write(LAST_SEAT, pools[0].seat)


def drawbacks(table: Table) -> list[Drawback]:
    """Those that wait for a later roll."""
    return [Drawback(owner, Kind(kind), level) for owner, kind, level in table.read(_DRAWBACKS)]


def add(table: Table, drawback: Drawback) -> Procedure[None]:
    yield from table.write(_DRAWBACKS, [*drawbacks(table), drawback])


def remove(table: Table, drawback: Drawback) -> Procedure[None]:
    rest = drawbacks(table)
    rest.remove(drawback)
    yield from table.write(_DRAWBACKS, rest)
