"""The plays that can still be put right: the last roll, and whatever was done after it.

When one of them changes, those after it are run again on the ledger that it leaves. Nothing here reads the
card, so no fault of the card can be taken for a play that makes no sense.
"""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from firmware_py import slip
from firmware_py.record.entry import SHEETS, Kind
from firmware_py.record.journal import Draft
from firmware_py.record.snapshot import Snapshot, StoredPlay, apply_changes, changes_between
from firmware_py.runner.piles import Mismatch
from firmware_py.runner.play import Play
from hw.printed_line import PrintedLine, Style
from rules import catalogue
from rules.edits import told
from rules.groups import Scores
from rules.sheet import Edit, edited, edits_between
from rules.words import Dice, Line, Lines, Text

log = logging.getLogger(__name__)

Stored = Mapping[str, Any]
Replayed = dict[str, Any]  # This is how a play stands after a repair. `Snapshot` reads it back.
_UPSET = "What it rested on has changed."


class Aftermath(NamedTuple):
    """The ledger once the later plays have run again, and what the record must be told of them."""

    ledger: Stored
    replayed: list[Replayed]
    notes: list[Draft]
    fallen: list[StoredPlay]  # These no longer make sense.

    @property
    def voids(self) -> list[Draft]:
        standing = {each["id"] for each in self.replayed}
        return [void_draft(each, _UPSET) for each in self.fallen if each.id not in standing]


def since(snapshot: Snapshot, id: int) -> list[StoredPlay]:
    return [each for each in snapshot.history if each.id > id]


def ledger_after(snapshot: Snapshot, id: int) -> Stored:
    ledger = dict(snapshot.ledger(SHEETS))
    for each in reversed(since(snapshot, id)):
        apply_changes(ledger, each.before)
    return ledger


def load(snapshot: Snapshot, stored: StoredPlay) -> Play | None:
    """A play as the record has it, unless this release cannot reach the same facts."""
    play = _run(stored, ledger_after(snapshot, stored.id - 1))
    return play if play and (play.digest, play.run.done) == (stored.digest, stored.done) else None


def _run(stored: StoredPlay, ledger: Stored) -> Play | None:
    try:
        if action := catalogue.action(stored.game, stored.action):
            play = replace(Play.begin(stored.game, action, ledger), dice=tuple(stored.hands))
            return play.rerun(stored.answers).on_record(stored.id)
    except Mismatch:
        pass
    except Exception as error:  # A void must work even where the procedure does not.
        log.error("A fault stops %s from running again", stored.name, exc_info=error)
    return None


def _as_meant(stored: StoredPlay, ledger: Stored) -> Play | None:
    """The play on another ledger, if it still does something, to the same people and things."""
    play = _run(stored, ledger)
    if play and play.run.done and play.facts and play.picked[: len(stored.picked)] == stored.picked:
        return play if stored.seated in (None, play.seated) else None
    return None


def run_again(snapshot: Snapshot, id: int, ledger: Stored, *, repaired: Play | None = None) -> Aftermath:
    """What follows if play `id` leaves this ledger. One that no longer makes sense is voided.

    While the `repaired` play waits for an answer, those after it are off the ledger. While it has an offer
    open, which may bring back what one of them rested on, that one lapses instead of being voided.
    """
    replayed, notes, fallen = [], [], []
    for stored in since(snapshot, id):
        before, words = ledger, list[Line]()
        now: Replayed = {"id": stored.id, "digest": stored.digest, "tallies": [], "lapsed": stored.lapsed}
        if stored.edits:
            ledger = edited(ledger, map(Edit._make, stored.edits))
        elif repaired and not repaired.run.done:
            pass
        elif play := _as_meant(stored, ledger):
            ledger, now = play.run.ledger, as_replayed(play, stored.id)
            if stored.lapsed or play.digest != stored.digest:
                words = [Text(f"{stored.name} now reads:"), *(x for fact in play.facts for x in fact.lines)]
        else:
            fallen.append(stored)
            if not (repaired and repaired.run.waiting):
                continue
            now["lapsed"] = True
            if not stored.lapsed:
                words = [Text(f"{stored.name} counts for nothing for now. {_UPSET}"), _shown(stored)]
        now["before"] = changes_between(ledger, before)
        replayed.append(now)
        notes += [Draft(Kind.REPLAYED, slip.lay_out(words), {"play": stored.id})] if words else []
    return Aftermath(ledger, replayed, notes, fallen)


def as_replayed(play: Play, id: int) -> Replayed:
    before = changes_between(play.run.ledger, play.ledger)
    return {"id": id, "before": before, "digest": play.digest, "tallies": play.tallies, "lapsed": False}


def sheets_changed(snapshot: Snapshot, id: int, game: str, ledger: Stored) -> Lines:
    """What it does to the sheets if play `id` leaves this ledger, with all that was done later on top.

    Every repair says so, so that no harm moves unannounced.
    """
    was: Stored = snapshot.ledger(SHEETS)
    if snapshot.unfinished:  # Later plays are off the ledger meanwhile, but to the table they still stand.
        was = run_again(snapshot, id, ledger_after(snapshot, id)).ledger
    now = run_again(snapshot, id, ledger).ledger
    game = game if game in catalogue.TITLES else catalogue.DEFAULT
    before, after, edits = catalogue.table(game, was), catalogue.table(game, now), edits_between(was, now)
    totals = {each.key for each in after.groups if isinstance(each, Scores) and each.running_totals}
    return told([each for each in edits if each.group not in totals] or edits, before, after)


def _shown(stored: StoredPlay) -> Text:
    return Text(f"It had shown {stored.secret}." if stored.secret else "")


def void_draft(stored: StoredPlay, cause: str = "") -> Draft:
    """A void with a `cause` is the box's doing, and counts against no seat."""
    words: list[Line] = [Text(cause), _shown(stored)]
    words += [Text("These dice do not count:")] if stored.hands else []
    for hand in sorted(stored.hands, key=lambda hand: hand.place):
        words += [Text(hand.label), Dice(tuple(hand.faces))]
    seats = [] if cause else sorted({hand.seat for hand in stored.hands})
    lines = [PrintedLine(Style.HUGE, "VOID"), *slip.lay_out(words)]
    data = {"seats": seats, "cause": cause or "asked for"}
    title, corner = stored.title or "Void", f"see #{stored.id:04d}"
    return Draft(Kind.VOID, lines, data, {"play": stored.id}, title, corner, feed=True)
