"""The list of kept conflicts, from which one is played again or a pairing is ended."""

from itertools import chain

from rules.fight_menu import drop_out
from rules.rustbelt import pairings
from rules.rustbelt.conflicts import play_conflict
from rules.steps import Button, Gist, Given, Heading, Pick, Procedure, Sequel, Show, announce
from rules.table import Table
from rules.words import Banner, Text, texts

_END_ONE = -1  # GIVE gives this answer, which is the index of no conflict.


def _who(table: Table, conflict: pairings.KeptConflict) -> str:
    """Who is in a conflict, in few enough words for one line of a list."""
    if len(conflict.teams) > 2:
        first, *rest = chain(*conflict.teams)
        return f"{table.name(first.seat)} and {len(rest)} more"
    names = (table.name(first.seat) + (" & co" if allies else "") for first, *allies in conflict.teams)
    return " v ".join(names)


def _which_conflict(table: Table) -> Pick:
    """The list of conflicts. In a fight, ROLL picks the pairing that is due."""
    listed, running = pairings.listed(table), pairings.running(table)
    due = pairings.due(running)
    options = []
    for name, conflict in listed.items():
        if name in due:
            note = ""
        elif name in running:
            note = "done"
        else:
            note = conflict.title.lower()
        options.append((_who(table, conflict), note))
    if not running:
        return Pick("rematch", "Which one again?", tuple(options))
    tabs = (Button.ROLL, "Next", list(listed).index(due[0])), (Button.GIVE, "End one", _END_ONE)
    corner = f"round {pairings.round_now(running)}"
    return Pick("rematch", "Again: which?", tuple(options), corner=corner, tabs=tabs)


def _end_one(table: Table) -> Procedure[None]:
    """End a pairing, or take a character out of the fight."""
    running = pairings.running(table)
    options = (*(_who(table, each) for each in running.values()), "Someone is dead or fled")
    picked = yield Pick("end", "End which?", options)
    if picked == len(running):
        return (yield from drop_out(table))
    yield from table.own.remove(pairings.KEPT, list(running)[picked])
    yield Heading("Fight")
    yield Gist(options[picked], "ended")
    yield from announce("fight", (Banner("FIGHT OVER"), Text(options[picked])))


def play_rematch(table: Table) -> Procedure[None]:
    """Play a kept conflict again. A sequel gives the conflict's name, and otherwise it is picked."""
    listed = pairings.listed(table)
    name = yield Given()
    if not listed:
        yield Show(texts("There is no conflict to repeat."))
        yield Sequel(Button.ROLL, "Start a fight", "orthogonal")
        return
    if name not in listed:
        picked = yield _which_conflict(table)
        if picked == _END_ONE:
            return (yield from _end_one(table))
        name = list(listed)[picked]
    yield from play_conflict(table, listed[name].main, listed[name].hindrance, name)
