"""The repairs that the evening's plays allow."""

from collections.abc import Sequence
from functools import partial

from firmware_py.forms.state import FormState
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.form import FormPage
from firmware_py.pages.page import Item
from firmware_py.record.history import StoredPlay
from firmware_py.runner import repairs, voids
from firmware_py.runner.play import Play
from firmware_py.runner.repairs import Correctable, Correction
from firmware_py.runner.replay import Form, Values
from firmware_py.screen.view import Style
from hw.keys import Key
from rules.edits import Reveal
from rules.steps import Bids, Choice, Offer, Pick, Ready, Throw
from rules.words import Banner, Row, Text, texts

_AT_A_TIME = 9


def put_right_menu(navigator: Navigator) -> None:
    """It is about the game's last roll, except that 3 voids a booking or the like that came after it."""
    history = navigator.campaign.runner.history
    # Nothing else can be put right while a play waits for an answer.
    plays = [history.open_play] if history.open_play else sorted(history.plays, key=lambda each: -each.id)
    if not plays:
        navigator.stack.explain("Nothing to fix", "There is no roll to put right.")
        return
    own = [each for each in plays if not _is_beside_the_game(each)] or plays
    last, roll = own[0], next((each for each in own if each.hands), own[0])
    items = _items(navigator, roll)
    if last is not roll:
        items["3"] = Item(f"Void: {last.who or last.title}", partial(_void, navigator, last))
    if any_roll := next((each for each in (roll, *plays) if each.hands), None):
        items["6"] = Item("Void the roll", partial(_void, navigator, any_roll))
    items["7"] = Item("Fix an earlier one", partial(_list, navigator, plays))
    said_already = ["6"] if last is any_roll else []
    earlier = {Key.ROLL: items["7"]._replace(label="Earlier")}  # Its line may be on the second screen.
    navigator.stack.choose(roll.name, dict(sorted(items.items())), earlier, unlisted=said_already)


def _is_beside_the_game(play: StoredPlay) -> bool:
    """Plain dice are, until they come off a counter."""
    return play.incidental and all(isinstance(edit, Reveal) for edit in play.edits)


def _list(navigator: Navigator, plays: Sequence[StoredPlay]) -> None:
    def choose(play: StoredPlay) -> None:
        navigator.stack.choose(play.name, dict(sorted(_items(navigator, play).items())))

    items = [Item(each.who or each.title, partial(choose, each), each.result) for each in plays[:_AT_A_TIME]]
    earlier = plays[_AT_A_TIME:]
    buttons = {Key.ROLL: Item("Earlier", partial(_list, navigator, earlier))} if earlier else {}
    navigator.stack.choose("Put right which?", items, buttons)


def _items(navigator: Navigator, stored: StoredPlay) -> dict[str, Item]:
    items = {"3": Item("Void it", partial(_void, navigator, stored))}
    if play := Play.load(navigator.campaign.runner.history, stored):
        items |= _repairs(navigator, play)
    return items


def _repairs(navigator: Navigator, play: Play) -> dict[str, Item]:
    runner, stack = navigator.campaign.runner, navigator.stack
    mid_round = isinstance(stack.bottom, BidPage) and stack.bottom.sealed
    last_round = None if runner.is_overtaken(play) else repairs.bids_to_repeat(play)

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
    if places := repairs.choices(play, place if reopened == play.id else play.answers_recorded):
        items["2"] = Item(
            _what_is_taken_back(play, places[-1]), partial(_take_back, navigator, play, places[-1])
        )
    if runner.follow_ups(play) or play.run.sequels:  # A stray digit must not cost anyone what was offered.
        items["4"] = Item("Back to its result", lambda: navigator.show(runner.brought_forward(play)))
    return items


def _offer_before(play: Play, place: int) -> int | None:
    """Where the follow-up that has this answer was picked, if one has it."""
    places = range(play.run.firm, place + 1)
    return max((at for at in places if isinstance(play.run.asked[at], Offer)), default=None)


def _what_is_taken_back(play: Play, place: int) -> str:
    if (at := _offer_before(play, place)) is not None and isinstance(offer := play.run.asked[at], Offer):
        labels = {each.name: each.label for each in offer.follow_ups}
        return f"Take back: {labels[play.answers[at][1]]}"
    return "Take back a choice"


