"""Reading the table file, as a picture of the sheets. The games say which groups it may hold."""

import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from firmware_py.config import toml_file
from firmware_py.config.names import MAX_NAME, name_key
from firmware_py.config.toml_file import Mistake, folded, refuse_unknown, shown, suggestion, whole_number
from rules import catalogue
from rules.groups import MAX_COUNT, MAX_IN_GROUP, Count, Group, Labelled, Phrases, Scores, Texts, Words
from rules.sheet import AWAY, MAX_CHARACTERS, NAME, SEAT, TABLE, WHO

MAX_SCORE_NAME = 12
MAX_PHRASES = 99
MAX_PHRASE = 200
STAMP = "saved"
_TOP_KEYS = ("character", "npc", "campaign", "game", STAMP)

Said = dict[str, dict[str, Any]]  # This is what a file says of one sheet, by group and then by name.
Picture = dict[str, Said]  # A character is under their holder, or their `name_key` until that is known.


class TableFile(NamedTuple):
    sheets: Picture
    game: str | None = None
    campaign: str | None = None

    @property
    def blank(self) -> bool:
        return not (self.game or self.campaign or any(self.sheets.values()))

    @property
    def says(self) -> object:
        """It is equal for a file and for the base that was made of it."""
        listed = (said for said in self.sheets.values() if AWAY not in said.get(WHO, ()))
        return self.game, {said.get(WHO, {}).get(NAME): said for said in listed}

    @property
    def players(self) -> set[str]:
        return {name_key(said[WHO][NAME]) for said in self.sheets.values() if SEAT in said.get(WHO, ())}


NO_FILE = TableFile({})


def parse_table(text: str, playing: str = catalogue.DEFAULT) -> TableFile:
    document, read = toml_file.parse(text), partial(_table_file, playing)
    try:
        return read(document)
    except Mistake as mistake:
        mistake.line = toml_file.line_of(mistake, text, read)
        raise


def groups(likely: str) -> Iterator[Group]:
    """The likely game's come first, so that the others are loaded only for a key that it does not know."""
    for name in sorted(catalogue.TITLES, key=lambda name: name != likely):
        yield from catalogue.table(name, {}).groups


def group_called(key: str, likely: str) -> Group | None:
    return next((group for group in groups(likely) if group.key == key), None)


def _table_file(playing: str, document: dict[str, Any]) -> TableFile:
    top = folded(document, "the file")
    game = _game(top["game"]) if "game" in top else None
    campaign = _words(top["campaign"], MAX_NAME, "campaign") if "campaign" in top else None
    sheets: Picture = {TABLE: {}}
    for key in [key for key in top if key not in _TOP_KEYS]:
        group = _group(key, game or playing, _TOP_KEYS, "the top of the file")
        if isinstance(group, Scores | Words):
            raise Mistake("", f"the {key} line must go under a character")
        sheets[TABLE][key] = _values(group, top[key], key)
    seats: dict[int, str] = {}
    for kind in ("character", "npc"):
        listed = top.get(kind, [])
        for place, table in enumerate(listed if isinstance(listed, list) else [listed], 1):
            said = _character(table, kind, place, game or playing)
            name, seat = said[WHO][NAME], said[WHO].get(SEAT)
            if sheets.setdefault(name_key(name), said) is not said:
                raise Mistake(name, "two characters have this name")
            if seat is not None and seats.setdefault(seat, name) != name:
                raise Mistake(f"{seats[seat]} and {name}", f"two characters are in seat {seat}")
            if len(sheets) - 1 > MAX_CHARACTERS:
                raise Mistake("", f"there are more than {MAX_CHARACTERS} characters")
    return TableFile(sheets, game, campaign)


def _group(key: str, likely: str, others: Collection[str], where: str) -> Group:
    if (group := group_called(key, likely)) is None:
        refuse_unknown(key, dict.fromkeys([*others, *(each.key for each in groups(likely))]), where)
    assert group
    return group


def _game(value: object) -> str:
    def letters(text: object) -> str:
        return "".join(filter(str.isalnum, name_key(str(text)))).removeprefix("the")

    for name, title in catalogue.TITLES.items():
        if letters(value) in (letters(name), letters(title)):
            return name
    raise Mistake("game", "unknown game {}. " + suggestion(str(value).lower(), catalogue.TITLES), value)


