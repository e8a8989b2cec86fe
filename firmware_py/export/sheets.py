"""The sheets of the campaign's HTML document, each with what its holder has done in play."""

from collections.abc import Iterator

from firmware_py.campaign.campaign import game_of
from firmware_py.export.markup import as_html, escaped
from firmware_py.export.story import Story, Who
from firmware_py.export.totals import Totals
from rules import catalogue
from rules.edits import TABLE
from rules.sheet_page import counters
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Figures


def characters(totals: Totals, *, gm: bool) -> Iterator[str]:
    """Each game's sheets: the game that is on first, and then each other game that has been played."""
    in_use = game_of(totals.snapshot)
    for game in dict.fromkeys((in_use, *totals.games_played())):
        table = totals.table(game)
        story = Story(totals, game, [*totals.evenings.values()])
        cards = []
        for public, where in _everyone(table):
            sheet = public.with_secrets if gm else public
            card = _card(table, sheet, story) if gm or sheet.met else ""
            if card or (sheet.seat is not None and game == in_use):
                heading = f"<h4>{escaped(sheet.name)} <small>{where}</small></h4>"
                cards.append(f'<section class="sheet">{heading}\n{card}</section>\n')
        if cards:
            yield f'<h3>{catalogue.TITLES[game]}</h3>\n<div class="panels">\n{"".join(cards)}</div>\n'


def _everyone(table: Table) -> Iterator[tuple[Sheet, str]]:
    """Each sheet with the words for where its holder is: those present, those away, and the table's own."""
    seats = {table.sheet(seat).holder: "GM's seat" if seat == GM else f"seat {seat}" for seat in SEATS}
    for sheet in table.sheets():
        yield sheet, seats.get(sheet.holder, "NPC") if sheet.named else ""
    for sheet in table.characters():
        if sheet.away:
            yield sheet, "away"
    yield table.own, ""


def _card(table: Table, sheet: Sheet, story: Story) -> str:
    """A sheet's figures, and what its holder has done in play.

    A figure that the sheet keeps may have been set by hand, so its tally is not shown beside it.
    """
    own = () if sheet.holder == TABLE else catalogue.load(table.game).sheet(table, sheet)
    kept = "".join(map(as_html, (*own, *counters(sheet))))
    who = Who(sheet.name, sheet.holder) if sheet.named else Who(sheet.name)
    added = tuple(
        (label + story.since(label), f"{amount:,}")
        for label, amount in story.tallies[who].most_common()
        if f">{escaped(label)}<" not in kept
    )
    highlights = "".join(story.highlights(of=who))
    if not (added or highlights):
        return kept
    figures = as_html(Figures(added)) if added else ""
    return f"{kept}<h5>In play</h5>\n{figures}{highlights}"
