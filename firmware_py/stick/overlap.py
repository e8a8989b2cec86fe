"""How two records of a campaign stand to each other.

Switching on, printing a sheet and ending an evening all add entries, and yet part nobody's ways.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from firmware_py.old_formats import with_current_fields
from firmware_py.record.entry import CARD_FILE, STICK_FILES, Entry, Kind, is_players_copy
from rules import catalogue

_PLAY = "play"
_ALWAYS_PLAY = (Kind.THROW, Kind.VOID, Kind.CORRECTION, Kind.TAKE_BACK, Kind.VOID_BIDS)


class Overlap(NamedTuple):
    """Each side has `news` if it has play, or a change, that the other lacks."""

    common: int  # They share this many entries from the start.
    our_news: bool
    their_news: bool
    they_differ: bool  # They have an entry that we lack, even if it is an idle one.


def overlap(ours: Iterable[Entry], theirs: Iterable[Entry], card_file: str = "") -> Overlap:
    """What we took from the table file whose key is `card_file` is no news, since we can take it again."""
    common = 0
    our_changes: set[str | None] = set()
    their_changes: set[str | None] = set()
    for n, (our, their) in enumerate(zip_longest(ours, theirs, fillvalue=Entry()), 1):
        common += common == n - 1 and our.get("hash") == their.get("hash")
        if _is_lacking(our, their) and card_file not in with_current_fields(our).get("settings", ()):
            our_changes.add(change_in(our, their))
        if _is_lacking(their, our):
            their_changes.add(change_in(their, our))
        if _PLAY in our_changes and _PLAY in their_changes:
            break
    # Both may have taken in the same edit from the stick, but no play is ever the same.
    shared = (our_changes & their_changes) - {_PLAY} | {None}
    return Overlap(common, bool(our_changes - shared), bool(their_changes - shared), bool(their_changes))


def _is_lacking(entry: Entry, other: Entry) -> bool:
    """A players' copy lacks the private parts, and nobody misses a stand-in."""
    differs = entry.get("hash") != other.get("hash") or ("private" in entry and "private" not in other)
    return differs and entry.get("kind", Kind.MISSING) != Kind.MISSING


def change_in(entry: Entry, other: Entry) -> str | None:
    """A word for what an entry changes, or None if it is idle. The `other` record has that in its place."""
    lost = other.get("kind") == Kind.MISSING or other.get("hash") == entry["hash"]
    if lost or entry["kind"] in _ALWAYS_PLAY:
        return _PLAY
    if entry["kind"] == Kind.OPENING:
        return None
    if is_players_copy(entry):
        return _PLAY
    entry = with_current_fields(entry)
    if move := entry.get("move"):
        game, id = move["game"], move["action"]
        closing = catalogue.load(game).closing if game in catalogue.TITLES else None
        action = closing if closing and closing.id == id else catalogue.action(game, id)
        return None if action and action.aside else _PLAY
    settings = entry.get("settings", {})
    if "edits" not in entry and all(key.startswith((CARD_FILE, STICK_FILES.name)) for key in settings):
        return None
    taken = settings.get(STICK_FILES.name)
    return str(taken[-1]["digest"]) if taken else _PLAY
