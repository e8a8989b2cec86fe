"""The keys of the box's own ledger, which the record keeps beside those of the games."""

from rules.ledger import Key

BOX = "box"
CHARACTERS = "characters"  # This ledger holds the roster.

CAMPAIGN: Key[str | None] = Key("campaign", None)  # This is its name.
FILE_DIGEST: Key[str | None] = Key("file's digest", None)  # This table file has been taken in already.
GAME: Key[str | None] = Key("game", None)
FILE_GAME: Key[str | None] = Key("file's game", None)  # This is what the table file said when last read.
REAL_DICE: Key[list[int]] = Key("real dice", [])  # These seats roll their own dice.
