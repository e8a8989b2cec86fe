"""What two records of a campaign share, and whether either has play that the other lacks.

Switching on, printing a sheet and ending an evening all add entries. Those are idle, and may be set aside.
"""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from firmware_py.old_formats import with_current_fields
from firmware_py.record.entry import CARD_FILE, LAST_LOADED, WAITING_FILES, Entry, Kind, is_players_copy
from rules import catalogue

_ALWAYS_PLAY = (Kind.THROW, Kind.VOID, Kind.CORRECTION, Kind.TAKE_BACK, Kind.VOID_BIDS)


class Overlap(NamedTuple):
    """How our record compares with theirs. A side has `news` if it has play that the other lacks."""

    common: int  # They share this many entries from the start.
    our_news: bool
    their_news: bool
    they_differ: bool  # They have an entry that we lack, even if it is an idle one.


def overlap(ours: Iterable[Entry], theirs: Iterable[Entry], own_from: int | None = None) -> Overlap:
    """Compare two records, entry by entry.

    What we took from our card's file, from entry `own_from` on, is no news, since we can take it again.
    """
    common = 0
    our_news = their_news = they_differ = False
    for n, (our, their) in enumerate(zip_longest(ours, theirs, fillvalue=Entry()), 1):
        if common == n - 1 and our.get("hash") == their.get("hash"):
            common = n
        if _is_lacking(our, their) and is_play(our, their):
            from_our_card = CARD_FILE.name in with_current_fields(our).get("settings", ())
            can_take_again = from_our_card and own_from is not None and n >= own_from
            our_news = our_news or not can_take_again
        if _is_lacking(their, our):
            they_differ = True
            their_news = their_news or is_play(their, our)
        if our_news and their_news:
            break
    return Overlap(common, our_news, their_news, they_differ)


def _is_lacking(entry: Entry, other: Entry) -> bool:
    """Whether the other record misses this entry, or its private part. Nobody misses a stand-in."""
    differs = entry.get("hash") != other.get("hash") or ("private" in entry and "private" not in other)
    return differs and entry.get("kind", Kind.MISSING) != Kind.MISSING


def is_play(entry: Entry, other: Entry) -> bool:
    """Whether an entry changes anything. `other` is the entry of the same number in the other record."""
    # The other record once had this very entry, and has lost it or its private part.
    lost = other.get("kind") == Kind.MISSING or other.get("hash") == entry["hash"]
    if lost or entry["kind"] in _ALWAYS_PLAY:
        return True
    if entry["kind"] == Kind.OPENING:
        return False
    if is_players_copy(entry) or entry["data"].get("waits"):
        return True
    entry = with_current_fields(entry)
    if move := entry.get("move"):
        closing = catalogue.load(move["game"]).closing if move["game"] in catalogue.TITLES else None
        return not (closing and closing.id == move["action"])
    bookkeeping = (CARD_FILE.name, WAITING_FILES.name, LAST_LOADED)
    return "edits" in entry or not all(key.startswith(bookkeeping) for key in entry.get("settings", ()))
