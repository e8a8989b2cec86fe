"""The repairs that the last roll, and what was done after it, allow."""

from functools import partial

from firmware_py.campaign import evening
from firmware_py.menus.confirm import confirm
from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page, go
from firmware_py.pages.result import NoticePage
from firmware_py.record.stored_play import StoredPlay
from firmware_py.runner import history, repairs
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Values
from rules.steps import Offer, Throw
from rules.words import Banner, Text

_LONGEST_VALUE = 8


def put_right_menu(navigator: Navigator) -> Page:
    """It is about the game's last roll, except that 3 voids a booking or the like that came after it."""
    snapshot, stack = navigator.campaign.journal.snapshot, navigator.stack
    if snapshot.play is None:
        return NoticePage(
            "Nothing to fix", "There is no roll to put right.", lambda key: go(stack.pop), "Back"
        )
    if snapshot.unfinished:
        return _menu(navigator, snapshot.play, snapshot.play, [])
    own = [each for each in snapshot.plays if not each.incidental] or snapshot.plays[-1:]
    roll = next((each for each in own if each.is_roll), own[-1])
    return _menu(navigator, roll, own[-1], snapshot.plays if len(snapshot.plays) > 1 else [])


def _menu(navigator: Navigator, stored: StoredPlay, last: StoredPlay, others: list[StoredPlay]) -> Page:
    campaign, push, pop = navigator.campaign, navigator.stack.push, navigator.stack.pop
    items = {
        "3": Item(
            f"Void #{last.id:04d}" if last is not stored else "Void it", partial(_void, navigator, last)
        )
    }
    if last is not stored:
        items["3"] = Item(f"Void {last.title}", partial(_void, navigator, last))
        items["6"] = Item("Void the roll", partial(_void, navigator, stored))
    if play := history.load(campaign.journal.snapshot, stored):
        items |= _repairs(navigator, play)
    if others:
        listed = [
            Item(
                each.title, partial(lambda one: push(_menu(navigator, one, one, [])), each), f"#{each.id:04d}"
            )
            for each in reversed(others)
        ]
        items["7"] = Item("Something else", lambda: push(numbered("Put which right?", listed, pop)))
    return ListPage(stored.name, dict(sorted(items.items())), pop)


def _repairs(navigator: Navigator, play: Play) -> dict[str, Item]:
    runner, stack = navigator.campaign.runner, navigator.stack

    def ask_all(again: partial[Play]) -> Item:
        detail = "Everyone bids that round again. The dice stand, and the slip says so."
        return Item(
            "Bid again",
            lambda: stack.push(confirm("Do all agree?", detail, lambda: navigator.show(again()), stack.pop)),
        )

    def unseal() -> Play:
        evening.void_bids(runner.journal, play.id or 0, "All agree to bid this round again.")
        return play

    if navigator.mid_round:  # Once a bid is sealed, the round must be finished, begun again or voided.
        return {"5": ask_all(partial(unseal))}
    items = {}
    if repairs.correctables(play):
        items["1"] = Item("Fix a number, seat or die", lambda: stack.push(_numbers(navigator, play)))
    reopened, place = stack.bottom.reopened
    if places := repairs.choices(play, place if reopened == play.id else play.recorded):
        items["2"] = Item("Take back a choice", partial(_take_back, navigator, play, places[-1]))
    if runner.offer(play) or play.run.sequels:  # A stray digit must not cost anyone what the result offered.
        items["4"] = Item("Back to its result", lambda: navigator.show(play))
    if (answer := repairs.bids_to_repeat(play)) is not None:
        items["5"] = ask_all(partial(repairs.bid_again, runner, play, answer))
    return items


def _take_back(navigator: Navigator, play: Play, place: int) -> None:
    """To leave a result's offer untaken is itself another answer, so that is recorded at once."""
    if offers := [at for at in (place - 1, place) if isinstance(play.run.asked[at], Offer)]:
        navigator.show(repairs.choose_again(navigator.campaign.runner, play, offers[-1]))
    else:
        navigator.flow().reopen(play, place)


def _voided_too(plays: list[StoredPlay]) -> list[str]:
    """A warning for each that has shown a secret."""
    return [f"{each.name} is voided too, and has shown {each.secret}." for each in plays if each.secret]


def _void(navigator: Navigator, stored: StoredPlay) -> None:
    campaign = navigator.campaign
    warnings = [f"It has shown {stored.secret}."] if stored.secret else []
    warnings += _voided_too(repairs.without(campaign.journal, stored).fallen)

    def void() -> None:
        changed = repairs.void(campaign.journal, stored)
        navigator.done((Banner("VOID"), Text(f"{stored.name} does not count."), *changed))

    detail = " ".join(warnings) or "The paper will say so."
    navigator.stack.push(
        confirm("Void it?", f"{stored.name} will not count. {detail}", void, navigator.stack.pop)
    )


def _fate_of_dice(play: Play, target: repairs.Correctable, values: Values) -> str:
    if name := repairs.displaced(play, target, values):
        return f"{name} is already in it."
    if (correction := repairs.correction(play, target, values)) is None:
        return "That would need a void."
    run = correction.play.run
    if run.tops_up and isinstance(run.waiting, Throw):
        more = sum(hand.count for hand in run.waiting.hands)
        return f"The dice stand, and  {more} more {'is' if more == 1 else 'are'} thrown."
    if extra := len(correction.set_aside):
        return f"The dice stand, but  {extra} {'is' if extra == 1 else 'are'} set aside."
    return "The dice stand."


def _numbers(navigator: Navigator, play: Play) -> Page:
    stack = navigator.stack

    def submit(target: repairs.Correctable, values: Values) -> None:
        if values == target.form.values:
            stack.uncover()
        elif name := repairs.displaced(play, target, values):
            navigator.notify("Not corrected", f"{name} is already in it.")
        elif (correction := repairs.correction(play, target, values)) is None:
            navigator.notify(
                "Not corrected", "That would undo a reveal or a later throw. Void it instead: # 9 3"
            )
        elif detail := " ".join(warnings(correction)):
            stack.pop()
            stack.push(confirm("Do all agree?", detail, partial(apply, correction), stack.pop))
        else:
            apply(correction)

    def warnings(correction: repairs.Correction) -> list[str]:
        journal, ledger = navigator.campaign.journal, correction.play.run.ledger
        terms = ["Choices made before the reveal will stand, at the new cost."] * correction.new_terms
        return terms + _voided_too(history.run_again(journal.snapshot, play.id or 0, ledger).fallen)

    def apply(correction: repairs.Correction) -> None:
        navigator.show(repairs.correct(navigator.campaign.runner, correction))

    def edit(target: repairs.Correctable) -> None:
        build, values = partial(play.form, place=target.answer), target.draft
        done, fate = partial(submit, target), partial(_fate_of_dice, play, target)
        page = FormPage(build, done, stack.pop, values=values, only=target.place, fate=fate, table=play.table)
        stack.push(page)

    def item(target: repairs.Correctable) -> Item:
        """A list may shorten a label but never a value, so a long name goes with the label."""
        label, value = repairs.described(play, target.slot)
        if len(value) > _LONGEST_VALUE:
            label, value = f"{label}: {value}", ""
        return Item(label, partial(edit, target), value)

    return numbered("What was wrong?", [*map(item, repairs.correctables(play))], stack.pop)
