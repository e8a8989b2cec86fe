"""The page for whatever a play is waiting on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from firmware_py.campaign import evening
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage, Newcomer
from firmware_py.pages.form_view import seat_names
from firmware_py.pages.listing import Item, ListPage, by_digit
from firmware_py.pages.page import FIX, MENU, Go, Page
from firmware_py.pages.real_dice import enter_faces, typed_faces
from firmware_py.pages.result import ResultPage
from firmware_py.runner import repairs
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Form, Values, form_of
from firmware_py.runner.runner import Runner
from hw.keys import Key
from rules import catalogue
from rules.steps import Bids, Choice, Offer, Pick, Throw


@dataclass(frozen=True)
class Flow:
    """At the first question `*` calls `leave`. At the result it calls `finish`, and a digit `start_next`."""

    runner: Runner
    show: Callable[[Page], None]
    leave: Go | None
    finish: Go
    start_next: Callable[[Key], bool]
    newcomer: Callable[["Flow", Play], Newcomer] | None = None

    def go(self, play: Play, values: Values | None = None, cursor: int | None = None) -> None:
        page = self._page(play, values, cursor)
        page.home = self._is_home(play)
        self.show(page)

    def _is_home(self, play: Play) -> bool:
        return self.leave is None and not play.answers

    def _answer(self, play: Play, name: str, value: Any) -> None:
        self.go(self.runner.answer(play, name, value))

    def _page(self, play: Play, values: Values | None, cursor: int | None) -> Page:
        waiting, back = play.run.waiting, self._back(play)
        match waiting:
            case Form():
                submit = partial(self._answer, play, waiting.name)
                names = seat_names(catalogue.table(play.game, play.run.ledger))
                newcomer = self.newcomer(self, play) if self.newcomer and play.id is None else None
                return FormPage(
                    play.form,
                    submit,
                    back,
                    values=values,
                    names=names,
                    home=self._is_home(play),
                    cursor=cursor,
                    newcomer=newcomer,
                )
            case Choice():
                return ChoicePage(
                    waiting, partial(self._answer, play, waiting.name), back, undoes=bool(play.id)
                )
            case Bids():
                return BidPage(waiting, partial(self._answer, play, waiting.name), self.show)
            case Pick():
                return self._list(play, waiting, back)
            case Throw() if self.runner.awaits_cut(play, waiting):
                return CutPage(
                    partial(self._cut, play), back, "The cut is gone. Cut again before this roll goes on."
                )
            case Throw() if not self.runner.own_dice(waiting):  # It was waiting only for the cut.
                return self._page(self.runner.advance(play), None, None)
            case Throw():
                hands = self.runner.own_dice(waiting)
                return FormPage(
                    lambda draft: form_of(enter_faces(waiting.sides, hands), draft),
                    lambda typed: self.go(self.runner.advance(play, typed=typed_faces(typed))),
                    back,
                )
        return self._result(play, back)

    def _result(self, play: Play, back: Go | None) -> Page:
        offer = self.runner.offer(play) or Offer("", ())
        offers = {
            Key(button): (label, partial(self._answer, play, offer.name, button))
            for button, label in offer.buttons
        }
        undo = ("undo" if play.id else "back", back) if back else ("back", self.finish)
        menu = FIX if play.id and not play.action.aside else MENU
        return ResultPage(play.run.shown, self.start_next, undo, offers, menu=menu, if_left=offer.if_left)

    def _drop_answer(self, play: Play) -> None:
        """Back at a result, `*` only leaves it, so that a doubled `*` never takes a choice back."""
        name, value = play.answers[-1]
        earlier = play.rerun(play.answers[:-1])
        if isinstance(earlier.run.waiting, Offer):
            self.show(self._result(earlier, None))
        else:
            self.go(earlier, value if name == "form" else None)

    def _cut(self, play: Play, digits: str) -> None:
        evening.cut(self.runner.journal, digits)
        self.go(play)

    def _list(self, play: Play, pick: Pick, back: Go | None) -> Page:
        options = [(each, "") if isinstance(each, str) else each for each in pick.options]
        items = [
            Item(label, partial(self._answer, play, pick.name, index), value)
            for index, (label, value) in enumerate(options)
        ]
        groups = by_digit(items)
        if pick.keys:
            groups = [{str(key): items[pick.keys.index(key)] for key in sorted(pick.keys)}]
        return ListPage(pick.title, groups, back, shows=pick.shows, leave=pick.leave)

    def _back(self, play: Play) -> Go | None:
        if len(play.answers) > play.recorded:  # The last is not on record, so it can simply be dropped.
            return partial(self._drop_answer, play)
        if repairs.can_take_back_at_once(self.runner, play):
            return lambda: self.go(repairs.take_back(self.runner, play))
        return None if play.told else self.leave
