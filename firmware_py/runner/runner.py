"""Moving a play forward, and committing each move with its dice and its facts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from firmware_py import slip
from firmware_py.dice import scheme
from firmware_py.dice.dealer import Dealer
from firmware_py.record.entry import REAL_DICE, SHEETS, Kind
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.snapshot import StoredHand, changes_between
from firmware_py.runner import history
from firmware_py.runner.piles import Faces
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Event, Thrown
from hw.printed_line import PrintedLine
from rules import catalogue
from rules.game import Action
from rules.sheet import WHO
from rules.steps import Bids, Given, Hand, Heading, Offer, Throw
from rules.table import Table
from rules.words import Dice, Line, Text

_SOURCES = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}
FUDGE_AS_D6 = "Fudge dice are written as d6:  minus 1, blank 3, plus 5"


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
        self, play: Play, *, typed: Mapping[int, Faces] | None = None, repair: Sequence[Draft] = ()
    ) -> Play:
        """Run on to the next question, throwing dice on the way, and record whatever is new.

        `typed` holds real dice for the throw that is waiting. The entries of a `repair` go first.
        """
        snapshot = self.journal.snapshot
        if play.id is None and play.ledger != snapshot.ledger(SHEETS):  # It was edited while the form was up.
            play = replace(play, ledger=dict(snapshot.ledger(SHEETS))).rerun(play.answers)
        moved, drafts, fault = self._run_on(play, typed, headings=not repair)
        if repair:
            changed = history.sheets_changed(snapshot, play.id or 0, play.game, moved.run.ledger)
            repair[0].lines = [*repair[0].lines, *slip.lay_out(changed)]
            # The paper may have been torn off since the result, so a repair of that says whose it is.
            repair[0].title = "" if snapshot.unfinished else play.title
            drafts = [*repair, *drafts]
        if not drafts:
            # Until dice are down, and again once they are settled, an answer with no facts may wait.
            if play.id is None or not snapshot.unfinished or play.recorded == len(play.answers):
                return play
            drafts = [Draft(Kind.ANSWER, [])]
        reveals = not repair and any(isinstance(each, Bids) for each in moved.run.asked[play.recorded :])
        moved = self._commit(moved, drafts, reveals=reveals)
        if fault:
            raise fault
        return moved

    def _run_on(
        self, play: Play, typed: Mapping[int, Faces] | None, *, headings: bool
    ) -> tuple[Play, list[Draft], Exception | None]:
        """Nothing is written. If the procedure breaks on its dice, they are among the drafts all the same."""
        snapshot, told = self.journal.snapshot, play.told
        drafts: list[Draft] = []
        while True:
            facts, title = _drafts_of(play.run.events[told:], headings=headings)
            drafts += facts
            throw = play.run.waiting
            if not isinstance(throw, Throw):
                return play, drafts, None
            if not typed and (self.own_dice(throw) or self.awaits_cut(play, throw)):
                return play, drafts, None
            real, drawn = typed or {}, {}
            thrown = [throw_draft(throw, play.run.due, real, {"typed": "real"})] if real else []
            if len(real) < len(throw.hands):
                position = snapshot.position + 1 + sum("key" in each.fields for each in drafts)
                stream, source = self._dealer.deal(throw.sides, position, snapshot.cut)
                drawn = {at: draw(hand, stream) for at, hand in enumerate(throw.hands) if at not in real}
                thrown.append(throw_draft(throw, play.run.due, drawn, source))
            thrown[0].title = title
            drafts += thrown
            # A throw's own entry tells its dice. After one that only tops up, the whole hands are told again.
            told, typed = len(play.run.events) + (not play.run.tops_up), None
            try:
                play = play.thrown({**real, **drawn})
            except Exception as fault:
                return play, drafts, fault

    def _commit(self, play: Play, drafts: list[Draft], *, reveals: bool) -> Play:
        snapshot = self.journal.snapshot
        number = play.id or snapshot.n + 1
        after = history.run_again(snapshot, number, play.run.ledger, repaired=play)
        drafts += after.notes
        if snapshot.slip_owner != number and not drafts[0].title:
            drafts[0].title = play.title
        game = catalogue.load(play.game)
        corner = game.corner(play.table)
        for place, draft in enumerate(drafts):
            draft.corner = f"see #{number:04d}" if play.id or place else corner
        last = drafts[-1]
        last.feed, last.tear = play.run.done, reveals or (play.aside and play.action != game.closing)
        if changes := changes_between(snapshot.ledger(SHEETS), after.ledger):
            last.fields["ledger"] = {SHEETS: changes}
        if play.aside:
            self.journal.write(drafts)
            return play.on_record(play.id)
        for draft in drafts:
            draft.fields["play"] = number
        last.fields["progress"] = _progress(play)
        if after.replayed or after.fallen:
            last.fields["replayed"] = [history.as_replayed(play, number), *after.replayed]
        self.journal.write([*drafts, *after.voids])
        return play.on_record(number)


def _drafts_of(events: Sequence[Event], *, headings: bool) -> tuple[list[Draft], str]:
    """It also gives any heading that is left with nothing under it."""
    drafts, title = [], ""
    for event in events:
        if isinstance(event, Heading):
            title = event.title if headings else ""
            continue
        if isinstance(event, Thrown):  # Only a correction tells old dice again.
            drafts.append(Draft(Kind.SAME_DICE, dice_lines(zip(event.throw.hands, event.faces, strict=True))))
        else:
            drafts.append(Draft(event.kind, slip.lay_out(event.lines), event.data, title=title))
        title = ""
    return drafts, title


def _progress(play: Play) -> dict[str, Any]:
    """`StoredPlay` reads it back. The play's answers are the first `kept` of those before, and then these."""
    unusual = {"incidental": play.action.incidental, "picked": play.picked, "secret": play.secret}
    return {name: value for name, value in unusual.items() if value} | {
        "game": play.game,
        "action": play.action.id,
        "title": play.action.title,
        "kept": play.recorded,
        "answers": play.answers[play.recorded :],
        "done": play.run.done,
        "digest": play.digest,
        "tallies": play.tallies,
        "seated": play.seated,
    }


