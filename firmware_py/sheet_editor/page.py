"""Joining the page's files, the games' inputs and a table's sheets into one document."""

import json
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from firmware_py.config.table_file import ID, Said, TableFile, limits
from firmware_py.config.table_writer import commented_sections, table_text
from firmware_py.reporting.heartbeat import heartbeat
from rules import catalogue
from rules.edits import GM, SEATS, TABLE
from rules.groups import Group
from rules.inputs import Input, Inputs, Shape
from rules.reading import MAX_NAME
from rules.sheet import MAX_CHARACTERS, NAME, SEAT, WHO

_SCRIPTS = ("fields.js", "sheets.js", "view.js")


class Origin(NamedTuple):
    """The save that a page is part of."""

    stamp: str
    folder: str  # The save's path on the stick.
    away: list[str]  # These characters are not in the file, and still hold their names.
    kept: str | None  # The save found an edited table file, and kept it under this name.


def blank_page() -> bytes:
    """The page with no campaign in it, which is docs/sheets-gm.html."""
    file = TableFile({TABLE: {}}, catalogue.DEFAULT)
    return editor_page(file, table_text(file), None)


def editor_page(file: TableFile, text: str, origin: Origin | None) -> bytes:
    """The page that edits this table file.

    `text` is the file's `table_text`. The page writes a sheet that nobody edits just as it is there.
    """
    sheets = [file.sheets[TABLE], *(said for said in file.sheets.values() if WHO in said)]
    sections = commented_sections(text)
    most_bytes, most_values = limits(saved=origin is not None)
    given = {
        "games": [_game(name, title) for name, title in catalogue.TITLES.items()],
        "seats": [(seat, f"{seat}, the GM's" if seat == GM else str(seat)) for seat in SEATS],
        "most": {"bytes": most_bytes, "values": most_values, "characters": MAX_CHARACTERS, "name": MAX_NAME},
        "origin": origin._asdict() if origin else None,
        "campaign": file.campaign or "",
        "game": file.game or catalogue.DEFAULT,
        "sheets": [_sheet(said, *section) for said, section in zip(sheets, sections, strict=True)],
    }
    page = Template(_source("page.html")).substitute(
        style=_source("page.css"),
        # With no < in it, nothing that a name holds can end the script that it is in.
        given=json.dumps(given).replace("<", r"\u003c"),
        script="\n".join(map(_source, _SCRIPTS)),
    )
    return page.encode()


def _source(name: str) -> str:
    return files("firmware_py.sheet_editor").joinpath(name).read_text("utf-8")


def _game(name: str, title: str) -> dict[str, Any]:
    heartbeat()
    groups = [_group(each) for each in catalogue.table(name, {}).groups if each.by_hand]
    return {"name": name, "title": title, "groups": groups}


def _group(group: Group[Any]) -> dict[str, Any]:
    inputs = group.inputs()
    described: dict[str, Any] = _plain(inputs)
    return described | {
        "fixed": [(name, _plain(each)) for name, each in inputs.fixed.items()],
        "key": group.key,
        "singular": group.singular.lower(),
        "single": group.single,
        "forTable": group.for_table,
        "forCharacters": group.for_characters,
        "inEveryGame": group.in_every_game,
    }


def _plain(described: Any) -> Any:
    """A description as JSON can hold it. A range becomes its lowest and its highest."""
    match described:
        case Inputs() | Input() | Shape():
            return {key: _plain(each) for key, each in described._asdict().items()}
        case range():
            return described[0], described[-1]
        case tuple():
            return [_plain(each) for each in described]
    return described


def _sheet(said: Said, text: str, comments: list[str]) -> dict[str, Any]:
    """One sheet as the page's script takes it.

    Its values go in pairs, since in an object a browser would put the names that are numbers first.
    """
    who = said.get(WHO, {})
    values = [(key, list(named.items())) for key, named in said.items() if key != WHO]
    identity = {"name": who.get(NAME, ""), "id": who.get(ID), "seat": who.get(SEAT)}
    return identity | {"values": values, "text": text, "comments": comments}
