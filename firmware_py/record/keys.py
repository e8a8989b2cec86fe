"""The record's two ledgers, and the keys of the box's own."""

from typing import Any

from rules.ledger import LedgerKey

BOX = "box"
SHEETS = "sheets"  # This holds every sheet, and what each game remembers.

CAMPAIGN: LedgerKey[str | None] = LedgerKey("campaign", None)  # This is its name.
GAME: LedgerKey[str | None] = LedgerKey("game", None)
REAL_DICE: LedgerKey[list[int]] = LedgerKey("real dice", [])  # These seats roll their own dice.
STICK_FILES: LedgerKey[list[dict[str, Any]]] = LedgerKey("stick files", [])  # These were taken in lately.
CARD_FILE = "card file "  # With a box's id after it, this keys the table file that the box last took.
