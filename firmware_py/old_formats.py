"""Records of formats 1 and 3, which no other module knows.

They kept a ledger for each game, and a character's scores apart from those. No stored entry ever changes: the
first opening that this release writes carries the one ledger that takes their place, and the plays that were
still open to repair. That is a single commit, so a power cut leaves the record wholly old or wholly new.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from firmware_py.config.names import name_key
from firmware_py.config.table_file import NO_FILE, Said, TableFile, parse_table
from firmware_py.config.toml_file import parse, read_text
from firmware_py.errors import UserError
from firmware_py.memory import Memory
from firmware_py.record.entry import BOX, CAMPAIGN, CARD_FILE, GAME, SHEETS, Entry
from firmware_py.record.reader import Reader
from firmware_py.record.snapshot import Snapshot, apply_changes, changes_between
from rules import catalogue
from rules.ledger import LedgerKey
from rules.sheet import AWAY, LIKE, MET, NAME, NUMBER, SEAT, SEATS, SHOWN, TABLE, WHO, Edit, edited
from rules.table import Table

_Ledgers = Mapping[str, Mapping[str, Any]]
_Lists = Mapping[str, Sequence[str]]

_ROSTER = "characters"
_LISTS = ("troubles", "triggered")
_STAMP = "# Edit this and load it with # 0 0 5. The box knows an edited file by this number: "
_OLD_HOLDERS = LedgerKey[Mapping[str, str]]("old holders", {})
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
    """Their sheet in each game was kept under their id, unless `holders` names another for that game."""

    id: str
    said: Said
    holders: Mapping[str, str]

    @property
    def seat(self) -> int | None:
        return self.said[WHO].get(SEAT)


def conversion(snapshot: Snapshot, reader: Reader, file: TableFile = NO_FILE) -> dict[str, Any]:
    """The fields of the entry that converts a record. For one that needs none, they change nothing.

    The table `file` stands in for what the record kept outside its entries, if that has been lost.
    """
    old = {name: dict(each) for name, each in snapshot.ledgers.items() if each and name not in (BOX, SHEETS)}
    if not snapshot.n or (not old and SHEETS in snapshot.ledgers):
        return {"ledger": {SHEETS: {}}}
    names = {name_key(name) for each in old.values() for name in each.get("holders", ())}
    noted = _noted_file(reader) or (file if names and names <= file.sheets.keys() else None)
    members = _roster(old[_ROSTER]) if _ROSTER in old else _format_1_roster(old, noted or NO_FILE)
    lists = _kept_lists(reader) or _lists_in(noted or file)
    emptied = {name: dict.fromkeys(each) for name, each in old.items()}
    now = after = _one_ledger(old, members, lists)
    plays = []
    for play in reversed(snapshot.plays):
        apply_changes(old.setdefault(play.game, {}), play.before)
        before = _one_ledger(old, members, lists)
        # A repair declares a trouble again by its line, which may have moved. If it has gone, that is voided.
        for form in (form for name, form in play.answers if name == "form" and "how" in form):
            troubles = after.get(f"{play.game}/troubles") if "troubles" in play.before else None
            if form.get("line") and troubles and (words := troubles[-1][1]):
                form["line"] = [*lists.get("troubles", ()), words].index(words) + 1
        # Format 1 stored only an action's title, which is its id but for the capitals.
        named = replace(play, action=play.action.lower(), title=play.title or play.action)
        plays.append(vars(replace(named, before=changes_between(after, before))))
        after = before
    base = _card_base(snapshot, lists, file) if _ROSTER in old else noted
    box = {CARD_FILE: list(base)} if base else {}
    return {"ledger": emptied | {BOX: box, SHEETS: now | snapshot.ledger(SHEETS)}, "plays": plays[::-1]}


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
    return Memory(reader.path.with_name("lists.json")).load() or {}


def _lists_in(file: TableFile) -> _Lists:
    return {key: values[""] for key, values in file.sheets.get(TABLE, {}).items() if "" in values}


def _said(details: Sequence[Any], *, away: bool = False) -> Said:
    name, seat, values = details
    said: Said = {WHO: {NAME: name} | ({} if seat is None else {SEAT: seat}) | ({AWAY: True} if away else {})}
    for group, key, value in values:
        said.setdefault(group, {})[key] = value
    return said


def _stored_members(stored: Mapping[str, Any]) -> list[Any]:
    return [each for key, each in stored.items() if each and key.startswith("member/")]


def _table_said(stored: Mapping[str, Any], lists: _Lists) -> Said:
    texts = {group: dict(pairs) for group, pairs in stored.get("texts", {}).items()}
    return texts | {key: {"": list(phrases)} for key, phrases in lists.items() if phrases}


def _card_base(snapshot: Snapshot, lists: _Lists, file: TableFile) -> TableFile:
    """Format 3 kept what a file last said of each member, but only a digest of the card's own file."""
    filed = (each for each in _stored_members(snapshot.ledger(_ROSTER)) if each["filed"])
    sheets = {each["id"]: _said(each["filed"], away=not each["in_file"]) for each in filed}
    if file.sheets and _digest(file) == snapshot.ledger(BOX).get("file's digest"):
        ids = {name_key(said[WHO][NAME]): id for id, said in sheets.items()}
        return file._replace(sheets={ids.get(name, name): said for name, said in file.sheets.items()})
    sheets[TABLE] = _table_said(snapshot.ledger(_ROSTER), lists)
    return TableFile(sheets, snapshot.ledger(BOX).get("file's game"))


