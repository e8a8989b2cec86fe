"""What the paper says of edits: each value, old and new, unless it is a secret."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.groups import Count, Scores
from rules.sheet import AWAY, NAME, SEAT, TABLE, WHO, Edit, Sheet
from rules.table import Table
from rules.words import Lines, Text


def value_in_words(value: Any) -> str:
    return "none" if value is None else str(Count.load(value)) if isinstance(value, list) else str(value)


def old_and_new(edit: Edit, table: Table) -> str:
    """A saved roll with more to it than its dice may hold undrawn words, so it is only named."""
    name = edit.name or edit.group.capitalize()
    if isinstance(edit.old, dict) or isinstance(edit.new, dict):
        return f"{name} roll {'removed' if edit.new is None else 'saved'}"
    scores = (each for each in table.groups if isinstance(each, Scores) and each.key == edit.group)
    blank = next((each.blank.get(edit.name) for each in scores), None)
    old, new = (value_in_words(blank if value is None else value) for value in (edit.old, edit.new))
    return "" if old == new else f"{name} {old} -> {new}"


def told(edits: Sequence[Edit], was: Table, now: Table) -> Lines:
    """A line or two for each character. It is empty if there is nothing that the players may know."""
    by_holder: dict[str, list[Edit]] = {}
    for edit in edits:
        by_holder.setdefault(edit.who, []).append(edit)
    pairs = ((was.sheet_of(holder), now.sheet_of(holder), own) for holder, own in by_holder.items())
    return tuple(Text(words) for pair in pairs for words in _of_one(*pair, now))


def _of_one(was: Sheet, now: Sheet, edits: Sequence[Edit], table: Table) -> Iterator[str]:
    # A void can take back the meeting with an NPC, but the paper has the name already.
    if not (now.met or (was.named and was.met)) or (was.named and not now.named):
        return
    place = "as an NPC" if now.is_npc else f"in seat {now.get(WHO, SEAT)}"
    if now.named and not was.named:
        yield f"{now.name} joins {place}."
        return
    who = {edit.name for edit in edits if edit.group == WHO}
    if NAME in who and was.met:
        yield f"{was.name} is now called {now.name}."
    if AWAY in who:
        yield f"{now.name} leaves. The sheet is kept." if now.away else f"{now.name} is back, {place}."
    elif SEAT in who:
        yield f"{now.name} leaves seat {was.get(WHO, SEAT)}." if now.is_npc else f"{now.name} is now {place}."
    changes = (old_and_new(edit, table) for edit in edits if _is_open(edit, was, now))
    if words := ",  ".join(filter(None, changes)):
        yield f"{now.name}:  {words}"


def _is_open(edit: Edit, was: Sheet, now: Sheet) -> bool:
    """The old value and the new must both be known to the players."""
    if edit.group == WHO or (edit.who == TABLE and not edit.name):
        return False
    sides = ((was, edit.old), (now, edit.new))
    return not any(value is not None and sheet.is_secret(edit.group, edit.name) for sheet, value in sides)
