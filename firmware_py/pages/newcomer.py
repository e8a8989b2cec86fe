"""Making an NPC from a form's seat field, for someone who turns up unplanned."""

from functools import partial

from firmware_py.campaign.campaign import Campaign
from firmware_py.pages.flow import Flow
from firmware_py.pages.form import Newcomer
from firmware_py.pages.naming import NamePage
from firmware_py.pages.page import Go
from firmware_py.pages.stack import PageStack
from firmware_py.roster import roster
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Values
from hw.keys import Key
from rules.steps import Field
from rules.table import GM


def newcomer(campaign: Campaign, stack: PageStack, flow: Flow, play: Play) -> Newcomer:
    """The NPC is named and seated, and the form goes on from where it was with their seat typed in."""
    runner, table = campaign.runner, play.table

    def offer(draft: Values, cursor: int, field: Field) -> Go | None:
        empty = [seat for seat in field.allowed if seat != GM and not table.character(seat)]
        if not empty:
            return None
        return partial(ask, draft, cursor, empty)

    def ask(draft: Values, cursor: int, empty: list[int]) -> None:
        # Players fill the seats from 1, and a seat with no name may still have somebody playing in it.
        seat = max(empty, key=lambda seat: (table.sheet(seat).blank, seat))
        submit = partial(make, draft, cursor, seat)
        stack.push(NamePage(f"Name the NPC in seat {seat}", submit, stack.pop, done=f"To seat {seat}"))

    def make(draft: Values, cursor: int, seat: int, name: str) -> str | None:
        if refusal := roster.refusal(table, name):
            return refusal
        campaign.edit(edits := roster.joining(next(roster.numbers(table)), name))
        runner.answer(campaign.seating(edits[0].who), "form", {"seat": seat})
        flow.go(runner.start(play.game, play.action).rerun(play.answers), draft, cursor)
        stack.top.press(Key(str(seat)))
        return None

    return offer
