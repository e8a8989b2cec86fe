"""Reading the TOML files that people write: the table file and the hardware settings."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

import tomli

from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import heartbeat
from rules import reading
from rules.reading import Unreadable, quoted

MAX_BYTES = 128 * 1024
_CLOSERS = ("", "}", "]", "}}", "}}}", '"""')  # One of these ends a file that is cut off inside a value.


class Mistake(UserError):
    """Something wrong in a file that a person wrote.

    Its message quotes the file, with `value` where the `cause` has `{}`. The attribute `cause` has no word of
    the file's, since those may be secrets.
    """

    def __init__(self, where: str, cause: str, value: object = "", *, more: str = "", line: int = 0) -> None:
        message = cause.replace("{}", quoted(value)) + more
        super().__init__(f"{where}: {message}" if where else message)
        self.cause = cause.replace(" {}.", ".").replace("{}", "this")
        self.line = line
        self.value = value

    @property
    def discreetly(self) -> str:
        """The line and the cause alone, for the screen, the paper and the record, which the players see."""
        return UserError(f"Line {self.line}: {self.cause}" if self.line else self.cause).sentence


def too_large(most_bytes: int) -> Mistake:
    return Mistake("", f"the file is larger than the limit of {most_bytes // 1024} KB")


def read_text(path: Path, most_bytes: int = MAX_BYTES) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
        if len(raw) > most_bytes:
            raise too_large(most_bytes)
        return TextIOWrapper(BytesIO(raw), encoding="utf-8-sig").read()
    except OSError as error:
        raise Mistake("", f"cannot read it: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Mistake("", "the file is not UTF-8 text: save it again as UTF-8") from error


def parse(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        more = f". Line {error.lineno} is {quoted(line)}"
        raise Mistake("not valid TOML", _cause(error.msg, line), more=more, line=error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise Mistake("not valid TOML", "a value is too long, or is nested too deeply") from error


def _cause(complaint: str, line: str) -> str:
    """tomli's complaint in the box's own words. None is passed on as it is, since some quote the file."""
    if any(quote in line for quote in "\u201c\u201d\u2018\u2019") and complaint.startswith("Invalid"):
        return 'curly quotes cannot enclose text: use straight ones (")'
    if "\u00a0" in line:
        return "there is a no-break space, as from a web page: type the line again"
    for starts, cause in (
        (("Cannot", "Duplicate"), "a key is given twice"),
        (("Unclosed",), "a comma, a closing bracket or a pair of quotes is missing, here or just above"),
        (
            ("Illegal", "Found", "Unterminated", 'Expected "'),
            "a quote is missing, or there is a control code",
        ),
        (("Unescaped", "Escaped", "Invalid hex"), "a backslash in quotes must be doubled"),
        (("Invalid value", "Invalid date", "Expected newline"), "a value must be a number, or be in quotes"),
    ):
        if complaint.startswith(starts):
            return cause
    return 'expected key = value, or a [[heading]]. A key with spaces or accents goes "in quotes"'


def line_of(mistake: Mistake, text: str, read: Callable[[dict[str, Any]], object]) -> int:
    """The number of the line that has a mistake.

    tomli keeps no line numbers, so this finds the fewest lines in which `read` meets the same mistake.
    """
    lines = text.split("\n")

    def is_met_by(count: int) -> bool:
        heartbeat()
        for closer in _CLOSERS:
            try:
                read(tomli.loads("\n".join([*lines[:count], closer])))
            except tomli.TOMLDecodeError:
                continue
            except Mistake as found:
                return (found.cause, found.value) == (mistake.cause, mistake.value)
            break
        return False

    return bisect_left(range(len(lines)), True, key=is_met_by)


def folded(table: object, where: str) -> dict[str, Any]:
    """A TOML table with its keys in lower case."""
    if not isinstance(table, dict):
        raise Mistake(where, "expected keys with values, in { }", more=f", but found {quoted(table)}")
    result: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower()
        if name not in result:
            result[name] = value
        elif _is_tables(value) and _is_tables(result[name]):  # [[npc]] and [[NPC]] are one list.
            result[name] = result[name] + value
        else:
            raise Mistake(where, "{} is given twice", name)
    return result


def _is_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Turn an `Unreadable` value into a `Mistake` that says `where` in the file it is."""
    try:
        yield
    except Unreadable as error:
        raise Mistake(where, error.cause, error.value, more=error.more) from error


def refuse_unknown(key: str, known: Collection[str], where: str) -> None:
    with located(where):
        reading.refuse_unknown(key, known)


def whole_number(value: object, low: int, high: int, where: str = "", advice: str = "") -> int:
    with located(where):
        return reading.whole_number(value, low, high, advice)
