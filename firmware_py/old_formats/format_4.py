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
    """Whatever had only a name keeps that as its identity."""
    sheets: Sheets = {}
    for place, stored in ledger.items():
        head, _, who = place.partition("@")
        game, _, key = head.partition("/")
        shown = group_of(ledger, who, SHOWN)
        for at, value in _remembered(game, key, who, stored) if key else _of_group(head, who, stored):
            items = sheets.setdefault(at.who, {}).setdefault(at.group, {})
            is_shown = at.group != MEMORY if key else f"{at.group}/{at.item}" in shown
            items[at.item] = Held(value, "", is_shown, len(items) + 1)
    return sheets


def _of_group(group: str, who: str, pairs: list[Any]) -> _Values:
    for name, value in pairs if group != SHOWN else ():
        if group == "counters" and isinstance(value, int):
            value = [value, None]
        elif group == "counters":  # A second of a kind started at its maximum.
            value = [*value, 0, value[1]]
        elif (group, name) == (WHO, NAME) and len(value) > MAX_NAME:  # A second of a kind could be.
            first, _, number = value.rpartition(" ")
            value = numbered(first, int(number))
        elif group == "rolls":
            parts = {"dice": value} if isinstance(value, str) else value
            value = [parts.get(part) for part in ("dice", "over", "under", "results")]
        yield Address(who, group, name), value


def _remembered(game: str, key: str, who: str, value: Any) -> _Values:
    """What plays make and end is now on the sheets, where a repair can reach each thing by itself."""
    kind, _, number = key.partition("/")
    group, things = kind, None
    match kind:
        case "seated":
            yield seat_address(game, int(number)), value
        case "scene":
            yield Address(TABLE, "story", "Scene"), value
        case "rust level":
            things, group = {"": value} if value else {}, "rust"
        case "turn":
            group, things = "fight", {"#turn": _fight(value)}
        case "plus":
            things = {"[+]": value} if value else {}
        case "effect":
            group, things = "effects", {number: value}
        case "influence":
            things = {by: [by, each] if isinstance(each, int) else [by, *each] for by, each in value.items()}
        case "tried by":
            things = {by: by for by in value}
        case "conflicts":
            parts = ("main", "hindrance", "challenge", "teams")
            things = _by_content([each.get(part, 0) for part in parts] for each in reversed(value))
        case "drawbacks":
            things = _by_content(value)
        case "troubles":
            group, things = "end troubles", {str(each[0]): each for each in value}
        case _ if kind not in _SERIES:
            yield Address(who, MEMORY, f"{game}/{key}"), value
    yield from ((Address(who, group, item), each) for item, each in (things or {}).items())


def _fight(turn: dict[str, Any]) -> list[Any]:
    """A turn counted each defence, and did not say against whom."""
    acted = [each for each in turn["party"] if each not in turn["to act"]]
    faced = [[each, f"opponent {place}"] for place, each in enumerate(turn["defended"])]
    return [turn["number"], [[each, None] for each in turn["party"]], acted, faced]


def _by_content(listed: Iterable[Any]) -> dict[str, Any]:
    """Identities that do not shift as others leave the list."""
    things: dict[str, Any] = {}
    for each in listed:
        things[f"#{digest_of(each)[:8]}.{list(things.values()).count(each)}"] = each
    return things


def serials_of(ledger: Ledger) -> dict[str, int]:
    keys = {place.partition("/")[2]: value for place, value in ledger.items()}
    return {series: keys[key] for key, series in _SERIES.items() if key in keys}


def settings_of(box: Ledger, card_file: Any) -> dict[str, Any]:
    """`card_file` is this box's own base, since the record may have other boxes' too."""
    settings = {key.name: box[key.name] for key in (CAMPAIGN, GAME, REAL_DICE) if key.name in box}
    if card_file:
        file = TableFile(*table_file(card_file))
        listed = {who: said for who, said in file.sheets.items() if AWAY not in said.get(WHO, ())}
        settings[CARD_FILE.name] = {"entry": 0, "file": file._replace(sheets=listed)}
    for taken in box.get(STICK_FILES, ()):
        (n, hash, _, name), file = taken["identity"].split(" ", 3), TableFile(*table_file(taken["file"]))
        sheets = {who: None if AWAY in said.get(WHO, ()) else said for who, said in file.sheets.items()}
        last = {"name": name, "digest": taken["digest"], "game": file.game, "sheets": sheets}
        settings[f"{LAST_LOADED}{n} {hash}"] = last
    return settings


def table_file(stored: Any) -> list[Any]:
    """A stored `TableFile`, in which a counter with a maximum was a list."""
    sheets, *rest = stored
    spelt = {who: dict(said) for who, said in sheets.items()}
    for said in (said for said in spelt.values() if "counters" in said):
        counts = said["counters"].items()
        said["counters"] = {name: "{}/{}".format(*n) if isinstance(n, list) else n for name, n in counts}
    return [spelt, *rest]
