"""What Astro Inferno keeps between rolls."""

from collections.abc import Sequence

from rules.astro_inferno.book import Trouble
from rules.groups import Phrases
from rules.ledger import LedgerKey

END, TRIGGERED = Phrases("troubles"), Phrases("triggered")  # These give troubles their words.

PLUS = LedgerKey("plus", 0)
GOALS = {check: LedgerKey(f"{check} goal", 10) for check in ("action", "defense", "surprise")}
VERSE = LedgerKey("verse", 0)  # The verse that is running or was last resolved, or 0 outside a conflict.
PARTY = LedgerKey[Sequence[str]]("party", ())
TO_ACT = LedgerKey[Sequence[str]]("to act", ())  # It is there only while a verse runs.
TROUBLES = LedgerKey[Sequence[Trouble]]("troubles", (), lambda stored: list(map(Trouble._make, stored)))
TROUBLES_SO_FAR = LedgerKey("troubles so far", 0)
