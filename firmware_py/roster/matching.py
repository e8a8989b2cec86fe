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


class Doubt(NamedTuple):
    """A new name in the file, and the character whom it may mean."""

    name: str
    place: int  # It counts the file's players first, and then its NPCs.
    sheet: Sheet


class Matching:
    """`holders` has the character under each of the file's names that is not new.

    `former_names` has each character's earlier ones, which a file that has no base may still use.
    """

    def __init__(
        self, table: Table, file: Picture, base: Picture, former_names: Mapping[str, Collection[str]]
    ) -> None:
        self._file, self._base = file, base
        everyone = {each.holder: each.with_secrets for each in table.characters()}
        self.holders = {TABLE: TABLE} | self._by_identity()
        # The base's name for a character comes first, since the panel may have renamed them.
        self._match({name_key(said[WHO][NAME]): who for who, said in base.items() if WHO in said})
        self._match({name_key(each.name): who for who, each in everyone.items()})
        self._match({name: who for who in everyone for name in former_names.get(who, ())})
        self._new = [said[WHO] for name, said in file.items() if name not in self.holders]
        has_identities = any(ID in said.get(WHO, ()) for said in file.values())
        self._unlisted = [
            everyone[who]
            for who in sorted(everyone.keys() - self.holders.values())
            if not (has_identities and ID in base.get(who, {}).get(WHO, ()))
        ]
        # A player who was never in the file has gone only if it gives their seat to a new name.
        claimed = {who.get(SEAT) for who in self._new}
        players = (each for each in self._unlisted if each.seat is not None)
        self.gone = [each for each in players if each.holder in base or each.seat in claimed]

    def _by_identity(self) -> dict[str, str]:
        """A character may have been copied to make another. The one who kept the name is the first."""
        claims: dict[str, list[str]] = {}
        for name, said in self._file.items():
            claims.setdefault(said.get(WHO, {}).get(ID, ""), []).append(name)
        holders: dict[str, str] = {}
        for who, was in self._base.items():
            names = claims.get(was[WHO][ID], []) if ID in was.get(WHO, ()) else []
            if len(names) > 1 and not (names := [each for each in names if each == name_key(was[WHO][NAME])]):
                raise Mistake("", f'two characters have one "{ID}". Delete that line from the new one')
            holders |= dict.fromkeys(names, who)
        return holders

    def _match(self, named: Mapping[str, str]) -> None:
        matched = set(self.holders.values())
        for name in self._file:
            if name not in self.holders and name in named and named[name] not in matched:
                self.holders[name] = named[name]
                matched.add(named[name])

    @property
    def may_be_another_group(self) -> bool:
        return len(self.gone) >= 2 and any(SEAT in who for who in self._new)

    def doubts(self) -> list[Doubt]:
        doubts, gone = [], list(self.gone)
        leaving = [each for each in self._unlisted if each.holder in self._base and not each.away]
        absent = [each for each in self._unlisted if each.away and not each.is_npc]
        suspects = {name_key(each.name): each for each in (*leaving, *absent)}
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
