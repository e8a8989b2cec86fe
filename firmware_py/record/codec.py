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
    """Edits as JSON. Each is a list of its kind, its address and then its other fields, in order."""
    dumped = []
    for edit in made:
        at, *fields = vars(edit).values()
        dumped.append([type(edit).__name__, *at, *fields])
    return dumped


def load_edits(stored: Iterable[Sequence[Any]], game: str) -> list[Edit]:
    """Edits from their JSON. The `game` that made them is imported only for its own kinds of edit."""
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
    """Sheets from their JSON, in which each `Held` has become a list. They need no function to dump them."""
    return {
        who: {group: {item: Held(*held) for item, held in items.items()} for group, items in groups.items()}
        for who, groups in stored.items()
    }
