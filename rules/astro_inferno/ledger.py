"""What Astro Inferno keeps between rolls."""

from collections.abc import Sequence

from rules.astro_inferno.book import Trouble
from rules.groups import Phrases
from rules.ledger import LedgerKey
from rules.party import holders_of, seats_of
from rules.steps import Procedure
from rules.table import Table

END, TRIGGERED = Phrases("troubles"), Phrases("triggered")  # These give troubles their words.

PLUS = LedgerKey("plus", 0)
GOALS = {check: LedgerKey(f"{check} goal", 10) for check in ("action", "defense", "surprise")}
VERSE = LedgerKey("verse", 0)  # The verse that is running or was last resolved, or 0 outside a conflict.
PARTY = LedgerKey[Sequence[str]]("party", ())
TO_ACT = LedgerKey[Sequence[str]]("to act", ())  # It is there only while a verse runs.
TROUBLES = LedgerKey[Sequence[Trouble]]("troubles", (), lambda stored: list(map(Trouble._make, stored)))
_TROUBLES_SO_FAR = LedgerKey("troubles so far", 0)


def to_act(table: Table) -> list[int] | None:
    """The seats that still have an action, or None between verses."""
    return seats_of(table, table.read(TO_ACT)) if table.has(TO_ACT) else None


def keep_to_act(table: Table, seats: Sequence[int]) -> Procedure[None]:
    yield from table.write(TO_ACT, holders_of(table, seats))


def phrases(table: Table, listed: Phrases) -> Sequence[str]:
    found: Sequence[str] = table.own.get(listed.key, default=())
    return found


def number_trouble(table: Table) -> Procedure[int]:
    yield from table.write(_TROUBLES_SO_FAR, table.read(_TROUBLES_SO_FAR) + 1)
    return table.read(_TROUBLES_SO_FAR)


def add_trouble(table: Table, words: str, verse: int, *, hinted: bool) -> Procedure[Trouble]:
    trouble = Trouble((yield from number_trouble(table)), words, hinted, verse)
    yield from table.write(TROUBLES, [*table.read(TROUBLES), trouble])
    return trouble
