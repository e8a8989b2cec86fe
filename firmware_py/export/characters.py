"""Each character's card on the campaign's page: their sheet, their tallies and their highlights."""

from collections.abc import Iterator

from firmware_py.campaign.campaign import game_of
from firmware_py.export.markup import as_html, escaped
from firmware_py.export.story import Story
from firmware_py.export.totals import Totals
from rules import catalogue
from rules.sheet import TABLE
from rules.sheet_page import counters
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Figures


def characters(totals: Totals, *, gm: bool) -> Iterator[str]:
    """In the game that is on, and then in each other game that has been played."""
    in_use = game_of(totals.snapshot)
    for game in dict.fromkeys((in_use, *(each for each in catalogue.TITLES if each in totals.games))):
        table, story = totals.table(game), Story(totals, game, totals.evenings.values())
        cards = []
        for sheet, where in _everyone(table):
            card = _card(table, sheet if gm else sheet.public, story) if gm or sheet.met else ""
            if card or (sheet.seat is not None and game == in_use):
                heading = f"<h4>{escaped(sheet.name)} <small>{where}</small></h4>"
                cards.append(f'<section class="sheet">{heading}\n{card}</section>\n')
        if cards:
            yield f'<h3>{catalogue.TITLES[game]}</h3>\n<div class="panels">\n{"".join(cards)}</div>\n'


def _everyone(table: Table) -> Iterator[tuple[Sheet, str]]:
    seats = {table.sheet(seat).holder: "GM's seat" if seat == GM else f"seat {seat}" for seat in SEATS}
    yield from ((sheet, seats.get(sheet.holder, "NPC") if sheet.named else "") for sheet in table.sheets())
    yield from ((sheet, "away") for sheet in table.characters() if sheet.away)
    yield table.own, ""


def _card(table: Table, sheet: Sheet, story: Story) -> str:
    """A figure that the sheet keeps may have been set by hand, so its tally is not shown beside it."""
    own = () if sheet.holder == TABLE else catalogue.load(table.game).sheet(table, sheet)
    kept = "".join(map(as_html, (*own, *counters(sheet))))
    tallies = story.tallies[sheet.name].most_common()
    added = tuple((label, f"{amount:,}") for label, amount in tallies if f">{escaped(label)}<" not in kept)
    highlights = "".join(story.highlights(of=sheet.name))
    if not (added or highlights):
        return kept
    return f"{kept}<h5>In play</h5>\n{as_html(Figures(added)) if added else ''}{highlights}"
