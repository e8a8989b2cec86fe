"""What it does to the sheets to give one play other edits, with all the later ones on top.

Every repair says so, so that no harm moves unannounced.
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
    """The table straight after one play and after all, and the later edits that found nothing to act on."""

    straight_after: Table
    final: Table
    idle: set[int]


def _sum(before: Table, edits: Sequence[Edit], later: Sequence[Edit]) -> _Sum:
    straight_after = before.after(edits)
    final = straight_after.after()
    idle = {place for place, edit in enumerate(later) if not edit.apply(final.stored)}
    return _Sum(straight_after, final, idle)


def consequences(history: History, play: StoredPlay, edits: Sequence[Edit]) -> Lines:
    """Each value that changes, each that does not as it was set later, and each edit that now does nothing.

    Raises `Refused` if the characters would clash.
    """
    before, items = _table(play.game, history.before(play)), history.after(play)
    later = list(edits_of(items))
    was, now = _sum(before, play.edits, later), _sum(before, edits, later)
    _check_characters(was.final, now.final)
    owners = [item for item in items for _ in item.edits]
    stranded = [
        owners[at].name for at in sorted(now.idle - was.idle) if _would_be_missed(later[at], before.game)
    ]
    notes = (*_set_later(was, now, later), *_do_nothing(list(dict.fromkeys(stranded))))
    return (*changes(was.final, now.final), *map(Text, notes))


def is_up_to_date(history: History, play: StoredPlay, found: Table) -> bool:
    """Whether the table that a play sees is the table as it is."""
    return not history.after(play) and summed(found.stored, play.edits) == history.sheets


def changes(was: Table, now: Table) -> Lines:
    return in_sentences(was, now, _differences(was, now), owning_up=True)


def _table(game: str, sheets: Sheets) -> Table:
    """A play that is to be voided may be of a game that has gone."""
    return catalogue.table(game if game in catalogue.TITLES else catalogue.DEFAULT, sheets)


def _differences(was: Table, now: Table) -> list[Difference]:
    found = differences(was, now, partial(catalogue.group_called, now.game))
    return [each for each in found if not each.is_running_total] or found


def _set_later(was: _Sum, now: _Sum, later: Sequence[Edit]) -> Iterator[str]:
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
    """Whether the table would miss it. Removing a score that is not there comes to the same."""
    if edit.at.group == MEMORY or isinstance(edit, Reveal):
        return False
    if edit.at.group in (WHO, "") or (group := catalogue.group_called(game, edit.at.group)) is None:
        return True
    if isinstance(group, Things):
        return group.describe is not None
    return group.come_and_go or not isinstance(edit, Remove)


def _do_nothing(names: Sequence[str]) -> Iterator[str]:
    for name in names[:_MOST_NAMED]:
        yield f"{name}:  what it changed is gone, so that does nothing."
    if more := len(names[_MOST_NAMED:]):
        yield f"The same goes for {more} more."


def _check_characters(was: Table, now: Table) -> None:
    """A repair can bring back an NPC whose name or room has been given to another."""
    if all(holder in was.stored for holder in now.stored):
        return
    characters, names = now.characters(), set()
    for each in characters:
        if (key := name_key(each.with_secrets.name)) in names:
            raise Refused(f"Two would be called {each.name}. Rename or clear the new one first")
        names.add(key)
    if sum(not each.away for each in characters) > MAX_CHARACTERS:
        raise Refused(f"There would be more than {MAX_CHARACTERS} characters. Retire one first")
