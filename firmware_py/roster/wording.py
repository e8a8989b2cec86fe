"""What the paper says when the characters change."""

from collections.abc import Iterator

from firmware_py.roster.roster import Member, Roster
from rules.words import Line, Text


def changes(was: Roster, now: Roster, *, npcs: bool) -> list[Line]:
    """The table file's NPCs may be the GM's secret, so they are told of only if `npcs` is true."""
    before = {each.id: each for each in was.members}
    pairs = ((before.get(each.id), each) for each in now.members)
    told = (pair for pair in pairs if npcs or any(each and each.details.seat is not None for each in pair))
    return [Text(words) for pair in told for words in _changes(*pair)]


def _changes(was: Member | None, now: Member) -> Iterator[str]:
    place = "as an NPC" if now.seat is None else f"in seat {now.seat}"
    if was is None:
        yield f"{now.name} joins {place}."
        return
    if was.name != now.name:
        yield f"{was.name} is now called {now.name}."
    if now.away != was.away:
        yield f"{now.name} leaves. The sheet is kept." if now.away else f"{now.name} is back, {place}."
    elif now.seat != was.seat:
        yield f"{now.name} leaves seat {was.seat}." if now.seat is None else f"{now.name} is now {place}."
    old, new = was.details.values, now.details.values
    if edited := [
        f"{key[1]} {new.get(key, 'removed')}" for key in {**new, **old} if old.get(key) != new.get(key)
    ]:
        yield f"{now.name}:  " + ",  ".join(edited)
