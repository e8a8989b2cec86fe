"""Moving a play forward, and committing each move with its dice and its facts."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from firmware_py.dice import scheme
from firmware_py.dice.dealer import Dealer
from firmware_py.paper import slip
from firmware_py.record import codec
from firmware_py.record.entry import REAL_DICE, Kind
from firmware_py.record.history import History, StoredHand, StoredPlay, edits_of
from firmware_py.record.journal import Draft, Journal
from firmware_py.runner.consequences import Refused, changes, consequences, is_up_to_date
from firmware_py.runner.piles import Faces, Mismatch, OtherDice
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Answer, Event, Serials, Thrown
from hw.printed_line import PrintedLine
from rules import catalogue
from rules.edits import Remove, Set, Sheets, differing, find, summed
from rules.game import SUMMARY, Action
from rules.sheet import MEMORY
from rules.steps import Bids, FollowUp, Given, Hand, Heading, Offer, Throw
from rules.table import Table
from rules.words import Dice, Line, Lines, Text

_REALLY = Text("With what was done since:")
_SOURCES = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}
FUDGE_AS_D6 = "Fudge dice are written as d6:  minus 1, blank 3, plus 5"


class Runner:
    def __init__(self, journal: Journal, dealer: Dealer) -> None:
        self.journal = journal
        self._dealer = dealer

    @property
    def history(self) -> History:
        return self.journal.snapshot.history

    def table(self, game: str) -> Table:
        """As the next play would find it."""
        return catalogue.table(game, self.history.sheets, self.journal.snapshot.n + 1)

    def begin(self, game: str, action: Action, answers: Sequence[Answer] = ()) -> Play:
        """A play that has recorded nothing yet."""
        return Play.begin(action, self.table(game), Serials({}, dict(self.history.serials)), answers)

    def start(self, game: str, action: Action, given: Any = None) -> Play:
        answers = [] if given is None else [[Given.name, json.loads(json.dumps(given))]]
        return self.advance(self.begin(game, action, answers))

    def answer(self, play: Play, name: str, value: Any) -> Play:
        try:
            return self.advance(play.rerun((*play.answers, [name, value])))
        except OtherDice:
            raise Refused("Other dice were thrown for this before it was corrected. Void the roll") from None

    def follow_ups(self, play: Play) -> list[FollowUp]:
        """What its result still offers, given all that has been done since."""
        offered = play.run.waiting.follow_ups if isinstance(play.run.waiting, Offer) else ()
        return [each for each in offered if each.still_due(self.table(play.game))]

    def brought_forward(self, play: Play) -> Play:
        """The play after all the others if that changes nothing, so that it sees the table as it is."""
        stored = self.history.held(play.id)
        if not stored or stored.pinned or not (later := self.history.after(stored)):
            return play
        found = replace(play.table, stored=summed(self.history.before(stored), edits_of(later)))
        with suppress(Mismatch):
            moved = replace(play, table=found, forward=True).rerun(play.answers)
            is_the_same = (moved.run.edits, moved.seated) == (play.run.edits, play.seated)
            if is_the_same and _leaves_alike(moved, self.history.sheets):
                return moved
        return play

    def is_overtaken(self, play: Play) -> bool:
        """Whether a later play has had dice, after which this one gets no more, and no bids."""
        return play.id is not None and play.id < self.history.last_thrower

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
        if play.id is None and play.table.play <= snapshot.n:  # Something was recorded while its form was up.
            play = self.begin(play.game, play.action, play.answers)
        moved, drafts, fault = self._run_on(play, typed, headings=not repair)
        changed, really = self._consequences(moved, repairs=bool(repair))
        if repair:
            repair[0].lines = [*repair[0].lines, *slip.lay_out(changed)]
            # The paper may have been torn off since the result, so a repair of that says whose it is.
            repair[0].title = "" if snapshot.unfinished else play.title
            drafts = [*repair, *drafts]
        elif really and drafts:
            drafts.append(Draft(Kind.ANSWER, slip.lay_out(really)))
        if not drafts:
            # Until dice are down, and again once they are settled, an answer with no facts may wait.
            if play.id is None or not snapshot.unfinished or play.answers_recorded == len(play.answers):
                return play
            drafts = [Draft(Kind.ANSWER, [])]
        reveals = not repair and any(
            isinstance(each, Bids) for each in moved.run.asked[play.answers_recorded :]
        )
        moved = self._commit(moved, drafts, reveals=reveals)
        if fault:
            raise fault
        return replace(moved, really=really)

    def _consequences(self, play: Play, *, repairs: bool) -> tuple[Lines, Lines]:
        """What a move does to the sheets, and that again if it is not what the play's own words say."""
        history, stored = self.history, self.history.held(play.id)
        if stored is None:
            return (), ()
        if play.forward or is_up_to_date(history, stored, play.table):
            return changes(self.table(play.game), play.run.table) if repairs else (), ()
        changed = consequences(history, stored, play.run.edits)
        if changed == changes(play.table.after(stored.edits), play.run.table):
            return changed, ()
        return changed, (_REALLY, *(changed or [Text("No sheet changes.")]))

    def _run_on(
        self, play: Play, typed: Mapping[int, Faces] | None, *, headings: bool
    ) -> tuple[Play, list[Draft], Exception | None]:
        """Nothing is written. If the procedure breaks on its dice, they are among the drafts all the same."""
        snapshot, told = self.journal.snapshot, play.events_recorded
        drafts: list[Draft] = []
        while True:
            facts, title = _drafts_of(play.run.events[told:], headings=headings)
            drafts += facts
            throw = play.run.waiting
            if isinstance(throw, Throw | Bids) and self.is_overtaken(play):
                wanted = "throw a die" if isinstance(throw, Throw) else "open bids"
                raise Refused(f"A later roll has been thrown, so this one cannot {wanted}")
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
        if snapshot.slip_owner != number and not drafts[0].title:
            drafts[0].title = play.title
        corner = catalogue.load(play.game).corner(play.table)
        for place, draft in enumerate(drafts):
            draft.corner = f"see #{number:04d}" if play.id or place else corner
        last = drafts[-1]
        last.feed, last.tear = play.run.done, reveals or (play.aside and play.action.id != SUMMARY)
        if play.aside:
            self.journal.write(drafts)
            return play.on_record(play.id)
        for draft in drafts:
            draft.fields["play"] = number
        last.fields["move"] = _move(play, self.history.held(number) or StoredPlay())
        self.journal.write(drafts)
        return replace(play.on_record(number), forward=False)


