"""Bringing an edit of the table file into the roster.

A value that has changed in the file wins, and otherwise the panel's stands. Characters are matched by name.
Where a name is new and may be somebody's old one, the table is asked.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from firmware_py.config.names import alike, name_key
from firmware_py.config.table_file import TableFile
from firmware_py.roster.roster import Details, Member, Roster
from rules.table import Cast


class Doubt(NamedTuple):
    """A new name in the file, and the character whom it may mean."""

    member: Member
    entry: Details


class StickFile(NamedTuple):
    """A table file from a stick. If the box wrote it, `saved` holds the characters that it had then."""

    file: TableFile
    saved: Roster | None = None


class FileEdit:
    """A file that the box `saved` is compared with what it said then. It is not the box's own table file.

    So its edits count as the panel's do, and they stand until that value changes in the box's own file.
    """

    def __init__(self, roster: Roster, cast: Cast, saved: Roster | None = None) -> None:
        self._own = roster if saved else None
        if saved:
            written = (replace(each, filed=each.details, in_file=not each.away) for each in saved.members)
            roster = roster.filed_as(written)
        self._roster, self._cast = roster, cast
        self._entries = [Details.of(each) for each in cast.characters]
        self._known = self._match()
        matched = {each.id for each in self._known.values()}
        self._unmatched = [each for each in roster.members if each.id not in matched]
        self._new = [each for each in self._entries if each.name not in self._known]
        # A player who was made at the panel has gone only if the file gives their seat to a new name.
        claimed = {each.seat for each in self._new}
        players = (each for each in self._unmatched if each.seat is not None)
        self.gone = [each for each in players if each.in_file or each.seat in claimed]
        self.doubts = self._doubts()

    def _match(self) -> dict[str, Member]:
        """The file's old name for a character comes first, since the panel may have renamed them."""
        known: dict[str, Member] = {}
        free = {each.id: each for each in self._roster.members}
        by_filed = {name_key(each.filed.name): each.id for each in free.values() if each.filed}
        by_name = {name_key(each.name): each.id for each in free.values()}
        for ids in (by_filed, by_name):
            for entry in self._entries:
                if entry.name not in known and (member := free.pop(ids.get(name_key(entry.name), ""), None)):
                    known[entry.name] = member
        return known

    def _doubts(self) -> list[Doubt]:
        def sat_there(member: Member, entry: Details) -> bool:
            seats = (member.seat, member.filed and member.filed.seat)
            return member in self.gone and entry.seat is not None and entry.seat in seats

        def respelt(member: Member, entry: Details) -> bool:
            return bool(member.filed) and alike(member.name, entry.name)

        doubts: dict[str, Doubt] = {}
        for suspect in (sat_there, respelt):
            for entry in self._new:
                asked = {doubt.member.id for doubt in doubts.values()}
                for member in self._unmatched:
                    if entry.name not in doubts and member.id not in asked and suspect(member, entry):
                        doubts[entry.name] = Doubt(member, entry)
        return list(doubts.values())

    @property
    def may_be_another_group(self) -> bool:
        return len(self.gone) >= 2 and any(each.seat is not None for each in self._new)

    @property
    def harmless(self) -> bool:
        """Whether everybody who is here stays, and no newcomer takes a player's seat."""
        leaving = any(each.in_file for each in self._unmatched)
        return not leaving and not any(e.seat is not None and self._roster.player(e.seat) for e in self._new)

    def applied(self, same: Collection[Doubt] = ()) -> Roster:
        """`same` holds the doubts to which the table said yes."""
        roster = self._roster
        known = self._known | {doubt.entry.name: doubt.member for doubt in same}
        ids = roster.unused_ids()
        listed, seated_by_file = [], {}
        for entry in self._entries:
            was = known.get(entry.name) or Member(roster.unclaimed(entry.seat) or next(ids), entry)
            listed.append(_updated(was, entry))
            if _seats_anew(was, entry) and entry.seat is not None:
                seated_by_file[entry.seat] = was.id
        listed_ids = {each.id for each in listed}
        others = [
            replace(each, in_file=False, away=each.away or each.in_file)
            for each in roster.members
            if each.id not in listed_ids
        ]
        members = _kept_apart([*listed, *others], seated_by_file)
        edited = Roster(tuple(members), self._cast.texts)
        return edited.filed_as(self._own.members) if self._own else edited


def _seats_anew(member: Member, entry: Details) -> bool:
    return not member.in_file or member.filed is None or member.filed.seat != entry.seat


def _updated(member: Member, entry: Details) -> Member:
    was, now = member.filed or Details(""), member.details
    values = {
        key: value
        for key in dict.fromkeys((*entry.values, *now.values))
        if (value := (now if entry.values.get(key) == was.values.get(key) else entry).values.get(key))
        is not None
    }
    anew = _seats_anew(member, entry)
    details = Details(
        now.name if entry.name == was.name else entry.name, entry.seat if anew else now.seat, values
    )
    return replace(member, details=details, filed=entry, in_file=True, away=member.away and not anew)


def _kept_apart(members: list[Member], seated_by_file: dict[int, str]) -> list[Member]:
    """Whoever holds a name or a seat that the file has given to another falls back on what the file says."""
    names = {name_key(each.filed.name): each.id for each in members if each.filed and each.in_file}
    seats = {each.seat: each.id for each in members if each.seat is not None} | seated_by_file
    kept = []
    for member in members:
        filed = member.filed if member.in_file else None
        if filed and names.get(name_key(member.name), member.id) != member.id:
            member = member.changed(name=filed.name)
        if member.seat is not None and seats[member.seat] != member.id:
            seat = filed.seat if filed else None
            free = seat is not None and seats.setdefault(seat, member.id) == member.id
            member = member.changed(seat=seat if free else None)
        kept.append(member)
    return kept
