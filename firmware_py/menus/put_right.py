"""The repairs that the last play allows."""

from functools import partial

from firmware_py.menus.confirm import confirm
from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page, go
from firmware_py.pages.result import NoticePage
from firmware_py.runner import repairs
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Values
from rules.steps import Offer
from rules.words import Banner, Text


def put_right_menu(navigator: Navigator) -> Page:
    campaign, push, pop = navigator.campaign, navigator.stack.push, navigator.stack.pop
    stored = campaign.journal.snapshot.play
    if stored is None:
        return NoticePage("Put right", "There is no roll to put right.", lambda key: go(pop), "back")
    name = f"#{stored.id:04d} {stored.title}"
    items = {}
    # Once a bid is sealed, the round must be finished or the whole roll voided.
    if not navigator.mid_round and (play := campaign.last_play()):
        if repairs.correctables(play):
            items["1"] = Item("Correct a number", lambda: push(_numbers(navigator, play)))
        if repairs.can_take_back(play):
            items["2"] = Item(
                "Take back a choice", lambda: navigator.show(repairs.take_back(campaign.runner, play))
            )
        if isinstance(play.run.waiting, Offer):  # A stray digit must not cost anyone what the result offered.
            items["4"] = Item("Back to its result", lambda: navigator.show(play))

    def void() -> None:
        repairs.void(campaign.journal)
        navigator.done((Banner("VOID"), Text(f"{name} does not count.")))

    detail = f"{name} will not count. The void is printed and counted."
    items["3"] = Item("Void it", lambda: push(confirm("VOID IT?", detail, void, pop)))
    return ListPage(f"Put right: {name}", [dict(sorted(items.items()))], pop)


def _numbers(navigator: Navigator, play: Play) -> Page:
    stack = navigator.stack

    def submit(target: repairs.Correctable, values: Values) -> None:
        if values == play.answers[target.answer][1]:
            stack.uncover()
        elif (correction := repairs.correction(play, target, values)) is None:
            navigator.notify("Not corrected", "That would undo a reveal or need other dice. Void it instead.")
        elif correction.new_terms:
            detail = "Choices made before the reveal will stand, at the new cost."
            stack.pop()
            stack.push(confirm("ALL AGREE?", detail, partial(apply, correction), stack.pop))
        else:
            apply(correction)

    def apply(correction: repairs.Correction) -> None:
        navigator.show(repairs.correct(navigator.campaign.runner, correction))

    def edit(target: repairs.Correctable) -> None:
        build = partial(play.form, place=target.answer)
        values = play.answers[target.answer][1]
        form = FormPage(build, partial(submit, target), stack.pop, values=values, only=target.place)
        stack.push(form)

    items = [
        Item(label, partial(edit, target), value)
        for target in repairs.correctables(play)
        for label, value in [repairs.described(target.slot)]
    ]
    return numbered("The dice stand", items, stack.pop)
