"""Moving a campaign's plays: starting them, giving them their answers, and putting up what comes next."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from firmware_py.campaign.campaign import Campaign
from firmware_py.navigation.offers import Offered, offer_keys, sequels
from firmware_py.navigation.questions import Answer, QuestionPages
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pages.page import Go, Keys, Page, digits
from firmware_py.pages.result import ResultPage
from firmware_py.record.reader import RecordError
from firmware_py.runner import repairs
from firmware_py.runner.consequences import Refused
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Values
from hw.keys import Key
from rules import catalogue
from rules.game import Action
from rules.steps import Choice, Given, Offer, Pick, Sequel
from rules.words import Lines, Text

log = logging.getLogger(__name__)

_STANDS = Text("Choose again, or # 9 to fix it", small=True)


class Host(NamedTuple):
    """What a menu adds to a play that it starts.

    Once the play is over, `carry_on` may put up a page in place of its result, and returns whether it has.
    """

    buttons: Keys | None = None  # These work beside the play's first field.
    carry_on: Callable[[Play], bool] = lambda play: False


_NO_HOST = Host()


class Navigator:
    """Keeps the play in hand at the bottom of the stack. Each campaign that is opened gets a new one."""

    def __init__(self, campaign: Campaign, stack: PageStack) -> None:
        self.campaign, self.stack, self._runner = campaign, stack, campaign.runner
        self._questions = QuestionPages(campaign, stack, self._go, self.go_home)
        # These three belong to the play that was last given to `show`.
        self._action_id = ""
        self._host = _NO_HOST
        self._leave: Go | None = None

    @property
    def at_home(self) -> bool:
        return self.stack.top.home

    def press(self, key: Key) -> bool:
        """Give a key to the top page, with dice ready for whatever it starts. False if it is refused."""
        starts_nothing = key is Key.BACK or (isinstance(self.stack.top, ResultPage) and not key.isdigit())
        if not self.stack.covers and not starts_nothing:
            self.campaign.need_dice()
            self.campaign.date_late()
        try:
            pressed = self.stack.press(key)
        except Refused as refusal:
            self.stack.explain("Not allowed", refusal.sentence)
            pressed = False
        if key is not Key.BACK:
            self.campaign.renew_spent_dice()
        return pressed

    def show(
        self, play: Play, leave: Go | None = None, typed: Values | None = None, host: Host = _NO_HOST
    ) -> None:
        """Take up a play. `*` at its first question calls `leave`, and its form opens with `typed` in it."""
        self._action_id, self._host, self._leave = play.action.id, host, leave
        self._go(play, typed)

    def start(
        self, action: Action, given: object = None, typed: Values | None = None, host: Host = _NO_HOST
    ) -> None:
        """Start an action from a menu, to which `*` leads back."""
        campaign, menus = self.campaign, self.stack.covers

        def leave() -> None:
            if not campaign.mid_play:
                self.go_home()
            self.stack.cover(*menus)

        self.show(self._runner.start(campaign.game_name, action, given), leave, typed, host)

    def resume(self) -> None:
        """Come back to any question or offer that was open, or else go home."""
        if play := self.campaign.resume():
            self.show(play)
        else:
            self.go_home()

    def go_home(self) -> None:
        """Put up the home screen. If a fault stops that, another game stands in, to keep the box usable."""
        wanted = self.campaign.game_name
        for name in dict.fromkeys((wanted, *catalogue.TITLES)):
            try:
                self.show(self._runner.start(name, catalogue.load(name).home))
            except RecordError:
                raise
            except Exception as error:
                log.error("%s cannot start", catalogue.TITLES[name], exc_info=error)
                continue
            if name != wanted:
                cause = f"A fault stops {catalogue.TITLES[wanted]}."
                self.campaign.change_game(name, cause)
                self.notify("Fault", f"{cause} The game is now {catalogue.TITLES[name]}.")
            return
        raise RecordError("A fault stops every game")

    def doze(self) -> bool:
        """Go home if only an old result is up. Returns whether the home screen is now up."""
        if isinstance(self.stack.top, ResultPage):
            self.go_home()
        return self.at_home

    def done(self, lines: Lines, offers: Keys | None = None) -> None:
        """Show the result of something from the menu, or else go back to the question that is waiting."""
        self._put(ResultPage(lines, self._start_next, self.go_home, offers), aside=self.campaign.mid_play)

    def notify(self, title: str, message: str, label: str = "OK") -> Page:
        """Put up a notice in place of any menus, with `label` on the tab that closes it."""
        page = NoticePage(title, message, partial(self._keys_of_a_notice, label))
        self.stack.cover(page)
        return page

    def _keys_of_a_notice(self, label: str) -> Keys:
        """A digit goes through a notice only to start a new roll, so that it never answers for anyone."""

        def start_next(digit: Key) -> bool:
            self.stack.uncover()
            return self.press(digit)

        keys = to_close(self.stack.uncover, label)()
        if self.stack.bottom.home or isinstance(self.stack.bottom, ResultPage):
            return {**keys, **digits(start_next, "next roll")}
        return keys

    def reopen(self, play: Play, index: int) -> None:
        """Ask again for the answer at this index. Nothing is recorded unless another answer is given."""

        def answer(name: str, value: Any) -> None:
            self._go(repairs.choose_again(self._runner, play, index, [name, value]))

        earlier = play.rerun(play.answers[:index])
        question = earlier.run.waiting
        if isinstance(question, Choice | Pick):
            earlier.run.waiting = replace(question, shows=(*question.shows, _STANDS))
        let_it_stand = self.go_home if play.run.done else partial(self._go, play)
        page = self._page(earlier, answer, let_it_stand)
        page.reopened = (play.id, index)
        self.stack.reset(page)

    def _go(self, play: Play, typed: Values | None = None) -> None:
        """Put up the play's next question, or its result. Each answer comes back here with the play moved."""

        def answer(name: str, value: Any) -> None:
            moved = self._runner.answer(play, name, value)
            if not (moved.run.done and self._host_of(play).carry_on(moved)):
                self._go(moved)

        page = self._page(play, answer, self._back(play), typed)
        page.home = self._leave is None and not play.answers
        self._put(page, aside=self.campaign.mid_play and play.id is None)

    def _host_of(self, play: Play) -> Host:
        # An aside may have been shown over this play, which must not get the aside's host.
        return self._host if play.action.id == self._action_id else _NO_HOST

    def _put(self, page: Page, *, aside: bool) -> None:
        """Make this the bottom page. An `aside` only covers the open roll's question, and shows no result."""
        if not aside:
            self.stack.reset(page)
        elif isinstance(page, ResultPage):
            self.stack.uncover()
        else:
            self.stack.cover(page)

    def _page(self, play: Play, answer: Answer, back: Go | None, typed: Values | None = None) -> Page:
        question = self._questions.page(play, answer, back, typed, self._host_of(play).buttons)
        return question or self._result(play, answer)

    def _result(self, play: Play, answer: Answer) -> Page:
        """The play's result, with its follow-ups and sequels on the buttons."""
        follow_ups, waiting = self._runner.follow_ups(play), play.run.waiting
        offered = [Offered(each, partial(answer, Offer.name, each.name)) for each in follow_ups]
        for sequel in sequels(self.campaign, play):
            offered.append(Offered(sequel, partial(self._start_sequel, play, sequel)))
        if_left = waiting.if_left if follow_ups and isinstance(waiting, Offer) else ""
        lines = (*play.run.shown, *play.net_changes)
        return ResultPage(lines, self._start_next, self.go_home, offer_keys(offered, self.stack), if_left)

    def _start_next(self, digit: Key) -> bool:
        self.go_home()
        return self.stack.bottom.press(digit)

    def _start_sequel(self, play: Play, sequel: Sequel) -> None:
        """Start the play that a result offers, from which `*` leads back to that result."""
        action = catalogue.action(play.game, sequel.action)
        if action is None:
            raise LookupError(f"the game does not list the action {sequel.action!r}")
        following = self._runner.start(play.game, action, sequel.given)
        self.show(following, partial(self.show, play, self._leave), sequel.typed)

    def _back(self, play: Play) -> Go | None:
        """What `*` does at the play's question. It never undoes anything that is on record."""
        if len(play.answers) > play.answers_recorded and not isinstance(play.run.asked[-1], Given):
            return partial(self._drop_answer, play)
        return None if play.events_recorded else self._leave

    def _drop_answer(self, play: Play) -> None:
        name, value = play.answers[-1]
        self._go(play.rerun(play.answers[:-1]), value if name == "form" else None)
