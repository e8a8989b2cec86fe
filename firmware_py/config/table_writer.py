"""Writing a table file out as TOML, with the comments of the one that it replaces."""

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
from rules.groups import Scores
from rules.sheet import NAME, SEAT, WHO

_HEADING = re.compile(r"\s*\[\[\s*(character|npc)\s*\]\]", re.IGNORECASE)
# A comment starts at a line's first # that is outside quotes.
_COMMENT = re.compile(r"""(?m)^(?:[^"'#\n]|"(?:\\.|[^"\\\n])*"|'[^'\n]*')*(#.*)""")


def table_text(file: TableFile, old: str = "") -> str:
    """A file as TOML, with the comments of the `old` text. One whose character has gone goes at the end."""
    text = _written_over("", file)
    if comments := _COMMENT.findall(old):
        with suppress(UserError, ValueError):  # A file that tomlkit cannot follow keeps only its comments.
            merged = _written_over(old, file)
            if parse_table(merged) == parse_table(text):
                text = merged
    kept = set(_COMMENT.findall(text))
    return "\n".join([text, *(each for each in comments if each not in kept)]) + "\n"


def commented_sections(text: str) -> list[tuple[str, list[str]]]:
    """The top of a file and then each character, as its text and the comments that are in it."""
    return [(each, _COMMENT.findall(each)) for each in _sections(text)]


def _written_over(old: str, file: TableFile) -> str:
    """A file as TOML, made by editing the top of the `old` text and its characters that have comments."""
    top, *sections = _sections(old)
    commented = {}  # These sections go by their character's id, or else their `name_key`.
    for section in filter(_COMMENT.search, sections):
        name, said = list(parse_table(section).sheets.items())[-1]
        commented[said[WHO].get(ID, name)] = section
    parts = [tomlkit.parse(top + "\n")]
    settings = {key: words for key, words in (("campaign", file.campaign), ("game", file.game)) if words}
    _update(parts[0], settings | _toml_values(file.sheets[TABLE], file.game))
    for said in (said for said in file.sheets.values() if WHO in said):
        heartbeat()
        kind = "character" if SEAT in said[WHO] else "npc"
        section = commented.get(said[WHO].get(ID, "")) or commented.get(name_key(said[WHO][NAME]), "")
        part: Any = tomlkit.parse(section + "\n")
        if list(part) != [kind]:
            part = tomlkit.parse(f"[[{kind}]]\n")
        parts.append(part)
        _update(part[kind][0], said[WHO] | _toml_values(said, file.game))
    return "\n\n".join(each.as_string().strip() for each in parts).strip()


def _toml_values(said: Said, game: str | None) -> dict[str, Any]:
    """A sheet's groups as the file writes them. A group of one unnamed value is written as that value."""
    written: dict[str, Any] = {}
    for key, values in sorted(said.items()):
        group = None if key == WHO else group_called(key, game or catalogue.DEFAULT)
        if isinstance(group, Scores) and group.harm:
            written[key] = {name.lower() if name in group.names else name: n for name, n in values.items()}
        elif group:
            written[key] = values.get("", values)
    return written


def _sections(text: str) -> list[str]:
    """Split a file into its top and then each character, with the comment lines just above their heading.

    tomlkit would give those comments to the character before, so each section is edited alone.
    """
    sections: list[list[str]] = [[]]
    for line in text.split("\n"):
        if _HEADING.match(line):
            above = sections.pop()
            start = len(above)
            while start and above[start - 1].lstrip().startswith("#"):
                start -= 1
            sections += [above[:start], above[start:]]
        sections[-1].append(line)
    return ["\n".join(each).strip() for each in sections]


def _update(table: Any, wanted: Mapping[str, Any]) -> None:
    """Make a TOML table hold what is `wanted`, keeping its comments and its spelling of names."""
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
