"""The keys of the box's own ledger, which the record keeps beside those of the games."""

from rules.ledger import Key

BOX = "box"

GAME: Key[str | None] = Key("game", None)
FILE_GAME: Key[str | None] = Key("file's game", None)  # This is what the table file said when last read.
REAL_DICE: Key[list[int]] = Key("real dice", [])  # These seats roll their own dice.
