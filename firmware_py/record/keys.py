"""The record's two ledgers, and the keys of the box's own."""

from rules.ledger import LedgerKey

BOX = "box"
SHEETS = "sheets"  # This holds every sheet, and what each game remembers.

CAMPAIGN: LedgerKey[str | None] = LedgerKey("campaign", None)  # This is its name.
FILE_DIGEST: LedgerKey[str | None] = LedgerKey(
    "file's digest", None
)  # This table file has been taken in already.
GAME: LedgerKey[str | None] = LedgerKey("game", None)
FILE_GAME: LedgerKey[str | None] = LedgerKey(
    "file's game", None
)  # This is what the table file said when last read.
REAL_DICE: LedgerKey[list[int]] = LedgerKey("real dice", [])  # These seats roll their own dice.
