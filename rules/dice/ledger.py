"""What the Dice game keeps between rolls."""

from collections.abc import Mapping

from rules.ledger import LedgerKey

# These are the values of the form that a character last rolled with, and the name of the saved roll, if any.
LAST_FORM: LedgerKey[Mapping[str, int | None]] = LedgerKey("last form", {})
LAST_SAVED: LedgerKey[str | None] = LedgerKey("last saved roll", None)
