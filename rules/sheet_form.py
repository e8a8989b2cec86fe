"""Saying which value of a sheet is to change, and how."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rules import wounds
from rules.counters import COUNTERS, MAX_COUNT, Count
from rules.edits import Address
from rules.groups import MAX_IN_GROUP, Gear, Group, Labelled, Scores, Words
from rules.sheet import Edits
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Onward, Procedure, Ready, Spell
from rules.table import Sheet, Table
from rules.words import Row, Text, texts

T = TypeVar("T")
_KEYS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_PER_ROW = 3
# ROLL asks about a number that is above the first, and above the second times the old number.
_USUAL_MOST, _USUAL_GROWTH = 99, 3


class SheetLine(NamedTuple):
    """A line of a sheet. With no name, it is one that is yet to be made."""

    sheet: Sheet
    group: Group[Any]
    name: str = ""

    @property
    def value(self) -> Any:
        return self.sheet.get(self.group, self.name)

    @property
    def address(self) -> Address:
        return self.sheet.address(self.group, self.name)

    @property
    def label(self) -> tuple[str, str]:
        name = self.name or f"New {self.group.singular}"
        words = "" if self.value is None else self.group.words(self.value)
        unit = ""
        if isinstance(self.group, Scores):
            name, unit = self.group.titles.get(name, name), self.group.unit
        return name if self.sheet.holder else f"Table: {name}", f"{words} {unit}".strip()

    @property
    def is_listed(self) -> bool:
        always = self.group.always if isinstance(self.group, Scores) else ()
        return bool(self.name) and self.name in (*always, *self.sheet.values(self.group))

    @property
    def fix(self) -> Fix | None:
        """A correction prints the old number and the new, so a secret's must be voided instead."""
        return None if self.sheet.is_secret(self.group, self.name) else Fix.NUMBER

    def set_to(self, value: Any) -> Edits:
        """A value that is left as it was makes no edit."""
        return [] if value == self.value else self.sheet.set(self.group, self.name, value)


def _groups(table: Table) -> list[Group[Any]]:
    """The scores come first. Running totals follow from other changes, so the page leaves them alone."""
    by_hand = [each for each in table.groups if each.by_hand and each.for_characters]
    scores = [each for each in by_hand if isinstance(each, Scores) and not each.running_totals]
    return [*scores, *(each for each in by_hand if each is COUNTERS or isinstance(each, Words | Gear))]


def lines_of(table: Table, sheet: Sheet) -> list[SheetLine]:
    """The numbers that it has. Those that change in play come first, so that each has a key of its own."""
    numbers = (each for each in _groups(table) if not isinstance(each, Gear))
    in_order = sorted(numbers, key=lambda each: (not each.harm, isinstance(each, Scores) and each.house))
    named = (SheetLine(sheet, group, name) for group in in_order for name in _names(sheet, group))
    own = [each for each in named if each.is_listed and sheet.holder]
    shared = [SheetLine(table.own, COUNTERS, name) for name in table.own.values(COUNTERS)]
    return sorted((*own, *shared), key=lambda each: each.group is not COUNTERS)


def _pick(name: str, ask: str, sheet: Sheet, options: Sequence[tuple[Label, T]]) -> Procedure[T]:
    keys = _KEYS if len(options) <= len(_KEYS) else range(1, len(options) + 1)
    keyed = dict(zip(keys, options, strict=False))
    labels = {key: label for key, (label, _) in keyed.items()}
    key = yield Listed(name, name.capitalize(), None, labels, caption=sheet.name, ask=ask, new_row=True)
    return keyed[key][1]


def _pick_line(ask: str, sheet: Sheet, lines: Sequence[SheetLine]) -> Procedure[SheetLine]:
    return _pick("which", ask, sheet, [(each.label, each) for each in lines])


def pick_line(table: Table, sheet: Sheet) -> Procedure[int | None]:
    """One digit picks any of its first nine lines, and 0 leads to all the rest."""
    lines = zip(_KEYS[:-1], lines_of(table, sheet), strict=False)
    options: dict[int, Label] = {key: each.label for key, each in lines} | {0: "More, or add"}
    key: int | None = yield Listed(
        "line", "Line", None, options, optional=True, caption=sheet.name, ask="change?"
    )
    return key


def enter_changes(table: Table, sheet: Sheet, key: int) -> Procedure[Edits]:
    if not key:
        return _enter_any(table, sheet)
    return enter_amount(lines_of(table, sheet)[key - 1], ticks=not sheet.holder)


def _enter_any(table: Table, sheet: Sheet) -> Procedure[Edits]:
    groups = [each for each in _groups(table) if sheet.holder or each.for_table]
    lines = [each for each in lines_of(table, sheet) if each.name in each.sheet.values(each.group)]
    gear = (each for each in groups if isinstance(each, Gear))
    lines += [SheetLine(sheet, group, name) for group in gear for name in sheet.values(group)]
    labelled = [each for each in lines if not isinstance(each.group, Scores) or each.group.takes_labels]
    options: list[tuple[Label, Group[Any] | str]] = [(each.key.capitalize(), each) for each in groups]
    options += [(verb, verb) for verb, some in (("Remove", lines), ("Label", labelled)) if some]
    picked = yield from _pick("part", "change what?", sheet, options)
    if picked == "Remove":
        line = yield from _pick_line("remove which?", sheet, lines)
        yield Ready("Remove", review=(Row(sheet.name), Row(*line.label)), confirm="Remove it")
        return line.sheet.remove(line.group, line.name)
    if isinstance(picked, str):
        return (yield from _enter_label((yield from _pick_line("label which?", sheet, labelled))))
    return (yield from enter_group(table, sheet, picked))