def _take_back(navigator: Navigator, play: Play, place: int) -> None:
    """To leave a follow-up untaken is itself another answer, so that is recorded at once."""
    runner, asked, offer = navigator.campaign.runner, play.run.asked, _offer_before(play, place)
    if offer is None:
        navigator.reopen(play, place)
        return
    result = repairs.choose_again(runner, play, offer)
    # Whoever picked the wrong line of a list wants the right one next.
    wrong_line = offer < place and isinstance(asked[place], Pick)
    navigator.show(result.rerun(play.answers[:place]) if wrong_line else result)


def _void(navigator: Navigator, stored: StoredPlay) -> None:
    campaign, stack = navigator.campaign, navigator.stack

    def void() -> None:
        changed = voids.void(campaign.journal, stored)
        navigator.done((Banner("VOID"), Text(f"{stored.name} does not count."), *changed))

    has_later_rolls = any(each.hands and each.id > stored.id for each in campaign.runner.history.plays)
    shows = (
        Row(f"Void {stored.who or stored.title}?", bold=True),
        *texts(stored.secret and f"It has shown {stored.secret}."),
        *(voids.preview(campaign.journal, stored) or texts("No sheet changes.")),
        Text("Later rolls stand." if has_later_rolls else "The paper will say so.", small=True),
    )
    choice = Choice("void", None, shows, no="Keep", yes="Void")
    stack.push(ChoicePage(choice, lambda said: void() if said.yes else stack.pop(), stack.pop, Style.LARGE))


def _tried(play: Play, target: Correctable, values: Values, *, late: bool) -> tuple[Correction | None, str]:
    """The correction and what it does to the dice, or else why it cannot be made.

    It is `late` if a later roll has been thrown.
    """
    if name := repairs.displaced(play, target, values):
        return None, f"{name} is already in it."
    if (correction := repairs.correction(play, target, values)) is None:
        return None, "That would undo a later step."
    run = correction.play.run
    if late and isinstance(run.waiting, Throw | Bids):
        return None, "A later roll has been thrown, so this gets no more dice or bids."
    if run.tops_up and isinstance(run.waiting, Throw):
        more = sum(hand.count for hand in run.waiting.hands)
        return correction, f"The dice stand, and  {more} more {'is' if more == 1 else 'are'} thrown."
    if repairs.may_fall_away(play):  # To say whether it does would give away a secret armour, unprinted.
        return correction, "The dice stand."
    if extra := len(correction.set_aside):
        return correction, f"The dice stand, but  {extra} {'is' if extra == 1 else 'are'} set aside."
    if play.dice and len(correction.play.answers) < len(play.answers):
        return correction, "The dice stand, but  the choices are undone."
    return correction, "The dice stand." if play.dice else ""


def _number(navigator: Navigator, play: Play, target: Correctable) -> Item:
    stack, campaign = navigator.stack, navigator.campaign
    tried = partial(_tried, play, target, late=campaign.runner.is_overtaken(play))

    def build(draft: Values) -> Form:
        """Odds would suggest that the dice are to be thrown again, so their fate is shown instead."""
        form = play.form(draft, target.answer)
        fate = texts(tried(form.values)[1]) if form.missing is None else ()
        return form._replace(ready=Ready("Correct", prompt=fate, filled=True, confirm="Correct it"))

    def submit(values: Values) -> None:
        correction, words = tried(values)
        if values == target.form.values:
            stack.uncover()
        elif correction is None:
            navigator.notify("Not corrected", f"{words} Void it instead.")
        elif correction.new_terms:
            stack.pop()
            terms = "Choices made before the reveal will stand, at the new cost."
            stack.confirm("Do all agree?", terms, partial(apply, correction))
        else:
            apply(correction)

    def apply(correction: Correction) -> None:
        navigator.show(repairs.correct(campaign.runner, correction))

    state = FormState(build, target.draft, target.place, pinned=True)
    label, value = repairs.described(play, target.slot)
    label = f"{repairs.owner(play, target)} {label}".strip()
    return Item(label, lambda: stack.push(FormPage(state, submit, stack.pop, play.table)), value)
