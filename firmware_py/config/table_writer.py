"""Writing a table file out: as TOML, with the comments of the one that it replaces, or in plain words."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit

from firmware_py.config.names import name_key
from firmware_py.config.table_file import ID, Said, TableFile, group_called, parse_table
from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import heartbeat
from rules import catalogue
from rules.edits import TABLE
from rules.groups import Group, Phrases, Scores
from rules.sheet import NAME, SEAT, WHO

_HEADING = re.compile(r"\s*\[\[\s*(character|npc)\s*\]\]", re.IGNORECASE)
_COMMENT = re.compile(r"""(?m)^(?:[^"'#\n]|"(?:\\.|[^"\\\n])*"|'[^'\n]*')*(#.*)""")


def table_text(file: TableFile, old: str = "") -> str:
    """A comment that has lost its place, as when its character has gone, goes at the end."""
    text = _written_over("", file)
    if comments := _COMMENT.findall(old):
        with suppress(UserError, ValueError):  # A file that tomlkit cannot follow keeps only its comments.
            if parse_table(merged := _written_over(old, file)) == parse_table(text):
                text = merged
    kept = set(_COMMENT.findall(text))
    return "\n".join([text, *(each for each in comments if each not in kept)]) + "\n"


def commented_sections(text: str) -> list[tuple[str, list[str]]]:
    """The top of a file and then each character, as its text and the comments that are in it."""
    return [(each, _COMMENT.findall(each)) for each in _sections(text)]


def _written_over(old: str, file: TableFile) -> str:
    top, *sections = _sections(old)
    commented = {}
    for section in (each for each in sections if _COMMENT.search(each)):
        *_, (name, listed) = parse_table(section).sheets.items()
        commented[listed[WHO].get(ID, name)] = section
    parts = [tomlkit.parse(top + "\n")]
    settings = {key: words for key, words in (("campaign", file.campaign), ("game", file.game)) if words}
    _update(parts[0], settings | _keys(file.sheets[TABLE], file.game))
    for said in (said for said in file.sheets.values() if WHO in said):
        heartbeat()
        kind = "character" if SEAT in said[WHO] else "npc"
        section = commented.get(said[WHO].get(ID, "")) or commented.get(name_key(said[WHO][NAME]), "")
        part: Any = tomlkit.parse(section + "\n")
        part = part if list(part) == [kind] else tomlkit.parse(f"[[{kind}]]\n")
        parts.append(part)
        _update(part[kind][0], said[WHO] | _keys(said, file.game))
    return "\n\n".join(each.as_string().strip() for each in parts).strip()


def _keys(said: Said, game: str | None) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, values in sorted(said.items()):
        match None if key == WHO else group_called(key, game or catalogue.DEFAULT):
            case Scores(harm=True, names=names):
                keys[key] = {name.lower() if name in names else name: n for name, n in values.items()}
            case group if group:
                keys[key] = values.get("", values)
    return keys


def _sections(text: str) -> list[str]:
    """tomlkit would give the comments that head a character to the one before, so each is edited alone."""
    sections: list[list[str]] = [[]]
    for line in text.split("\n"):
        if _HEADING.match(line):
            above, start = sections[-1], len(sections[-1])
            while start and above[start - 1].lstrip().startswith("#"):
                start -= 1
            sections[-1:] = above[:start], above[start:]
        sections[-1].append(line)
    return ["\n".join(each).strip() for each in sections]


def _update(table: Any, wanted: Mapping[str, Any]) -> None:
    unwanted = {name_key(key): key for key in table}
    for name, value in wanted.items():
        key = unwanted.pop(name_key(name), name)
        if isinstance(value, dict):
            if not isinstance(table.get(key), dict):
                table[key] = tomlkit.inline_table()
            _update(table[key], value)
        elif table.get(key) != value:
            table[key] = value
    for key in unwanted.values():
        del table[key]


def describe(file: TableFile) -> list[str]:
    """The file as it was understood, for `rollbox check`."""
    lines = [f"Campaign: {file.campaign}"] if file.campaign else []
    lines += [f"Game: {catalogue.TITLES[file.game]}"] if file.game else []
    for said in sorted(file.sheets.values(), key=lambda said: said[WHO].get(SEAT, 10) if WHO in said else 11):
        if who := said.get(WHO):
            lines.append(f"Seat {who[SEAT]}: {who[NAME]}" if SEAT in who else f"NPC: {who[NAME]}")
        for key in sorted(key for key, values in said.items() if values and key != WHO):
            group = group_called(key, file.game or catalogue.DEFAULT)
            lines += f"{'  ' * bool(who)}{key}:{_described(group, said[key])}".split("\n")
    return lines or ["The file names nobody, so the box will play by seat number."]


def _described(group: Group[Any] | None, values: dict[str, Any]) -> str:
    match group:
        case Phrases():
            return "".join(f"\n  {place}. {phrase}" for place, phrase in enumerate(values[""], 1))
        case Scores(names=names, house=house):
            order = {name: (*names, stem := name.partition(":")[0]).index(stem) for name in values}
            values = {name: values[name] for name in sorted(order, key=order.__getitem__)}
            if house and names:
                values |= {name: f"{values[name]} (house)" for name in values if name not in names}
    return " " + ", ".join(f"{name} {_plainly(value)}".strip() for name, value in values.items())


def _plainly(value: object) -> str:
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {_plainly(each)}' for key, each in value.items())})"
    return str(value)
