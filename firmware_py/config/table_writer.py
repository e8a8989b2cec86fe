"""Writing characters as a table file, which reads back as the same characters."""

import json
from collections.abc import Iterator, Mapping

from firmware_py.config.table_file import TableFile


def table_text(file: TableFile) -> str:
    return "\n".join(_lines(file)).lstrip("\n") + "\n"


def _lines(file: TableFile) -> Iterator[str]:
    for key, words in (("campaign", file.campaign), ("game", file.game)):
        if words:
            yield f"{key} = {_value(words)}"
    for key, phrases in file.cast.lists.items():
        yield f"{key} = {_value(phrases)}"
    yield from _groups(file.cast.texts)
    for each in file.cast.characters:
        yield "\n[[npc]]" if each.seat is None else "\n[[character]]"
        yield f"name = {_value(each.name)}"
        if each.seat is not None:
            yield f"seat = {each.seat}"
        yield from _groups(each.scores)
        yield from _groups(each.texts)


def _groups(groups: Mapping[str, Mapping[str, object]]) -> Iterator[str]:
    for group, values in groups.items():
        pairs = (f"{_key(name)} = {_value(value)}" for name, value in values.items())
        yield f"{group} = {{ {', '.join(pairs)} }}"


def _key(name: str) -> str:
    return name if name.isascii() and name.isalnum() else _value(name)


def _value(value: object) -> str:
    """JSON spells printable text, whole numbers and lists just as TOML does."""
    return json.dumps(value, ensure_ascii=False)
