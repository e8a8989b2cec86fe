"""Typing a character's scores."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import Item, numbered
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from firmware_py.runner import replay
from rules.groups import Scores
from rules.sheet import Edit, Sheet
from rules.steps import Button, Number, Procedure, Ready, Switch

_PER_ROW = 3


def scores_page(
    stack: PageStack, sheet: Sheet, groups: Sequence[Scores], keep: Callable[[list[Edit]], None]
) -> Page:
    """All of a group's scores are one form, so that they print on one slip."""

    def form(group: Scores) -> Page:
        values = sheet.group(group.key)
        names = list(dict.fromkeys((*group.names, *values)))

        def enter() -> Procedure[None]:
            for place, name in enumerate(names):
                label, _, detail = name.partition(": ")
                yield Number(
                    name,
                    label,
                    values.get(name),
                    group.allowed,
                    optional=True,
                    new_row=place % _PER_ROW == 0,
                    caption=sheet.name,
                    ask=detail,
                )
                yield Switch(f"after {name}", Button.PUSH, ("Next",), early=True)
            yield Ready(group.key.capitalize(), confirm="Save", filled=True)

        def submit(typed: replay.Values) -> None:
            keep([sheet.edit(group.key, name, typed[name]) for name in names if typed[name] is not None])

        return FormPage(lambda draft: replay.form_of(enter(), draft), submit, stack.pop, cursor=0)

    if len(groups) == 1:
        return form(groups[0])
    items = [
        Item(each.key.capitalize(), partial(lambda group: stack.push(form(group)), each)) for each in groups
    ]
    return numbered("Which scores?", items, stack.pop)
