"""A character's sheet on the screen, the paper and the board."""

from collections.abc import Sequence

from rules.table import Sheet, Table
from rules.vampire import ledger, trackers
from rules.vampire.book import Track
from rules.words import Lines, Row
from rules.wounds import DOWN, UNKNOWN


def _tracker_cell(sheet: Sheet, track: Track) -> str:
    """The boxes that are left, and how many are Aggravated."""
    if track not in ledger.known_tracks(sheet):
        return UNKNOWN
    tracker = ledger.tracker(sheet, track)
    if trackers.fallen(track, tracker):
        return DOWN
    left = f"{tracker.empty}/{tracker.boxes}"
    return f"{left} X{tracker.aggravated}" if tracker.aggravated else left


def _hunger_cell(sheet: Sheet) -> str:
    return UNKNOWN if sheet.hides(ledger.MARKS, ledger.HUNGER) else str(ledger.hunger(sheet))


def columns(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    """The board's columns, each with a cell for every sheet."""
    return {
        "Health": [_tracker_cell(each, Track.HEALTH) for each in sheets],
        "Will": [_tracker_cell(each, Track.WILLPOWER) for each in sheets],
        "Hunger": [_hunger_cell(each) for each in sheets],
    }


def _hunger_row(sheet: Sheet) -> Lines:
    hunger = _hunger_cell(sheet)
    return () if hunger == UNKNOWN else (Row("Hunger", hunger),)


def on_screen(table: Table, sheet: Sheet) -> Lines:
    lines = _hunger_row(sheet)
    for track in ledger.known_tracks(sheet):
        lines += trackers.in_words(track, ledger.tracker(sheet, track))
    return lines


def on_paper(table: Table, sheet: Sheet) -> Lines:
    lines = _hunger_row(sheet)
    for track in ledger.known_tracks(sheet):
        lines += trackers.drawn(track, ledger.tracker(sheet, track))
    return lines


def whole_sheet(table: Table, sheet: Sheet) -> Lines:
    """The sheet as the screen has it, or nothing if it is blank."""
    has_any = sheet.values(ledger.TRACKERS) or sheet.values(ledger.MARKS)
    return on_screen(table, sheet) if has_any else ()
