"""The repairs that the last play allows."""

from functools import partial

from firmware_py.app.session import Session
from firmware_py.menus.confirm import confirm
from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.page import Go, Page
from firmware_py.pages.result import NoticePage
from firmware_py.runner import repairs
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Values
from rules.steps import Offer
from rules.words import Banner, Text


def put_right_menu(session: Session, back: Go) -> Page:
    def reopen() -> None:
        session.cover(page)

    def dismiss(key: object) -> bool:
        back()
        return True

    stored = session.journal.snapshot.play
    if stored is None:
        return NoticePage("Put right", "There is no roll to put right.", dismiss, "back")
    name = f"#{stored['id']:04d} {stored['action']}"
    items = {}
    # Once a bid is sealed, the round must be finished or the whole roll voided.
    if not session.mid_round and (play := session.last_play()):
        if repairs.correctables(play):
            items["1"] = Item("Correct a number", lambda: session.cover(_numbers(session, play, reopen)))
        if repairs.can_take_back(play):
            items["2"] = Item(
                "Take back a choice", lambda: session.flow().go(repairs.take_back(session.runner, play))
            )
        if isinstance(play.run.waiting, Offer):  # A stray digit must not cost anyone what the result offered.
            items["4"] = Item("Back to its result", lambda: session.flow().go(play))

    def void() -> None:
        repairs.void(session.journal)
        session.done((Banner("VOID"), Text(f"{name} does not count.")))

    detail = f"{name} will not count. The void is printed and counted."
    items["3"] = Item("Void it", lambda: session.cover(confirm("VOID IT?", detail, void, reopen)))
    page: Page = ListPage(f"Put right: {name}", [dict(sorted(items.items()))], back)
    return page


def _numbers(session: Session, play: Play, back: Go) -> Page:
    def submit(target: repairs.Correctable, values: Values) -> None:
        if values == play.answers[target.answer][1]:
            session.uncover()
        elif (correction := repairs.correction(play, target, values)) is None:
            session.notify("Not corrected", "That would undo a reveal or need other dice. Void it instead.")
        elif correction.new_terms:
            detail = "Choices made before the reveal will stand, at the new cost."
            session.cover(
                confirm("ALL AGREE?", detail, partial(apply, correction), partial(session.cover, page))
            )
        else:
            apply(correction)

    def apply(correction: repairs.Correction) -> None:
        session.flow().go(repairs.correct(session.runner, correction))

    def edit(target: repairs.Correctable) -> None:
        build = partial(play.form, place=target.answer)
        values = play.answers[target.answer][1]
        form = FormPage(
            build, partial(submit, target), lambda: session.cover(page), values=values, only=target.place
        )
        session.cover(form)

    items = [
        Item(label, partial(edit, target), value)
        for target in repairs.correctables(play)
        for label, value in [repairs.described(target.slot)]
    ]
    page = numbered("The dice stand", items, back)
    return page
