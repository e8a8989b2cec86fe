"""The page for whatever a play is waiting on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from firmware_py.campaign import evening
from firmware_py.campaign.campaign import Campaign
from firmware_py.config.names import same_name
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage, form_page
from firmware_py.pages.form_state import FormState
from firmware_py.pages.listing import Item, ListPage, by_number
from firmware_py.pages.naming import NamePage
from firmware_py.pages.others import Others
from firmware_py.pages.page import Go, Page
from firmware_py.pages.real_dice import enter_faces
from firmware_py.pages.result import ResultPage
from firmware_py.pages.stack import PageStack
from firmware_py.runner import repairs
from firmware_py.runner.piles import Faces
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Form, Values
from hw.keys import Key
from rules import catalogue
from rules.steps import Bids, Choice, Given, Offer, Pick, Sequel, Spell, Throw
from rules.words import Text

_STANDS = Text("Choose again, or # 9 to fix it", small=True)


@dataclass(frozen=True)
class Flow:
    """At the first question `*` calls `leave`. At the result it calls `finish`, and a digit `start_next`."""

    campaign: Campaign
    stack: PageStack
    show: Callable[[Page], None]
    leave: Go | None
    finish: Go
    start_next: Callable[[Key], bool]

    def go(self, play: Play, values: Values | None = None) -> Page:
        page = self._page(play, partial(self._answer, play), self._back(play), values)
        page.home = self.leave is None and not play.answers
        self.show(page)
        return page

    def _answer(self, play: Play, name: str, value: Any) -> None:
        self.go(self.campaign.runner.answer(play, name, value))

    def _page(
        self, play: Play, answer: Callable[[str, Any], None], back: Go | None, values: Values | None = None
    ) -> Page:
        match waiting := play.run.waiting:
            case Form():
                state = FormState.opened(play.form, values or {})
                others = None if play.id or self.campaign.mid_play else partial(self._others, play)
                table = catalogue.table(play.game, play.run.ledger)
                return FormPage(state, partial(answer, waiting.name), back, table, others)
            case Choice():
                return ChoicePage(waiting, partial(answer, waiting.name), back)
            case Bids():
                return BidPage(waiting, partial(answer, waiting.name), self.show)
            case Spell():
                return _spelling(waiting, partial(answer, waiting.name), back or self.finish)
            case Pick():
                return _list(waiting, partial(answer, waiting.name), back)
            case Throw() if self.campaign.runner.awaits_cut(play, waiting):
                advice = "The cut is gone. Cut again before this roll goes on."
                return CutPage(partial(self._cut, play), back, advice)
            case Throw() if hands := self.campaign.runner.own_dice(waiting):
                return form_page(partial(enter_faces, waiting.sides, hands, partial(self._land, play)), back)
            case Throw():  # It was waiting only for the cut.
                return self.go(self.campaign.runner.advance(play))
        latest = {on.button: on for on in play.run.sequels}.values()
        offers = {Key(on.button): (on.label, partial(self._go_on, play, on)) for on in latest if on.label}
        offer = self.campaign.runner.offer(play) or Offer("", ())
        offers |= {Key(key): (label, partial(answer, offer.name, key)) for key, label in offer.buttons}
        return ResultPage(play.run.shown, self.start_next, back or self.finish, offers, offer.if_left)

    def _go_on(self, play: Play, sequel: Sequel) -> None:
        if (action := catalogue.action(play.game, sequel.action)) is None:
            raise LookupError(f"the game does not list the action {sequel.action!r}")
        following = self.campaign.runner.start(play.game, action, sequel.given)
        replace(self, leave=partial(self.go, play)).go(following, sequel.typed)

    def _others(self, play: Play, state: FormState) -> None:
        def seated(seat: int) -> None:
            page = self.go(Play.begin(play.game, play.action, self.campaign.table.stored, play.answers))
            if isinstance(page, FormPage):
                page.state = state.carried_over(page.state, seat)

        Others(self.campaign, self.stack, state.form.slots[state.cursor].field.allowed, seated).ask()

    def _land(self, play: Play, faces: Mapping[int, Faces]) -> None:
        self.go(self.campaign.runner.advance(play, typed=faces))

    def _cut(self, play: Play, digits: str) -> None:
        evening.cut(self.campaign.journal, digits)
        self.go(play)

    def _back(self, play: Play) -> Go | None:
        if len(play.answers) > play.recorded and not isinstance(play.run.asked[-1], Given):
            return partial(self._drop_answer, play)  # It is not on record, so nothing need be said.
        if places := repairs.choices(play, play.recorded, at_once=True):
            return partial(self.reopen, play, places[-1])
        return None if play.told else self.leave

    def _drop_answer(self, play: Play) -> None:
        name, value = play.answers[-1]
        self.go(play.rerun(play.answers[:-1]), value if name == "form" else None)

    def reopen(self, play: Play, place: int) -> None:
        """Ask a question again. Its answer stands, and nothing is recorded, unless another is given."""

        def answer(name: str, value: Any) -> None:
            self.go(repairs.choose_again(self.campaign.runner, play, place, [name, value]))

        earlier = play.rerun(play.answers[:place])
        if isinstance(question := earlier.run.waiting, Choice | Pick):
            earlier.run.waiting = replace(question, shows=(*question.shows, _STANDS))
        back = self.finish if play.run.done else partial(self.go, play)
        if places := repairs.choices(play, place, at_once=True):
            back = partial(self.reopen, play, places[-1])
        page = self._page(earlier, answer, back)
        page.reopened = (play.id, place)
        self.show(page)


def _spelling(spell: Spell, answer: Callable[[str], None], back: Go) -> Page:
    def submit(words: str) -> str | None:
        if any(same_name(words, each) for each in spell.taken):
            return "That name is taken"
        answer(words)
        return None

    return NamePage(spell.ask, submit, back, name=spell.start, unnamed=spell.unnamed)


def _list(pick: Pick, answer: Callable[[int], None], back: Go | None) -> Page:
    options = [(each, "") if isinstance(each, str) else each for each in pick.options]
    items = [Item(label, partial(answer, index), value) for index, (label, value) in enumerate(options)]
    keyed = {str(key): items[pick.keys.index(key)] for key in sorted(pick.keys)}
    return ListPage(pick.title, keyed or by_number(items), back, shows=pick.shows, leave=pick.leave)
