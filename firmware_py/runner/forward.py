"""Bringing a play forward to the end of the order, so that a late follow-up sees the table as it is now."""

from contextlib import suppress
from dataclasses import replace

from firmware_py.record.history import History, edits_of
from firmware_py.runner.piles import Mismatch
from firmware_py.runner.play import Play
from rules.edits import Remove, Set, Sheets, differing, find, summed
from rules.sheet import MEMORY


def brought_forward(history: History, play: Play) -> Play:
    """The play as if it had begun after all the others. If that would change anything, the play as it is.

    The record learns of the new order only with the play's next move.
    """
    stored = history.repairable(play.id)
    if not stored or stored.pinned:
        return play
    later = history.after(stored)
    if not later:
        return play
    table_without_it = replace(play.table, stored=summed(history.before(stored), edits_of(later)))
    with suppress(Mismatch):
        moved = replace(play, table=table_without_it, forward=True).rerun(play.answers)
        does_the_same = moved.run.edits == play.run.edits and moved.seated == play.seated
        if does_the_same and _leaves_the_same(moved, history.sheets):
            return moved
    return play


def _leaves_the_same(play: Play, sheets: Sheets) -> bool:
    """Whether the play's run ends with these sheets.

    Two differences do not count: the order in which values are listed, and what the play remembers as the
    next form's defaults.
    """
    left = play.run.table.stored
    remembered = {
        edit.at for edit in play.run.edits if edit.at.group == MEMORY and isinstance(edit, Set | Remove)
    }
    pairs = ((find(sheets, at), find(left, at)) for at in differing(sheets, left) if at not in remembered)
    return all(old and new and old._replace(rank=new.rank) == new for old, new in pairs)
