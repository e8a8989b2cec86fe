"""Reading the characters, and a game's table, from a record."""

from collections.abc import Mapping
from typing import Any

from firmware_py.record.keys import CHARACTERS
from firmware_py.record.snapshot import Snapshot
from firmware_py.roster.format_1 import format_1_roster
from firmware_py.roster.roster import Roster
from rules.table import Table


def roster_of(ledgers: Mapping[str, Mapping[str, Any]], old_table_text: str | None = None) -> Roster:
    """`old_table_text` is the record's `table` note, which only format 1 wrote."""
    if stored := ledgers.get(CHARACTERS):
        return Roster.load(stored)
    return format_1_roster(ledgers, old_table_text or "")


def table_of(snapshot: Snapshot, game: str, old_table_text: str | None = None) -> Table:
    return Table(snapshot.ledger(game), cast=roster_of(snapshot.ledgers, old_table_text).cast(game))
