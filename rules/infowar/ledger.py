"""What InfoWar keeps between rolls."""

from rules.ledger import LedgerKey

TRAIT = LedgerKey("trait", 0)
