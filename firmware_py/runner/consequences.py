"""What it does to the sheets, in words, to give one play other edits, with all the later edits on top.

Every repair prints this, so that no harm moves unannounced.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from firmware_py.record.history import History, StoredPlay, edits_of
from firmware_py.reporting.errors import UserError
from rules import catalogue
from rules.counters import SetCount
from rules.differences import Difference, difference_at, differences, in_sentences
from rules.edits import Edit, Remove, Reveal, Set, Sheets, summed
from rules.groups import Things
from rules.reading import name_key
from rules.sheet import MAX_CHARACTERS, MEMORY, WHO
from rules.table import Table
from rules.words import Lines, Text

_MOST_NAMED = 3


class Refused(UserError):
    """A repair, or a late follow-up, that the box will not make. Its words say why."""


class _Sum(NamedTuple):
    """The sheets added up with one version of a play's edits."""

    straight_after: Table  # The table with that play's edits made, but no later ones.
    final: Table
    idle: set[int]  # The indexes of the later edits that found nothing to act on.


def _sum(before: Table, edits: Sequence[Edit], later: Sequence[Edit]) -> _Sum:
    straight_after = before.after(edits)
    final = straight_after.after()
    idle = set()
    for index, edit in enumerate(later):
        if not edit.apply(final.stored):
            idle.add(index)
    return _Sum(straight_after, final, idle)


def consequences(history: History, play: StoredPlay, edits: Sequence[Edit]) -> Lines:
    """Say what would happen to the sheets if `edits` replaced the play's own.

    The lines name each value that changes, each that does not because it was set later, and each later play
    whose edit would now do nothing. Raises `Refused` if the characters would clash.
    """
    before = _table(play.game, history.before(play))
    later_plays = history.after(play)
    later_edits = list(edits_of(later_plays))
    was = _sum(before, play.edits, later_edits)
    now = _sum(before, edits, later_edits)
    _check_characters(was.final, now.final)
    play_of_edit = [later for later in later_plays for _ in later.edits]
    stranded = dict.fromkeys(
        play_of_edit[index].name
        for index in sorted(now.idle - was.idle)
        if _would_be_missed(later_edits[index], before.game)
    )
    notes = (*_notes_on_overridden(was, now, later_edits), *_notes_on_stranded(list(stranded)))
    return (*changes(was.final, now.final), *map(Text, notes))


def is_up_to_date(history: History, play: StoredPlay, found: Table) -> bool:
    """Whether the table that a play `found`, with the play's own edits made, is the table as it is now."""
    return not history.after(play) and summed(found.stored, play.edits) == history.sheets


def changes(was: Table, now: Table) -> Lines:
    """The differences between two tables, in sentences. Of a secret they say only that it changed."""
    return in_sentences(was, now, _differences(was, now), mention_secrets=True)


def _table(game: str, sheets: Sheets) -> Table:
    """The sheets as a game sees them. The default stands in for a game that this release lacks."""
    return catalogue.table(game if game in catalogue.TITLES else catalogue.DEFAULT, sheets)


def _differences(was: Table, now: Table) -> list[Difference]:
    """The values that differ. Running totals are left out, unless nothing else differs."""
    found = differences(was, now, partial(catalogue.group_called, now.game))
    return [each for each in found if not each.is_running_total] or found


def _notes_on_overridden(was: _Sum, now: _Sum, later: Sequence[Edit]) -> Iterator[str]:
    """A sentence for each value that the repair would change, had a later edit not set or removed it."""
    overridden = {edit.at for edit in later if isinstance(edit, Set | SetCount | Remove)}
    for meant in _differences(was.straight_after, now.straight_after):
        real = difference_at(meant.at, meant.group, was.final, now.final)
        if meant.at not in overridden or real.old != real.new or meant.secret or real.secret:
            continue
        kept = meant.group.blank_of(meant.name) if real.new is None else real.new
        subject = f"{now.final.name_of(meant.at.who)}:  {meant.subject}"
        if kept is not None:
            yield f"{subject} was set later, and stays {meant.group.words(kept)}."
        elif meant.new is not None:
            yield f"{subject} was removed later, and stays so."


def _would_be_missed(edit: Edit, game: str) -> bool:
    """Whether the table should hear that this edit now does nothing.

    Nobody misses what a game only remembers, or the removal of a score that is not there anyway.
    """
    if edit.at.group == MEMORY or isinstance(edit, Reveal):
        return False
    if edit.at.group in (WHO, ""):
        return True
    group = catalogue.group_called(game, edit.at.group)
    if group is None:
        return True
    if isinstance(group, Things):
        return group.describe is not None
    return group.come_and_go or not isinstance(edit, Remove)


def _notes_on_stranded(names: Sequence[str]) -> Iterator[str]:
    """A sentence for each of the first few later plays that have lost what they edited."""
    for name in names[:_MOST_NAMED]:
        yield f"{name}:  what it changed is gone, so that does nothing."
    if len(names) > _MOST_NAMED:
        yield f"The same goes for {len(names) - _MOST_NAMED} more."


def _check_characters(was: Table, now: Table) -> None:
    """Refuse a repair that brings back an NPC whose name or room has since been given to another."""
    if all(holder in was.stored for holder in now.stored):
        return
    characters = now.characters()
    names = set()
    for character in characters:
        name = name_key(character.with_secrets.name)
        if name in names:
            raise Refused(f"Two would be called {character.name}. Rename or clear the new one first")
        names.add(name)
    if sum(not each.away for each in characters) > MAX_CHARACTERS:
        raise Refused(f"There would be more than {MAX_CHARACTERS} characters. Retire one first")
