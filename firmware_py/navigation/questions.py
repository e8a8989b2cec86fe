"""The page for each kind of question that a play may wait on."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from firmware_py.campaign.campaign import Campaign
from firmware_py.config.names import same_name
from firmware_py.forms.real_dice import enter_faces
from firmware_py.forms.state import FormState
from firmware_py.navigation.others import ask_for_other, takes_newcomers
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage, form_page
from firmware_py.pages.listing import ListPage
from firmware_py.pages.naming import NamePage
from firmware_py.pages.page import Go, Item, Keys, Page
from firmware_py.runner.piles import Faces
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Form, Values
from firmware_py.screen.view import Style
from hw.keys import Key
from rules.steps import Bids, Choice, Pick, Spell, Throw

Answer = Callable[[str, Any], None]  # It takes the question's name, and the reply.


class QuestionPages:
    """Builds those pages for one campaign. `show` puts up a play that has moved on without an answer."""

    def __init__(self, campaign: Campaign, stack: PageStack, show: Callable[[Play], None], home: Go) -> None:
        self._campaign, self._stack, self._show, self._home = campaign, stack, show, home

    def page(
        self, play: Play, answer: Answer, back: Go | None, typed: Values | None, beside: Keys | None
    ) -> Page | None:
        """The page for what the play waits on, or None if it has come to its result.

        A form opens with the `typed` values in it, and has the keys `beside` at its first field.
        """
        campaign, stack = self._campaign, self._stack
        match waiting := play.run.waiting:
            case Form():
                state = FormState.opened(play.form, typed or {})
                others = None
                if takes_newcomers(campaign, play):
                    others = partial(ask_for_other, campaign, stack, self._show, play)
                return FormPage(state, partial(answer, waiting.name), back, play.run.table, others, beside)
            case Choice():
                return ChoicePage(waiting, partial(answer, waiting.name), back, Style.LARGE)
            case Bids():
                return BidPage(waiting, partial(answer, waiting.name), stack.reset)
            case Spell():
                submit = partial(_answer_unless_taken, waiting, answer)
                return NamePage(waiting.ask, submit, back or self._home, waiting.start, waiting.unnamed)
            case Pick():
                return _pick_page(waiting, partial(answer, waiting.name), back)
            case Throw():
                return self._throw_page(play, waiting, back)
        return None

    def _throw_page(self, play: Play, throw: Throw, back: Go | None) -> Page:
        """A throw waits only for a cut that was lost, or for the faces of real dice."""
        runner = self._campaign.runner

        def cut(digits: str) -> None:
            self._campaign.cut(digits)
            self._show(play)

        def land(faces: Mapping[int, Faces]) -> None:
            self._show(runner.advance(play, typed=faces))

        if runner.awaits_cut(play, throw):
            return CutPage(cut, back, "The cut is gone. Cut again before this roll goes on.")
        if hands := runner.own_dice(throw):
            return form_page(partial(enter_faces, throw.sides, hands, land), back)
        self._show(runner.advance(play))  # The cut has now been made, so the box can throw.
        return self._stack.bottom


def _answer_unless_taken(spell: Spell, answer: Answer, words: str) -> str | None:
    if any(same_name(words, each) for each in spell.taken):
        return "That name is taken"
    answer(spell.name, words)
    return None


def _pick_page(pick: Pick, answer: Callable[[int], None], back: Go | None) -> Page:
    options = [(each, "") if isinstance(each, str) else each for each in pick.options]
    items = [Item(label, partial(answer, index), value) for index, (label, value) in enumerate(options)]
    under_own_keys = {str(key): items[pick.keys.index(key)] for key in sorted(pick.keys)}
    tabs = {Key(button): Item(label, partial(answer, index)) for button, label, index in pick.tabs}
    lit = next((str(index + 1) for button, _, index in pick.tabs if Key(button) is Key.ROLL), "")
    return ListPage(
        pick.title,
        under_own_keys or items,
        back,
        shows=pick.shows,
        leave=pick.leave,
        buttons=tabs,
        lit=lit,
        corner=pick.corner,
    )
