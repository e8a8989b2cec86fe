"""The repairs that the last roll, and what was done after it, allow."""

from functools import partial

from firmware_py.pages.bids import BidPage
from firmware_py.pages.form import FormPage
from firmware_py.pages.form_state import FormState
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Item
from firmware_py.record.snapshot import StoredPlay
from firmware_py.runner import history, repairs
from firmware_py.runner.play import Play
from firmware_py.runner.repairs import Correctable, Correction
from firmware_py.runner.replay import Form, Values
from rules.steps import Offer, Ready, Throw
from rules.words import Banner, Text


def put_right_menu(navigator: Navigator) -> None:
    """It is about the game's last roll, except that 3 voids a booking or the like that came after it."""
    snapshot = navigator.campaign.journal.snapshot
    if snapshot.play is None:
        navigator.stack.explain("Nothing to fix", "There is no roll to put right.")
        return
    plays = [snapshot.play] if snapshot.unfinished else snapshot.plays
    own = [each for each in plays if not each.incidental] or plays[-1:]
    roll = next((each for each in own if each.is_roll), own[-1])
    _menu(navigator, roll, own[-1], plays)


def _menu(navigator: Navigator, stored: StoredPlay, last: StoredPlay, plays: list[StoredPlay]) -> None:
    items = {"3": Item(f"Void {'it' if last is stored else last.title}", partial(_void, navigator, last))}
    if last is not stored:
        items["6"] = Item("Void the roll", partial(_void, navigator, stored))
    if play := history.load(navigator.campaign.journal.snapshot, stored):
        items |= _repairs(navigator, play)
    if len(plays) > 1:
        listed = [Item(p.title, partial(_menu, navigator, p, p, []), f"#{p.id:04d}") for p in reversed(plays)]
        items["7"] = Item("Something else", partial(navigator.stack.choose, "Put which right?", listed))
    navigator.stack.choose(stored.name, dict(sorted(items.items())))


def _repairs(navigator: Navigator, play: Play) -> dict[str, Item]:
    runner, stack = navigator.campaign.runner, navigator.stack
    mid_round = isinstance(stack.bottom, BidPage) and stack.bottom.sealed
    last_round = repairs.bids_to_repeat(play)

    def bid_again() -> None:
        if mid_round or last_round is None:
            repairs.void_bids(runner.journal, play.id or 0, "All agree to bid this round again.")
            navigator.show(play)
        else:
            navigator.show(repairs.bid_again(runner, play, last_round))

    detail = "Everyone bids that round again. The dice stand, and the slip says so."
    bids = {"5": Item("Bid again", partial(stack.confirm, "Do all agree?", detail, bid_again))}
    if mid_round:  # Once a bid is sealed, the round must be finished, begun again or voided.
        return bids
    items = {} if last_round is None else bids
    if numbers := [_number(navigator, play, target) for target in repairs.correctables(play)]:
        items["1"] = Item("Fix a number, seat or die", partial(stack.choose, "What was wrong?", numbers))
    reopened, place = stack.bottom.reopened
    if places := repairs.choices(play, place if reopened == play.id else play.recorded):
        items["2"] = Item("Take back a choice", partial(_take_back, navigator, play, places[-1]))
    if runner.offer(play) or play.run.sequels:  # A stray digit must not cost anyone what the result offered.
        items["4"] = Item("Back to its result", lambda: navigator.show(play))
    return items


def _take_back(navigator: Navigator, play: Play, place: int) -> None:
    """To leave a result's offer untaken is itself another answer, so that is recorded at once."""
    if offers := [at for at in (place - 1, place) if isinstance(play.run.asked[at], Offer)]:
        navigator.show(repairs.choose_again(navigator.campaign.runner, play, offers[-1]))
    else:
        navigator.reopen(play, place)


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

    detail = f"{stored.name} will not count. {' '.join(warnings) or 'The paper will say so.'}"
    navigator.stack.confirm("Void it?", detail, void)


def _tried(play: Play, target: Correctable, values: Values) -> tuple[Correction | None, str]:
    """The correction and what it does to the dice, or else why it cannot be made."""
    if name := repairs.displaced(play, target, values):
        return None, f"{name} is already in it."
    if (correction := repairs.correction(play, target, values)) is None:
        return None, "That would undo a later step."
    run = correction.play.run
    if run.tops_up and isinstance(run.waiting, Throw):
        more = sum(hand.count for hand in run.waiting.hands)
        return correction, f"The dice stand, and  {more} more {'is' if more == 1 else 'are'} thrown."
    if extra := len(correction.set_aside):
        return correction, f"The dice stand, but  {extra} {'is' if extra == 1 else 'are'} set aside."
    return correction, "The dice stand."


def _number(navigator: Navigator, play: Play, target: Correctable) -> Item:
    stack, campaign = navigator.stack, navigator.campaign

    def build(draft: Values) -> Form:
        """Odds would suggest that the dice are to be thrown again, so their fate is shown instead."""
        form = play.form(draft, target.answer)
        fate = (Text(_tried(play, target, form.values)[1]),) if form.missing is None else ()
        return form._replace(ready=Ready("Correct", prompt=fate, filled=True, confirm="Correct it"))

    def submit(values: Values) -> None:
        correction, words = _tried(play, target, values)
        if values == target.form.values:
            stack.uncover()
        elif correction is None:
            navigator.notify("Not corrected", f"{words} Void it instead: # 9 3")
        else:
            after = history.run_again(campaign.journal.snapshot, play.id or 0, correction.play.run.ledger)
            terms = ["Choices made before the reveal will stand, at the new cost."] * correction.new_terms
            if detail := " ".join(terms + _voided_too(after.fallen)):
                stack.pop()
                stack.confirm("Do all agree?", detail, partial(apply, correction))
            else:
                apply(correction)

    def apply(correction: Correction) -> None:
        navigator.show(repairs.correct(campaign.runner, correction))

    state = FormState(build, target.draft, target.place, pinned=True)
    label, value = repairs.described(play, target.slot)
    return Item(label, lambda: stack.push(FormPage(state, submit, stack.pop, play.table)), value)
