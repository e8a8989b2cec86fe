"""Reading the table file, as a picture of the sheets. The games say which groups it may hold."""

import re
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from firmware_py.config import toml_file
from firmware_py.config.toml_file import Mistake, folded, located, refuse_unknown, whole_number
from rules import catalogue, reading
from rules.edits import TABLE
from rules.groups import MAX_IN_GROUP, Group
from rules.reading import MAX_NAME, name_key, suggestion
from rules.sheet import MAX_CHARACTERS, NAME, SEAT, WHO

STAMP, ID = "saved", "id"
# Play can give a sheet more than a file may, so one that a box saved has ten times the room.
_ROOM_WHEN_SAVED = 10
_STAMP_LINE = re.compile(rf"(?im)^\s*{STAMP}\s*=")
_TOP_KEYS = ("character", "npc", "campaign", "game", STAMP)

# What a file says of one sheet: its values by group and then by name, spelt as the box would write them. The
# group `WHO` has the character's name, and any seat and id. A group of a single value has it under "".
Said = dict[str, dict[str, Any]]
# The sheets as a file has them, with the table's own under `TABLE`. A file that has just been read has each
# character under their `name_key`. A base, or a picture of the box's sheets, has them under their holder.
Picture = dict[str, Said]


class TableFile(NamedTuple):
    """A table file's picture, with its `game` and `campaign` lines."""

    sheets: Picture
    game: str | None = None
    campaign: str | None = None

    @property
    def blank(self) -> bool:
        return not (self.game or self.campaign or any(self.sheets.values()))

    @property
    def says(self) -> object:
        """Its game and its sheets by name, so that a file and the base that was made of it compare equal."""
        return self.game, {said.get(WHO, {}).get(NAME): said for said in self.sheets.values()}

    @property
    def players(self) -> set[str]:
        """The `name_key`s of its characters who have a seat."""
        return {name_key(said[WHO][NAME]) for said in self.sheets.values() if SEAT in said.get(WHO, ())}


NO_FILE = TableFile({})


def by_name(file: TableFile) -> TableFile:
    """A picture of the sheets, as it would be read back from a file."""
    sheets = {name_key(said[WHO][NAME]) if WHO in said else TABLE: said for said in file.sheets.values()}
    return file._replace(sheets=sheets)


def read_table_text(path: Path) -> str:
    """Read a table file's text, unless it is too large. One that a box saved may be larger."""
    text = toml_file.read_text(path, toml_file.MAX_BYTES * _ROOM_WHEN_SAVED)
    if len(text.encode()) > toml_file.MAX_BYTES and not _STAMP_LINE.search(text):
        raise toml_file.too_large(toml_file.MAX_BYTES)
    return text


def limits(*, saved: bool) -> tuple[int, int]:
    """The most bytes that a file may have, and the most values of a kind on one sheet."""
    room = _ROOM_WHEN_SAVED if saved else 1
    return toml_file.MAX_BYTES * room, MAX_IN_GROUP * room


def parse_table(text: str, playing: str = catalogue.DEFAULT) -> TableFile:
    """Parse a table file, or raise a `Mistake` with its line. The game defaults to `playing`."""
    document = toml_file.parse(text)
    read = partial(_table_file, playing)
    try:
        return read(document)
    except Mistake as mistake:
        mistake.line = toml_file.line_of(mistake, text, read)
        raise


def group_called(key: str, likely: str) -> Group[Any] | None:
    """The group with this key, if a table file may have it. The `likely` game is searched first."""
    group = catalogue.group_called(likely, key)
    return group if group and group.by_hand else None


