"""The menu at `# 9`: the repairs that the evening's plays allow."""

from collections.abc import Sequence
from functools import partial

from firmware_py.menus.corrections import correction_item
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Item
from firmware_py.record.history import StoredPlay
from firmware_py.runner import repairs, voids
from firmware_py.runner.play import Play
from firmware_py.screen.view import Style
from hw.keys import Key
from rules.edits import Reveal
from rules.steps import Choice, Offer, Pick
from rules.words import Banner, Row, Text, texts

_AT_A_TIME = 9


def put_right_menu(navigator: Navigator) -> None:
    """List the repairs of the game's last roll. If a booking or the like came after it, 3 voids that."""
    history = navigator.campaign.runner.history
    # Nothing else can be put right while a play waits for an answer.
    plays = [history.open_play] if history.open_play else sorted(history.plays, key=lambda each: -each.id)
    if not plays:
        navigator.stack.explain("Nothing to fix", "There is no roll to put right.")
        return
    of_the_game = [each for each in plays if not _is_beside_the_game(each)] or plays
    last = of_the_game[0]
    roll = next((each for each in of_the_game if each.hands), last)
    items = _items(navigator, roll)
    if last is not roll:
        items["3"] = Item(f"Void: {last.who or last.title}", partial(_ask_to_void, navigator, last))
    any_roll = next((each for each in (roll, *plays) if each.hands), None)
    if any_roll:
        items["6"] = Item("Void the roll", partial(_ask_to_void, navigator, any_roll))
    items["7"] = Item("Fix an earlier one", partial(_list_plays, navigator, plays))
    same_as_3 = ["6"] if last is any_roll else []
    earlier = {Key.ROLL: items["7"]._replace(label="Earlier")}  # Its line may be on the second screen.
    navigator.stack.choose(roll.name, dict(sorted(items.items())), earlier, unlisted=same_as_3)


def _is_beside_the_game(play: StoredPlay) -> bool:
    """Whether the play is no part of the game, as plain dice are not until they come off a counter."""
    return play.incidental and all(isinstance(edit, Reveal) for edit in play.edits)


def _list_plays(navigator: Navigator, plays: Sequence[StoredPlay]) -> None:
    """List the first few of these plays. ROLL leads to the rest."""

    def choose(play: StoredPlay) -> None:
        navigator.stack.choose(play.name, dict(sorted(_items(navigator, play).items())))

    items = [Item(each.who or each.title, partial(choose, each), each.result) for each in plays[:_AT_A_TIME]]
    earlier = plays[_AT_A_TIME:]
    buttons = {Key.ROLL: Item("Earlier", partial(_list_plays, navigator, earlier))} if earlier else {}
    navigator.stack.choose("Put right which?", items, buttons)


def _items(navigator: Navigator, stored: StoredPlay) -> dict[str, Item]:
    """One play's repairs. A play that cannot be run again can still be voided."""
    items = {"3": Item("Void it", partial(_ask_to_void, navigator, stored))}
    if play := Play.load(navigator.campaign.runner.history, stored):
        items |= _repairs(navigator, play)
    return items


def _repairs(navigator: Navigator, play: Play) -> dict[str, Item]:
    """The repairs that run the play again."""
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
    numbers = [correction_item(navigator, play, target) for target in repairs.correctables(play)]
    if numbers:
        items["1"] = Item("Fix a number, seat or die", partial(stack.choose, "What was wrong?", numbers))
    # While a question is being asked again, a further take-back reaches the answer before it.
    reopened_id, reopened_index = stack.bottom.reopened
    before = reopened_index if reopened_id == play.id else play.answers_recorded
    if indexes := repairs.answers_to_take_back(play, before):
        latest = indexes[-1]
        items["2"] = Item(_take_back_label(play, latest), partial(_take_back, navigator, play, latest))
    if runner.follow_ups(play) or play.run.sequels:  # A stray digit must not cost anyone what was offered.
        items["4"] = Item("Back to its result", lambda: navigator.show(runner.brought_forward(play)))
    return items


def _offer_before(play: Play, index: int) -> int | None:
    """The index of the offer that led to the answer at `index`, or None if that is part of no follow-up."""
    since_the_dice = range(play.run.firm, index + 1)
    return max((each for each in since_the_dice if isinstance(play.run.asked[each], Offer)), default=None)


def _take_back_label(play: Play, index: int) -> str:
    offer_index = _offer_before(play, index)
    if offer_index is None:
        return "Take back a choice"
    offer = play.run.asked[offer_index]
    assert isinstance(offer, Offer)
    _, picked = play.answers[offer_index]
    labels = {each.name: each.label for each in offer.follow_ups}
    return f"Take back: {labels[picked]}"


def _take_back(navigator: Navigator, play: Play, index: int) -> None:
    """Ask for an answer again, or else take back the whole follow-up that it is part of.

    To leave a follow-up untaken is itself another answer, so that is recorded at once.
    """
    offer_index = _offer_before(play, index)
    if offer_index is None:
        navigator.reopen(play, index)
        return
    result = repairs.choose_again(navigator.campaign.runner, play, offer_index)
    # Whoever picked the wrong line of a list wants the right one next.
    wrong_line = offer_index < index and isinstance(play.run.asked[index], Pick)
    navigator.show(result.rerun(play.answers[:index]) if wrong_line else result)


def _ask_to_void(navigator: Navigator, stored: StoredPlay) -> None:
    """Show what a void would change, and make it on PUSH."""
    campaign, stack = navigator.campaign, navigator.stack

    def void() -> None:
        changed = voids.void(campaign.journal, stored)
        navigator.done((Banner("VOID"), Text(f"{stored.name} does not count."), *changed))

    has_later_rolls = any(each.hands and each.id > stored.id for each in campaign.runner.history.plays)
    shows = (
        Row(f"Void {stored.who or stored.title}?", bold=True),
        *texts(f"It has shown {stored.secret}." if stored.secret else ""),
        *(voids.preview(campaign.journal, stored) or texts("No sheet changes.")),
        Text("Later rolls stand." if has_later_rolls else "The paper will say so.", small=True),
    )
    choice = Choice("void", None, shows, no="Keep", yes="Void")
    stack.push(ChoicePage(choice, lambda said: void() if said.yes else stack.pop(), stack.pop, Style.LARGE))
