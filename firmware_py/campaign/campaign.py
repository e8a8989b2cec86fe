"""An open record, with the game that is on and the chain of keys that its dice come from."""

import logging
from collections.abc import Sequence

from firmware_py.campaign import evening
from firmware_py.config import toml_file
from firmware_py.config.setup import Complaint, Setup
from firmware_py.config.table_file import parse_table
from firmware_py.dice.dealer import Dealer
from firmware_py.errors import UserError
from firmware_py.record.journal import Journal
from firmware_py.record.keys import FILE_GAME, GAME
from firmware_py.runner import repairs
from firmware_py.runner.play import Play
from firmware_py.runner.runner import Runner
from rules import catalogue
from rules.game import Game
from rules.steps import Bids
from rules.table import Cast
from rules.words import Banner, Text

log = logging.getLogger(__name__)


class Campaign:
    """Opening one commits to new dice, and prints the `complaints`, with any about the table file."""

    def __init__(
        self, journal: Journal, dealer: Dealer, setup: Setup, complaints: Sequence[Complaint]
    ) -> None:
        self.journal, self.complaints = journal, list(complaints)
        self._dealer, self._today = dealer, setup.today
        file_game = journal.snapshot.settings.read(FILE_GAME)
        text, cast = "", Cast(game=file_game)
        try:
            if setup.table:
                read = toml_file.read_text(setup.table)
                text, cast = read, parse_table(read, self.game_name)
        except UserError as error:
            self.complaints.append(("Bad table file", f"{error.sentence} Play goes by seat number."))
        self.runner = Runner(journal, dealer, cast, text)
        # The file's game wins when it changes, and the menu's choice is remembered otherwise.
        changed = {FILE_GAME.name: cast.game, GAME.name: cast.game or self.game_name}
        self._commit_dice(changed if cast.game != file_game else {}, self.complaints)

    @property
    def game_name(self) -> str:
        name = self.journal.snapshot.settings.read(GAME)
        return name if name and name in catalogue.TITLES else catalogue.DEFAULT

    @property
    def game(self) -> Game:
        return catalogue.load(self.game_name)

    @property
    def mid_play(self) -> bool:
        """Dice are down, and nothing else may start until they are settled or voided."""
        return self.journal.snapshot.unfinished

    def resume(self) -> Play | None:
        """The play whose question or offer was open when the box stopped, if there is one."""
        play = self.last_play()
        if play is None and self.mid_play:
            repairs.void(self.journal, "This version of the box cannot resume it.")
        if play is None or play.run.waiting is None or (play.run.done and play.game != self.game_name):
            return None
        if isinstance(play.run.waiting, Bids):
            evening.void_bids(self.journal, play.id or 0)
        return play

    def last_play(self) -> Play | None:
        try:
            return self.runner.last()
        except Exception as error:  # Whatever stops an old play from running, the rest of the box is sound.
            log.warning("The last play cannot be run again: %r", error)
            return None

    def change_game(self, name: str, cause: str = "") -> None:
        title = Banner(catalogue.TITLES[name])
        evening.change_setting(self.journal, GAME, name, (title, Text(cause)) if cause else (title,))

    def _commit_dice(
        self, settings: dict[str, str | None], complaints: Sequence[Complaint] = (), *, spent: bool = False
    ) -> None:
        game = catalogue.TITLES[settings.get(GAME.name) or self.game_name]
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
