"""A form for each kind of value on a sheet. Each asks for the new value, and returns the edits for it."""

from dataclasses import replace
from typing import Any

from rules import wounds
from rules.counters import COUNTERS, MAX_COUNT, Count
from rules.groups import Gear, Scores
from rules.sheet import Edits, Sheet
from rules.sheet_lines import SheetLine
from rules.steps import Button, Mode, Number, Onward, Procedure, Ready, Spell
from rules.words import Row, Text, texts

_PER_ROW = 3
# ROLL asks about a number that is both above this and more than _USUAL_GROWTH times the old number.
_USUAL_MOST = 99
_USUAL_GROWTH = 3


def enter_words(line: SheetLine) -> Procedure[Edits]:
    was = line.value or ""
    yield Ready(line.group.singular.capitalize(), review=(Text(was or "None yet"),), confirm="Type it")
    words = yield Spell("words", f"Type the {line.group.singular}", was, "None")
    return line.set_to(words)


def enter_gear(line: SheetLine, group: Gear[Any]) -> Procedure[Edits]:
    value = yield from group.enter(line.name, line.value)
    name = line.name or (yield _ask_name(f"Name the {group.singular}", line))
    return line._replace(name=name).set_to(value)


def enter_scores(sheet: Sheet, group: Scores) -> Procedure[Edits]:
    """Ask for a whole group in one form, so that a new character is quick to make and prints on one slip."""
    edits = []
    for index, name in enumerate(dict.fromkeys((*group.names, *sheet.values(group)))):
        line = SheetLine(sheet, group, name)
        field = Number(f"score {name}", name, line.value, group.range_of(name), optional=True)
        score = yield replace(field, new_row=index % _PER_ROW == 0, caption=sheet.name)
        yield Onward("Next score")
        edits += line.set_to(score)
    yield Ready(group.key.capitalize(), confirm="Save", filled=bool(edits))
    return edits


def _added(line: SheetLine, amount: int) -> Edits:
    """The edits that add to a line. Damage and healing count as wounds, so that the players see them."""
    sheet, group, name = line
    if group is COUNTERS and wounds.is_in_the_open(sheet, name, -amount):
        return wounds.wound(sheet, name, -amount)
    return sheet.add(group, name, amount)


def enter_amount(line: SheetLine, *, ticks: bool = False) -> Procedure[Edits]:
    """Ask for a change to a score or a counter.

    Digits set it. After PUSH they add and after GIVE they take away, and 1 needs no digit. If it `ticks`,
    as a clock does, ROLL with nothing typed adds 1.
    """
    sheet, group, name = line
    if isinstance(group, Scores):
        was = line.value or 0
        allowed = group.range_of(name)
    else:
        was = line.value.now
        allowed = range((line.value.most or MAX_COUNT) + 1)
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
    else:
        typed = yield (replace(field, default=None, optional=True) if ticks else field)
        if typed is None:
            edits = _added(line, 1)
            confirm = "Add 1"
        else:
            edits = line.set_to(typed if isinstance(group, Scores) else line.value.set_to(typed))
    now = sheet.after(edits).get(group, name) or 0
    remark = group.remark(name, now) if isinstance(group, Scores) and now else ""
    change = Text(f"{group.words(line.value or 0)} -> {group.words(now)}")
    yield Ready(name, notes=(change, *texts(remark, small=True)), confirm=confirm)
    return edits


def enter_counter(line: SheetLine) -> Procedure[Edits]:
    """Ask for a counter's number and its maximum, where 0 means none, and then for a new counter's name."""
    was = line.value or Count(0)
    allowed = range(MAX_COUNT + 1)
    now = yield Number(
        "now", "Now", was.now, allowed, fix=line.fix, new_row=True, caption=line.name or "New counter"
    )
    yield Onward("Maximum")
    most = yield Number(
        "most", "At most", was.most or 0, allowed, fix=line.fix, words={0: ("At most", "any")}
    )
    yield Ready("Counter", confirm="Save" if line.name else "Name it")
    name = line.name or (yield _ask_name("Name the counter", line))
    return line._replace(name=name).set_to(Count(now, max(now, most) if most else None))


def enter_label(line: SheetLine) -> Procedure[Edits]:
    """Ask for a line's new name. A score that may come several times keeps its stem, as in "Faith: luck"."""
    yield Ready("Label", review=(Row(line.sheet.name), Row(*line.label)), confirm="Type it")
    stem = f"{line.name.partition(':')[0]}: " if isinstance(line.group, Scores) and line.group.several else ""
    label = yield _ask_name("Type its label", line, stem)
    return line.sheet.rename(line.group, line.name, stem + label)


def _ask_name(ask: str, line: SheetLine, stem: str = "") -> Spell:
    """The question for a name to follow `stem`. It refuses any that the line's group has already."""
    taken = (name.removeprefix(stem) for name in line.sheet.values(line.group) if name.startswith(stem))
    return Spell("label", ask, taken=tuple(taken))
