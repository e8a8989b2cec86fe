"""Formats 1 and 3, as format 4 would have had them.

They kept a ledger for each game, and a character's scores apart from those.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from firmware_py.config.names import name_key
from firmware_py.config.table_file import NO_FILE, Said, TableFile, parse_table
from firmware_py.old_formats.ledgers import (
    BOX,
    SHEETS,
    SHOWN,
    Ledger,
    Ledgers,
    group_of,
    holder_at,
    name_of,
    put,
)
from firmware_py.record.reader import Reader
from firmware_py.reporting.errors import UserError
from firmware_py.state_files.pair import FilePair
from rules import catalogue
from rules.edits import SEATS, TABLE
from rules.sheet import AWAY, LIKE, MET, NAME, NUMBER, SEAT, WHO

Lists = Mapping[str, Sequence[str]]
ROSTER = "characters"
LISTS_FILE = "lists.json"
OLD_HOLDERS = "old holders"
# These were kept in a game's ledger, and play had printed them all.
_NUMBERS = {
    "price": ("price", "Paid"),
    "price tonight": ("price", "Tonight"),
    "price to book": ("harm", "Owed"),
    "hunger": ("marks", "Hunger"),
    **{kind: ("harm", kind.capitalize()) for kind in ("Blood", "Sweat", "Tears", "manaburn", "other")},
}


@dataclass
class _Member:
    """A character of an old record.

    Their sheet in each game was kept under their `id`, unless `holders` names another for that game.
    """

    id: str
    said: Said
    holders: Mapping[str, str]

    @property
    def seat(self) -> int | None:
        return self.said[WHO].get(SEAT)


class Cast:
    """Who was in an old record, and the GM's lists.

    The table `file` stands in for what the record kept outside its entries, if that has been lost.
    """

    def __init__(self, ledgers: Ledgers, reader: Reader, file: TableFile = NO_FILE) -> None:
        old = _of_games(ledgers)
        names = {name_key(name) for each in old.values() for name in each.get("holders", ())}
        noted = _noted_file(reader)
        if not noted and names and names <= file.sheets.keys():
            noted = file  # It has everyone whom format 1 knew, so it is the file that was played with.
        self._members = roster(old[ROSTER]) if ROSTER in old else _format_1_roster(old, noted or NO_FILE)
        self._lists = _kept_lists(reader) or lists_in(noted or file)
        self.card_base = _card_base(ledgers, self._lists, file) if ROSTER in old else None
        if noted and not self.card_base:
            ids = {name_key(each.id): each.id for each in self._members}
            self.card_base = _by_id(noted, ids)

    def one_ledger(self, ledgers: Ledgers) -> Ledger:
        """These ledgers as the single one that format 4 would have had."""
        return _one_ledger(_of_games(ledgers), self._members, self._lists) | ledgers.get(SHEETS, {})


def _by_id(file: TableFile, ids: Mapping[str, str]) -> TableFile:
    """The file as a base, with each character under the id that goes with their `name_key`."""
    return file._replace(sheets={ids.get(name, name): said for name, said in file.sheets.items()})


def _of_games(ledgers: Ledgers) -> Ledgers:
    return {name: each for name, each in ledgers.items() if each and name not in (BOX, SHEETS)}


def is_in_use(ledgers: Ledgers) -> bool:
    """Whether the ledgers are of format 1 or 3. Format 4 emptied those as it converted them."""
    return bool(_of_games(ledgers)) or SHEETS not in ledgers


def _noted_file(reader: Reader) -> TableFile | None:
    """The table file as format 1's last play saw it. None if that note is missing or damaged."""
    with suppress(UserError):
        if text := reader.note("table"):
            return parse_table(text)
    return None


def _kept_lists(reader: Reader) -> Lists:
    """The GM's lists, which format 3 kept beside the record."""
    return FilePair(reader.path.with_name(LISTS_FILE)).load() or {}


def lists_in(file: TableFile) -> Lists:
    """The GM's lists in a table file."""
    return {key: values[""] for key, values in file.sheets.get(TABLE, {}).items() if "" in values}


def _said(details: Sequence[Any], *, away: bool = False) -> Said:
    """A member's stored name, seat and values, as a table file would have them."""
    name, seat, values = details
    said: Said = {WHO: {NAME: name}}
    if seat is not None:
        said[WHO][SEAT] = seat
    if away:
        said[WHO][AWAY] = True
    for group, key, value in values:
        said.setdefault(group, {})[key] = value
    return said


def _stored_members(stored: Mapping[str, Any]) -> list[Any]:
    return [each for key, each in stored.items() if each and key.startswith("member/")]


def table_said(stored: Mapping[str, Any], lists: Lists) -> Said:
    """The table's own sheet, from format 3's roster and the GM's lists."""
    texts = {group: dict(pairs) for group, pairs in stored.get("texts", {}).items()}
    return texts | {key: {"": list(phrases)} for key, phrases in lists.items() if phrases}


