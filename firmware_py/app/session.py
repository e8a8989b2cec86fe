"""The box with its record open: which game is on, which chain of keys, and which page is up."""

import logging
from collections.abc import Callable, Sequence
from typing import Any

from firmware_py.campaign import evening
from firmware_py.dice.dealer import Dealer
from firmware_py.pages.bids import BidPage
from firmware_py.pages.flow import Flow
from firmware_py.pages.page import Go, Page
from firmware_py.pages.result import NoticePage, ResultPage
from firmware_py.runner import repairs
from firmware_py.runner.play import Play
from firmware_py.runner.runner import BOX, Runner
from hw.keys import Key
from rules import catalogue
from rules.game import Action, Game
from rules.steps import Bids
from rules.words import Lines

log = logging.getLogger(__name__)


class Session:
    """`base` is the page of the play in hand. A menu or a notice lies over it as `overlay`."""

    def __init__(self, runner: Runner, dealer: Dealer, today: Callable[[], str | None]) -> None:
        self.runner = runner
        self.journal = runner.journal
        self._dealer = dealer
        self._today = today
        self.base: Page
        self.overlay: Page | None = None
        self._home: Page | None = None

    @property
    def game_name(self) -> str:
        name = self.journal.snapshot.ledger(BOX).get("game")
        return name if name in catalogue.TITLES else catalogue.DEFAULT

    @property
    def game(self) -> Game:
        return catalogue.load(self.game_name)

    @property
    def mid_play(self) -> bool:
        """Dice are down, and nothing else may start until they are settled or voided."""
        return self.journal.snapshot.unfinished

    @property
    def at_home(self) -> bool:
        return self.overlay is None and self.base is self._home

    @property
    def mid_round(self) -> bool:
        return isinstance(self.base, BidPage) and self.base.under_way

    def begin(self, file_game: str | None, complaints: Sequence[evening.Complaint]) -> None:
        """Commit to new dice, and come back to any question that was open."""
        settings: dict[str, Any] = {}
        # The file's game wins when it changes, and the menu's choice is remembered otherwise.
        if file_game != self.journal.snapshot.ledger(BOX).get("file's game"):
            settings = {"file's game": file_game, "game": file_game or self.game_name}
        self._commit_dice(settings, complaints)
        play = self.last_play()
        if play is None and self.mid_play:
            repairs.void(self.journal, "This version of the box cannot resume it.")
        if play is None or play.run.waiting is None or (play.run.done and play.game != self.game_name):
            self.go_home()
            return
        if isinstance(play.run.waiting, Bids):
            evening.void_bids(self.journal, play.id or 0)
        self.flow().go(play)

    def last_play(self) -> Play | None:
        try:
            return self.runner.last()
        except Exception as error:  # Whatever stops an old play from running, the rest of the box is sound.
            log.warning("The last play cannot be run again: %r", error)
            return None

    def _commit_dice(
        self, settings: dict[str, Any], complaints: Sequence[evening.Complaint] = (), *, spent: bool = False
    ) -> None:
        game = catalogue.TITLES[settings.get("game", self.game_name)]
        date = self._today()
        self._dealer.commit(
            lambda key: evening.open_chain(
                self.journal, key, spent=spent, game=game, date=date, settings=settings, complaints=complaints
            )
        )

    def need_dice(self) -> None:
        """After the evening has ended, the next one opens only when somebody goes on playing."""
        if not self._dealer.committed:
            self._commit_dice({}, spent=True)

    def renew_spent_dice(self) -> None:
        if self._dealer.spent(self.journal.snapshot.position) and not self.mid_play:
            self._commit_dice({}, spent=True)

    def end_evening(self) -> None:
        played = dict.fromkeys((*self.journal.snapshot.games, self.game_name))
        for name in played:
            if name in catalogue.TITLES and (closing := catalogue.load(name).closing):
                self.runner.start(name, closing)
        evening.close_evening(self.journal)
        self._dealer.discard()

    def show(self, page: Page) -> None:
        self.base, self.overlay = page, None

    def cover(self, page: Page) -> None:
        self.overlay = page

    def uncover(self) -> None:
        self.overlay = None

    def flow(self, leave: Go | None = None) -> Flow:
        return Flow(self.runner, self.show, leave, self.go_home, self._start_next)

    def go_home(self) -> None:
        self.flow().go(self.runner.start(self.game_name, self.game.home))
        self._home = self.base

    def doze(self) -> bool:
        """An old result gives way to the home screen. Returns whether that is what is up."""
        if self.overlay is None and isinstance(self.base, ResultPage):
            self.go_home()
        return self.at_home

    def _start_next(self, digit: Key) -> bool:
        self.go_home()
        return self.base.press(digit)

    def start(self, action: Action, menu: Page) -> None:
        def leave() -> None:
            if not self.mid_play:
                self.go_home()
            self.cover(menu)

        def cover_until_done(page: Page) -> None:
            self.overlay = None if isinstance(page, ResultPage) else page

        play = self.runner.start(self.game_name, action)
        if self.mid_play:
            Flow(self.runner, cover_until_done, leave, self.uncover, self._start_next).go(play)
        else:
            self.flow(leave).go(play)

    def done(self, lines: Lines) -> None:
        """Something from the menu is done: say so, unless a question is waiting."""
        if self.mid_play:
            self.uncover()
        else:
            self.show(ResultPage(lines, self._start_next, ("back", self.go_home)))

    def notify(self, title: str, message: str) -> None:
        """Only a digit at the home screen goes through a notice, so that it never answers for anyone."""

        def dismiss(key: Key) -> bool:
            self.uncover()
            if key.isdigit() and self.at_home:
                self.base.press(key)
            return True

        self.cover(NoticePage(title, message, dismiss))
