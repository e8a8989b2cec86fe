"""The sheet page, which is the same in every game: see a sheet, print it, or change a line of it."""

from collections.abc import Callable
from functools import partial

from rules.edits import old_and_new
from rules.game import Action
from rules.groups import COUNTERS, Count, Group, Scores
from rules.seating import LAST_SEAT, enter_seat, seat_field
from rules.sheet_form import Changes, Place, enter_amount, enter_any, enter_changes, enter_group
from rules.steps import Button, Fact, Given, Procedure, Ready, Show, Switch
from rules.table import Sheet, Table
from rules.words import Banner, Line, Lines, Row, Text, texts

Describe = Callable[[Table, Sheet], Lines]

SHEET = "sheet"
# The page may be given one of these, or a list that holds one character's id.
MID_ROLL, CHANGE = "only show and print", "go straight to its lines"


def counters(sheet: Sheet, lead: str = "") -> Lines:
    return tuple(Row(lead + name, str(Count.load(each))) for name, each in sheet.group(COUNTERS.key).items())


def sheet_action(
    on_screen: Describe,
    on_paper: Describe | None = None,
    likely: Callable[[Table], int] = lambda table: table.read(LAST_SEAT),
) -> Action:
    run = partial(_page, on_screen=on_screen, on_paper=on_paper or on_screen, likely=likely)
    return Action(SHEET, "Sheet", run, aside=True)


def _page(
    table: Table, on_screen: Describe, on_paper: Describe, likely: Callable[[Table], int]
) -> Procedure[None]:
    given = yield Given()
    if isinstance(given, list):
        yield from change(table, (yield from enter_any(table, table.sheet_of(given[0]))))
        return
    seat = yield seat_field(default=likely(table), caption="Sheet", ask="whose?")
    sheet = table.sheet(seat)
    to_change = Switch("change", Button.PUSH, ("Change", "See, print"), int(given == CHANGE))
    if given != MID_ROLL and (yield to_change):
        yield from change(table, (yield from enter_changes(table, sheet)))
        return
    shared = counters(table.own, "Table: ")
    lines = (*counters(sheet), *on_screen(table, sheet), *shared) or (Text("There is nothing on it yet."),)
    yield Ready(sheet.name, review=lines, confirm="Print")
    printed = (Banner(sheet.name), *on_paper(table, sheet.public), *counters(sheet.public), *shared)
    yield Fact("sheet", printed, {"seat": seat})
    yield Show((Row(sheet.name, "printed", bold=True), *lines))


def change_group(table: Table, group: Group, name: str = "") -> Procedure[None]:
    """A short cut to one part of the page, or to one line of that."""
    sheet = table.sheet((yield from enter_seat(table, "whose?")))
    form = enter_amount(Place(sheet, group, name)) if name else enter_group(table, sheet, group)
    yield from change(table, (yield from form))


def change(table: Table, changes: Changes) -> Procedure[None]:
    """The screen gives old and new. So does the slip, unless they are the GM's secret."""
    shown: list[Line] = []
    printed = []
    for (sheet, group, name), value in changes:
        fresh_harm = isinstance(group, Scores) and group.harm and name not in sheet.group(group.key)
        is_open = sheet.met and (fresh_harm or not sheet.is_secret(group.key, name))
        edit = yield from sheet.set(group.key, name, value, printed=is_open)
        if words := old_and_new(edit, table):
            remark = group.remark(name, value) if isinstance(group, Scores) and value else ""
            shown += [Text(words), *texts(remark, small=True)]
            printed += [edit] if is_open else []
    if not shown:
        yield Show((Text("Nothing is changed."),))
        return
    words = ",  ".join(old_and_new(edit, table) for edit in printed) or "a secret is changed"
    yield Fact("edit", (Text(f"{sheet.name if sheet.met else 'An NPC'}:  {words}"),), {"edits": printed})
    yield Show((Banner(sheet.name), *shown))
