"""A table file as the box understood it, in plain words, for `rollbox check`."""

from typing import Any

from firmware_py.config.table_file import Said, TableFile, group_called
from rules import catalogue
from rules.groups import Group, Phrases, Scores
from rules.sheet import NAME, SEAT, WHO

# The players are listed first, by seat, and no seat is as high as these.
_NPCS, _THE_TABLE = 10, 11


def describe(file: TableFile) -> list[str]:
    """The lines that say what the file holds: its campaign and game, and then each sheet."""
    lines = []
    if file.campaign:
        lines.append(f"Campaign: {file.campaign}")
    if file.game:
        lines.append(f"Game: {catalogue.TITLES[file.game]}")
    for said in sorted(file.sheets.values(), key=_listing_order):
        indent = ""
        if who := said.get(WHO):
            lines.append(f"Seat {who[SEAT]}: {who[NAME]}" if SEAT in who else f"NPC: {who[NAME]}")
            indent = "  "
        for key in sorted(key for key, values in said.items() if values and key != WHO):
            group = group_called(key, file.game or catalogue.DEFAULT)
            lines += f"{indent}{key}:{_group_in_words(group, said[key])}".split("\n")
    return lines or ["The file names nobody, so the box will play by seat number."]


def _listing_order(said: Said) -> int:
    return int(said[WHO].get(SEAT, _NPCS)) if WHO in said else _THE_TABLE


def _group_in_words(group: Group[Any] | None, values: dict[str, Any]) -> str:
    """What follows the group's name and its colon. A list of phrases has a line for each."""
    match group:
        case Phrases():
            return "".join(f"\n  {number}. {phrase}" for number, phrase in enumerate(values[""], 1))
        case Scores(names=names, house=house):

            def book_order(name: str) -> int:
                stem = name.partition(":")[0]
                return names.index(stem) if stem in names else len(names)

            values = {name: values[name] for name in sorted(values, key=book_order)}
            if house and names:
                values |= {name: f"{values[name]} (house)" for name in values if name not in names}
    return " " + ", ".join(f"{name} {_value_in_words(value)}".strip() for name, value in values.items())


def _value_in_words(value: object) -> str:
    if isinstance(value, dict):
        return f"({', '.join(f'{key} {_value_in_words(each)}' for key, each in value.items())})"
    return str(value)
