"""What InfoWar keeps between rolls."""

from rules.groups import Scores
from rules.infowar.book import TERRIBLE
from rules.ledger import LedgerKey

TRAITS = Scores("traits", (), range(TERRIBLE, 10), house=True)
# These are the level that a character last rolled, and its name if it was one of their traits.
TRAIT = LedgerKey("trait", 0)
TRAIT_NAME = LedgerKey("trait name", "")
