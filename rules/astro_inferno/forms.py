"""What is typed in Astro Inferno: goals and troubles."""

from rules.astro_inferno import ledger
from rules.steps import Field, Procedure
from rules.table import Sheet, Table

MODIFIER = Field("modifier", "Modifier", 0, range(-9, 10), correctable=True)
_FURTHEST = 9  # A trouble can be due this many verses ahead.


def goal(sheet: Sheet, check: str) -> Field:
    return Field(
        "goal", "Goal", sheet.read(ledger.GOALS[check]), range(1, 40), correctable=True, caption=sheet.name
    )


def due_verse(table: Table) -> Field:
    first = table.read(ledger.VERSE) + 1
    return Field("verse", "Due in verse", first, range(first, first + _FURTHEST), short="Verse")


def trouble(table: Table) -> Procedure[tuple[bool, int]]:
    """Whether it is only hinted at, and its line in the table file, which the screen then hides."""
    how = {1: ("Declared", "open"), 2: ("Declared", "hint")}
    hinted = (yield Field("how", "Declared", 1, (1, 2), legend="1=Openly 2=Hint or riddle", words=how)) == 2
    count = len(table.cast.lists.get(ledger.END, ()))
    return hinted, (yield Field("line", "Words", 0, range(count + 1), secret=hinted)) if count else 0


def triggered_line(table: Table) -> Field:
    return Field("line", "Words", 1, range(1, len(table.cast.lists[ledger.TRIGGERED]) + 1))