def _digest(file: TableFile) -> str:
    def fields(said: Said) -> str:
        scores = {key: each for key, each in said.items() if key not in (WHO, "rolls")}
        who = f"name={said[WHO][NAME]!r}, seat={said[WHO].get(SEAT)}"
        return f"Character({who}, scores={scores}, texts={texts(said)}, id='', holder='')"

    def texts(said: Said) -> Said:
        return {key: each for key, each in said.items() if key == "rolls"}

    own, listed = file.sheets[TABLE], [fields(said) for said in file.sheets.values() if WHO in said]
    lists = {key: tuple(each.get("", ())) for key, each in own.items() if key != "rolls"}
    characters = ", ".join(listed) + "," * (len(listed) == 1)
    cast = f"Cast(characters=({characters}), lists={lists}, texts={texts(own)}, away=())"
    return hashlib.sha256(
        f"TableFile(cast={cast}, game={file.game!r}, campaign={file.campaign!r})".encode()
    ).hexdigest()[:16]


def lacks_scores(entry: Mapping[str, Any], so_far: bool) -> bool:
    """Whether an export that ends here is of format 1, whose scores were only in the table file."""
    is_format_1_play = "progress" in entry and "title" not in entry["progress"]
    return (so_far or is_format_1_play) and "private" not in entry and _ROSTER not in entry.get("ledger", ())


def is_untouched(text: str) -> bool:
    """Whether this is a stick's table file just as format 3 saved it."""
    first, *rest = text.splitlines() or [""]
    return first == _STAMP + hashlib.sha256("\n".join(rest).rstrip().encode()).hexdigest()[:8]


def keep_lists(folder: Path, loaded: Snapshot, table_file: Path | None) -> None:
    """An old stick has the GM's lists in its table file alone, and a hint's words are among them."""
    if table_file and SHEETS not in loaded.ledgers:
        found = {key.lower(): each for key, each in parse(read_text(table_file)).items()}
        lists = {key: [*map(str, found[key])] for key in _LISTS if type(found.get(key)) is list}
        Memory(folder / "lists.json").save(lists)


def saved_file(loaded: Snapshot, text: str) -> TableFile | None:
    """What the table file beside an old record said when it was saved. If it is edited, so are its lists."""
    if SHEETS in loaded.ledgers:
        return None
    stored, settings = loaded.ledger(_ROSTER), loaded.settings
    sheets = {each.id: each.said for each in _roster(stored) if AWAY not in each.said[WHO]}
    sheets[TABLE] = _table_said(stored, _lists_in(parse_table(text)) if is_untouched(text) else {})
    return TableFile(sheets, settings.read(GAME) or catalogue.DEFAULT, settings.read(CAMPAIGN))


def _roster(stored: Mapping[str, Any]) -> list[_Member]:
    order = {id: place for place, id in enumerate(stored.get("order") or ())}
    members = sorted(_stored_members(stored), key=lambda each: order.get(each["id"], len(order)))
    return [
        _Member(each["id"], _said(each["details"], away=each["away"]), each["holders"]) for each in members
    ]


def _format_1_roster(ledgers: _Ledgers, file: TableFile) -> list[_Member]:
    """Each game had a map from a name in lower case to its sheet and its last seat."""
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
    """A player who had written nothing yet used their seat's sheet, unless another name had that."""
    if key in holders:
        return str(holders[key][0])
    own = f"seat {seat}"
    return f"name {key}" if seat is None or any(held == own for held, _ in holders.values()) else own


def _one_ledger(old: _Ledgers, members: Sequence[_Member], lists: _Lists) -> dict[str, Any]:
    games = {game: old[game] for game in catalogue.TITLES if game in old}
    members = [*members, *_seconds(games, members)]
    sheets = {TABLE: _table_said(old.get(_ROSTER, {}), lists)}
    for number, member in enumerate(members, 1):
        sheets[member.id] = member.said | {WHO: member.said[WHO] | {NUMBER: number}}
    ledger = edited({}, (edit for who, said in sheets.items() for edit in _edits(who, said)))
    for game, stored in games.items():
        ledger = _with_game(ledger, game, stored, members, lists)
    return ledger


