"""The sheet page, which is the same in every game: see a sheet, print it, or change a line of it."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from typing import Any

from rules import wounds
from rules.counters import COUNTERS, Wound
from rules.differences import A_SECRET, differences, in_words
from rules.game import Action
from rules.groups import Group, Scores
from rules.seating import LAST_SEAT, seat_field
from rules.sheet import Edits
from rules.sheet_form import enter_amount
from rules.sheet_lines import SheetLine
from rules.sheet_menu import enter_changes, enter_group, enter_key
from rules.steps import Branch, Button, Fact, Gist, Given, Procedure, Ready, Show
from rules.table import Sheet, Table
from rules.words import Banner, Line, Lines, Row, Text, texts

Describe = Callable[[Table, Sheet], Lines]

SHEET = "sheet"


class Face(StrEnum):
    """How the page opens. PUSH turns between the first two."""

    LINES = auto()
    WHOLE = auto()
    READ_ONLY = auto()


def opening(sheet: Sheet, face: Face) -> tuple[str, Face]:
    """What to start the page's action with, so that it opens this sheet with this face."""
    return sheet.holder, face


def counters(sheet: Sheet, lead: str = "") -> Lines:
    """A row for each of a sheet's counters, with `lead` before its name."""
    return tuple(Row(lead + name, str(each)) for name, each in sheet.values(COUNTERS).items())


def sheet_action(on_screen: Describe, on_paper: Describe | None = None) -> Action:
    """A game's sheet page, given its ways to describe a sheet. By default the paper has the screen's."""
    run = partial(_page, on_screen=on_screen, on_paper=on_paper or on_screen)
    return Action(SHEET, "Sheet", run, aside=True)


def _page(table: Table, on_screen: Describe, on_paper: Describe) -> Procedure[None]:
    holder, face = yield Given()
    public = table.sheet_of(holder)
    sheet = public.with_secrets
    shared: Lines = ()
    if holder:
        shared = counters(table.own, "Table: ")
    else:  # A game describes characters, and the table's own sheet has only its counters.
        on_screen = on_paper = lambda table, sheet: ()
    lines = (*counters(sheet), *on_screen(table, sheet), *shared) or texts("There is nothing on it yet.")
    yield Gist(f"{public.name}'s sheet")
    see_all = Branch("whole", Button.PUSH, ("See all", "Change"), default=1 if face == Face.WHOLE else 0)
    if face == Face.READ_ONLY or (yield see_all):
        yield Ready(sheet.name, review=lines, confirm="Print")
    else:
        key = yield from enter_key(table, sheet)
        if key is not None:
            edits = yield from enter_changes(table, sheet, key)
            return (yield from change(table, edits))
        yield Ready(sheet.name, confirm="Print")
    printed = (Banner(public.name), *on_paper(table, public), *counters(public), *shared)
    yield Fact("sheet", printed, {"seat": table.seat_of(holder)})
    yield Show((Row(sheet.name, "printed", bold=True), *lines))


def change_group(table: Table, group: Group[Any], name: str = "") -> Procedure[None]:
    """A short cut that asks whose sheet, and then changes one group of it, or the line with this name."""
    # The seat cannot be corrected, since the keys that follow would mean other lines on another sheet.
    seat = yield replace(seat_field(default=table.read(LAST_SEAT), ask="whose?"), fix=None)
    sheet = table.sheet(seat).with_secrets
    form = enter_amount(SheetLine(sheet, group, name)) if name else enter_group(table, sheet, group)
    edits = yield from form
    yield from change(table, edits)


def change(table: Table, edits: Edits) -> Procedure[None]:
    """Edit one sheet. The screen gives old and new. So does the slip, unless they are the GM's secret."""
    if not edits:
        yield Show((Text("Nothing is changed."),))
        return
    first = edits[0]
    sheet = table.sheet_of(first.at.who)
    was = table.after()  # With no edits, `after` copies the table as it is.
    yield from edits
    found = differences(was, table, {group.key: group for group in table.groups}.get)
    shown: list[Line] = []
    for difference in found:
        shown += texts(difference.words)
        if isinstance(difference.group, Scores) and difference.new:
            shown += texts(difference.group.remark(difference.name, difference.new))
    # An edit that meets a limit is kept all the same, since a repair may yet make room for it.
    words = in_words(found, mention_secrets=True) or "it stays at its limit"
    if isinstance(first, Wound):
        names = {item: name for name, item in sheet.items(COUNTERS).items()}
        words = wounds.in_words(sheet, names[first.at.item], first.amount)
    elif not found and sheet.is_npc:
        words = A_SECRET
    yield Fact("edit", (Text(f"{sheet.name}:  {words}"),))
    yield Gist(result=words.partition(",")[0])
    yield Show((Banner(sheet.with_secrets.name), *(shown or texts("It stays at its limit."))))
