"""Reading the table file. The games say which scores and lists it may hold."""

import hashlib
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from firmware_py.config import toml_file
from firmware_py.config.names import MAX_NAME, name_key
from firmware_py.config.toml_file import folded, shown, suggestion, whole_number
from firmware_py.errors import UserError
from rules import catalogue
from rules.game import Game
from rules.groups import Phrases, Scores, Texts
from rules.sheet import MAX_CHARACTERS

MAX_SCORES = 40
MAX_SCORE_NAME = 12
MAX_PHRASES = 99
MAX_PHRASE = 200
_TOP_KEYS = ("campaign", "game")


@dataclass(frozen=True)
class Character:
    name: str
    seat: int | None = None
    scores: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def values(self) -> dict[tuple[str, str], Any]:
        groups: dict[str, Mapping[str, Any]] = {**self.scores, **self.texts}
        return {(group, name): value for group in groups for name, value in groups[group].items()}


@dataclass(frozen=True)
class Cast:
    characters: tuple[Character, ...] = ()
    lists: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class TableFile:
    cast: Cast = field(default_factory=Cast)
    game: str | None = None
    campaign: str | None = None

    @property
    def digest(self) -> str:
        """It covers what the file means, so comments and layout make no difference."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def parse_table(text: str, playing: str = catalogue.DEFAULT) -> TableFile:
    if not text:
        return TableFile()
    top = folded(toml_file.parse(text), "the file")
    game = _game(top.pop("game")) if "game" in top else None
    campaign = _words(top.pop("campaign"), MAX_NAME, "campaign") if "campaign" in top else None
    likely = game or playing
    listed = [(kind, each) for kind in ("character", "npc") for each in _tables(top.pop(kind, []))]
    if len(listed) > MAX_CHARACTERS:
        raise UserError(f"there are more than {MAX_CHARACTERS} characters")
    characters = tuple(_character(each, kind, place, likely) for place, (kind, each) in enumerate(listed, 1))
    _check_apart(characters)
    lists, texts = {}, {}
    for key, value in top.items():
        if isinstance(value, dict) and isinstance(group := _group(key, likely), Texts):
            texts[key] = _texts(value, group, key)
        else:
            lists[key] = _phrases(key, value, likely)
    return TableFile(Cast(characters, lists, texts), game, campaign)


def _games(likely: str) -> Iterator[Game]:
    """The likely game first, so that the others are loaded only for a key that it does not know."""
    return map(catalogue.load, sorted(catalogue.TITLES, key=lambda name: name != likely))


def _groups(likely: str) -> Iterator[Scores | Texts]:
    for game in _games(likely):
        yield from (group for group in game.groups if isinstance(group, Scores | Texts))


def _group(key: str, likely: str) -> Scores | Texts | None:
    return next((group for group in _groups(likely) if group.key == key), None)


def _game(value: object) -> str:
    def letters(text: object) -> str:
        return "".join(filter(str.isalnum, str(text).lower())).removeprefix("the")

    for name, title in catalogue.TITLES.items():
        if letters(value) in (letters(name), letters(title)):
            return name
    raise UserError(
        f"game: there is no game {shown(value)}. {suggestion(str(value).lower(), catalogue.TITLES)}"
    )


def _tables(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _words(value: object, limit: int, where: str) -> str:
    """Text as it will be shown: accents composed, and control codes made into plain spaces."""
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise UserError(f"{where}: expected words in quotes, but found {shown(value)}")
    composed = unicodedata.normalize("NFC", str(value))
    visible = (c if c.isprintable() else "" if unicodedata.category(c) == "Cf" else " " for c in composed)
    words = " ".join("".join(visible).split())
    if not words:
        raise UserError(f"{where}: it is empty")
    if len(words) > limit:
        raise UserError(f"{where}: {shown(words)} is longer than the limit of {limit} characters")
    return words


def _character(table: object, kind: str, place: int, likely: str) -> Character:
    names = (
        [value for key, value in table.items() if key.lower() == "name"] if isinstance(table, dict) else []
    )
    keys = folded(table, shown(names[0]).strip('"') if names else f"{kind} {place}")
    if "name" not in keys:
        others = ", ".join(f"{shown(key)} = {shown(keys[key])}" for key in list(keys)[:2])
        raise UserError(f'{kind} {place} has no "name" key' + (f" (it has {others})" if others else ""))
    name = _words(keys.pop("name"), MAX_NAME, f"{kind} {place}'s name")
    seat = whole_number(keys.pop("seat"), 0, 9, f"{name}'s seat") if "seat" in keys else None
    if kind == "npc" and seat is not None:
        raise UserError(f"{name}: an NPC is seated from the menu. Remove the seat, or use [[character]]")
    scores, texts = {}, {}
    for key, value in keys.items():
        match group := _group(key, likely):
            case Scores():
                scores[key] = _scores(value, group, f"{name}'s {key}")
            case Texts():
                texts[key] = _texts(value, group, f"{name}'s {key}")
            case None if key in _TOP_KEYS:
                raise UserError(f"{name}: the {key} line must go above the first character")
            case None:
                known = ["name", "seat", *(each.key for each in _groups(likely))]
                raise UserError(f"{name}: unknown key {shown(key)}. {suggestion(key, known)}")
    return Character(name, seat, scores, texts)


def _texts(table: Any, group: Texts, where: str) -> dict[str, str]:
    if len(folded(table, where)) > MAX_SCORES:
        raise UserError(f"{where}: there are more than {MAX_SCORES}")
    texts: dict[str, str] = {}
    for key, value in table.items():
        name = _words(key, MAX_NAME, where)
        if name in texts:
            raise UserError(f"{where}: {shown(name)} is given twice")
        texts[name] = _words(value, MAX_PHRASE, f"{where}, {name}")
        try:
            group.check(texts[name])
        except ValueError as error:
            raise UserError(f"{where}, {name} = {shown(texts[name])}: {error}") from error
    return texts


def _scores(table: Any, group: Scores, where: str) -> dict[str, int]:
    given = folded(table, where)
    if len(given) > MAX_SCORES:
        raise UserError(f"{where}: there are more than {MAX_SCORES}")
    known = {name.lower(): name for name in group.names}
    scores = {}
    for key, value in table.items():
        stem, _, detail = key.partition(":") if group.several else (key, "", "")
        stem = _words(stem, MAX_SCORE_NAME, where).lower()
        if stem not in known:
            _check_house_name(stem, group, known, given, where)
        name = known.get(stem, stem.capitalize())
        name += f": {_words(detail, MAX_NAME, where)}" if detail.strip() else ""
        if name in scores:
            raise UserError(f"{where}: {shown(name)} is given twice")
        scores[name] = whole_number(value, group.allowed[0], group.allowed[-1], f"{where}, {name}")
    return scores


def _check_house_name(
    name: str, group: Scores, known: Collection[str], given: Collection[str], where: str
) -> None:
    """A name very like one that the character lacks is a slip of the hand, not a house rule."""
    from difflib import get_close_matches

    if not group.house:
        raise UserError(f"{where}: unknown key {shown(name)}. {suggestion(name, known)}")
    if close := get_close_matches(name, [each for each in known if each not in given], n=1, cutoff=0.72):
        raise UserError(
            f'{where}: {shown(name)} looks like a misspelling of "{close[0]}". '
            f'If it is a house one, give "{close[0]}" a score as well'
        )


def _check_apart(characters: tuple[Character, ...]) -> None:
    seats: dict[int, str] = {}
    names = set()
    for each in characters:
        if each.seat is not None and seats.setdefault(each.seat, each.name) != each.name:
            raise UserError(f"{seats[each.seat]} and {each.name} are both in seat {each.seat}")
        if name_key(each.name) in names:
            raise UserError(f"{each.name}: two characters have this name")
        names.add(name_key(each.name))


def _phrases(key: str, value: object, likely: str) -> tuple[str, ...]:
    if not any(Phrases(key) in game.groups for game in _games(likely)):
        known = [
            "character",
            "npc",
            *_TOP_KEYS,
            *(g.key for game in _games(likely) for g in game.groups if isinstance(g, Phrases)),
        ]
        raise UserError(f"unknown key {shown(key)} at the top of the file. {suggestion(key, known)}")
    if not isinstance(value, list) or len(value) > MAX_PHRASES:
        raise UserError(f"{key}: expected a list in [ ] of up to {MAX_PHRASES} phrases")
    return tuple(_words(each, MAX_PHRASE, f"{key} {place}") for place, each in enumerate(value, 1))


def describe(file: TableFile) -> list[str]:
    """The file as it was understood, for `rollbox check`."""
    lines = [f"Campaign: {file.campaign}"] if file.campaign else []
    lines += [f"Game: {catalogue.TITLES[file.game]}"] if file.game else []
    for each in sorted(file.cast.characters, key=lambda each: 10 if each.seat is None else each.seat):
        lines.append(f"{'NPC' if each.seat is None else f'Seat {each.seat}'}: {each.name}")
        for key, scores in sorted(each.scores.items()):
            group = _group(key, file.game or catalogue.DEFAULT)
            lines.append(f"  {key}: {_listed(scores, group.names if isinstance(group, Scores) else ())}")
        lines += [f"  {key}: {_named(texts)}" for key, texts in each.texts.items()]
    lines += [f"{key}: {_named(texts)}" for key, texts in file.cast.texts.items()]
    for key, phrases in file.cast.lists.items():
        lines += [f"{key}:", *(f"  {place}. {phrase}" for place, phrase in enumerate(phrases, 1))]
    return lines or ["The file names nobody, so the box will play by seat number."]


def _named(texts: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {text}" for name, text in texts.items())


def _listed(scores: Mapping[str, int], names: tuple[str, ...]) -> str:
    """In the game's own order, and then the house's."""
    stems = {name: name.partition(":")[0] for name in scores}
    known = [f"{name} {scores[name]}" for stem in names for name in scores if stems[name] == stem]
    house = [f"{name} {scores[name]} (house)" for name in scores if stems[name] not in names]
    return ", ".join(known + house)
