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
_OTHER_HARM = "harm"  # The heading over damage to a counter whose very name is a secret.


def counter_columns(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    """The usual columns of a board: hit points, and then the counters that most characters have."""
    names = [name for sheet in sheets for name in sheet.values(COUNTERS)]
    first_spellings = {name_key(name): name for name in reversed(names)}
    commonest = [folded for folded, _ in Counter(map(name_key, names)).most_common()]
    hp_first = sorted(commonest, key=lambda folded: folded != HP)
    headings = [first_spellings[folded] for folded in hp_first[:_MOST_COUNTERS]]
    columns = {heading: [_counter(sheet, heading) for sheet in sheets] for heading in headings}
    other_harm = [_other_harm(sheet, headings) for sheet in sheets]
    if set(other_harm) - {NOTHING}:
        columns[_OTHER_HARM] = other_harm
    return columns


def _counter(sheet: Sheet, heading: str) -> str:
    """A sheet's cell in a counter's column. Even whether an NPC has the counter is a secret."""
    if name := wounds.counter_called(sheet, heading):
        return wounds.as_seen(sheet, name)
    return UNKNOWN if sheet.is_npc else NOTHING


def _other_harm(sheet: Sheet, headings: Sequence[str]) -> str:
    """What an NPC took off a counter that has no column."""
    in_columns = [wounds.counter_called(sheet, heading) for heading in headings]
    for name in sheet.items(COUNTERS):
        if sheet.hides(COUNTERS, name) and name not in in_columns:
            seen = wounds.as_seen(sheet, name)
            if seen != UNKNOWN:
                return seen
    return NOTHING


def _name(table: Table, sheet: Sheet) -> str:
    seat = table.seat_of(sheet.holder)
    fate = sheet.read(FATE)
    name = sheet.name if seat is None else f"{seat} {sheet.name}"
    return f"{name}, {fate}" if fate else name


def _seated(table: Table) -> list[Sheet]:
    """The seats' sheets. A seat with no named character is left out until it has played."""
    return [sheet for sheet in map(table.sheet, SEATS) if sheet.named or not sheet.blank]


def board(table: Table, columns: Columns, others: Sequence[Sheet] = ()) -> Lines:
    """A grid of those who are seated and any `others`, followed by the table's own counters."""
    sheets = [*_seated(table), *others]
    cells = columns(sheets) if sheets else {}
    lines = grid("Sheets", [_name(table, each) for each in sheets], cells)
    counters = table.own.values(COUNTERS)
    counts = [str(count) for count in counters.values()]
    _heading, *shared = grid("", [f"Table: {name}" for name in counters], {"": counts})
    return *lines, *shared


def on_paper(table: Table, columns: Columns) -> Lines:
    """The board as it is printed, which also has the NPCs who have dropped out tonight."""
    unseated = [each for each in dropped_out(table) if table.seat_of(each.holder) is None]
    return board(table, columns, unseated)


def print_board(table: Table, columns: Columns) -> Procedure[None]:
    yield Fact("board", on_paper(table, columns))
    yield Show((Banner("Sheets"), Text("The board is printing.")))


def dropped_out(table: Table) -> list[Sheet]:
    return [sheet for sheet in table.everybody() if sheet.has(FATE)]


def forget_fates(table: Table) -> Edits:
    """The edits that forget who dropped out, at an evening's end. A dead copy of an NPC is gone for good."""
    edits = []
    for sheet in dropped_out(table):
        if sheet.like and sheet.is_npc and sheet.read(FATE) == "dead":
            edits += sheet.vanish()
    return edits + table.erase_from_all(FATE)


def summary(table: Table, columns: Columns) -> Procedure[None]:
    """Close an evening on which anyone dropped out, by printing the board with them on it."""
    if dropped_out(table):
        yield Fact("summary", on_paper(table, columns))
        yield from forget_fates(table)
