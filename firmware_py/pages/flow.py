"""The page for whatever a play is waiting on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from firmware_py.campaign import evening
from firmware_py.config.names import same_name
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage
from firmware_py.pages.form_state import FormState
from firmware_py.pages.listing import Item, ListPage, by_number
from firmware_py.pages.naming import NamePage
from firmware_py.pages.page import Go, Page
from firmware_py.pages.real_dice import enter_faces, typed_faces
from firmware_py.pages.result import ResultPage
from firmware_py.runner import repairs
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Form, Values, form_of
from firmware_py.runner.runner import Runner
from hw.keys import Key
from rules import catalogue
from rules.steps import Bids, Choice, Given, Offer, Pick, Sequel, Spell, Throw
from rules.words import Text

_STANDS = Text("Last answer stands for now", small=True)


@dataclass(frozen=True)
class Flow:
    """At the first question `*` calls `leave`. At the result it calls `finish`, and a digit `start_next`.

    `pick_other` finds someone who has no seat, and then calls back with the seat that they have taken.
    """

    runner: Runner
    show: Callable[[Page], None]
    leave: Go | None
    finish: Go
    start_next: Callable[[Key], bool]
    pick_other: Callable[[Sequence[int], Callable[[int], None]], None] | None = None

    def go(self, play: Play, values: Values | None = None) -> Page:
        page = self._page(play, partial(self._answer, play), self._back(play), values)
        page.home = self._is_home(play)
        self.show(page)
        return page

    def _is_home(self, play: Play) -> bool:
        return self.leave is None and not play.answers

    def _answer(self, play: Play, name: str, value: Any) -> None:
        self.go(self.runner.answer(play, name, value))

    def _page(
        self, play: Play, answer: Callable[[str, Any], None], back: Go | None, values: Values | None = None
    ) -> Page:
        match waiting := play.run.waiting:
            case Form():
                return FormPage(
                    play.form,
                    partial(answer, waiting.name),
                    back,
                    values=values,
                    table=catalogue.table(play.game, play.run.ledger),
                    game=catalogue.TITLES[play.game] if self._is_home(play) else "",
                    others=partial(self._others, play) if self.pick_other and play.id is None else None,
                )
            case Choice():
                return ChoicePage(waiting, partial(answer, waiting.name), back)
            case Bids():
                return BidPage(waiting, partial(answer, waiting.name), self.show)
            case Spell():
                return _spelling(waiting, partial(answer, waiting.name), back or self.finish)
            case Pick():
                return _list(waiting, partial(answer, waiting.name), back)
            case Throw() if self.runner.awaits_cut(play, waiting):
                advice = "The cut is gone. Cut again before this roll goes on."
                return CutPage(partial(self._cut, play), back, advice)
            case Throw() if hands := self.runner.own_dice(waiting):
                return FormPage(
                    lambda draft: form_of(enter_faces(waiting.sides, hands), draft),
                    lambda typed: self.go(self.runner.advance(play, typed=typed_faces(typed))),
                    back,
                )
            case Throw():  # It was waiting only for the cut.
                return self.go(self.runner.advance(play))
        offers = {Key(on.button): (on.label, partial(self._go_on, play, on)) for on in play.run.sequels}
        offer = self.runner.offer(play) or Offer("", ())
        offers |= {Key(key): (label, partial(answer, offer.name, key)) for key, label in offer.buttons}
        return ResultPage(play.run.shown, self.start_next, back or self.finish, offers, offer.if_left)

    def _go_on(self, play: Play, sequel: Sequel) -> None:
        if (action := catalogue.action(play.game, sequel.action)) is None:
            raise LookupError(f"the game does not list the action {sequel.action!r}")
        following = self.runner.start(play.game, action, sequel.given)
        replace(self, leave=partial(self.go, play)).go(following, sequel.typed)

    def _others(self, play: Play, state: FormState) -> None:
        def seated(seat: int) -> None:
            ledger = self.runner.table(play.game).stored
            if isinstance(
                page := self.go(Play.begin(play.game, play.action, ledger, play.answers)), FormPage
            ):
                page.carry_on(state, seat)

        if self.pick_other and state.slot:
            self.pick_other(state.slot.field.allowed, seated)

    def _cut(self, play: Play, digits: str) -> None:
        evening.cut(self.runner.journal, digits)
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
            self.go(repairs.choose_again(self.runner, play, place, [name, value]))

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
