"""Records of formats 1 and 3, which no other module knows.

They kept a ledger for each game, and a character's scores apart from those. No stored entry ever changes: the
first opening that this release writes carries the one ledger that takes their place, and the plays that were
still open to repair. That is a single commit, so a power cut leaves the record wholly old or wholly new.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from firmware_py.config.table_file import TableFile, parse_table
from firmware_py.errors import UserError
from firmware_py.record.keys import BOX, SHEETS
from firmware_py.record.reader import Reader
from firmware_py.record.snapshot import Snapshot, apply_changes, changes_between
from hw.storage import checksum
from rules import catalogue
from rules.ledger import LedgerKey
from rules.sheet import AWAY, LIKE, MET, NAME, NUMBER, SEAT, SEATS, SHOWN, TABLE, WHO, Edit, edited
from rules.table import Table

_Ledgers = Mapping[str, Mapping[str, Any]]
_Values = dict[tuple[str, str], Any]  # These go by group and name.
_Lists = Mapping[str, Sequence[str]]

_ROSTER = "characters"
_OLD_HOLDERS = LedgerKey[Mapping[str, str]]("old holders", {})
# These were kept in a game's ledger, and play had printed them all.
_NUMBERS = {
    "price": ("price", "Paid"),
    "price tonight": ("price", "Tonight"),
    "price to book": ("harm", "Owed"),
    "hunger": ("marks", "Hunger"),
    "target": ("storypath", "Target"),
    **{kind: ("harm", kind.capitalize()) for kind in ("Blood", "Sweat", "Tears", "manaburn", "other")},
}


@dataclass
class _Member:
    """Their sheet in each game was kept under their id, unless `holders` names another for that game."""

    id: str
    who: dict[str, Any]
    values: _Values = field(default_factory=dict)
    holders: Mapping[str, str] = field(default_factory=dict)


def conversion(snapshot: Snapshot, reader: Reader, file: TableFile | None = None) -> dict[str, Any]:
    """The fields of the entry that converts a record. For one that needs none, they change nothing.

    The table `file` stands in for what the record kept outside its entries, if that has been lost.
    """
    old = {name: dict(each) for name, each in snapshot.ledgers.items() if each and name not in (BOX, SHEETS)}
    if not old and SHEETS in snapshot.ledgers:
        return {"ledger": {SHEETS: {}}}
    noted = _noted_file(reader) or (file if any("holders" in each for each in old.values()) else None)
    members = _roster(old[_ROSTER]) if _ROSTER in old else _format_1_roster(old, noted or TableFile())
    lists = _kept_lists(reader) or (noted or file or TableFile()).cast.lists
    emptied = {name: dict.fromkeys(each) for name, each in old.items()}
    now = after = _one_ledger(old, members, lists)
    plays = []
    for play in reversed(snapshot.plays):
        apply_changes(old.setdefault(play.game, {}), play.before)
        before = _one_ledger(old, members, lists)
        # Format 1 stored only an action's title, which is its id but for the capitals.
        named = replace(play, action=play.action.lower(), title=play.title or play.action)
        plays.append(vars(replace(named, before=changes_between(after, before))))
        after = before
    return {"ledger": emptied | {SHEETS: now | snapshot.ledger(SHEETS)}, "plays": plays[::-1]}


def ledger_of(snapshot: Snapshot, reader: Reader) -> dict[str, Any]:
    """The sheets as they stood at any entry, for a reader who must not change the record."""
    return snapshot.ledger(SHEETS) | dict(conversion(snapshot, reader)["ledger"][SHEETS])


def holder_of(table: Table, tally: Sequence[Any]) -> str:
    """Whose a stored tally is. Format 1 stored only a name."""
    _, name, _, *rest = tally
    holder: str = next(filter(None, rest), name.casefold())
    return table.read(_OLD_HOLDERS).get(holder, holder)


def _noted_file(reader: Reader) -> TableFile | None:
    """Format 1 kept the table file as its last play saw it. That is outside the chain, and may be damaged."""
    with suppress(UserError):
        return parse_table(text) if (text := reader.note("table")) else None
    return None


def _kept_lists(reader: Reader) -> _Lists:
    """Format 3 kept the GM's lists beside the record, in two files."""
    for name in ("lists.json", "lists.json.copy"):
        with suppress(FileNotFoundError):
            check, _, body = reader.path.with_name(name).read_bytes().partition(b" ")
            if check == checksum(body):
                return dict(json.loads(body))
    return {}


def _roster(stored: Mapping[str, Any]) -> list[_Member]:
    order = {id: place for place, id in enumerate(stored.get("order", ()))}
    members = []
    for each in (value for key, value in stored.items() if key.startswith("member/")):
        name, seat, values = each["details"]
        who = {NAME: name, SEAT: seat, AWAY: each["away"] or None}
        members.append(_Member(each["id"], who, {(g, n): value for g, n, value in values}, each["holders"]))
    return sorted(members, key=lambda each: order.get(each.id, len(order)))


def _format_1_roster(ledgers: _Ledgers, file: TableFile) -> list[_Member]:
    """Each game had a map from a name in lower case to its sheet and its last seat."""
    maps = {game: ledger.get("holders", {}) for game, ledger in ledgers.items()}
    members = {
        each.name.casefold(): _Member(each.name, {NAME: each.name, SEAT: each.seat}, each.values)
        for each in file.cast.characters
    }
    # A seated NPC is stored by name, so that one's id must be spelt as it was.
    found = [(name, None) for each in ledgers.values() for key, name in each.items() if "seated/" in key]
    found += [(key.title(), seat) for holders in maps.values() for key, (_, seat) in holders.items()]
    for name, seat in found:
        # With no file, each seat went on using its last player's sheet. With one, the rest were away.
        away = file.cast.characters or seat is None or any(m.who[SEAT] == seat for m in members.values())
        members.setdefault(name.casefold(), _Member(name, {NAME: name, SEAT: seat, AWAY: bool(away) or None}))
    for key, member in members.items():
        member.holders = {game: _format_1_holder(key, member.who[SEAT], maps[game]) for game in maps}
    return list(members.values())


