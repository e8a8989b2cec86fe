"""What is typed in Astro Inferno: goals and troubles."""

from dataclasses import replace

from rules.astro_inferno import ledger
from rules.astro_inferno.wording import verses
from rules.seating import enter_seat
from rules.steps import Fix, Listed, Number, Procedure
from rules.table import Table

_WHO = {"action": "Who acts?", "defense": "Who defends?", "surprise": "Who checks?"}
_FURTHEST = 9  # A trouble can be due this many verses ahead.
_GOALS = range(1, 40)
_USUAL_GOALS = range(1, 26)
_OPENLY, _HINTED = 1, 2


def check(table: Table, kind: str) -> Procedure[tuple[int, int, int]]:
    """The seat, goal and modifier. Each kind of check remembers its own goal for each character."""
    legend = verses.at_home(table) if kind == "action" else verses.what_next(table)
    seat = yield from enter_seat(table, _WHO[kind], legend=legend)
    sheet = table.sheet(seat)
    last = sheet.read(ledger.GOALS[kind])
    field = Number("goal", "Goal", last, _GOALS, usual=_USUAL_GOALS, fix=Fix.NUMBER)
    goal = yield replace(field, caption=sheet.name, ask="Roll this or under")
    return seat, goal, (yield Number("modifier", "Modifier", 0, range(-9, 10), fix=Fix.NUMBER))


def due_verse(table: Table) -> Number:
    first = table.read(ledger.VERSE) + 1
    return Number("verse", "Verse", first, range(first, first + _FURTHEST), ask="In which verse is it due?")


def trouble(table: Table) -> Procedure[tuple[bool, int]]:
    """Whether it is only hinted at, and its line in the table file, which the screen then hides.

    The lines are not listed, since the players may see the screen.
    """
    options = {_OPENLY: "Openly", _HINTED: "By a hint or riddle"}
    words = {_OPENLY: ("Declared", "openly"), _HINTED: ("Declared", "by hint")}
    how = yield Listed("how", "Declared", _OPENLY, options, ask="told how?", words=words)
    hinted, line = how == _HINTED, 0
    if count := len(ledger.phrases(table, ledger.END)):
        line = yield Number("line", "Line", 0, range(count + 1), secret=hinted)
    return hinted, line


def triggered_line(table: Table) -> Number:
    return Number("line", "Line", 1, range(1, len(ledger.phrases(table, ledger.TRIGGERED)) + 1))
