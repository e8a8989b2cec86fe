"""Putting a campaign's plays on the page stack: the page for whatever each is waiting on."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from firmware_py.campaign.campaign import Campaign
from firmware_py.config.names import same_name
from firmware_py.forms.real_dice import enter_faces
from firmware_py.forms.state import FormState
from firmware_py.navigation.offers import Offered, offer_keys
from firmware_py.navigation.others import Others
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage, form_page
from firmware_py.pages.listing import ListPage
from firmware_py.pages.naming import NamePage
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pages.page import Go, Item, Keys, Page, digits
from firmware_py.pages.result import ResultPage
from firmware_py.record.reader import RecordError
from firmware_py.runner import repairs
from firmware_py.runner.consequences import Refused
from firmware_py.runner.piles import Faces, Mismatch
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Form, Values
from firmware_py.screen.view import Style, Title
from hw.keys import Key
from rules import catalogue
from rules.game import Action
from rules.steps import Bids, Choice, Given, Offer, Pick, Sequel, Spell, Throw
from rules.table import SEATS
from rules.words import Lines, Text

log = logging.getLogger(__name__)

_STANDS = Text("Choose again, or # 9 to fix it", small=True)


class Host(NamedTuple):
    """What a menu adds to a play that it starts.

    Once that is over, `carry_on` may put up a page in place of its result, and returns whether it has.
    """

    buttons: Keys | None = None  # These work beside its first field.
    carry_on: Callable[[Play], bool] = lambda play: False


_NO_HOST = Host()


class Navigator:
    def __init__(self, campaign: Campaign, stack: PageStack) -> None:
        self.campaign, self.stack, self._runner = campaign, stack, campaign.runner
        self._leave: Go | None = None  # `*` does this at the first question of the play that was shown last.
        self._hosts: dict[str, Host] = {}  # A roll that an aside has covered must not get the aside's.

    @property
    def at_home(self) -> bool:
        return self.stack.top.home

    def press(self, key: Key) -> bool:
        idle = key is Key.BACK or (isinstance(self.stack.top, ResultPage) and not key.isdigit())
        if not self.stack.covers and not idle:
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
        self._leave, self._hosts = leave, {play.action.id: host}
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
        """Come back to any question or offer that was open."""
        if play := self.campaign.resume():
            self.show(play)
        else:
            self.go_home()

    def go_home(self) -> None:
        """If a fault stops the game's home screen, another game stands in, so that the box stays usable."""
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
        """An old result gives way to the home screen. Returns whether that is what is up."""
        if isinstance(self.stack.top, ResultPage):
            self.go_home()
        return self.at_home

    def done(self, lines: Lines, offers: Keys | None = None) -> None:
        """Something from the menu is done: say so, unless a question is waiting."""
        self._put(ResultPage(lines, self._start_next, self.go_home, offers), aside=self.campaign.mid_play)

    def notify(self, title: str, message: str, label: str = "OK") -> Page:
        page = NoticePage(title, message, partial(self._keys_of_a_notice, label))
        self.stack.cover(page)
        return page

    def _keys_of_a_notice(self, label: str) -> Keys:
        """Only a digit that starts a new roll goes through a notice, so that it never answers for anyone."""

        def start_next(digit: Key) -> bool:
            self.stack.uncover()
            return self.press(digit)

        is_idle = self.stack.bottom.home or isinstance(self.stack.bottom, ResultPage)
        return {
            **to_close(self.stack.uncover, label)(),
            **(digits(start_next, "next roll") if is_idle else {}),
        }

    def reopen(self, play: Play, place: int) -> None:
        """Ask a question again. Its answer stands, and nothing is recorded, unless another is given."""

        def answer(name: str, value: Any) -> None:
            self._go(repairs.choose_again(self._runner, play, place, [name, value]))

        earlier = play.rerun(play.answers[:place])
        if isinstance(question := earlier.run.waiting, Choice | Pick):
            earlier.run.waiting = replace(question, shows=(*question.shows, _STANDS))
        onward = self.go_home if play.run.done else partial(self._go, play)
        page = self._page(earlier, answer, onward)
        page.reopened = (play.id, place)
        self.stack.reset(page)

    def _go(self, play: Play, typed: Values | None = None) -> None:
        def answer(name: str, value: Any) -> None:
            moved = self._runner.answer(play, name, value)
            if not (moved.run.done and self._host_of(play).carry_on(moved)):
                self._go(moved)

        page = self._page(play, answer, self._back(play), typed)
        page.home = self._leave is None and not play.answers
        self._put(page, aside=self.campaign.mid_play and play.id is None)

    def _host_of(self, play: Play) -> Host:
        return self._hosts.get(play.action.id, _NO_HOST)

    def _put(self, page: Page, *, aside: bool) -> None:
        """What is done in the middle of a roll covers that roll's question, until it is over."""
        if not aside:
            self.stack.reset(page)
        elif isinstance(page, ResultPage):
            self.stack.uncover()
        else:
            self.stack.cover(page)

    def _page(
        self, play: Play, answer: Callable[[str, Any], None], back: Go | None, typed: Values | None = None
    ) -> Page:
        runner = self._runner
        match waiting := play.run.waiting:
            case Form():
                state = FormState.opened(play.form, typed or {})
                others = partial(self._others, play) if self._takes_newcomers(play) else None
                submit_form = partial(answer, waiting.name)
                return FormPage(state, submit_form, back, play.run.table, others, self._host_of(play).buttons)
            case Choice():
                return ChoicePage(waiting, partial(answer, waiting.name), back, Style.LARGE)
            case Bids():
                return BidPage(waiting, partial(answer, waiting.name), self.stack.reset)
            case Spell():
                submit = partial(_spelt, waiting, answer)
                return NamePage(waiting.ask, submit, back or self.go_home, waiting.start, waiting.unnamed)
            case Pick():
                return _list(waiting, partial(answer, waiting.name), back)
            case Throw() if runner.awaits_cut(play, waiting):
                advice = "The cut is gone. Cut again before this roll goes on."
                return CutPage(partial(self._cut, play), back, advice)
            case Throw() if hands := runner.own_dice(waiting):
                return form_page(partial(enter_faces, waiting.sides, hands, partial(self._land, play)), back)
            case Throw():  # It was waiting only for the cut.
                self._go(runner.advance(play))
                return self.stack.bottom
        follow_ups = runner.follow_ups(play)
        offered = [Offered(each, partial(answer, Offer.name, each.name)) for each in follow_ups]
        offered += [Offered(each, partial(self._go_on, play, each)) for each in self._sequels(play)]
        if_left = waiting.if_left if follow_ups and isinstance(waiting, Offer) else ""
        lines = (*play.run.shown, *play.really)
        return ResultPage(lines, self._start_next, self.go_home, offer_keys(offered, self.stack), if_left)

    def _sequels(self, play: Play) -> list[Sequel]:
        """While a fight is on, ROLL goes on with it, from the table as it is now."""
        campaign, own = self.campaign, play.run.sequels
        due = campaign.game.next_up(campaign.table) if play.game == campaign.game_name else None
        if due is None or any(replace(each, label=due.label) == due for each in own):
            return own
        return [*(each for each in own if each.button is not due.button), due]

    def _takes_newcomers(self, play: Play) -> bool:
        """Someone can be seated before a roll, or for a follow-up of one that nothing has come after."""
        if self.campaign.mid_play or play.game != self.campaign.game_name:
            return False
        stored = self._runner.history.held(play.id)
        return not stored or play.forward or not (stored.pinned or self._runner.history.after(stored))

    def _start_next(self, digit: Key) -> bool:
        self.go_home()
        return self.stack.bottom.press(digit)

    def _go_on(self, play: Play, sequel: Sequel) -> None:
        if (action := catalogue.action(play.game, sequel.action)) is None:
            raise LookupError(f"the game does not list the action {sequel.action!r}")
        following = self._runner.start(play.game, action, sequel.given)
        self.show(following, partial(self.show, play, self._leave), sequel.typed)

    def _others(self, play: Play, state: FormState) -> None:
        def seated(seat: int, is_new: bool) -> None:
            """If an earlier answer now means something else, the play starts again."""
            if (now := self._on_the_new_table(play)) is None:
                self._begin_again(play)
                return
            self._go(now)
            if isinstance(page := self.stack.top, FormPage):
                page.state = state.carried_over(page.state, seat)
                page.news = Title(now.table.name(seat), f" takes seat {seat}") if is_new else None

        taken = [slot.value for slot in state.form.slots[: state.cursor] if slot.is_seat]
        Others(self.campaign, self.stack, [seat for seat in SEATS if seat not in taken], seated).ask()

    def _on_the_new_table(self, play: Play) -> Play | None:
        if play.id:
            moved = self._runner.brought_forward(play)
            return None if moved is play else moved
        try:
            now = self._runner.begin(play.game, play.action, play.answers)
        except Mismatch:
            return None
        asked = zip(play.run.asked, now.run.asked, strict=True)
        same_lists = all(old == new for old, new in asked if isinstance(old, Pick))
        return now if same_lists and now.seated == play.seated else None

    def _begin_again(self, play: Play) -> None:
        if play.id:
            self._go(play.back_to(play.answers_recorded))
        else:
            given = [answer for answer in play.answers if answer[0] == Given.name]
            self._go(self._runner.begin(play.game, play.action, given))

    def _land(self, play: Play, faces: Mapping[int, Faces]) -> None:
        self._go(self._runner.advance(play, typed=faces))

    def _cut(self, play: Play, digits: str) -> None:
        self.campaign.cut(digits)
        self._go(play)

    def _back(self, play: Play) -> Go | None:
        if len(play.answers) > play.answers_recorded and not isinstance(play.run.asked[-1], Given):
            return partial(self._drop_answer, play)  # It is not on record, so nothing need be said.
        return None if play.events_recorded else self._leave

    def _drop_answer(self, play: Play) -> None:
        name, value = play.answers[-1]
        self._go(play.rerun(play.answers[:-1]), value if name == "form" else None)


def _spelt(spell: Spell, answer: Callable[[str, str], None], words: str) -> str | None:
    if any(same_name(words, each) for each in spell.taken):
        return "That name is taken"
    answer(spell.name, words)
    return None


def _list(pick: Pick, answer: Callable[[int], None], back: Go | None) -> Page:
    options = [(each, "") if isinstance(each, str) else each for each in pick.options]
    items = [Item(label, partial(answer, index), value) for index, (label, value) in enumerate(options)]
    keyed = {str(key): items[pick.keys.index(key)] for key in sorted(pick.keys)}
    tabs = {Key(button): Item(label, partial(answer, index)) for button, label, index in pick.tabs}
    lit = next((str(index + 1) for button, _, index in pick.tabs if Key(button) is Key.ROLL), "")
    return ListPage(
        pick.title,
        keyed or items,
        back,
        shows=pick.shows,
        leave=pick.leave,
        buttons=tabs,
        lit=lit,
        corner=pick.corner,
    )
