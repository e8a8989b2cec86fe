"""Moving a play forward, and committing each move with its facts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from firmware_py import slip
from firmware_py.config.table_file import parse_table
from firmware_py.dice.dealer import Dealer
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.snapshot import apply_changes
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Faces, Mismatch, Thrown
from firmware_py.runner.throws import dice_lines, draw, throw_draft
from rules import catalogue
from rules.game import Action
from rules.steps import Hand, Heading, Throw
from rules.table import Cast, Table

BOX = "box"  # the ledger of the box's own settings


class Runner:
    def __init__(self, journal: Journal, dealer: Dealer, cast: Cast, table_text: str) -> None:
        self.journal = journal
        self._dealer = dealer
        self._cast = cast
        self._table_text = table_text
        # The table file as it was for the last play, which must resume the same if the file is edited.
        self._noted_text = journal.reader.note("table") or ""

    def start(self, game: str, action: Action) -> Play:
        return self.advance(Play(game, action, self._cast, dict(self.journal.snapshot.ledger(game))))

    def last(self) -> Play | None:
        """The last play, as the record has it. Raises if this release cannot reach the same facts."""
        snapshot = self.journal.snapshot
        if (stored := snapshot.play) is None:
            return None
        game = stored["game"]
        ledger = dict(snapshot.ledger(game))
        apply_changes(ledger, stored["before"])
        cast = self._cast if self._noted_text == self._table_text else parse_table(self._noted_text, game)
        dice = {hand["index"]: tuple(hand["faces"]) for hand in stored["hands"]}
        answers = tuple(stored["answers"])
        action = catalogue.load(game).action(stored["action"].lower())
        play = Play(game, action, cast, ledger, answers, dice)
        if play.digest != stored["digest"] or play.run.done != stored["done"]:
            raise Mismatch("the facts differ from the record's")
        return play.on_record(stored["id"])

    def answer(self, play: Play, name: str, value: Any) -> Play:
        return self.advance(replace(play, answers=(*play.answers, [name, value])))

    def own_dice(self, throw: Throw) -> dict[int, Hand]:
        """The hands whose players roll real dice, by their place in the throw."""
        seats = self.journal.snapshot.ledger(BOX).get("real dice", [])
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
        drafts = [repair] if repair else []
        told = play.told
        kept = play.recorded if kept is None else kept
        while True:
            title = self._tell(play, told, drafts, headings=repair is None)
            told = play.run.told
            throw = play.run.waiting
            if not isinstance(throw, Throw) or (self.own_dice(throw) and typed is None):
                break
            thrown, dice = self._throw(throw, play.run.hands, typed or {}, drafts)
            thrown[0].title = title
            drafts += thrown
            rolled = replace(play, dice={**play.dice, **dice})
            try:
                told = len(play.run.events) + 1
                _ = rolled.run
            except Exception:
                # The dice were drawn, so they go on record even though the procedure broke on them.
                self._commit(play, drafts, kept)
                raise
            play, typed = rolled, None
        if not drafts:
            # Until dice are down, and again once they are settled, an answer with no facts may wait.
            if play.id is None or not self.journal.snapshot.unfinished or play.recorded == len(play.answers):
                return play
            drafts.append(Draft("answer", []))
        return self._commit(play, drafts, kept)

    @staticmethod
    def _tell(play: Play, told: int, drafts: list[Draft], *, headings: bool) -> str:
        """Draft the events that are not on record. Returns a heading that is left with nothing under it."""
        title = ""
        for event in play.run.events[told:]:
            if isinstance(event, Heading):
                title = event.title if headings else ""
                continue
            if isinstance(event, Thrown):  # Only a correction tells old dice again.
                drafts.append(
                    Draft("same dice", dice_lines(zip(event.throw.hands, event.faces, strict=True)))
                )
            else:
                drafts.append(Draft(event.kind, slip.lay_out(event.lines), event.data, title=title))
            title = ""
        return title

    def _throw(
        self, throw: Throw, first: int, typed: Mapping[int, Faces], earlier: Sequence[Draft]
    ) -> tuple[list[Draft], dict[int, Faces]]:
        """One entry for the real dice, if any, and one for the box's."""
        snapshot = self.journal.snapshot
        hands = dict(enumerate(throw.hands, first))
        boxed = {index: hand for index, hand in hands.items() if index - first not in typed}
        real = {first + place: (hands[first + place], faces) for place, faces in typed.items()}
        drafts = [throw_draft(throw.sides, real, {"typed": "real"})] if real else []
        drawn = {}
        if boxed:
            position = snapshot.position + 1 + sum("key" in draft.fields for draft in earlier)
            stream, source = self._dealer.deal(throw.sides, position, snapshot.cut)
            drawn = {index: (hand, draw(hand, stream)) for index, hand in boxed.items()}
            drafts.append(throw_draft(throw.sides, drawn, source))
        return drafts, {index: faces for index, (_, faces) in (real | drawn).items()}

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
        last.fields["progress"] = {
            "game": play.game,
            "action": play.action.title,
            "kept": kept,
            "answers": play.answers[kept:],
            "done": play.run.done,
            "digest": play.digest,
            "tallies": play.tallies,
        }
        edited = play.id is None and self._noted_text != self._table_text
        self.journal.write(drafts, {"table": self._table_text} if edited else None)
        if edited:
            self._noted_text = self._table_text
        return play.on_record(number)
