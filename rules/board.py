"""The board: everyone who is seated, with the numbers that matter in the game. It has no secret."""

from collections import Counter
from collections.abc import Callable, Sequence

from rules import wounds
from rules.counters import COUNTERS, HP
from rules.fight import FATE
from rules.reading import name_key
from rules.sheet import Edits, Sheet
from rules.steps import Fact, Procedure, Show
from rules.table import SEATS, Table
from rules.words import Banner, Lines, Text, grid
from rules.wounds import UNKNOWN

Columns = Callable[[Sequence[Sheet]], dict[str, list[str]]]  # Under each heading is a cell for each sheet.

NOTHING = "-"
_MOST_COUNTERS = 3
_TOOK = "harm"  # This heads the damage to a counter whose very name is a secret.


def counter_columns(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    """Hit points, and then the counters that most characters have."""
    names = [name for sheet in sheets for name in sheet.values(COUNTERS)]
    spellings = {name_key(name): name for name in reversed(names)}
    known = [key for key, _ in Counter(map(name_key, names)).most_common()]
    known.sort(key=lambda key: key != HP)
    headings = [spellings[key] for key in known[:_MOST_COUNTERS]]
    columns = {heading: [_counter(sheet, heading) for sheet in sheets] for heading in headings}
    others = [_other_harm(sheet, headings) for sheet in sheets]
    return columns | {_TOOK: others} if set(others) - {NOTHING} else columns


def _counter(sheet: Sheet, heading: str) -> str:
    """It is a secret even whether an NPC has the counter."""
    if name := wounds.counter_called(sheet, heading):
        return wounds.as_seen(sheet, name)
    return UNKNOWN if sheet.is_npc else NOTHING


def _other_harm(sheet: Sheet, headings: Sequence[str]) -> str:
    """What an NPC took off a counter that has no column."""
    in_columns = [wounds.counter_called(sheet, heading) for heading in headings]
    hidden = (
        name for name in sheet.items(COUNTERS) if sheet.hides(COUNTERS, name) and name not in in_columns
    )
    return next((seen for name in hidden if (seen := wounds.as_seen(sheet, name)) != UNKNOWN), NOTHING)


def _name(table: Table, sheet: Sheet) -> str:
    seat, fate = table.seat_of(sheet.holder), sheet.read(FATE)
    name = sheet.name if seat is None else f"{seat} {sheet.name}"
    return f"{name}, {fate}" if fate else name


def _seated(table: Table) -> list[Sheet]:
    """A seat that has no name is on the board once it has played."""
    return [sheet for sheet in map(table.sheet, SEATS) if sheet.named or not sheet.blank]


def board(table: Table, columns: Columns, others: Sequence[Sheet] = ()) -> Lines:
    sheets = [*_seated(table), *others]
    lines = grid("Sheets", [_name(table, each) for each in sheets], columns(sheets) if sheets else {})
    counters = table.own.values(COUNTERS)
    _, *shared = grid("", [f"Table: {name}" for name in counters], {"": [*map(str, counters.values())]})
    return *lines, *shared


def on_paper(table: Table, columns: Columns) -> Lines:
    """The NPCs who have dropped out tonight are there too."""
    return board(table, columns, [each for each in dropped_out(table) if table.seat_of(each.holder) is None])


def print_board(table: Table, columns: Columns) -> Procedure[None]:
    yield Fact("board", on_paper(table, columns))
    yield Show((Banner("Sheets"), Text("The board is printing.")))


def dropped_out(table: Table) -> list[Sheet]:
    return [sheet for sheet in table.everybody() if sheet.has(FATE)]


def forget_fates(table: Table) -> Edits:
    """At the end of an evening, the dead who were only seconds of a kind are gone."""
    dead = (
        sheet for sheet in dropped_out(table) if sheet.like and sheet.is_npc and sheet.read(FATE) == "dead"
    )
    return [*(edit for sheet in dead for edit in sheet.vanish()), *table.erase_from_all(FATE)]


def summary(table: Table, columns: Columns) -> Procedure[None]:
    """After an evening on which anyone dropped out, the board is printed with them on it."""
    if dropped_out(table):
        yield Fact("summary", on_paper(table, columns))
        yield from forget_fates(table)
