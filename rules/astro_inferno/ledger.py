"""What Astro Inferno keeps between rolls."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.astro_inferno.book import Trouble, after_acting
from rules.edits import Edit, Held
from rules.groups import Phrases, Scores, Things
from rules.ledger import LedgerKey

END, TRIGGERED = Phrases("troubles"), Phrases("triggered")  # These give troubles their words.

EARNED = Scores("plus", ("[+]",), range(1000), blank={"[+]": 0}, harm=True, by_hand=False)
PLUS = (EARNED, "[+]")
GOALS = {check: LedgerKey(f"{check} goal", 10) for check in ("action", "defense", "surprise")}
VERSE = LedgerKey("verse", 0)  # The verse that is running or was last resolved, or 0 outside a conflict.
PARTY = LedgerKey[Sequence[str]]("party", ())
TO_ACT = LedgerKey[Sequence[str]]("to act", ())  # Who has yet to act. It is there only while a verse runs.
DEFENDED = LedgerKey("defended", False)  # Whether a character has made this verse's defense.
TROUBLES = Things(
    "end troubles",
    lambda stored: Trouble(*stored),
    lambda trouble: (f"Trouble {trouble.number}", f"verse {trouble.verse}"),
)


@dataclass(frozen=True)
class UseAction(Edit):
    """Take this character off the list of those who have yet to act."""

    holder: str

    def changed(self, held: Held) -> Held:
        return held._replace(value=after_acting(held.value, self.holder))
