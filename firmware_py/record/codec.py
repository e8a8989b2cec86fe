"""Edits and sheets as the record stores them. No other module knows their JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules import catalogue, counters, edits, fight
from rules.edits import Address, Edit, Held, Sheets

# An edit is stored under its class's name, so none of these may be renamed.
_COMMON = {
    kind.__name__: kind
    for kind in (
        edits.Set,
        edits.Create,
        edits.Add,
        edits.Remove,
        edits.Rename,
        edits.Reveal,
        edits.Clear,
        edits.ClearAll,
        edits.Sit,
        counters.AddToCount,
        counters.Wound,
        counters.SetCount,
        counters.SetMaximum,
        fight.Act,
        fight.Join,
        fight.Leave,
    )
}


def dump_edits(made: Iterable[Edit]) -> list[list[Any]]:
    """Each is its kind, its address and then its other fields, in order."""
    dumped = []
    for edit in made:
        at, *fields = vars(edit).values()
        dumped.append([type(edit).__name__, *at, *fields])
    return dumped


def load_edits(stored: Iterable[Sequence[Any]], game: str) -> list[Edit]:
    """The `game` that made them is loaded only for a kind of edit that is its own."""
    loaded = []
    for name, who, group, item, *fields in stored:
        kind = _COMMON.get(name) or {each.__name__: each for each in catalogue.load(game).edits}[name]
        loaded.append(kind(Address(who, group, item), *fields))
    return loaded


def dump_held(held: Held | None) -> list[Any] | None:
    return list(held) if held else None


def load_held(stored: Sequence[Any] | None) -> Held | None:
    return Held(*stored) if stored else None


def load_sheets(stored: dict[str, Any]) -> Sheets:
    """`Sheets` are JSON as they are, but come back from it with lists for their values."""
    return {
        who: {group: {item: Held(*held) for item, held in items.items()} for group, items in groups.items()}
        for who, groups in stored.items()
    }