def _card_base(ledgers: Ledgers, lists: Lists, file: TableFile) -> TableFile:
    """The base for the card's file: that file itself if it is unchanged, or else what the roster has of it.

    Format 3 kept what a file last said of each member, but only a digest of the card's own file.
    """
    filed = (each for each in _stored_members(ledgers[ROSTER]) if each["filed"])
    sheets = {each["id"]: _said(each["filed"], away=not each["in_file"]) for each in filed}
    if file.sheets and _digest(file) == ledgers.get(BOX, {}).get("file's digest"):
        ids = {name_key(said[WHO][NAME]): id for id, said in sheets.items()}
        return _by_id(file, ids)
    sheets[TABLE] = table_said(ledgers[ROSTER], lists)
    return TableFile(sheets, ledgers.get(BOX, {}).get("file's game"))


def _digest(file: TableFile) -> str:
    """The digest that format 3 kept of a table file, which was of the `repr` of that release's classes."""

    def fields(said: Said) -> str:
        scores = {key: each for key, each in said.items() if key not in (WHO, "rolls")}
        who = f"name={said[WHO][NAME]!r}, seat={said[WHO].get(SEAT)}"
        return f"Character({who}, scores={scores}, texts={texts(said)}, id='', holder='')"

    def texts(said: Said) -> Said:
        return {key: each for key, each in said.items() if key == "rolls"}

    own = file.sheets[TABLE]
    listed = [fields(said) for said in file.sheets.values() if WHO in said]
    lists = {key: tuple(each.get("", ())) for key, each in own.items() if key != "rolls"}
    characters = ", ".join(listed)
    if len(listed) == 1:  # A tuple of one ends in a comma.
        characters += ","
    cast = f"Cast(characters=({characters}), lists={lists}, texts={texts(own)}, away=())"
    return hashlib.sha256(
        f"TableFile(cast={cast}, game={file.game!r}, campaign={file.campaign!r})".encode()
    ).hexdigest()[:16]


def roster(stored: Mapping[str, Any]) -> list[_Member]:
    """The members in format 3's roster, in their order."""
    order = {id: index for index, id in enumerate(stored.get("order") or ())}
    members = sorted(_stored_members(stored), key=lambda each: order.get(each["id"], len(order)))
    return [
        _Member(each["id"], _said(each["details"], away=each["away"]), each["holders"]) for each in members
    ]


def _format_1_roster(ledgers: Ledgers, file: TableFile) -> list[_Member]:
    """The members of a format 1 record: those in its table file, and any others whom its games knew.

    Each game had a map from a name in lower case to its sheet and its last seat.
    """
    maps = {game: ledger.get("holders", {}) for game, ledger in ledgers.items()}
    listed = (_Member(said[WHO][NAME], said, {}) for said in file.sheets.values() if WHO in said)
    members = {each.id.casefold(): each for each in listed}
    # A seated NPC is stored by name, so that one's id must be spelt as it was.
    found = [(name, None) for each in ledgers.values() for key, name in each.items() if "seated/" in key]
    found += [(key.title(), seat) for holders in maps.values() for key, (_, seat) in holders.items()]
    for name, seat in found:
        # With no file, each seat went on using its last player's sheet. With one, the rest were away.
        away = seat is None or any(file.sheets) or any(each.seat == seat for each in members.values())
        members.setdefault(name.casefold(), _Member(name, _said((name, seat, ()), away=away), {}))
    for key, member in members.items():
        member.holders = {game: _format_1_holder(key, member.seat, maps[game]) for game in maps}
    return list(members.values())


def _format_1_holder(key: str, seat: int | None, holders: Mapping[str, list[Any]]) -> str:
    """Whose sheet a player used in one game. One who was new had their seat's, unless another name had it."""
    if key in holders:
        return str(holders[key][0])
    own = f"seat {seat}"
    return f"name {key}" if seat is None or any(held == own for held, _ in holders.values()) else own


def _one_ledger(old: Ledgers, members: Sequence[_Member], lists: Lists) -> dict[str, Any]:
    """Format 4's ledger, from the members' scores and then each game's own ledger."""
    games = {game: old[game] for game in catalogue.TITLES if game in old}
    members = [*members, *_seconds(games, members)]
    sheets = {TABLE: table_said(old.get(ROSTER, {}), lists)}
    for number, member in enumerate(members, 1):
        sheets[member.id] = member.said | {WHO: member.said[WHO] | {NUMBER: number}}
    ledger: Ledger = {}
    for who, said in sheets.items():
        _put_all(ledger, who, said)
    for game, stored in games.items():
        _add_game(ledger, game, stored, members, lists)
    return ledger


def _put_all(ledger: Ledger, who: str, said: Said) -> None:
    for group, values in said.items():
        for name, value in values.items():
            put(ledger, who, group, name, value)


