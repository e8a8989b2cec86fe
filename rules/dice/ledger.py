"""What the Dice game keeps between rolls."""

from collections.abc import Mapping

from rules.ledger import Key

# These are the values of the form that a character last rolled with, and the name of the saved roll, if any.
LAST_FORM: Key[Mapping[str, int | None]] = Key("last form", {})
LAST_SAVED: Key[str | None] = Key("last saved roll", None)
