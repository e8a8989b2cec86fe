"""An evening or a character in numbers, beside their sheet. The words are the games' own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from firmware_py.campaign.campaign import game_of
from firmware_py.export.markup import as_html, escaped, link_to
from firmware_py.export.totals import Evening, Scored, Totals
from firmware_py.old_formats import holder_of
from firmware_py.record.snapshot import COUNTED
from rules import catalogue
from rules.edits import TABLE
from rules.sheet_page import counters
from rules.table import GM, SEATS, Sheet, Table
from rules.words import Figures


class Story:
    """One game's part in some evenings. Characters go by their present names, and the whole table by none."""

    def __init__(self, totals: Totals, game: str, evenings: Iterable[Evening]) -> None:
        self._table, self._words = totals.table(game), catalogue.load(game).highlights
        self.tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)  # These go by name and label.
        self._best: defaultdict[str, list[tuple[int, int, str]]] = defaultdict(list)
        for evening in evenings:
            for scored in (each for each in (*evening.rollers, *evening.tallies) if each[0] == game):
                label, name = scored[1], self._name(scored)
                summed = label and self._words.get(label) != label
                self.tallies[name].update({label: evening.tallies[scored]} if summed else {})
                if label in self._words and scored in evening.best:
                    self._best[label].append((*evening.best[scored], name))

    def _name(self, scored: Scored) -> str:
        """A second of a kind who has been cleared away has only the name that the tally kept."""
        _, _, name, holder = scored
        sheet = self._table.sheet_of(holder_of(self._table, name, holder))
        return sheet.name if name and sheet.named and sheet.met else name

    def highlights(self, of: str | None = None) -> Iterator[str]:
        for label, words in self._words.items():
            if rolls := [each for each in self._best[label] if of in (None, each[2])]:
                amount, slip, name = max(rolls, key=lambda each: each[0])
                roll = f"{'' if of else escaped(name)} <b>{amount:,}</b> {link_to(slip)}"
                yield f'<p class="row">{escaped(words)} <span>{roll}</span></p>\n'

    def in_numbers(self) -> Iterator[str]:
        """Every evening has its rows and columns in the same order, with the plainest words first."""
        rows = {name: self.tallies[name] for name in sorted(self.tallies) if name}
        labels = sorted({label for row in rows.values() for label in row}, key=lambda each: (len(each), each))
        if labels:
            heads = "".join(f'<th scope="col">{escaped(label)}</th>' for label in labels)
            yield f'<div class="wide"><table>\n<tr><td></td>{heads}</tr>\n'
            for name, amounts in rows.items():
                cells = "".join(f"<td>{amounts[label]:,}</td>" for label in labels)
                yield f'<tr><th scope="row">{escaped(name)}</th>{cells}</tr>\n'
            yield "</table></div>\n"
        elif rows:
            yield f"<p>{', '.join(map(escaped, rows))} played.</p>\n"
        for label, amount in self.tallies.get("", Counter()).items():
            yield f'<p class="row">{escaped(label)} <b>{amount:,}</b></p>\n'
        yield from self.highlights()


def of_evening(totals: Totals, evening: Evening) -> Iterator[str]:
    played = {scored[0] for scored in (*evening.rollers, *evening.tallies)}
    for game in (each for each in catalogue.TITLES if each in played):
        yield f"<h4>{escaped(catalogue.TITLES[game])}</h4>\n" if len(totals.games) > 1 else ""
        yield from Story(totals, game, [evening]).in_numbers()
    counts = (f"<span>{COUNTED[name]} {n:,}</span>" for name in COUNTED if (n := evening.counts[name]))
    yield f'<p class="note counts">{" ".join(counts) or "Nothing has been rolled."}</p>\n'


def characters(totals: Totals, *, gm: bool) -> Iterator[str]:
    """In the game that is on, and then in each other game that has been played."""
    in_use = game_of(totals.snapshot)
    for game in dict.fromkeys((in_use, *(each for each in catalogue.TITLES if each in totals.games))):
        table, story = totals.table(game), Story(totals, game, totals.evenings.values())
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