def _seconds(games: Ledgers, members: Sequence[_Member]) -> Iterator[_Member]:
    """A member for each second of a kind of NPC, which had no scores but the first one's."""
    firsts = {each.id: each for each in members}
    for id, number in dict.fromkeys((id, n) for each in games.values() for id, n in each.get("seconds", ())):
        if first := firsts.get(id):
            who = first.said[WHO] | {NAME: f"{first.said[WHO][NAME]} {number}", SEAT: None, LIKE: id}
            holders = {game: f"{holder} #{number}" for game, holder in first.holders.items()}
            yield _Member(f"{id} #{number}", first.said | {WHO: who}, holders)


def _add_game(
    ledger: Ledger, game: str, stored: Mapping[str, Any], members: Sequence[_Member], lists: Lists
) -> None:
    """Add one game's old ledger to format 4's: some to the sheets, and the rest to the game's memory."""
    ids = {each.id: each.id for each in members}
    held = {each.holders.get(game, each.id): each.id for each in members}
    spare = {f"spare {seat}": f"seat {seat}" for seat in SEATS if f"seat {seat}" not in ids}
    ledger |= {f"{game}/{key}": value for key, value in stored.items() if key.startswith("seated/")}
    seated = {seat: holder_at(ledger, game, seat) for seat in SEATS}
    npcs = {each.id for each in members if each.seat is None}
    names = {name_of(ledger, who).casefold(): who for who in seated.values()}
    names |= {each.said[WHO][NAME].casefold(): each.id for each in members if each.holders}
    known = names | ids | spare | held

    def holder(old: int | str) -> str:
        """The id of whoever was stored so. Format 1 stored a seat or a name, and format 3 a holder."""
        if isinstance(old, int):
            return seated[old]
        return known.get(old, known.get(old.lower(), old))

    memory = {OLD_HOLDERS: {old: id for old, id in known.items() if old != id}}
    met = {value for key, value in stored.items() if key.startswith("seated/")}
    before = dict(ledger)
    for key, value in stored.items():
        name, mark, old = key.partition("@")
        who = holder(old) if mark else TABLE
        met.add(who)
        said = _sheet_values(game, name, value, partial(group_of, before, who)) if mark else None
        if said is not None:
            _put_all(ledger, who, said)
            if who in npcs:
                shown = {f"{group}/{each}": True for group in said for each in said[group]}
                _put_all(ledger, who, {SHOWN: shown})
        elif name not in ("holders", "seconds"):
            memory[name + mark + who] = _remembered(name, value, holder, lists)
    for who in npcs & met:
        put(ledger, who, WHO, MET, True)
    ledger |= {f"{game}/{key}": value for key, value in memory.items()}


def _sheet_values(game: str, key: str, value: Any, scores: Any) -> Said | None:
    """What one item of a game's ledger puts on a sheet, or None if it belongs in the game's memory.

    `scores` gives a group as the table file had it.
    """

    def latest(group: str, name: str, was_in_file: int | None, at_panel: int) -> int:
        """A score that was changed at the panel held only until the table file changed it too."""
        in_file: int | None = scores(group).get(name)
        return at_panel if in_file in (None, was_in_file) else in_file

    if key in _NUMBERS:
        group, name = _NUMBERS[key]
        return {group: {name: value}} if value or key == "hunger" else {}
    if key == "target":  # Its group is named after its game.
        return {game: {"Target": value}} if value else {}
    if key == "injuries":
        return {key: {f"Injury {n}" if n > 1 else "Injury": each for n, each in enumerate(value, 1)}}
    if key == "psyche":
        return {key: {name: latest(key, name, *each) for name, each in value.items()}}
    if key in ("Health", "Willpower"):
        marks = {f"{key} superficial": value[2], f"{key} aggravated": value[3]}
        return {"trackers": {key: latest("trackers", key, *value[:2])}, "marks": marks}
    return None


def _remembered(key: str, value: Any, holder: Any, lists: Lists) -> Any:
    """What a game remembers, with each character in it named by their id."""

    def roller(old: list[Any]) -> list[Any]:
        return [*old[:4], holder(old[4] if len(old) > 4 else old[0])]  # Format 1 had only the seat.

    match key.partition("/")[0]:
        case "last roll" | "last check":
            return roller(value)
        case "conflicts":
            return [each | {"teams": [[*map(roller, team)] for team in each["teams"]]} for each in value]
        case "influence":
            return {holder(by): each for by, each in value.items()}
        case "tried by" | "party" | "to act":
            return [*map(holder, value)]
        case "effect":
            return [*value[:2], holder(value[2])]
        case "turn":
            return value | {part: [*map(holder, value[part])] for part in ("party", "to act", "defended")}
        case "drawbacks":
            return [[holder(owner), *rest] for owner, *rest in value]
        case "troubles":
            words = {hashlib.sha256(each.encode()).hexdigest()[:12]: each for each in lists.get(key, ())}
            gone = "Its words have gone from the table file."
            return [
                [number, words.get(digest, gone) if digest else digest, *rest]
                for number, digest, *rest in value
            ]
    return value
