"""Moving a play forward, and committing each move with its facts."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from firmware_py import slip
from firmware_py.dice.dealer import Dealer
from firmware_py.record.entry import Kind, Progress
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.keys import REAL_DICE, SHEETS
from firmware_py.record.snapshot import apply_changes, changes_between
from firmware_py.runner import history
from firmware_py.runner.piles import Faces
from firmware_py.runner.plan import plan
from firmware_py.runner.play import Play
from rules import catalogue
from rules.game import Action
from rules.sheet import WHO
from rules.steps import Bids, Given, Hand, Offer, Throw
from rules.table import Table


class Runner:
    def __init__(self, journal: Journal, dealer: Dealer) -> None:
        self.journal = journal
        self._dealer = dealer

    def table(self, game: str) -> Table:
        return catalogue.table(game, dict(self.journal.snapshot.ledger(SHEETS)))

    def start(self, game: str, action: Action, given: Any = None) -> Play:
        answers = [] if given is None else [[Given.name, json.loads(json.dumps(given))]]
        return self.advance(Play.begin(game, action, self.table(game).stored, answers))

    def answer(self, play: Play, name: str, value: Any) -> Play:
        return self.advance(play.rerun((*play.answers, [name, value])))

    def offer(self, play: Play) -> Offer | None:
        """What its result still offers, given all that has been done since."""
        if not isinstance(offer := play.run.waiting, Offer):
            return None
        then, now = catalogue.table(play.game, play.run.ledger), self.table(play.game)
        moved = any(then.sheet_of(who).get(*at) != now.sheet_of(who).get(*at) for who, *at in offer.rests_on)
        # A value that has been set since would be set again over whatever the offer did to it.
        edits = (edit for each in history.since(self.journal.snapshot, play.id or 0) for edit in each.edits)
        overtaken = play.id and any(who in play.seated and group != WHO for who, group, *_ in edits)
        return None if moved or overtaken else offer

    def own_dice(self, throw: Throw) -> dict[int, Hand]:
        """The hands whose players roll real dice, by their place in the throw."""
        seats = self.journal.snapshot.settings.read(REAL_DICE)
        return {place: hand for place, hand in enumerate(throw.hands) if hand.seat in seats}

    def awaits_cut(self, play: Play, throw: Throw) -> bool:
        """Whether a play that began under a cut would have the box throw for it now that the cut is gone."""
        began_before = play.id is not None and play.id < self.journal.snapshot.cut_lost_at
        return began_before and len(self.own_dice(throw)) < len(throw.hands)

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

        def held_up(throw: Throw) -> bool:
            return bool(self.own_dice(throw)) or self.awaits_cut(play, throw)

        moved, drafts, fault = plan(play, deal, held_up, typed, headings=not repair)
        if repair:
            was = history.ledger_after(snapshot, play.id or 0)
            changed = slip.lay_out(history.sheets_changed(play.game, was, moved.run.ledger))
            # The paper may have been torn off since the result, so a repair of that says whose it is.
            title = "" if snapshot.unfinished else play.title
            drafts = [replace(repair, lines=[*repair.lines, *changed], title=title), *drafts]
        if not drafts:
            # Until dice are down, and again once they are settled, an answer with no facts may wait.
            if play.id is None or not snapshot.unfinished or play.recorded == len(play.answers):
                return play
            drafts = [Draft(Kind.ANSWER, [])]
        moved = self._commit(moved, drafts, play.recorded if kept is None else kept)
        if fault:
            raise fault
        return moved

    def _commit(self, play: Play, drafts: list[Draft], kept: int) -> Play:
        snapshot = self.journal.snapshot
        number = play.id or snapshot.n + 1
        if play.id is None:
            # Whatever has been edited while its form was up must stand.
            ledger = dict(snapshot.ledger(SHEETS))
            apply_changes(ledger, changes_between(play.ledger, play.run.ledger))
            after = history.Aftermath(ledger, [], [], [])
        else:
            after = history.run_again(snapshot, number, play.run.ledger, repaired=play)
        drafts += after.notes
        if snapshot.slip_owner != number and not drafts[0].title:
            drafts[0].title = play.title
        game = catalogue.load(play.game)
        corner = game.corner(play.table)
        for place, draft in enumerate(drafts):
            draft.corner = f"see #{number:04d}" if play.id or place else corner
        last = drafts[-1]
        reveals = any(isinstance(each, Bids) for each in play.run.asked[play.recorded : len(play.answers)])
        last.feed, last.tear = play.run.done, reveals or (play.aside and play.action != game.closing)
        if changes := changes_between(snapshot.ledger(SHEETS), after.ledger):
            last.fields["ledger"] = {SHEETS: changes}
        if play.aside:
            self.journal.write(drafts)
            return play.on_record(play.id)
        for draft in drafts:
            draft.fields["play"] = number
        last.fields["progress"] = _progress(play, kept)
        if after.replayed or after.fallen:
            last.fields["replayed"] = [history.as_replayed(play, number), *after.replayed]
        self.journal.write([*drafts, *after.voids])
        return play.on_record(number)


def _progress(play: Play, kept: int) -> Progress:
    progress = Progress(
        game=play.game,
        action=play.action.id,
        title=play.action.title,
        kept=kept,
        answers=list(play.answers[kept:]),
        done=play.run.done,
        digest=play.digest,
        tallies=play.tallies,
        seated=play.seated,
    )
    if play.action.incidental:
        progress["incidental"] = True
    if picked := play.picked:
        progress["picked"] = picked
    if secret := play.secret:
        progress["secret"] = secret
    return progress
