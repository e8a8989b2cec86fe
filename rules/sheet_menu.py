"""The lists on the sheet page, which ask what is to change and then lead to the form for it."""

from collections.abc import Sequence
from typing import Any, TypeVar

from rules import sheet_form
from rules.counters import COUNTERS
from rules.groups import Gear, Group, Labelled, Scores, Words
from rules.sheet import Edits
from rules.sheet_lines import SheetLine, editable_groups, lines_of, names_in
from rules.steps import Label, Listed, Procedure, Ready
from rules.table import Sheet, Table
from rules.words import Row

T = TypeVar("T")
_KEYS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_MORE = 0  # On the first list, this key leads to all that has no key of its own.


def _pick(name: str, ask: str, sheet: Sheet, options: Sequence[tuple[Label, T]]) -> Procedure[T]:
    """List the options by their labels, and return what goes with the label that is picked."""
    keys = _KEYS if len(options) <= len(_KEYS) else range(1, len(options) + 1)
    keyed = dict(zip(keys, options, strict=False))
    labels = {key: label for key, (label, _) in keyed.items()}
    key = yield Listed(name, name.capitalize(), None, labels, caption=sheet.name, ask=ask, new_row=True)
    return keyed[key][1]


def _pick_line(ask: str, sheet: Sheet, lines: Sequence[SheetLine]) -> Procedure[SheetLine]:
    return _pick("which", ask, sheet, [(each.label, each) for each in lines])


def enter_key(table: Table, sheet: Sheet) -> Procedure[int | None]:
    """The first list, with a key for each of the sheet's first nine lines. Returns any key that is typed."""
    lines = enumerate(lines_of(table, sheet)[:9], 1)
    options: dict[int, Label] = {key: line.label for key, line in lines} | {_MORE: "More, or add"}
    key: int | None = yield Listed(
        "line", "Line", None, options, optional=True, caption=sheet.name, ask="change?"
    )
    return key


def enter_changes(table: Table, sheet: Sheet, key: int) -> Procedure[Edits]:
    """Go on from a key of the first list, and return the edits that are asked for."""
    if key == _MORE:
        return _enter_more(table, sheet)
    return sheet_form.enter_amount(lines_of(table, sheet)[key - 1], ticks=not sheet.holder)


def _enter_more(table: Table, sheet: Sheet) -> Procedure[Edits]:
    """The second list: change any of the sheet's groups, remove a value, or label one."""
    groups = [each for each in editable_groups(table) if sheet.holder or each.for_table]
    removable = [line for line in lines_of(table, sheet) if line.name in line.sheet.values(line.group)]
    gear = (each for each in groups if isinstance(each, Gear))
    removable += [SheetLine(sheet, group, name) for group in gear for name in sheet.values(group)]
    renamable = [line for line in removable if not isinstance(line.group, Scores) or line.group.takes_labels]
    options: list[tuple[Label, Group[Any] | str]] = [(each.key.capitalize(), each) for each in groups]
    if removable:
        options.append(("Remove", "Remove"))
    if renamable:
        options.append(("Label", "Label"))
    picked = yield from _pick("part", "change what?", sheet, options)
    if isinstance(picked, Group):
        return (yield from enter_group(table, sheet, picked))
    if picked == "Label":
        line = yield from _pick_line("label which?", sheet, renamable)
        return (yield from sheet_form.enter_label(line))
    line = yield from _pick_line("remove which?", sheet, removable)
    yield Ready("Remove", review=(Row(sheet.name), Row(*line.label)), confirm="Remove it")
    return line.sheet.remove(line.group, line.name)


def enter_group(table: Table, sheet: Sheet, group: Group[Any]) -> Procedure[Edits]:
    """Ask for a change to one group. Unless one form has the whole group, first ask which line."""
    if isinstance(group, Words):
        return (yield from sheet_form.enter_words(SheetLine(sheet, group)))
    if isinstance(group, Scores) and not (group.harm or group.several):
        return (yield from sheet_form.enter_scores(sheet, group))
    owners = (sheet, table.own) if group is COUNTERS and sheet.holder else (sheet,)
    lines = [SheetLine(owner, group, name) for owner in owners for name in names_in(owner, group)]
    line = yield from _pick_line("change which?", sheet, lines)
    if isinstance(group, Gear):
        return (yield from sheet_form.enter_gear(line, group))
    if group is COUNTERS:
        return (yield from sheet_form.enter_counter(line))
    if isinstance(group, Labelled) and not line.name:
        line = line._replace(name=group.free_name(sheet.values(group)))
    return (yield from sheet_form.enter_amount(line))
