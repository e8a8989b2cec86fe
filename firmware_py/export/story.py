"""An evening or a character in numbers, beside their sheet. The words are the games' own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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


class Who(NamedTuple):
    """A character goes by their present name, and the whole table by none."""

    name: str
    holder: str = ""  # This tells them from any earlier one of that name.


class _Best(NamedTuple):
    amount: int
    slip: int
    who: Who


class Story:
    """One game's part in some evenings.

    An earlier release kept fewer tallies. Such a label counts only from the evening after, and then says so.
    """

    def __init__(self, totals: Totals, game: str, evenings: Sequence[Evening]) -> None:
        self._table, self._words = totals.table(game), catalogue.load(game).highlights
        self.tallies: defaultdict[Who, Counter[str]] = defaultdict(Counter)
        self._best: defaultdict[str, list[_Best]] = defaultdict(list)
        labels = {label for each in evenings for of, label, _, _ in each.tallies if of == game}
        self._unknown_until = {
            label: max((each.number for each in evenings if not each.knows(game, label)), default=0)
            for label in labels
        }
        for evening in evenings:
            for scored in (each for each in (*evening.rollers, *evening.tallies) if each[0] == game):
                self._add(evening, scored)

    def _add(self, evening: Evening, scored: Scored) -> None:
        label, who = scored[1], self._who(scored)
        tallies = self.tallies[who]
        if not label or evening.number <= self._unknown_until[label]:
            return
        if self._words.get(label) != label:
            tallies[label] += evening.tallies[scored]
        # No tally of 0 is kept, so a best that is below 0 may not be the best.
        if label in self._words and evening.best[scored][0] > 0:
            self._best[label].append(_Best(*evening.best[scored], who))

    def _who(self, scored: Scored) -> Who:
        """A second of a kind who has been cleared away has only the name that the tally kept."""
        _, _, name, holder = scored
        sheet = self._table.sheet_of(holder_of(self._table, name, holder))
        return Who(sheet.name, sheet.holder) if name and sheet.named and sheet.met else Who(name)

    def since(self, label: str) -> str:
        """These words follow the label."""
        until = self._unknown_until[label]
        return f" since evening {until + 1:d}" if until else ""

    def highlights(self, of: Who | None = None) -> Iterator[str]:
        """The first roll to reach the best has it, in the name of everyone who did so on its slip."""
        for label, words in self._words.items():
            if rolls := [each for each in self._best[label] if of in (None, each.who)]:
                best = min(rolls, key=lambda each: (-each.amount, each.slip))
                sharers = (each.who.name for each in rolls if each[:2] == best[:2])
                names = "" if of else escaped(" & ".join(sharers))
                roll = f"{names} <b>{best.amount:,}</b> {link_to(best.slip)}"
                yield f'<p class="row">{escaped(words + self.since(label))} <span>{roll}</span></p>\n'

    def in_numbers(self) -> Iterator[str]:
        """Every evening has its rows and columns in the same order, with the plainest words first."""
        rows = {who: self.tallies[who] for who in sorted(self.tallies) if who.name}
        labels = sorted({label for row in rows.values() for label in row}, key=lambda each: (len(each), each))
        if labels:
            heads = "".join(f'<th scope="col">{escaped(label)}</th>' for label in labels)
            yield f'<div class="wide"><table>\n<tr><td></td>{heads}</tr>\n'
            for who, amounts in rows.items():
                cells = "".join(f"<td>{amounts[label]:,}</td>" for label in labels)
                yield f'<tr><th scope="row">{escaped(who.name)}</th>{cells}</tr>\n'
            yield "</table></div>\n"
        elif rows:
            yield f"<p>{', '.join(escaped(who.name) for who in rows)} played.</p>\n"
        for label, amount in self.tallies.get(Who(""), Counter()).items():
            yield f'<p class="row">{escaped(label)} <b>{amount:,}</b></p>\n'
        yield from self.highlights()


def _heading(totals: Totals, game: str) -> str:
    return f"<h4>{escaped(catalogue.TITLES[game])}</h4>\n" if len(totals.games) > 1 else ""


def of_campaign(totals: Totals) -> Iterator[str]:
    games, evenings = [], [*totals.evenings.values()]
    for game in (each for each in catalogue.TITLES if each in totals.games):
        if highlights := "".join(Story(totals, game, evenings).highlights()):
            games.append(_heading(totals, game) + highlights)
    if games:
        yield f'<div class="sheet bests"><h3>Best of the campaign</h3>\n{"".join(games)}</div>\n'


def of_evening(totals: Totals, evening: Evening) -> Iterator[str]:
    played = {scored[0] for scored in (*evening.rollers, *evening.tallies)}
    for game in (each for each in catalogue.TITLES if each in played):
        yield _heading(totals, game)
        yield from Story(totals, game, [evening]).in_numbers()
    counts = (f"<span>{COUNTED[name]} {n:,}</span>" for name in COUNTED if (n := evening.counts[name]))
    yield f'<p class="note counts">{" ".join(counts) or "No dice were rolled."}</p>\n'


def characters(totals: Totals, *, gm: bool) -> Iterator[str]:
    """In the game that is on, and then in each other game that has been played."""
    in_use = game_of(totals.snapshot)
    for game in dict.fromkeys((in_use, *(each for each in catalogue.TITLES if each in totals.games))):
        table, story = totals.table(game), Story(totals, game, [*totals.evenings.values()])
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
    who = Who(sheet.name, sheet.holder) if sheet.named else Who(sheet.name)
    tallies = (each for each in story.tallies[who].most_common() if f">{escaped(each[0])}<" not in kept)
    added = tuple((label + story.since(label), f"{amount:,}") for label, amount in tallies)
    highlights = "".join(story.highlights(of=who))
    if not (added or highlights):
        return kept
    return f"{kept}<h5>In play</h5>\n{as_html(Figures(added)) if added else ''}{highlights}"
