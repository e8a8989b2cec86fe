"""Moving a play forward, and committing each move with its facts."""

from collections.abc import Iterator, Mapping
from typing import Any

from firmware_py.config.table_file import parse_table
from firmware_py.dice.dealer import Dealer
from firmware_py.record.entry import Kind, Progress
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.keys import REAL_DICE
from firmware_py.record.snapshot import apply_changes
from firmware_py.runner.plan import plan
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Faces, Mismatch
from rules import catalogue
from rules.game import Action
from rules.steps import Hand, Throw
from rules.table import Cast, Table


class Runner:
    def __init__(self, journal: Journal, dealer: Dealer, cast: Cast, table_text: str) -> None:
        self.journal = journal
        self._dealer = dealer
        self._cast = cast
        self._table_text = table_text
        # This is the table file as the last play saw it, since an edit must not change how that play resumes.
        self._noted_text = journal.reader.note("table") or ""

    def start(self, game: str, action: Action) -> Play:
        return self.advance(Play.begin(game, action, self._cast, dict(self.journal.snapshot.ledger(game))))

    def last(self) -> Play | None:
        """The last play, as the record has it. Raises if this release cannot reach the same facts."""
        snapshot = self.journal.snapshot
        if (stored := snapshot.play) is None:
            return None
        game = stored.game
        ledger = dict(snapshot.ledger(game))
        apply_changes(ledger, stored.before)
        cast = self._cast if self._noted_text == self._table_text else parse_table(self._noted_text, game)
        dice = {hand.place: tuple(hand.faces) for hand in stored.hands}
        play = Play.begin(game, catalogue.load(game).action(stored.action), cast, ledger)
        play = play.rerun(stored.answers, dice)
        if play.digest != stored.digest or play.run.done != stored.done:
            raise Mismatch("the facts differ from the record's")
        return play.on_record(stored.id)

    def answer(self, play: Play, name: str, value: Any) -> Play:
        return self.advance(play.rerun((*play.answers, [name, value])))

    def own_dice(self, throw: Throw) -> dict[int, Hand]:
        """The hands whose players roll real dice, by their place in the throw."""
        seats = self.journal.snapshot.settings.read(REAL_DICE)
        return {place: hand for place, hand in enumerate(throw.hands) if hand.seat in seats}

    def advance(
        self,
        play: Play,
        *,
        typed: Mapping[int, Faces] | None = None,
        repair: Draft | None = None,
        kept: int | None = None,
    ) -> Play:
        """Run on to the next question, throwing dice on the way, and record whatever is new.

        `typed` holds real dice for the throw that is waiting. A `repair` goes first, and `kept` says how many
        of the recorded answers it left as they were.
        """
        snapshot = self.journal.snapshot

        def deal(sides: int, earlier: int) -> tuple[Iterator[int], dict[str, Any]]:
            return self._dealer.deal(sides, snapshot.position + 1 + earlier, snapshot.cut)

        play, drafts, fault = plan(play, deal, snapshot.settings.read(REAL_DICE), typed, headings=not repair)
        drafts = [repair, *drafts] if repair else drafts
        if not drafts:
            # Until dice are down, and again once they are settled, an answer with no facts may wait.
            if play.id is None or not snapshot.unfinished or play.recorded == len(play.answers):
                return play
            drafts = [Draft(Kind.ANSWER, [])]
        play = self._commit(play, drafts, play.recorded if kept is None else kept)
        if fault:
            raise fault
        return play

    def _commit(self, play: Play, drafts: list[Draft], kept: int) -> Play:
        snapshot = self.journal.snapshot
        number = play.id or snapshot.n + 1
        if snapshot.slip_owner != number and not drafts[0].title:
            drafts[0].title = play.title
        corner = catalogue.load(play.game).corner(Table(play.ledger, cast=play.cast))
        for place, draft in enumerate(drafts):
            draft.corner = f"see #{number:04d}" if play.id or place else corner
        last = drafts[-1]
        last.feed = play.run.done
        was, now = snapshot.ledger(play.game), play.run.ledger
        if changes := {key: now.get(key) for key in was.keys() | now.keys() if was.get(key) != now.get(key)}:
            last.fields["ledger"] = {play.game: changes}
        if play.action.aside:
            self.journal.write(drafts)
            return play.on_record(play.id)
        for draft in drafts:
            draft.fields["play"] = number
        last.fields["progress"] = Progress(
            game=play.game,
            action=play.action.id,
            title=play.action.title,
            kept=kept,
            answers=list(play.answers[kept:]),
            done=play.run.done,
            digest=play.digest,
            tallies=play.tallies,
        )
        edited = play.id is None and self._noted_text != self._table_text
        self.journal.write(drafts, {"table": self._table_text} if edited else None)
        if edited:
            self._noted_text = self._table_text
        return play.on_record(number)