def _leaves_alike(play: Play, sheets: Sheets) -> bool:
    """Neither the order in which values are listed nor the numbers that the next form offers are a change."""
    left = play.run.table.stored
    offered = {
        edit.at for edit in play.run.edits if edit.at.group == MEMORY and isinstance(edit, Set | Remove)
    }
    pairs = ((find(sheets, at), find(left, at)) for at in differing(sheets, left) if at not in offered)
    return all(old and new and old._replace(rank=new.rank) == new for old, new in pairs)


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


def _move(play: Play, stored: StoredPlay) -> dict[str, Any]:
    """`History` reads it back. The play keeps so many of its old answers and edits, and these follow."""
    edits = play.run.edits
    edits_kept = sum(takewhile(bool, (old == new for old, new in zip(stored.edits, edits, strict=False))))
    labelled = {(hand.place, hand.seat, hand.label) for hand in stored.hands if hand.shape}
    dealt = {(place, hand.seat, hand.label) for place, hand in play.run.hands.items()}
    longest = {
        name: max(each, stored.serials.get(name, []), key=len) for name, each in play.run.serials.items()
    }
    unusual = {
        "incidental": play.action.incidental,
        "secret": play.secret,
        "forward": play.forward,
        "serials": stored.serials | longest,
        "hands": sorted(dealt - labelled) if labelled else (),
    }
    return {name: value for name, value in unusual.items() if value} | {
        "game": play.game,
        "action": play.action.id,
        "title": play.action.title,
        "gist": play.gist,
        "done": play.run.done,
        "kept": play.answers_recorded,
        "answers": play.answers[play.answers_recorded :],
        "edits kept": edits_kept,
        "edits": codec.dump_edits(edits[edits_kept:]),
        "tallies": play.tallies,
        "rollers": play.rollers,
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
