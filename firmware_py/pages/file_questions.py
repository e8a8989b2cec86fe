"""What the box asks when an edit of the table file could mean two things."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress

from firmware_py.config.toml_file import Mistake
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Go
from firmware_py.pages.stack import PageStack
from firmware_py.roster.difference import Difference, Doubt
from rules.steps import Choice
from rules.words import Row, Text


def bad_table_file(mistake: Mistake) -> tuple[str, str]:
    return "Bad table file", f"{mistake.discreetly} The characters stay as they were."


def ask_about(
    edit: Difference, stack: PageStack, new_campaign: Go, take_in: Callable[[Sequence[Doubt]], None]
) -> None:
    """Nothing else works until any are answered, and nothing is recorded until the last one is."""
    doubts = edit.doubts()
    about_group = [_about_group(len(edit.gone))] if edit.may_be_another_group else []
    questions = [*about_group, *map(_about_name, doubts)]

    def ask(*answers: bool) -> None:
        if about_group and answers == (True,):
            new_campaign()
        elif len(answers) == len(questions):
            take_in([*compress(doubts, answers[len(about_group) :])])
        else:
            back = partial(ask, *answers[:-1]) if answers else None
            page = ChoicePage(questions[len(answers)], lambda decision: ask(*answers, decision.yes), back)
            page.modal = True
            stack.reset(page)

    ask()


def _about_group(gone: int) -> Choice:
    detail = Text(f"{gone} players have gone from the table file. A new one has empty sheets.")
    return Choice("file", None, (Row("A new campaign?", bold=True), detail), no="No", yes="Yes, new")


def _about_name(doubt: Doubt) -> Choice:
    shows = (
        Row("The same character?", bold=True),
        Row(doubt.sheet.name if doubt.sheet.met else "An unmet NPC", "has gone"),
        Row(doubt.name if doubt.sheet.met else f"Name {doubt.place} in the file", "is new"),
        Text("If so, the sheet carries on."),
    )
    return Choice("file", None, shows, no="No", yes="Yes, same")
