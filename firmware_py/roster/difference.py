"""The difference between a table file and its base, as edits. A line that nobody edited does nothing.

Characters are matched by name. Where a name is new and may be somebody's old one, the table is asked.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from firmware_py.config.names import alike, name_key
from firmware_py.config.table_file import Picture, Said, TableFile, group_called
from firmware_py.config.toml_file import Mistake
from firmware_py.long_work import heartbeat
from firmware_py.roster import roster
from rules.edits import SEATED, TABLE, Edit
from rules.groups import Scores
from rules.sheet import AWAY, MAX_CHARACTERS, MEMORY, NAME, SEAT, WHO, Sheet
from rules.table import Table


class Doubt(NamedTuple):
    """A new name in the file, and the character whom it may mean."""

    name: str
    place: int  # It counts the file's players first, and then its NPCs.
    sheet: Sheet


def picture_of(table: Table) -> Picture:
    """All that a saved file says. A player has the blank values of the game that is on, ready to fill in."""
    picture: Picture = {TABLE: _values_of(table.own.with_secrets)}
    scores = [group for group in table.groups if isinstance(group, Scores) and group.blank and group.by_hand]
    for each in (each.with_secrets for each in table.characters() if not each.away):
        who = {NAME: each.name} | ({} if each.is_npc else {SEAT: each.seat})
        said = picture[each.holder] = {WHO: who} | {g.key: dict(g.blank) for g in scores if SEAT in who}
        for key, values in _values_of(each).items():
            said[key] = said.get(key, {}) | values
    return picture


def _values_of(sheet: Sheet) -> Said:
    keys = (key for key in sheet.sheets.get(sheet.holder, ()) if key not in (WHO, MEMORY, SEATED))
    groups = filter(None, (group_called(key, sheet.game) for key in keys))
    return {g.key: {name: g.spelt(value) for name, value in sheet.values(g).items()} for g in groups}


def _name(said: Said) -> str:
    return name_key(said[WHO][NAME]) if WHO in said else TABLE


class Difference:
    def __init__(self, table: Table, file: TableFile, base: Picture) -> None:
        self._table, self._file = table, file.sheets
        everyone = {each.holder: each.with_secrets for each in table.characters()}
        named = {name_key(each.name): holder for holder, each in everyone.items()}
        self._base = {
            who if who in everyone else named.get(_name(was), who): was for who, was in base.items()
        }
        # The base's name for a character comes first, since the panel may have renamed them.
        self._holders = {TABLE: TABLE}
        for who in sorted(self._base, key=self._was_listed):
            said = self._file.get(name := _name(self._base[who]))
            if said and (who in everyone or said == self._base[who]):
                self._holders[name] = who
        matched = set(self._holders.values())
        by_name = {name: who for name, who in named.items() if name in self._file and who not in matched}
        self._holders = by_name | self._holders
        self._new = [said[WHO] for name, said in self._file.items() if name not in self._holders]
        self._unlisted = [everyone[who] for who in sorted(everyone.keys() - self._holders.values())]
        self._leaving = [each for each in self._unlisted if self._was_listed(each.holder) and not each.away]
        # A player who was never in the file has gone only if it gives their seat to a new name.
        claimed = {who.get(SEAT) for who in self._new}
        players = (each for each in self._unlisted if each.seat is not None)
        self.gone = [each for each in players if self._was_listed(each.holder) or each.seat in claimed]

    def _was_listed(self, who: str) -> bool:
        return who in self._base and AWAY not in self._base[who].get(WHO, ())

    @property
    def may_be_another_group(self) -> bool:
        return len(self.gone) >= 2 and any(SEAT in who for who in self._new)

    @property
    def harmless(self) -> bool:
        """Whether everybody who is here stays, and no newcomer takes a player's seat."""
        unseated = (self._table.player(who[SEAT]) for who in self._new if SEAT in who)
        return not self._leaving and not any(unseated)

    def doubts(self) -> list[Doubt]:
        doubts, gone = [], list(self.gone)
        absent = [each for each in self._unlisted if each.away and not each.is_npc]
        suspects = {name_key(each.name): each for each in (*self._leaving, *absent)}
        places = {name: place for place, name in enumerate(self._file)}
        for who in self._new:
            heartbeat()
            sat_there = (each for each in gone if who.get(SEAT) in self._seats_of(each))
            if sheet := next(sat_there, None) or suspects.get(alike(who[NAME], suspects) or ""):
                doubts.append(Doubt(who[NAME], places[name_key(who[NAME])], sheet))
                gone = [each for each in gone if each is not sheet]
                suspects.pop(name_key(sheet.name), None)
        return doubts

    def _seats_of(self, player: Sheet) -> tuple[int | None, ...]:
        return player.seat, self._base.get(player.holder, {}).get(WHO, {}).get(SEAT, player.seat)

    def resolved(self, same: Collection[Doubt]) -> tuple[list[Edit], Picture]:
        """The edits, and the file as a base for the next. The table said yes to the doubts in `same`."""
        table, newcomers = self._table.after(), self._table.newcomers()
        holders = self._holders | {name_key(each.name): each.sheet.holder for each in same}
        edits: list[Edit] = []

        def make(made: Iterable[Edit]) -> None:
            for edit in made:
                edit.apply(table.stored)
                edits.append(edit)

        for name, seat in ((who[NAME], who.get(SEAT)) for who in self._new):
            if name_key(name) not in holders:
                sheet, order = next(newcomers)
                holders[name_key(name)] = roster.unclaimed(self._table, seat) or sheet.holder
                make(table.sheet_of(holders[name_key(name)]).create(name, order))
        picture = {holders[name]: said for name, said in self._file.items()}
        # What the file said of someone who has left it is kept, so that putting it back changes nothing.
        for who, was in self._base.items():
            if who not in picture and table.sheet_of(who).named:
                picture[who] = was | {WHO: was[WHO] | {AWAY: True}}
        for who, said in picture.items():
            make(self._edits(table.sheet_of(who).with_secrets, said))
        after = [each.with_secrets for each in table.characters()]
        _check_room(after, edits)
        return [*edits, *_unseated(after, edits, picture)], picture

    def _edits(self, sheet: Sheet, said: Said) -> Iterator[Edit]:
        was = self._base.get(sheet.holder, {})
        old, new = was.get(WHO, {}), said.get(WHO, {})
        if new and AWAY not in new and not self._was_listed(sheet.holder):
            yield from sheet.come_back()
            yield from sheet.move_to(new.get(SEAT, sheet.own_seat))
        if new.get(NAME) != old.get(NAME):
            yield from sheet.call(new[NAME])
        if new.get(SEAT) != old.get(SEAT):
            yield from sheet.move_to(new.get(SEAT))
        if AWAY in new and AWAY not in old:
            yield from sheet.leave()
        for group in filter(None, (group_called(key, sheet.game) for key in {**said, **was} if key != WHO)):
            sides = was.get(group.key, {}), said.get(group.key, {})
            old, new = ({name_key(name): value for name, value in side.items()} for side in sides)
            spelt = {name_key(name): name for name in (*sides[0], *sides[1], *sheet.values(group))}
            for key in (key for key in {**new, **old} if old.get(key) != new.get(key)):
                name = spelt[key]
                value = group.parse(name, new[key]) if key in new else None
                if (key in new or not group.is_nothing(name, old[key])) and value != sheet.values(group).get(
                    name
                ):
                    yield from sheet.set(group, name, value, shown=False)


def _check_room(after: list[Sheet], edits: list[Edit]) -> None:
    """A file that is sound in itself may still not go with what the panel has done."""
    if any(each.at.group == WHO and each.at.item in (NAME, AWAY) for each in edits):
        if len({name_key(each.name) for each in after}) < len(after):
            raise Mistake("", "it gives a name that the panel has given to another character")
        if sum(not each.away for each in after) > MAX_CHARACTERS:
            raise Mistake("", f"with those on the box, there would be more than {MAX_CHARACTERS} characters")


def _unseated(after: list[Sheet], edits: list[Edit], picture: Picture) -> Iterator[Edit]:
    """Whoever is in a seat that the file gives to another goes back to their own in it, if that is free."""
    moved = {each.at.who for each in edits if each.at[1:] == (WHO, SEAT)}
    players = sorted((each for each in after if each.seat is not None), key=lambda each: each.holder in moved)
    seats = {each.seat: each.holder for each in players}
    for each in [each for each in players if seats[each.seat] != each.holder]:
        seat = picture.get(each.holder, {}).get(WHO, {}).get(SEAT)
        yield from each.move_to(seat if seats.setdefault(seat, each.holder) == each.holder else None)
