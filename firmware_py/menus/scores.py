"""Typing a character's scores."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import Item, numbered
from firmware_py.pages.page import Page
from firmware_py.pages.stack import PageStack
from firmware_py.roster.roster import Member, Values
from firmware_py.runner import replay
from rules.game import Scores
from rules.steps import Button, Field, Procedure, Ready, Switch

_PER_ROW = 3


def scores_page(
    stack: PageStack, member: Member, groups: Sequence[Scores], keep: Callable[[Values], None]
) -> Page:
    """All of a group's scores are one form, so that they print on one slip."""

    def form(group: Scores) -> Page:
        values = member.details.values
        names = list(dict.fromkeys((*group.names, *(name for each, name in values if each == group.group))))

        def enter() -> Procedure[None]:
            for place, name in enumerate(names):
                was = values.get((group.group, name))
                label, _, detail = name.partition(": ")
                default = was if isinstance(was, int) else None
                yield Field(
                    name,
                    label,
                    default,
                    group.allowed,
                    optional=True,
                    new_row=place % _PER_ROW == 0,
                    caption=member.name,
                    ask=detail,
                )
                yield Switch(f"after {name}", Button.PUSH, ("Next",), early=True)
            yield Ready(group.group.capitalize(), confirm="Save", filled=True)

        def submit(typed: replay.Values) -> None:
            keep({**values, **{(group.group, n): score for n in names if (score := typed[n]) is not None}})

        return FormPage(lambda draft: replay.form_of(enter(), draft), submit, stack.pop, cursor=0)

    if len(groups) == 1:
        return form(groups[0])
    items = [
        Item(each.group.capitalize(), partial(lambda group: stack.push(form(group)), each)) for each in groups
    ]
    return numbered("Which scores?", items, stack.pop)
