"""What is typed in Astro Inferno: goals and troubles."""

from rules.astro_inferno import ledger
from rules.astro_inferno.wording import verses
from rules.seating import enter_seat
from rules.steps import Field, Procedure
from rules.table import Table

_WHO = {"action": "Who acts?", "defense": "Who defends?", "surprise": "Who checks?"}
_FURTHEST = 9  # A trouble can be due this many verses ahead.
_GOALS = range(1, 40)
_OPENLY, _HINTED = 1, 2


def check(table: Table, kind: str) -> Procedure[tuple[int, int, int]]:
    """The seat, goal and modifier. Each kind of check remembers its own goal for each character."""
    legend = verses.at_home(table) if kind == "action" else verses.what_next(table)
    seat = yield from enter_seat(table, _WHO[kind], legend=legend)
    sheet = table.sheet(seat)
    last = sheet.read(ledger.GOALS[kind])
    goal = yield Field(
        "goal", "Goal", last, _GOALS, correctable=True, caption=sheet.name, ask="Roll this or under"
    )
    return seat, goal, (yield Field("modifier", "Modifier", 0, range(-9, 10), correctable=True))


def due_verse(table: Table) -> Field:
    first = table.read(ledger.VERSE) + 1
    return Field("verse", "Verse", first, range(first, first + _FURTHEST), ask="In which verse is it due?")


def trouble(table: Table) -> Procedure[tuple[bool, int]]:
    """Whether it is only hinted at, and its line in the table file, which the screen then hides.

    The lines are not listed, since the players may see the screen.
    """
    options = {_OPENLY: "Openly", _HINTED: "By a hint or riddle"}
    words = {_OPENLY: ("Declared", "openly"), _HINTED: ("Declared", "by hint")}
    how = yield Field(
        "how", "Declared", _OPENLY, tuple(options), ask="told how?", options=options, words=words
    )
    hinted, line = how == _HINTED, 0
    if count := len(ledger.phrases(table, ledger.END)):
        line = yield Field("line", "Line", 0, range(count + 1), secret=hinted)
    return hinted, line


def triggered_line(table: Table) -> Field:
    return Field("line", "Line", 1, range(1, len(ledger.phrases(table, ledger.TRIGGERED)) + 1))