def enter_group(table: Table, sheet: Sheet, group: Group[Any]) -> Procedure[Edits]:
    if isinstance(group, Words):
        was = sheet.get(group) or ""
        yield Ready(group.singular.capitalize(), review=(Text(was or "None yet"),), confirm="Type it")
        words = yield Spell("words", f"Type the {group.singular}", was, "None")
        return SheetLine(sheet, group).set_to(words)
    if isinstance(group, Scores) and not (group.harm or group.several):
        return (yield from _enter_all(sheet, group))
    owners = (sheet, table.own) if group is COUNTERS and sheet.holder else (sheet,)
    lines = [SheetLine(each, group, name) for each in owners for name in _names(each, group)]
    line = yield from _pick_line("change which?", sheet, lines)
    if isinstance(group, Labelled) and not line.name:
        line = line._replace(name=group.free_name(sheet.values(group)))
    if isinstance(group, Gear):
        value = yield from group.enter(line.name, line.value)
        name = line.name or (yield _spell(f"Name the {group.singular}", line))
        return line._replace(name=name).set_to(value)
    return (yield from _enter_counter(line) if group is COUNTERS else enter_amount(line))


def _names(sheet: Sheet, group: Group[Any]) -> list[str]:
    """The game's own come in its order, had or not, and then any that can be added."""
    had = list(sheet.values(group))
    if isinstance(group, Scores) and group.names:
        by_stem = ([name for name in had if name.partition(":")[0] == stem] or [stem] for stem in group.names)
        return list(dict.fromkeys((*(name for names in by_stem for name in names), *had, *group.names)))
    return [*had, ""][:MAX_IN_GROUP]


def _enter_all(sheet: Sheet, group: Scores) -> Procedure[Edits]:
    """A whole group is one form, so that a new character is quick to make and prints on one slip."""
    edits = []
    for place, name in enumerate(dict.fromkeys((*group.names, *sheet.values(group)))):
        line = SheetLine(sheet, group, name)
        field = Number(f"score {name}", name, line.value, group.range_of(name), optional=True)
        score = yield replace(field, new_row=place % _PER_ROW == 0, caption=sheet.name)
        yield Onward("Next score")
        edits += line.set_to(score)
    yield Ready(group.key.capitalize(), confirm="Save", filled=bool(edits))
    return edits


def _added(line: SheetLine, amount: int) -> Edits:
    sheet, group, name = line
    if group is COUNTERS and wounds.is_in_the_open(sheet, name, -amount):
        return wounds.wound(sheet, name, -amount)
    return sheet.add(group, name, amount)


def enter_amount(line: SheetLine, *, ticks: bool = False) -> Procedure[Edits]:
    """Digits set it. After PUSH they add and after GIVE they take away, and 1 needs no digit.

    If it `ticks`, as a clock does, ROLL with nothing typed adds 1.
    """
    sheet, group, name = line
    if isinstance(group, Scores):
        was, allowed = line.value or 0, group.range_of(name)
    else:
        was, allowed = line.value.now, range((line.value.most or MAX_COUNT) + 1)
    adds = yield Mode("add", Button.PUSH, ("Add", "Set to"))
    takes = yield Mode("take", Button.GIVE, ("Subtract", "Set to"))
    # The sheet stays open, so the digits of somebody's next roll may land here.
    usual = range(allowed[0], max(_USUAL_MOST, _USUAL_GROWTH * was) + 1)
    field = Number("set", "Set to", was, allowed, usual=usual, fix=line.fix, new_row=True, caption=sheet.name)
    confirm = "Save"
    if adds or takes:
        label = "Add" if adds else "Subtract"
        amount = yield replace(field, name="by", label=label, default=1, allowed=range(1, MAX_COUNT + 1))
        edits = _added(line, amount if adds else -amount)
    elif (typed := (yield replace(field, default=None, optional=True) if ticks else field)) is None:
        edits, confirm = _added(line, 1), "Add 1"
    else:
        edits = line.set_to(typed if isinstance(group, Scores) else line.value.set_to(typed))
    now = sheet.after(edits).get(group, name) or 0
    remark = group.remark(name, now) if isinstance(group, Scores) and now else ""
    change = Text(f"{group.words(line.value or 0)} -> {group.words(now)}")
    yield Ready(name, notes=(change, *texts(remark, small=True)), confirm=confirm)
    return edits


def _enter_counter(line: SheetLine) -> Procedure[Edits]:
    was, allowed = line.value or Count(0), range(MAX_COUNT + 1)
    field = Number("now", "Now", was.now, allowed, fix=line.fix)
    now = yield replace(field, new_row=True, caption=line.name or "New counter")
    yield Onward("Maximum")
    most = yield Number(
        "most", "At most", was.most or 0, allowed, fix=line.fix, words={0: ("At most", "any")}
    )
    yield Ready("Counter", confirm="Save" if line.name else "Name it")
    name = line.name or (yield _spell("Name the counter", line))
    return line._replace(name=name).set_to(Count(now, max(now, most) if most else None))


def _enter_label(line: SheetLine) -> Procedure[Edits]:
    yield Ready("Label", review=(Row(line.sheet.name), Row(*line.label)), confirm="Type it")
    stem = f"{line.name.partition(':')[0]}: " if isinstance(line.group, Scores) and line.group.several else ""
    label = yield _spell("Type its label", line, stem)
    return line.sheet.rename(line.group, line.name, stem + label)


def _spell(ask: str, line: SheetLine, stem: str = "") -> Spell:
    taken = (name.removeprefix(stem) for name in line.sheet.values(line.group) if name.startswith(stem))
    return Spell("label", ask, taken=tuple(taken))