def _edits(who: str, said: Said) -> list[Edit]:
    return [Edit(who, key, name, None, value) for key in said for name, value in said[key].items()]


def _seconds(games: _Ledgers, members: Sequence[_Member]) -> Iterator[_Member]:
    """A second of a kind had no scores but the first one's."""
    firsts = {each.id: each for each in members}
    for id, number in dict.fromkeys((id, n) for each in games.values() for id, n in each.get("seconds", ())):
        if first := firsts.get(id):
            who = first.said[WHO] | {NAME: f"{first.said[WHO][NAME]} {number}", SEAT: None, LIKE: id}
            holders = {game: f"{holder} #{number}" for game, holder in first.holders.items()}
            yield _Member(f"{id} #{number}", first.said | {WHO: who}, holders)


def _with_game(
    ledger: dict[str, Any], game: str, stored: Mapping[str, Any], members: Sequence[_Member], lists: _Lists
) -> dict[str, Any]:
    ids = {each.id: each.id for each in members}
    held = {each.holders.get(game, each.id): each.id for each in members}
    spare = {f"spare {seat}": f"seat {seat}" for seat in SEATS if f"seat {seat}" not in ids}
    ledger = ledger | {f"{game}/{key}": value for key, value in stored.items() if key.startswith("seated/")}
    table = Table(ledger, game)
    names = {table.name(seat).casefold(): table.sheet(seat).holder for seat in SEATS}
    names |= {each.said[WHO][NAME].casefold(): each.id for each in members if each.holders}
    known = names | ids | spare | held

    def holder(old: int | str) -> str:
        """Format 1 stored a seat or a name, where format 3 has a holder."""
        if isinstance(old, int):
            return table.sheet(old).holder
        return known.get(old, known.get(old.lower(), old))

    memory = {_OLD_HOLDERS.name: {old: id for old, id in known.items() if old != id}}
    met = {value for key, value in stored.items() if key.startswith("seated/")}
    edits = []
    for key, value in stored.items():
        name, mark, old = key.partition("@")
        met |= {who := holder(old) if mark else TABLE}
        if mark and (said := _sheet_values(game, name, value, table.sheet_of(who).group)) is not None:
            edits += (values := _edits(who, said))
            shown = (f"{each.group}/{each.name}" for each in values if table.sheet_of(who).is_npc)
            edits += [Edit(who, SHOWN, each, None, True) for each in shown]
        elif name not in ("holders", "seconds"):
            memory[name + mark + who] = _remembered(name, value, holder, lists)
    edits += [Edit(id, WHO, MET, None, True) for id in ids if id in met and table.sheet_of(id).is_npc]
    return edited(ledger, edits) | {f"{game}/{key}": value for key, value in memory.items()}


def _sheet_values(game: str, key: str, value: Any, scores: Any) -> Said | None:
    """None if it is not a value of the sheet. `scores` gives a group as the table file had it."""

    def latest(group: str, name: str, was_in_file: int | None, at_panel: int) -> int:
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


def without_secrets(entries: Iterable[Entry]) -> dict[int, list[list[str]]]:
    """By entry, lines for the players in place of those that an older box printed with a secret in them.

    The entry that converts a record is its first with a private part, and none after it has such lines.
    """
    withheld = {}
    seats: dict[str, int | None] = {}  # These are of everyone who has ever been a player.
    seated: dict[tuple[str, str], str | None] = {}
    for entry in takewhile(lambda entry: "sealed" not in entry, entries):
        ledgers, lines = entry.get("ledger", {}), [line for line in entry["lines"] if line[1]]
        changed = _roster(ledgers.get(_ROSTER, {}))
        players = (each for each in changed if each.seat is not None or each.id in seats)
        seats |= {each.id: None if AWAY in each.said[WHO] else each.seat for each in players}
        for game, ledger in ledgers.items():
            seated |= {(game, key): npc for key, npc in ledger.items() if key.startswith("seated/")}
        match entry["kind"]:
            case "notice":  # It quoted the line at fault, or named its character.
                secret = "BAD TABLE FILE" in lines[0][1]
            case "characters":  # The panel's slip gave an NPC's name and scores.
                secret = bool(changed) and not any(each.id in seats for each in changed)
            case "sheet" if (seat := entry["data"]["seat"]) not in seats.values():
                secret = any(npc for (_, key), npc in seated.items() if key == f"seated/{seat}")
            case _:
                secret = False
        if secret:
            heading = lines[:1] if entry["slip"] == entry["n"] else []
            withheld[entry["n"]] = [*heading, ["plain", "(This is the GM's to see.)"]]
    return withheld
