"""What any dice keep between rolls."""

from collections.abc import Mapping

from rules.ledger import LedgerKey
from rules.table import Sheet, Table

ROLLS = "rolls"  # This is the group of saved rolls, on a sheet and in the table file.

# These are the values of the form that a character last rolled with, and the name of the saved roll, if any.
LAST_FORM: LedgerKey[Mapping[str, int | None]] = LedgerKey("last form", {})
LAST_SAVED: LedgerKey[str | None] = LedgerKey("last saved roll", None)


def saved_rolls(table: Table, sheet: Sheet) -> dict[int, tuple[str, object]]:
    """Each one's name and value, by number: the character's own, and then those of the whole table."""
    return dict(enumerate([*sheet.group(ROLLS).items(), *table.own.group(ROLLS).items()], 1))
