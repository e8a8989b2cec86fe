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
from rules.sheet_form import SheetLine, enter_amount, enter_changes, enter_group, pick_line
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
    """What the page is given."""
    return sheet.holder, face


def counters(sheet: Sheet, lead: str = "") -> Lines:
    return tuple(Row(lead + name, str(each)) for name, each in sheet.values(COUNTERS).items())


def sheet_action(on_screen: Describe, on_paper: Describe | None = None) -> Action:
    run = partial(_page, on_screen=on_screen, on_paper=on_paper or on_screen)
    return Action(SHEET, "Sheet", run, aside=True)


def _page(table: Table, on_screen: Describe, on_paper: Describe) -> Procedure[None]:
    holder, face = yield Given()
    public = table.sheet_of(holder)
    sheet, shared = public.with_secrets, counters(table.own, "Table: ") if holder else ()
    if not holder:  # A game describes characters, and the table's own sheet has only its counters.
        on_screen = on_paper = lambda table, sheet: ()
    lines = (*counters(sheet), *on_screen(table, sheet), *shared) or (Text("There is nothing on it yet."),)
    yield Gist(f"{public.name}'s sheet")
    whole = Branch("whole", Button.PUSH, ("See all", "Change"), int(face == Face.WHOLE))
    if face == Face.READ_ONLY or (yield whole):
        yield Ready(sheet.name, review=lines, confirm="Print")
    elif (key := (yield from pick_line(table, sheet))) is None:
        yield Ready(sheet.name, confirm="Print")
    else:
        return (yield from change(table, (yield from enter_changes(table, sheet, key))))
    printed = (Banner(public.name), *on_paper(table, public), *counters(public), *shared)
    yield Fact("sheet", printed, {"seat": table.seat_of(holder)})
    yield Show((Row(sheet.name, "printed", bold=True), *lines))


def _enter_owner(default: int) -> Procedure[int]:
    """It cannot be corrected, since the keys that follow mean other lines on another sheet."""
    seat: int = yield replace(seat_field(default=default, ask="whose?"), fix=None)
    return seat


def change_group(table: Table, group: Group[Any], name: str = "") -> Procedure[None]:
    """A short cut to one part of the page, or to one line of that."""
    sheet = table.sheet((yield from _enter_owner(table.read(LAST_SEAT)))).with_secrets
    form = enter_amount(SheetLine(sheet, group, name)) if name else enter_group(table, sheet, group)
    yield from change(table, (yield from form))


def change(table: Table, edits: Edits) -> Procedure[None]:
    """Edit one sheet. The screen gives old and new. So does the slip, unless they are the GM's secret."""
    if not edits:
        yield Show((Text("Nothing is changed."),))
        return
    was, sheet = table.after(), table.sheet_of(edits[0].at.who)
    yield from edits
    found = differences(was, table, {group.key: group for group in table.groups}.get)
    shown: list[Line] = []
    for each in found:
        remark = each.group.remark(each.name, each.new) if isinstance(each.group, Scores) and each.new else ""
        shown += texts(each.words, remark)
    # An edit that meets a limit is kept all the same, since a repair may yet make room for it.
    words = in_words(found, owning_up=True) or "it stays at its limit"
    if isinstance(first := edits[0], Wound):
        names = {item: name for name, item in sheet.items(COUNTERS).items()}
        words = wounds.in_words(sheet, names[first.at.item], first.amount)
    elif not found and sheet.is_npc:
        words = A_SECRET
    yield Fact("edit", (Text(f"{sheet.name}:  {words}"),))
    yield Gist(result=words.partition(",")[0])
    yield Show((Banner(sheet.with_secrets.name), *(shown or texts("It stays at its limit."))))
