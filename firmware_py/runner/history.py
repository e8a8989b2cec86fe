"""The plays that can still be put right: the last roll, and whatever was done after it.

When one of them changes, those after it in the same game are run again on the ledger that it leaves.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from firmware_py import slip
from firmware_py.record.entry import Kind, Replayed
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.keys import CHARACTERS
from firmware_py.record.snapshot import apply_changes, changes_between
from firmware_py.record.stored_play import StoredPlay
from firmware_py.roster.lists import stored_lists
from firmware_py.roster.stored import roster_of
from firmware_py.runner.piles import Mismatch, Pile, Shape
from firmware_py.runner.play import Play
from hw.printed_line import PrintedLine, Style
from rules import catalogue
from rules.steps import Fact
from rules.words import Dice, Line, Text

Ledger = Mapping[str, Any]


class Aftermath(NamedTuple):
    """The ledger once the later plays have run again, and what the record must be told of them."""

    ledger: Ledger
    replayed: list[Replayed]
    notes: list[Draft]
    voids: list[Draft]


def later_plays(journal: Journal, game: str, id: int) -> list[StoredPlay]:
    return [each for each in journal.snapshot.plays if each.id > id and each.game == game]


def ledger_before(journal: Journal, stored: StoredPlay) -> Ledger:
    ledger = dict(journal.snapshot.ledger(stored.game))
    for each in (*reversed(later_plays(journal, stored.game, stored.id)), stored):
        apply_changes(ledger, each.before)
    return ledger


def load(journal: Journal, stored: StoredPlay) -> Play:
    """A play as the record has it. Raises if this release cannot reach the same facts."""
    try:
        return _checked(journal, stored)
    except Exception:
        if _characters_before(journal, stored) or journal.reader.note("table"):
            raise
    # Format 1 kept the scores in a note that damage may have taken. The table file may have them still.
    return _checked(journal, replace(stored, cast_before={}))


def _checked(journal: Journal, stored: StoredPlay) -> Play:
    play = _run(journal, stored, ledger_before(journal, stored))
    if play.digest != stored.digest or play.run.done != stored.done:
        raise Mismatch("the facts differ from the record's")
    return play


def _characters_before(journal: Journal, stored: StoredPlay) -> Ledger:
    characters = dict(journal.snapshot.ledger(CHARACTERS))
    apply_changes(characters, stored.cast_before)
    return characters


def _run(journal: Journal, stored: StoredPlay, ledger: Ledger) -> Play:
    """The characters are as they were when it began, so that no edit can change how it goes on."""
    characters = _characters_before(journal, stored)
    roster = roster_of(journal.snapshot.ledgers | {CHARACTERS: characters}, journal.reader.note("table"))
    dice: dict[int, Pile] = {}
    for hand in stored.hands:
        if pile := dice.get(hand.place):
            dice[hand.place] = pile.plus(hand.faces)
        else:
            dice[hand.place] = Pile(hand.sides, tuple(hand.faces), Shape(*hand.shape) if hand.shape else None)
    cast = replace(roster.cast(stored.game), lists=stored_lists(journal.reader))
    action = catalogue.action(stored.game, stored.action)
    play = Play.begin(stored.game, action, cast, ledger)
    return play.rerun(stored.answers, dice).on_record(stored.id)


def run_again(journal: Journal, later: list[StoredPlay], ledger: Ledger) -> Aftermath:
    """A play that no longer makes sense, such as discarding what was never made, is voided."""
    replayed, notes, voids = [], [], []
    for stored in later:
        try:
            play = _run(journal, stored, ledger)
        except Exception:
            play = None
        facts = [event for event in play.run.events if isinstance(event, Fact)] if play else []
        if not (play and facts and play.run.done and play.picked == stored.picked):
            voids.append(void_draft(stored, "What it rested on has changed."))
            continue
        if play.digest != stored.digest:
            lines = [Text(f"{stored.name} now reads:"), *(line for fact in facts for line in fact.lines)]
            notes.append(Draft(Kind.REPLAYED, slip.lay_out(lines), {"play": stored.id}))
        replayed.append(as_replayed(play, stored.id))
        ledger = play.run.ledger
    return Aftermath(ledger, replayed, notes, voids)


def brought_down(journal: Journal, game: str, id: int, ledger: Ledger) -> list[StoredPlay]:
    """The later plays that would be voided if play `id` were to leave this ledger."""
    later = later_plays(journal, game, id)
    standing = {each["id"] for each in run_again(journal, later, ledger).replayed}
    return [each for each in later if each.id not in standing]


def suspend(later: list[StoredPlay], ledger: Ledger) -> Aftermath:
    """While a repaired play waits for an answer, what came after it is off the ledger."""
    return Aftermath(
        ledger, [Replayed(id=p.id, before={}, digest=p.digest, tallies=[]) for p in later], [], []
    )


def as_replayed(play: Play, id: int) -> Replayed:
    before = changes_between(play.run.ledger, play.ledger)
    return Replayed(id=id, before=before, digest=play.digest, tallies=play.tallies)


def void_draft(stored: StoredPlay, cause: str = "") -> Draft:
    """A void with a `cause` is the box's doing, and counts against no seat."""
    words: list[Line] = [Text(f"{stored.name} does not count. {cause}".strip())]
    words += [Text(f"It had shown {stored.secret}.")] if stored.secret else []
    words += [Text("Dice thrown away:")] if stored.hands else []
    for hand in sorted(stored.hands, key=lambda hand: hand.place):
        words += [Text(hand.label), Dice(tuple(hand.faces))]
    seats = [] if cause else sorted({hand.seat for hand in stored.hands})
    lines = [PrintedLine(Style.HUGE, "VOID"), *slip.lay_out(words)]
    data = {"seats": seats, "cause": cause or "asked for"}
    return Draft(Kind.VOID, lines, data, {"play": stored.id}, "Void", f"see #{stored.id:04d}", feed=True)
