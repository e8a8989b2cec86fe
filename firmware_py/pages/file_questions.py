"""What the box asks when an edit of the table file could mean two things."""

from collections.abc import Callable, Sequence
from functools import partial

from firmware_py.config.toml_file import Mistake
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Go
from firmware_py.pages.stack import PageStack
from firmware_py.roster.difference import Difference, Doubt
from rules.steps import Choice
from rules.words import Lines, Row, Text


def bad_table_file(mistake: Mistake) -> tuple[str, str]:
    return "Bad table file", f"{mistake.discreetly} The characters stay as they were."


def ask_about(
    edit: Difference, stack: PageStack, new_campaign: Go, take_in: Callable[[Sequence[Doubt]], None]
) -> None:
    """Nothing else works until any are answered, and nothing is recorded until the last one is."""
    doubts = edit.doubts()

    def ask(shows: Lines, no: tuple[str, Go], yes: tuple[str, Go], back: Go | None) -> None:
        choice = Choice("file", None, shows, no=no[0], yes=yes[0])
        page = ChoicePage(choice, lambda decision: (yes if decision.yes else no)[1](), back)
        page.modal = True
        stack.reset(page)

    def about_group() -> None:
        shows = (
            Row("A new campaign?", bold=True),
            Text(f"{len(edit.gone)} players have gone from the table file. A new one has empty sheets."),
        )
        ask(shows, ("No", partial(about_name, 0, ())), ("Yes, new", new_campaign), None)

    def about_name(place: int, same: tuple[Doubt, ...]) -> None:
        if place == len(doubts):
            take_in(same)
            return
        doubt = doubts[place]
        shows = (
            Row("The same character?", bold=True),
            Row(doubt.sheet.name if doubt.sheet.met else "An unmet NPC", "has gone"),
            Row(doubt.name if doubt.sheet.met else f"Name {doubt.place} in the file", "is new"),
            Text("If so, the sheet carries on."),
        )
        no, yes = partial(about_name, place + 1, same), partial(about_name, place + 1, (*same, doubt))
        ask(shows, ("No", no), ("Yes, same", yes), first if place or edit.may_be_another_group else None)

    first: Go = about_group if edit.may_be_another_group else partial(about_name, 0, ())
    first()
