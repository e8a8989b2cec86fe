"""Voiding a play: its edits are dropped, and the paper says so."""

from itertools import groupby
from operator import attrgetter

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
    """Void a play, and return what that does to the sheets. `History` drops the edits as it folds the entry.

    A `cause` is given where the box voids a play by itself. Such a void counts against no seat.
    """
    changed = preview(journal, play)
    words: list[Line] = [*texts(cause)]
    if play.secret:
        words.append(Text(f"It had shown {play.secret}."))
    words.append(Text("These dice do not count:" if play.hands else f"{play.name} does not count."))
    # Forgotten dice have the index of the hand that they topped up, and are printed as part of it.
    by_index = attrgetter("hand_index")
    for _, hands in groupby(sorted(play.hands, key=by_index), by_index):
        parts = list(hands)
        words += [Text(parts[0].label), Dice(tuple(face for part in parts for face in part.faces))]
    lines = [PrintedLine(Style.HUGE, "VOID"), *slip.lay_out([*words, *changed])]
    seats = [] if cause else sorted({hand.seat for hand in play.hands})
    data = {"seats": seats, "cause": cause or "asked for"}
    corner = f"see #{play.id:04d}"
    journal.write([Draft(Kind.VOID, lines, data, {"play": play.id}, play.title or "Void", corner, feed=True)])
    return changed
