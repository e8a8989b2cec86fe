"""The parts of the document that go by character: their sheets and their tallies."""

from collections import Counter
from collections.abc import Iterator, Mapping

from firmware_py.campaign.campaign import game_of
from firmware_py.export.markup import as_html, escaped
from firmware_py.export.totals import Totals
from firmware_py.old_formats import ledger_of
from firmware_py.record.reader import Reader
from rules import catalogue
from rules.table import GM, SEATS, Sheet, Table


def tables_of(totals: Totals, reader: Reader) -> dict[str, Table]:
    """The table of the game in use, and then that of each other game that has been played."""
    snapshot = totals.snapshot
    games = (game_of(snapshot), *(game for game in catalogue.TITLES if game in totals.games))
    ledger = ledger_of(snapshot, reader)
    return {game: catalogue.table(game, ledger) for game in games}


def sheets(tables: Mapping[str, Table]) -> Iterator[str]:
    for place, (game, table) in enumerate(tables.items()):
        cards, blank = [], []
        for sheet, where in _everyone(table):
            if lines := catalogue.load(game).sheet(table, sheet.public):
                heading = f"<h4><bdi>{escaped(sheet.name)}</bdi> <small>{where}</small></h4>"
                cards.append(f'<section class="sheet">{heading}\n{"".join(map(as_html, lines))}</section>\n')
            elif sheet.named and where != "away":
                blank.append(f"<bdi>{escaped(sheet.name)}</bdi>")
        if place and not cards:
            continue
        yield f'<h3>{escaped(catalogue.TITLES[game])}</h3>\n<div class="panels">\n{"".join(cards)}</div>\n'
        if blank or not cards:
            whose = f"the sheet{'s' if blank[1:] else ''} of {', '.join(blank)}" if blank else "any sheet"
            yield f'<p class="note">There is nothing on {whose}.</p>\n'


def _everyone(table: Table) -> Iterator[tuple[Sheet, str]]:
    """Each sheet, and where its character is. An NPC who has yet to take part is the GM's secret."""
    seats = {table.sheet(seat).holder: "GM's seat" if seat == GM else f"seat {seat}" for seat in SEATS}
    present = ((sheet, seats.get(sheet.holder, "NPC")) for sheet in table.sheets())
    for sheet, where in (*present, *((sheet, "away") for sheet in table.characters() if sheet.away)):
        if not sheet.named:
            yield sheet, ""
        elif sheet.met:
            yield sheet, where


def tallies(totals: Totals, tables: Mapping[str, Table]) -> Iterator[str]:
    several = len({game for game, _ in totals.tallies}) > 1
    yield '<p class="note">Corrections are included, and a voided play counts for nothing.</p>\n'
    yield '<div class="panels">\n'
    for (game, label), amounts in totals.tallies.items():
        by_name: Counter[str] = Counter()
        for holder, amount in amounts.items():
            # A table gives back a holder that it does not know, such as an NPC who has been cleared away.
            name = tables[game].name_of(holder)
            by_name[totals.names[holder] if name == holder else name] += amount
        which = f" <small>{escaped(catalogue.TITLES[game])}</small>" if several else ""
        yield f"<table><caption>{escaped(label)}{which}</caption>\n"
        for name, amount in by_name.most_common():
            yield f'<tr><th scope="row"><bdi>{escaped(name)}</bdi></th><td>{amount:,}</td></tr>\n'
        yield "</table>\n"
    yield "</div>\n"
