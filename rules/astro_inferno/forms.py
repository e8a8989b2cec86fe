"""What is typed in Astro Inferno: goals and troubles."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.astro_inferno import ledger
from rules.astro_inferno.wording import troubles, verses
from rules.seating import enter_seat
from rules.steps import Button, Fix, Listed, Number, Procedure, Ready, Switch
from rules.table import Table
from rules.words import Text

_WHO = {"action": "Who acts?", "defense": "Who defends?", "surprise": "Who checks?"}
_FURTHEST = 9  # A trouble can be due this many verses ahead.
_GOALS = range(1, 40)
_USUAL_GOALS = range(1, 26)
_OPENLY, _HINTED = 1, 2


def _goal(table: Table, kind: str, seat: int) -> Number:
    """Each kind of check remembers its own goal for each character."""
    last = table.sheet(seat).read(ledger.GOALS[kind])
    field = Number("goal", "Goal", last, _GOALS, usual=_USUAL_GOALS, fix=Fix.NUMBER)
    return replace(field, caption=table.name(seat), ask="Roll this or under")


def check(table: Table, kind: str) -> Procedure[tuple[dict[int, int], int]]:
    """Each seat's goal, and the modifier."""
    goals, modifier = {}, Number("modifier", "Modifier", 0, range(-9, 10), fix=Fix.NUMBER)
    if party := (yield from everyone.party(table)):
        fields = everyone.each_ones(table, party, lambda seat: _goal(table, kind, seat))
        for seat, field in zip(party, fields, strict=True):
            goals[seat] = yield field
        return goals, (yield replace(modifier, new_row=True, caption=everyone.TITLE))
    legend = verses.at_home(table) if kind == "action" else verses.what_next(table)
    seat = yield from enter_seat(table, _WHO[kind], legend=legend)
    return {seat: (yield _goal(table, kind, seat))}, (yield modifier)


def due_verse(table: Table) -> Number:
    first = table.read(ledger.VERSE) + 1
    return Number("verse", "Verse", first, range(first, first + _FURTHEST), ask="In which verse is it due?")


def trouble(table: Table, title: str) -> Procedure[tuple[bool, str]]:
    """Whether it is only hinted at, and its words, which are empty if the GM says them."""
    options = {_OPENLY: "Openly", _HINTED: "By a hint or riddle"}
    words = {_OPENLY: ("Declared", "openly"), _HINTED: ("Declared", "by hint")}
    how = yield Listed("how", "Declared", _OPENLY, options, ask="told how?", words=words)
    hinted, ready = how == _HINTED, Ready(title, confirm="Declare it")
    return hinted, (yield from words_of(ledger.phrases(table, ledger.END), ready, 0, hidden=hinted))


def words_of(listed: Sequence[str], ready: Ready, line: int | None, *, hidden: bool) -> Procedure[str]:
    """A line of the GM's list, or a label. No line is shown before it is drawn, as players see the screen."""
    if (yield Switch("label", Button.PUSH, ("Label", "No label"))):
        yield replace(ready, confirm="Type it", prompt=(Text("Next, type its label."),))
        return str((yield troubles.LABEL))
    if listed:
        ask = f"1 to {len(listed)} from the table file" + ", or 0 to say it" * (line == 0)
        line = yield Number("line", "Line", line, range(line != 0, len(listed) + 1), secret=hidden, ask=ask)
    yield ready
    return listed[line - 1] if line else ""
