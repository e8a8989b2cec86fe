"""What InfoWar keeps between rolls."""

from rules.ledger import Key

TRAIT = Key("trait", 0)
