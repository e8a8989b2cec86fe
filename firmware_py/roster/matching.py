"""Which character each of a table file's is.

A saved file gives their identities. In one that is written by hand they go by name, and where a name is new
and may be somebody's old one, the table is asked.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from firmware_py.config.names import alike, name_key
from firmware_py.config.table_file import ID, Picture
from firmware_py.config.toml_file import Mistake
from firmware_py.reporting.heartbeat import heartbeat
from rules.edits import TABLE
from rules.sheet import NAME, SEAT, WHO, Sheet
from rules.table import Table


class LikeName(NamedTuple):
    """A new name in the file, and the character whom it may mean."""

    name: str
    number: int  # The name's number in the file, from 1. Players are counted first, and then NPCs.
    sheet: Sheet


class Matching:
    """Pairs a file's characters with the box's.

    `holders` has the holder for each `name_key` of the file's that is not new. `gone` has the players who
    seem to have been taken out of the file. `former_names` gives each character's earlier names, which a file
    with no base may still use.
    """

    def __init__(
        self, table: Table, file: Picture, base: Picture, former_names: Mapping[str, Collection[str]]
    ) -> None:
        self._file, self._base = file, base
        everyone = {each.holder: each.with_secrets for each in table.characters()}
        self.holders = {TABLE: TABLE} | self._by_identity()
        # The base's name for a character comes first, since the panel may have renamed them.
        self._match({name_key(said[WHO][NAME]): holder for holder, said in base.items() if WHO in said})
        self._match({name_key(sheet.name): holder for holder, sheet in everyone.items()})
        self._match({name: holder for holder in everyone for name in former_names.get(holder, ())})
        self._newcomers = [said[WHO] for name, said in file.items() if name not in self.holders]

        unmatched = sorted(everyone.keys() - self.holders.values())
        if any(ID in said.get(WHO, ()) for said in file.values()):
            # Someone who was saved with an id would have kept it, and so is none of the new names.
            unmatched = [holder for holder in unmatched if ID not in base.get(holder, {}).get(WHO, ())]
        self._unlisted = [everyone[holder] for holder in unmatched]
        # A player who was never in the file has gone only if it gives their seat to a new name.
        claimed_seats = {who.get(SEAT) for who in self._newcomers}
        players = (each for each in self._unlisted if each.seat is not None)
        self.gone = [each for each in players if each.holder in base or each.seat in claimed_seats]

    def _by_identity(self) -> dict[str, str]:
        """The holders of the file's characters who have an id from its base.

        A character may have been copied to make another, id and all. The one who kept the name keeps the id.
        """
        names_by_id: dict[str, list[str]] = {}
        for name, said in self._file.items():
            names_by_id.setdefault(said.get(WHO, {}).get(ID, ""), []).append(name)
        holders: dict[str, str] = {}
        for holder, was in self._base.items():
            if ID not in was.get(WHO, ()):
                continue
            names = names_by_id.get(was[WHO][ID], [])
            if len(names) > 1:
                names = [name for name in names if name == name_key(was[WHO][NAME])]
                if not names:
                    raise Mistake("", f'two characters have one "{ID}". Delete that line from the new one')
            holders |= dict.fromkeys(names, holder)
        return holders

    def _match(self, named: Mapping[str, str]) -> None:
        """Pair the file's remaining names with the holders that `named` gives. No holder is paired twice."""
        matched = set(self.holders.values())
        for name in self._file:
            if name not in self.holders and name in named and named[name] not in matched:
                self.holders[name] = named[name]
                matched.add(named[name])

    @property
    def may_be_another_group(self) -> bool:
        """Whether new players have come as several went, so that the file may be for another campaign."""
        return len(self.gone) >= 2 and any(SEAT in who for who in self._newcomers)

    def doubts(self) -> list[LikeName]:
        """The new names that may be old characters': each has a gone player's seat, or a like spelling."""
        doubts = []
        gone = list(self.gone)
        leaving = [each for each in self._unlisted if each.holder in self._base and not each.away]
        absent = [each for each in self._unlisted if each.away and not each.is_npc]
        suspects = {name_key(each.name): each for each in (*leaving, *absent)}
        numbers = {name: number for number, name in enumerate(self._file)}  # The table's own sheet is 0.
        for who in self._newcomers:
            heartbeat()
            sat_there = (each for each in gone if who.get(SEAT) in self._seats_of(each))
            sheet = next(sat_there, None) or suspects.get(alike(who[NAME], suspects) or "")
            if sheet:
                doubts.append(LikeName(who[NAME], numbers[name_key(who[NAME])], sheet))
                gone = [each for each in gone if each is not sheet]
                suspects.pop(name_key(sheet.name), None)
        return doubts

    def _seats_of(self, player: Sheet) -> tuple[int | None, ...]:
        """A player's seat on the box, and their seat in the base."""
        return player.seat, self._base.get(player.holder, {}).get(WHO, {}).get(SEAT, player.seat)
