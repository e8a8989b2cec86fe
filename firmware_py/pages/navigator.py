"""Putting a campaign's plays, results and notices on the page stack."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from firmware_py.campaign.campaign import Campaign
from firmware_py.pages.bids import BidPage
from firmware_py.pages.flow import Flow
from firmware_py.pages.page import Go, Page
from firmware_py.pages.result import NoticePage, ResultPage
from firmware_py.pages.stack import PageStack
from firmware_py.record.reader import RecordError
from firmware_py.runner.play import Play
from hw.keys import Key
from rules import catalogue
from rules.game import Action
from rules.sheet_page import MID_ROLL, SHEET
from rules.words import Lines

log = logging.getLogger(__name__)


class Navigator:
    def __init__(self, campaign: Campaign, stack: PageStack) -> None:
        self.campaign, self.stack = campaign, stack

    @property
    def at_home(self) -> bool:
        return self.stack.top.home

    @property
    def mid_round(self) -> bool:
        return isinstance(self.stack.bottom, BidPage) and self.stack.bottom.under_way

    def press(self, key: Key) -> bool:
        page = self.stack.top
        idle = key is Key.BACK or (isinstance(page, ResultPage) and not key.isdigit())
        if not self.stack.covers and not idle:
            self.campaign.need_dice()
            self.campaign.date_late()
        pressed = self.stack.press(key)
        self.campaign.renew_spent_dice()
        return pressed

    def show(self, play: Play, leave: Go | None = None) -> None:
        """Make this the play in hand. `leave` is what `*` does at its first question."""
        self.flow(leave).go(play)

    def flow(self, leave: Go | None = None) -> Flow:
        return Flow(self.campaign, self.stack, self.stack.reset, leave, self.go_home, self._start_next)

    def resume(self) -> None:
        """Come back to any question or offer that was open."""
        if play := self.campaign.resume():
            self.show(play)
        else:
            self.go_home()

    def go_home(self) -> None:
        """If a fault stops the game's home screen, another game stands in, so that the box stays usable."""
        campaign = self.campaign
        wanted = campaign.game_name
        for name in dict.fromkeys((wanted, *catalogue.TITLES)):
            try:
                self.show(campaign.runner.start(name, catalogue.load(name).home))
            except RecordError:
                raise
            except Exception as error:
                log.error("%s cannot start", catalogue.TITLES[name], exc_info=error)
                continue
            if name != wanted:
                cause = f"A fault stops {catalogue.TITLES[wanted]}."
                campaign.change_game(name, cause)
                self.notify("Fault", f"{cause} The game is now {catalogue.TITLES[name]}.")
            return
        raise RecordError("A fault stops every game")

    def doze(self) -> bool:
        """An old result gives way to the home screen. Returns whether that is what is up."""
        if isinstance(self.stack.top, ResultPage):
            self.go_home()
        return self.at_home

    def _start_next(self, digit: Key) -> bool:
        self.go_home()
        return self.stack.bottom.press(digit)

    def start(self, action: Action, given: object = None) -> None:
        """Start an action from a menu. In the middle of a roll it covers that roll's question."""
        campaign, menus = self.campaign, self.stack.covers

        def leave() -> None:
            if not campaign.mid_play:
                self.go_home()
            self.stack.cover(*menus)

        def cover_until_done(page: Page) -> None:
            self.stack.cover(*([] if isinstance(page, ResultPage) else [page]))

        given = MID_ROLL if campaign.mid_play and action.id == SHEET else given
        play = campaign.runner.start(campaign.game_name, action, given)
        if campaign.mid_play:
            replace(self.flow(leave), show=cover_until_done, finish=self.stack.uncover).go(play)
        else:
            self.show(play, leave)

    def done(self, lines: Lines, offers: Mapping[Key, tuple[str, Go]] | None = None) -> None:
        """Something from the menu is done: say so, unless a question is waiting."""
        if self.campaign.mid_play:
            self.stack.uncover()
        else:
            self.stack.reset(ResultPage(lines, self._start_next, self.go_home, offers))

    def notify(self, title: str, message: str) -> None:
        self.stack.cover(NoticePage(title, message, self.dismiss))

    def dismiss(self, key: Key) -> bool:
        """Only a digit that starts a new roll goes through a notice, so that it never answers for anyone."""
        self.stack.uncover()
        if key.isdigit() and (self.at_home or isinstance(self.stack.top, ResultPage)):
            self.press(key)
        return True
