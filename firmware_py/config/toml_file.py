"""Reading the TOML files that people write: the table file and the hardware settings."""

import re
from collections.abc import Collection
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

import tomli

from firmware_py.errors import UserError

MAX_BYTES = 128 * 1024


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise UserError(f"the file is larger than the limit of {MAX_BYTES // 1024} KB")
        return TextIOWrapper(BytesIO(raw), encoding="utf-8-sig").read()
    except OSError as error:
        raise UserError(f"cannot read it: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise UserError("the file is not UTF-8 text: save it again as UTF-8") from error


def parse(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        hint = ""
        if any(quote in text for quote in "\u201c\u201d\u2018\u2019"):
            hint = '. Curly quotes cannot enclose text: use straight ones (")'
        elif "\u00a0" in text:
            hint = ". The file has a no-break space, as from a web page: type that line again"
        elif line := re.search(r"at line (\d+)", str(error)):
            hint = ". That line is " + shown(text.split("\n")[int(line[1]) - 1])
        raise UserError(f"not valid TOML: {error}{hint}") from error


def folded(table: object, where: str) -> dict[str, Any]:
    """A TOML table with its keys in lower case."""
    if not isinstance(table, dict):
        raise UserError(f"{where}: expected keys with values, but found {shown(table)}")
    result: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower()
        if name not in result:
            result[name] = value
        elif _is_tables(value) and _is_tables(result[name]):  # [[npc]] and [[NPC]] are one list.
            result[name] = result[name] + value
        else:
            raise UserError(f"{where}: {shown(name)} is given twice")
    return result


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def refuse_unknown(key: str, known: Collection[str], where: str) -> None:
    if key not in known:
        raise UserError(f"{where}: unknown key {shown(key)}. {suggestion(key, known)}")


def suggestion(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(word[:40], known, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(known)}"


def whole_number(value: object, low: int, high: int, where: str) -> int:
    number = value
    if isinstance(value, str):
        with suppress(ValueError):
            number = int(value, 16 if "x" in value.lower() else 10)
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if type(number) is not int or not low <= number <= high:
        raise UserError(f"{where}: {shown(value)} is not a whole number from {low} to {high}")
    return number


def shown(value: object) -> str:
    """A value as a message quotes it: short, and with no control codes."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[:41])
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'