def _words(value: object, limit: int, where: str) -> str:
    """Text as it will be shown: accents composed, and control codes made into plain spaces."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise Mistake(where, "expected words in quotes", more=f", but found {shown(value)}")
    composed = unicodedata.normalize("NFC", str(value))
    visible = (c if c.isprintable() else "" if unicodedata.category(c) == "Cf" else " " for c in composed)
    words = " ".join("".join(visible).split())
    if not words:
        raise Mistake(where, "there is nothing between the quotes")
    if len(words) > limit:
        raise Mistake(where, f"{{}} is longer than the limit of {limit} characters", words)
    return words


def _character(table: Any, kind: str, place: int, likely: str) -> Said:
    names = [table[key] for key in table if key.strip().lower() == NAME] if isinstance(table, dict) else []
    name = _words(names[0], MAX_NAME, f"{kind} {place}'s name") if names else f"{kind} {place}"
    said: Said = {WHO: {NAME: name}}
    for key, value in folded(table, name).items():
        if key == SEAT and kind == "npc":
            raise Mistake(name, "an NPC is seated from the menu. Remove the seat, or use [[character]]")
        if key == SEAT:
            said[WHO][SEAT] = whole_number(value, 0, 9, f"{name}'s seat")
        elif key in _TOP_KEYS or (key != NAME and isinstance(group_called(key, likely), Phrases)):
            raise Mistake(name, f"the {key} line must go above the first character")
        elif key != NAME:
            said[key] = _values(_group(key, likely, (NAME, SEAT), name), value, f"{name}'s {key}")
    if not names:
        raise Mistake(name, 'this character has no "name" line', name)
    return said


def _values(group: Group, given: Any, where: str) -> dict[str, Any]:
    if isinstance(group, Words):
        return {"": _words(given, MAX_PHRASE, where)} if given != "" else {}
    if isinstance(group, Phrases):
        if not isinstance(given, list) or len(given) > MAX_PHRASES:
            raise Mistake(where, f"expected a list in [ ] of up to {MAX_PHRASES} phrases")
        phrases = [_words(each, MAX_PHRASE, f"{where} {place}") for place, each in enumerate(given, 1)]
        return {"": phrases} if phrases else {}
    if len(keys := folded(given, where)) > MAX_IN_GROUP:
        raise Mistake(where, f"there are more than {MAX_IN_GROUP} of a kind")
    values: dict[str, tuple[str, Any]] = {}
    for key, value in given.items():
        name = _name(group, key, keys, where)
        if name_key(name) in values:
            raise Mistake(where, "{} is given twice", name)
        values[name_key(name)] = name, _value(group, name, value, f"{where}, {name}")
    return dict(values.values())


def _name(group: Group, key: str, given: Collection[str], where: str) -> str:
    if not isinstance(group, Scores) or isinstance(group, Labelled):
        return _words(key, MAX_NAME, where)
    known = {name.lower(): name for name in group.names}
    stem, _, detail = key.partition(":") if group.several else (key, "", "")
    stem = _words(stem, MAX_SCORE_NAME if group.house and known else MAX_NAME, where).lower()
    if not group.house:
        refuse_unknown(stem, known, where)
    elif stem not in known:
        from difflib import get_close_matches

        # A name very like one that the character lacks is a slip of the hand, not a house rule.
        for close in get_close_matches(stem, [each for each in known if each not in given], n=1, cutoff=0.72):
            cause = f'{{}} looks like a misspelling of "{close}". If it is not, give "{close}" a score too'
            raise Mistake(where, cause, stem)
    label = f": {_words(detail, MAX_NAME, where)}" if detail.strip() else ""
    return known.get(stem, stem.capitalize()) + label


def _value(group: Group, name: str, value: Any, where: str) -> Any:
    match group:
        case Scores():
            allowed = group.range_of(name)
            return whole_number(value, 0 if isinstance(group, Labelled) else allowed[0], allowed[-1], where)
        case Texts():
            try:
                return group.check(value)
            except ValueError as error:
                cause = getattr(error, "cause", "it cannot be read")
                raise Mistake(where, cause, value, more=str(error).removeprefix(cause)) from error
    with suppress(Mistake, TypeError):
        parts = value.split("/") if isinstance(value, str) else [value]
        count = Count(*(whole_number(part, 0, MAX_COUNT, where) for part in parts))
        if count.most is None or max(1, count.now) <= count.most:
            return count.dump()
    cause = f'{{}} is not a count from 0 to {MAX_COUNT}, or one within its maximum, as "18/24"'
    raise Mistake(where, cause, value)