def draw(hand: Hand, stream: Iterator[int]) -> Faces:
    faces: list[int] = []
    while needed := hand.needs(faces):
        faces += [next(stream) for _ in range(needed)]
    return tuple(faces)


def dice_lines(hands: Iterable[tuple[Hand, Faces]], die: str = "") -> list[PrintedLine]:
    """In the order thrown, which is the order that the key gives them in. The `die` ends the last row."""
    lines: list[Line] = []
    for hand, faces in hands:
        lines += [Text(hand.label), *hand.rows(faces)]
    if die and isinstance(last := lines[-1], Dice):
        lines[-1] = replace(last, total=die)
    return slip.lay_out(lines)


def throw_draft(
    throw: Throw, due: Sequence[StoredHand], faces: Mapping[int, Faces], source: Mapping[str, Any]
) -> Draft:
    """It has those of the throw's hands that `faces` has the places of."""
    hands, listed = [], []
    for at, own in faces.items():
        hand = throw.hands[at]
        if hand.fudge and source.get("typed") == "real":
            # They print as numbers that nobody typed. Only the label may say why, or verify objects.
            hand = replace(hand, label=f"{hand.label}  {FUDGE_AS_D6}")
        hands.append((hand, own))
        where = {"index": due[at].place, "shape": due[at].shape}
        listed.append(where | {"seat": hand.seat, "label": hand.label, "count": len(own)})
    if "key" in source:  # Nobody can check a key's faces without knowing the die.
        die, proof = f"d{throw.sides}", scheme.key_line(source["position"], bytes.fromhex(source["key"]))
    else:
        die, proof = "", _SOURCES[source["typed"]]
    lines = [*dice_lines(hands, die), *slip.lay_out([Text(proof)])]
    fields = {"faces": [face for own in faces.values() for face in own], "sides": throw.sides, **source}
    return Draft(Kind.THROW, lines, {"hands": listed}, fields)
