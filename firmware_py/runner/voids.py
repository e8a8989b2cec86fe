"""Throwing a play away, in public."""

from itertools import groupby

from firmware_py.paper import slip
from firmware_py.record.entry import Kind
from firmware_py.record.history import StoredPlay
from firmware_py.record.journal import Draft, Journal
from firmware_py.runner.consequences import consequences
from hw.printed_line import PrintedLine, Style
from rules.words import Dice, Line, Lines, Text, texts


def preview(journal: Journal, play: StoredPlay) -> Lines:
    """What a void would do to the sheets."""
    return consequences(journal.snapshot.history, play, [])


def void(journal: Journal, play: StoredPlay, cause: str = "") -> Lines:
    """Returns what it does to the sheets. With a `cause` it is the box's, and counts against no seat."""
    changed = preview(journal, play)
    words: list[Line] = [*texts(cause, play.secret and f"It had shown {play.secret}.")]
    words += texts("These dice do not count:" if play.hands else f"{play.name} does not count.")
    for _, hands in groupby(sorted(play.hands, key=lambda hand: hand.place), lambda hand: hand.place):
        first, *forgotten = hands
        words += [Text(first.label), Dice(tuple(face for hand in (first, *forgotten) for face in hand.faces))]
    lines = [PrintedLine(Style.HUGE, "VOID"), *slip.lay_out([*words, *changed])]
    seats = [] if cause else sorted({hand.seat for hand in play.hands})
    data, corner = {"seats": seats, "cause": cause or "asked for"}, f"see #{play.id:04d}"
    journal.write([Draft(Kind.VOID, lines, data, {"play": play.id}, play.title or "Void", corner, feed=True)])
    return changed