def _table_file(playing: str, document: dict[str, Any]) -> TableFile:
    top = folded(document, "the file")
    game = _game(top["game"]) if "game" in top else None
    campaign = _name(top["campaign"], "campaign") if "campaign" in top else None
    sheets: Picture = {TABLE: {}}
    _, most = limits(saved=STAMP in top)
    for key in [key for key in top if key not in _TOP_KEYS]:
        group = _group(key, game or playing, _TOP_KEYS, "the top of the file")
        if not group.for_table:
            raise Mistake("", f"the {key} line must go under a character")
        sheets[TABLE][key] = _values(group, top[key], key, most)
    seats: dict[int, str] = {}
    for kind in ("character", "npc"):
        listed = top.get(kind, [])
        tables = listed if isinstance(listed, list) else [listed]  # [npc] is taken for [[npc]].
        for number, table in enumerate(tables, 1):
            said = _character(table, kind, number, game or playing, most)
            name, seat = said[WHO][NAME], said[WHO].get(SEAT)
            if name_key(name) in sheets:
                raise Mistake(name, "two characters have this name")
            sheets[name_key(name)] = said
            if seat is not None and seats.setdefault(seat, name) != name:
                raise Mistake(f"{seats[seat]} and {name}", f"two characters are in seat {seat}")
            if len(sheets) - 1 > MAX_CHARACTERS:
                raise Mistake("", f"there are more than {MAX_CHARACTERS} characters")
    return TableFile(sheets, game, campaign)


def _group(key: str, likely: str, others: Collection[str], where: str) -> Group[Any]:
    """The group with this key. If there is none, the `Mistake` suggests a group or one of the `others`."""
    group = group_called(key, likely)
    if group is None:
        keys = (each.key for each in catalogue.groups(likely) if each.by_hand)
        refuse_unknown(key, dict.fromkeys([*others, *keys]), where)
    assert group
    return group


def _game(value: object) -> str:
    """The game that a `game` line means, by its name or its title, however it is spaced."""

    def letters(text: object) -> str:
        return "".join(filter(str.isalnum, name_key(str(text)))).removeprefix("the")

    for name, title in catalogue.TITLES.items():
        if letters(value) in (letters(name), letters(title)):
            return name
    raise Mistake("game", "unknown game {}. " + suggestion(str(value).lower(), catalogue.TITLES), value)


def _name(value: object, where: str) -> str:
    with located(where):
        return reading.words(value, MAX_NAME)


def _character(table: Any, kind: str, number: int, likely: str, most: int) -> Said:
    """Read one [[character]] or [[npc]]. Its `kind` and `number` stand in for a missing name."""
    names = [table[key] for key in table if key.strip().lower() == NAME] if isinstance(table, dict) else []
    name = _name(names[0], f"{kind} {number}'s name") if names else f"{kind} {number}"
    said: Said = {WHO: {NAME: name}}
    for key, value in folded(table, name).items():
        if key == SEAT and kind == "npc":
            raise Mistake(name, "an NPC is seated from the menu. Remove the seat, or use [[character]]")
        if key == SEAT:
            said[WHO][SEAT] = whole_number(value, 0, 9, f"{name}'s seat")
        elif key == ID:
            with located(f"{name}'s {ID}"):
                said[WHO][ID] = reading.words(value, reading.MAX_PHRASE)
        elif key != NAME:
            group = None if key in _TOP_KEYS else _group(key, likely, (NAME, SEAT), name)
            if not (group and group.for_characters):
                raise Mistake(name, f"the {key} line must go above the first character")
            said[key] = _values(group, value, f"{name}'s {key}", most)
    if not names:
        raise Mistake(name, 'this character has no "name" line', name)
    return said


def _values(group: Group[Any], given: Any, where: str, most: int) -> dict[str, Any]:
    """Read one group of a sheet, which may have at `most` so many values."""
    if group.single:
        with located(where):
            value = group.parse("", given)
        return {} if group.is_nothing("", value) else {"": group.spelt(value)}
    keys = folded(given, where)
    if len(keys) > most:
        raise Mistake(where, f"there are more than {most} of a kind")
    values: dict[str, tuple[str, Any]] = {}
    for key, value in given.items():
        with located(where):
            name = group.parse_name(key, keys)
        if name_key(name) in values:
            raise Mistake(where, "{} is given twice", name)
        with located(f"{where}, {name}"):
            values[name_key(name)] = name, group.spelt(group.parse(name, value))
    return dict(values.values())
