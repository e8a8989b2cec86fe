"""The characters of a format 1 record, which knew them only by name.

Such a record has the table file as its last play saw it, and in each game's ledger a map, `holders`, from a
name in lower case to its sheet and its last seat. A member's id is the name that those ledgers use for them.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from firmware_py.config.table_file import parse_table
from firmware_py.errors import UserError
from firmware_py.roster.roster import Details, Member, Roster
from rules import catalogue
from rules.table import Cast


def format_1_cast(table_text: str) -> Cast:
    try:
        return parse_table(table_text).cast
    except UserError:
        return Cast()  # The stored text is outside the chain, so it may be damaged.


def format_1_roster(ledgers: Mapping[str, Mapping[str, Any]], table_text: str) -> Roster:
    cast = format_1_cast(table_text)
    maps = {game: ledgers[game].get("holders", {}) for game in catalogue.TITLES if game in ledgers}
    members = {
        each.name.casefold(): Member(each.name, Details.of(each), Details.of(each), in_file=True)
        for each in cast.characters
    }
    # With no file, each seat went on using its last player's sheet. With one, whoever it left out was away.
    away = bool(members)
    # A seated NPC is stored by name, so that one's id must be spelt as it was.
    npcs = [name for game in maps for key, name in ledgers[game].items() if key.startswith("seated/")]
    found = [Details(name) for name in npcs]
    found += [Details(key.title(), seat) for holders in maps.values() for key, (_, seat) in holders.items()]
    for each in found:
        absent = away or each.seat is None or any(other.seat == each.seat for other in members.values())
        members.setdefault(each.name.casefold(), Member(each.name, each, each, not absent, absent))
    with_sheets = (
        replace(member, holders={game: _holder(key, member, holders) for game, holders in maps.items()})
        for key, member in members.items()
    )
    return Roster(tuple(with_sheets))


def _holder(key: str, member: Member, holders: Mapping[str, list[Any]]) -> str:
    """A player who had written nothing yet used their seat's sheet, unless another name had that."""
    if key in holders:
        return str(holders[key][0])
    own = f"seat {member.seat}"
    return f"name {key}" if member.seat is None or any(held == own for held, _ in holders.values()) else own
