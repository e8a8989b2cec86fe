"""Starting plays and moving them on. `moves.py` works each move out, and the runner commits it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from firmware_py.dice.dealer import Dealer
from firmware_py.record.history import History
from firmware_py.record.journal import Draft, Journal
from firmware_py.runner import forward, moves
from firmware_py.runner.consequences import Refused
from firmware_py.runner.piles import Faces, OtherDice
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Answer, Serials
from rules import catalogue
from rules.game import Action
from rules.steps import FollowUp, Given, Hand, Throw
from rules.table import Table


class Runner:
    """Plays actions on one campaign's record, with one dealer's dice."""

    def __init__(self, journal: Journal, dealer: Dealer) -> None:
        self.journal = journal
        self._dealer = dealer

    @property
    def history(self) -> History:
        return self.journal.snapshot.history

    def table(self, game: str) -> Table:
        """The table as the next play would find it."""
        return catalogue.table(game, self.history.sheets, self.journal.snapshot.n + 1)

    def begin(self, game: str, action: Action, answers: Sequence[Answer] = ()) -> Play:
        """A new play, run as far as these answers take it. Nothing is thrown or recorded."""
        return Play.begin(action, self.table(game), Serials({}, dict(self.history.serials)), answers)

    def start(self, game: str, action: Action, given: Any = None) -> Play:
        """Begin a play, and advance it to its first question. `given` answers its `Given` step."""
        # The value goes through JSON, so that the procedure sees just what the record will hold.
        answers = [] if given is None else [[Given.name, json.loads(json.dumps(given))]]
        return self.advance(self.begin(game, action, answers))

    def answer(self, play: Play, name: str, value: Any) -> Play:
        """Answer the question that the play is waiting at, and advance to the next."""
        try:
            return self.advance(play.rerun((*play.answers, [name, value])))
        except OtherDice:
            raise Refused("Other dice were thrown for this before it was corrected. Void the roll") from None

    def advance(
        self, play: Play, *, typed: Mapping[int, Faces] | None = None, repair: Sequence[Draft] = ()
    ) -> Play:
        """Make one move: run on to the next question, throwing dice on the way, and commit whatever is new.

        `typed` holds real dice for the throw that is waiting. The drafts of a `repair` head the move.
        """
        snapshot = self.journal.snapshot
        if play.id is None and play.table.play <= snapshot.n:
            # Something was recorded while the play's form was up, so its table and its number are stale.
            play = self.begin(play.game, play.action, play.answers)
        move = moves.plan(snapshot, self._dealer, play, typed, repair)
        if move.drafts:
            self.journal.write(move.drafts)
        if move.fault:
            raise move.fault
        return move.play

    def follow_ups(self, play: Play) -> list[FollowUp]:
        """What the play's result still offers, given all that has been done since."""
        return [each for each in play.run.follow_ups if each.still_due(self.table(play.game))]

    # The pages need these four too. Each is explained where it is defined.

    def brought_forward(self, play: Play) -> Play:
        return forward.brought_forward(self.history, play)

    def is_overtaken(self, play: Play) -> bool:
        return moves.is_overtaken(self.history, play)

    def own_dice(self, throw: Throw) -> dict[int, Hand]:
        return moves.own_dice(self.journal.snapshot, throw)

    def awaits_cut(self, play: Play, throw: Throw) -> bool:
        return moves.awaits_cut(self.journal.snapshot, play, throw)
