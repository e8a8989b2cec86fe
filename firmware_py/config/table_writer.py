"""Writing the sheets as a table file, with the comments of the one that it replaces."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from firmware_py.config.names import name_key
from firmware_py.config.table_file import Said, TableFile, group_called, parse_table
from firmware_py.errors import UserError
from firmware_py.long_work import heartbeat
from rules import catalogue
from rules.groups import Count, Counters, Scores, Texts
from rules.sheet import SEAT, TABLE, WHO

_HEADING = re.compile(r"\s*\[\[\s*(character|npc)\s*\]\]", re.IGNORECASE)
_COMMENT = re.compile(r"""(?m)^(?:[^"'#\n]|"(?:\\.|[^"\\\n])*"|'[^'\n]*')*(#.*)""")


def table_text(file: TableFile, old: str = "") -> str:
    """A comment that has lost its place, as when its character has gone, goes at the end."""
    top = {key: words for key, words in (("campaign", file.campaign), ("game", file.game)) if words}
    tables = [top | _keys(file.sheets[TABLE], file.game)]
    tables += [said[WHO] | _keys(said, file.game) for who, said in file.sheets.items() if who != TABLE]
    text = "\n\n".join(filter(None, map(_section, tables)))
    if comments := _COMMENT.findall(old):
        with suppress(UserError, ValueError):  # A file that tomlkit cannot follow keeps only its comments.
            if parse_table(merged := "\n\n".join(_merged(tables, old)).strip()) == parse_table(text):
                text = merged
    kept = set(_COMMENT.findall(text))
    return "\n".join([text, *(each for each in comments if each not in kept)]) + "\n"


def _keys(said: Said, game: str | None) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for key, values in sorted(said.items()):
        match None if key == WHO else group_called(key, game or catalogue.DEFAULT):
            case Counters():
                keys[key] = {name: n if isinstance(n, int) else str(Count(*n)) for name, n in values.items()}
            case Scores(harm=True, names=names):
                keys[key] = {name.lower() if name in names else name: n for name, n in values.items()}
            case Texts(check=check):
                keys[key] = values
                with suppress(
                    ValueError
                ):  # The record sorts a text's parts by their spelling, and this by sense.
                    keys[key] = {name: check(text) for name, text in values.items()}
            case group if group:
                keys[key] = values.get("", values)
    return keys


def _kind(table: Mapping[str, Any]) -> str:
    return "character" if SEAT in table else "npc" if "name" in table else ""


def _section(table: Mapping[str, Any]) -> str:
    heading = [f"[[{_kind(table)}]]"] if _kind(table) else []
    return "\n".join([*heading, *_pairs(table)])


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        yield f"{key if key.isascii() and key.isalnum() else _spelt(key)} = {_spelt(value)}"


def _spelt(value: object) -> str:
    """JSON spells printable text, whole numbers and lists just as TOML does."""
    return (
        f"{{ {', '.join(_pairs(value))} }}"
        if isinstance(value, dict)
        else json.dumps(value, ensure_ascii=False)
    )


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


def _merged(tables: list[dict[str, Any]], old: str) -> Iterator[str]:
    import tomlkit

    top, *sections = _sections(old)
    named = {next(reversed(parse_table(each).sheets)): each for each in sections if "#" in each}
    for table in tables:
        heartbeat()
        kind = _kind(table)
        document = tomlkit.parse((named.get(name_key(table["name"]), "") if kind else top) + "\n")
        if kind and list(document) != [kind]:
            yield _section(table)
        else:
            _update(document[kind][0] if kind else document, table)
            yield document.as_string().strip()


def _update(table: Any, wanted: Mapping[str, Any]) -> None:
    import tomlkit

    unwanted = {name_key(key): key for key in table}
    for name, value in wanted.items():
        key = unwanted.pop(name_key(name), name)
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _update(table[key], value)
        elif table.get(key) != value:
            table[key] = tomlkit.value(_spelt(value))
    for key in unwanted.values():
        del table[key]
