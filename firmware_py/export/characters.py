"""Each character's card on the campaign's page: their sheet, their tallies and their highlights."""

from collections.abc import Iterator

from firmware_py.campaign.campaign import game_of
from firmware_py.export.markup import as_html, escaped
from firmware_py.export.story import Story, in_order
from firmware_py.export.totals import Totals
from rules import catalogue
from rules.groups import COUNTERS, Count
from rules.sheet import TABLE
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Figures, Row


def characters(totals: Totals, *, gm: bool) -> Iterator[str]:
    """In the game that is on, and then in each other game that has been played."""
    in_use = game_of(totals.snapshot)
    for game in dict.fromkeys((in_use, *(each for each in catalogue.TITLES if each in totals.games))):
        table, story = totals.table(game), Story(totals, game, totals.evenings.values())
        cards, blank = [], []
        for sheet, where in _everyone(table):
            if not (gm or sheet.met):
                continue
            if card := _card(table, sheet if gm else sheet.public, story):
                heading = f"<h4>{escaped(sheet.name)} <small>{where}</small></h4>"
                cards.append(f'<section class="sheet">{heading}\n{card}</section>\n')
            elif sheet.named and not sheet.away:
                blank.append(escaped(sheet.name))
        if cards or game == in_use:
            yield f'<h3>{catalogue.TITLES[game]}</h3>\n<div class="panels">\n{"".join(cards)}</div>\n'
            if blank or not cards:
                yield f'<p class="note">There is nothing to show of {", ".join(blank) or "anybody"}.</p>\n'


def _everyone(table: Table) -> Iterator[tuple[Sheet, str]]:
    seats = {table.sheet(seat).holder: "GM's seat" if seat == GM else f"seat {seat}" for seat in SEATS}
    yield from ((sheet, seats.get(sheet.holder, "NPC") if sheet.named else "") for sheet in table.sheets())
    yield from ((sheet, "away") for sheet in table.characters() if sheet.away)
    yield table.own, ""


def _card(table: Table, sheet: Sheet, story: Story) -> str:
    """A figure that the sheet keeps may have been set by hand, so its tally is not shown beside it."""
    counters = (Row(name, str(Count.load(value))) for name, value in sheet.group(COUNTERS.key).items())
    own = () if sheet.holder == TABLE else catalogue.load(table.game).sheet(table, sheet)
    kept = "".join(map(as_html, (*own, *counters)))
    tally = story.tallies[sheet.name]
    added = [(label, f"{tally[label]:,}") for label in in_order(tally) if f">{escaped(label)}<" not in kept]
    highlights = "".join(story.highlights(of=sheet.name))
    if not (added or highlights):
        return kept
    return f"{kept}<h5>In play</h5>\n{as_html(Figures(tuple(added))) if added else ''}{highlights}"