def _format_1_holder(key: str, seat: int | None, holders: Mapping[str, list[Any]]) -> str:
    """A player who had written nothing yet used their seat's sheet, unless another name had that."""
    if key in holders:
        return str(holders[key][0])
    own = f"seat {seat}"
    return f"name {key}" if seat is None or any(held == own for held, _ in holders.values()) else own


def _one_ledger(old: _Ledgers, members: Sequence[_Member], lists: _Lists) -> dict[str, Any]:
    games = {game: old[game] for game in catalogue.TITLES if game in old}
    members = [*members, *_seconds(games, members)]
    values: dict[tuple[str, str, str], Any] = {(TABLE, key, ""): list(each) for key, each in lists.items()}
    for group, pairs in old.get(_ROSTER, {}).get("texts", {}).items():
        values |= {(TABLE, group, name): text for name, text in pairs}
    for number, member in enumerate(members, 1):
        values |= {(member.id, WHO, name): each for name, each in (member.who | {NUMBER: number}).items()}
        values |= {(member.id, *key): value for key, value in member.values.items()}
    ledger = edited({}, (Edit(*key, None, value) for key, value in values.items()))
    for game, stored in games.items():
        ledger = _with_game(ledger, game, stored, members, lists)
    return ledger


def _seconds(games: _Ledgers, members: Sequence[_Member]) -> Iterator[_Member]:
    """A second of a kind had no scores but the first one's."""
    firsts = {each.id: each for each in members}
    for id, number in dict.fromkeys((id, n) for each in games.values() for id, n in each.get("seconds", ())):
        if first := firsts.get(id):
            who = first.who | {NAME: f"{first.who[NAME]} {number}", SEAT: None, LIKE: id}
            holders = {game: f"{holder} #{number}" for game, holder in first.holders.items()}
            yield _Member(f"{id} #{number}", who, first.values, holders)


def _with_game(
    ledger: dict[str, Any], game: str, stored: Mapping[str, Any], members: Sequence[_Member], lists: _Lists
) -> dict[str, Any]:
    ids = {each.id: each.id for each in members}
    held = {each.holders.get(game, each.id): each.id for each in members}
    spare = {f"spare {seat}": f"seat {seat}" for seat in SEATS if f"seat {seat}" not in ids}
    ledger = ledger | {f"{game}/{key}": value for key, value in stored.items() if key.startswith("seated/")}
    table = Table(ledger, game)
    names = {table.name(seat).casefold(): table.sheet(seat).holder for seat in SEATS}
    names |= {each.who[NAME].casefold(): each.id for each in members if each.holders}
    known = names | ids | spare | held

    def holder(old: int | str) -> str:
        """Format 1 stored a seat or a name, where format 3 has a holder."""
        return (
            table.sheet(old).holder if isinstance(old, int) else known.get(old, known.get(old.lower(), old))
        )

    memory = {_OLD_HOLDERS.name: {old: id for old, id in known.items() if old != id}}
    met = {value for key, value in stored.items() if key.startswith("seated/")}
    edits = []
    for key, value in stored.items():
        name, mark, old = key.partition("@")
        met |= {who := holder(old) if mark else TABLE}
        if mark and (values := _sheet_values(name, value, table.sheet_of(who).group)) is not None:
            edits += [Edit(who, *where, None, each) for where, each in values.items()]
            shown = (f"{group}/{name}" for group, name in values if table.sheet_of(who).is_npc)
            edits += [Edit(who, SHOWN, each, None, True) for each in shown]
        elif name not in ("holders", "seconds"):
            memory[name + mark + who] = _remembered(name, value, holder, lists)
    edits += [Edit(id, WHO, MET, None, True) for id in ids if id in met and table.sheet_of(id).is_npc]
    return edited(ledger, edits) | {f"{game}/{key}": value for key, value in memory.items()}


def _sheet_values(key: str, value: Any, scores: Any) -> _Values | None:
    """None if it is not a value of the sheet. `scores` gives a group as the table file had it."""

    def latest(group: str, name: str, was_in_file: int | None, at_panel: int) -> int:
        in_file: int | None = scores(group).get(name)
        return at_panel if in_file in (None, was_in_file) else in_file

    if key in _NUMBERS:
        return {_NUMBERS[key]: value} if value or key == "hunger" else {}
    if key == "injuries":
        return {(key, f"Injury {n}" if n > 1 else "Injury"): each for n, each in enumerate(value, 1)}
    if key == "psyche":
        return {(key, name): latest(key, name, *each) for name, each in value.items()}
    if key in ("Health", "Willpower"):
        marks = {("marks", f"{key} superficial"): value[2], ("marks", f"{key} aggravated"): value[3]}
        return {("trackers", key): latest("trackers", key, *value[:2])} | marks
    return None


def _remembered(key: str, value: Any, holder: Any, lists: _Lists) -> Any:
    """What a game remembers, with each character in it named by their id."""

    def roller(old: list[Any]) -> list[Any]:
        return [*old[:4], holder(old[4] if old[4:] else old[0])]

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
            return [[number, mark and words.get(mark, gone), *rest] for number, mark, *rest in value]
    return value
