"""Format 4's ledgers, as sheets, serial numbers and settings."""

from collections.abc import Iterable, Iterator
from typing import Any

from firmware_py.config.table_file import TableFile
from firmware_py.old_formats.ledgers import SHOWN, STICK_FILES, Ledger, group_of
from firmware_py.record.entry import CAMPAIGN, CARD_FILE, GAME, LAST_LOADED, REAL_DICE, digest_of
from rules.edits import TABLE, Address, Held, Sheets, seat_address
from rules.reading import MAX_NAME, numbered
from rules.sheet import AWAY, MEMORY, NAME, WHO

_SERIES = {"effects made": "effects", "troubles so far": "troubles"}
_Values = Iterator[tuple[Address, Any]]


def sheets_of(ledger: Ledger) -> Sheets:
    """A ledger as today's sheets. Whatever had only a name keeps that as its identity."""
    sheets: Sheets = {}
    for ledger_key, stored in ledger.items():
        head, _, who = ledger_key.partition("@")
        game, _, key = head.partition("/")  # Only what a game remembered has a slash.
        shown = group_of(ledger, who, SHOWN)
        values = _remembered(game, key, who, stored) if key else _of_group(head, who, stored)
        for at, value in values:
            items = sheets.setdefault(at.who, {}).setdefault(at.group, {})
            is_shown = at.group != MEMORY if key else f"{at.group}/{at.item}" in shown
            items[at.item] = Held(value, "", is_shown, len(items) + 1)
    return sheets


def _of_group(group: str, who: str, pairs: list[Any]) -> _Values:
    """The address of each value of a group, and the value as it is stored today."""
    if group == SHOWN:
        return
    for name, value in pairs:
        if group == "counters" and isinstance(value, int):
            value = [value, None]
        elif group == "counters":  # A second of a kind started at its maximum.
            value = [*value, 0, value[1]]
        elif (group, name) == (WHO, NAME) and len(
            value
        ) > MAX_NAME:  # A second of a kind's could be too long.
            first, _, number = value.rpartition(" ")
            value = numbered(first, int(number))
        elif group == "rolls":
            parts = {"dice": value} if isinstance(value, str) else value
            value = [parts.get(part) for part in ("dice", "over", "under", "results")]
        yield Address(who, group, name), value


def _remembered(game: str, key: str, who: str, value: Any) -> _Values:
    """The addresses and values that take over from one thing that a game remembered."""
    kind, _, number = key.partition("/")
    if kind == "seated":
        yield seat_address(game, int(number)), value
    elif kind == "scene":
        yield Address(TABLE, "story", "Scene"), value
    elif moved := _as_group(kind, number, value):
        group, items = moved
        yield from ((Address(who, group, item), each) for item, each in items.items())
    elif kind not in _SERIES:
        yield Address(who, MEMORY, f"{game}/{key}"), value


def _as_group(kind: str, number: str, value: Any) -> tuple[str, dict[str, Any]] | None:
    """The group and items that a remembered thing has become, or None if it is still only remembered.

    What plays make and end is now on the sheets, where a repair can reach each thing by itself.
    """
    match kind:
        case "rust level":
            return "rust", {"": value} if value else {}
        case "turn":
            return "fight", {"#turn": _fight(value)}
        case "plus":
            return kind, {"[+]": value} if value else {}
        case "effect":
            return "effects", {number: value}
        case "influence":
            return kind, {by: [by, n] if isinstance(n, int) else [by, *n] for by, n in value.items()}
        case "tried by":
            return kind, {by: by for by in value}
        case "conflicts":
            parts = ("main", "hindrance", "challenge", "teams")
            return kind, _by_content([each.get(part, 0) for part in parts] for each in reversed(value))
        case "drawbacks":
            return kind, _by_content(value)
        case "troubles":
            return "end troubles", {str(each[0]): each for each in value}
    return None


def _fight(turn: dict[str, Any]) -> list[Any]:
    """An old turn as today's fight. It did not say whom a defence was against, so each has a new opponent."""
    acted = [each for each in turn["party"] if each not in turn["to act"]]
    faced = [[each, f"opponent {index}"] for index, each in enumerate(turn["defended"])]
    return [turn["number"], [[each, None] for each in turn["party"]], acted, faced]


def _by_content(listed: Iterable[Any]) -> dict[str, Any]:
    """A list's things under identities made from their content, which do not shift as others leave it."""
    things: dict[str, Any] = {}
    for thing in listed:
        earlier_twins = list(things.values()).count(thing)
        things[f"#{digest_of(thing)[:8]}.{earlier_twins}"] = thing
    return things


def serials_of(ledger: Ledger) -> dict[str, int]:
    """The last number that each series has given."""
    keys = {key.partition("/")[2]: value for key, value in ledger.items()}
    return {series: keys[key] for key, series in _SERIES.items() if key in keys}


def settings_of(box: Ledger, card_file: Any) -> dict[str, Any]:
    """Today's settings, from the `box` ledger. `card_file` is this box's base, among any others."""
    settings = {key.name: box[key.name] for key in (CAMPAIGN, GAME, REAL_DICE) if key.name in box}
    if card_file:
        file = TableFile(*table_file(card_file))
        listed = {who: said for who, said in file.sheets.items() if AWAY not in said.get(WHO, ())}
        settings[CARD_FILE.name] = {"entry": 0, "file": file._replace(sheets=listed)}
    for taken in box.get(STICK_FILES, ()):
        n, hash, _, name = taken["identity"].split(" ", 3)
        file = TableFile(*table_file(taken["file"]))
        sheets = {who: None if AWAY in said.get(WHO, ()) else said for who, said in file.sheets.items()}
        last = {"name": name, "digest": taken["digest"], "game": file.game, "sheets": sheets}
        settings[f"{LAST_LOADED}{n} {hash}"] = last
    return settings


def table_file(stored: Any) -> list[Any]:
    """A stored `TableFile` in today's spelling. In format 4, a counter with a maximum was a list."""
    sheets, *rest = stored
    spelt = {who: dict(said) for who, said in sheets.items()}
    for said in (said for said in spelt.values() if "counters" in said):
        counts = said["counters"].items()
        said["counters"] = {name: "{}/{}".format(*n) if isinstance(n, list) else n for name, n in counts}
    return [spelt, *rest]
