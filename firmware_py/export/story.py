"""An evening, a campaign or a character in numbers. The words are the games' own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from firmware_py.export.markup import escaped, link_to
from firmware_py.export.totals import Evening, Scored, Totals
from firmware_py.old_formats import holder_of
from firmware_py.record.snapshot import COUNTED
from rules import catalogue


class Who(NamedTuple):
    """Whose tally it is: a character, by their present name, or the whole table, which has no name."""

    name: str
    holder: str = ""  # The holder tells them from any earlier one of that name.


class _Best(NamedTuple):
    amount: int
    slip: int
    who: Who


class Story:
    """One game's tallies and best rolls over some evenings.

    An earlier release kept fewer tallies. A label that it lacked counts only from the evening after its last
    play, and then says so.
    """

    def __init__(self, totals: Totals, game: str, evenings: Sequence[Evening]) -> None:
        self._table = totals.table(game)
        self._words = catalogue.load(game).highlights  # The words for the best of each label that has one.
        self.tallies: defaultdict[Who, Counter[str]] = defaultdict(Counter)
        self._best: defaultdict[str, list[_Best]] = defaultdict(list)
        scored_here = [(evening, each) for evening in evenings for each in evening.scored if each[0] == game]
        labels = {label for _, (_, label, _, _) in scored_here}
        # The last evening that has a play which did not keep each label's tally, or 0.
        self._unknown_until = {
            label: max((each.number for each in evenings if not each.knows(game, label)), default=0)
            for label in labels
        }
        for evening, scored in scored_here:
            self._add(evening, scored)

    def _add(self, evening: Evening, scored: Scored) -> None:
        _, label, _, _ = scored
        who = self._who(scored)
        tallies = self.tallies[who]  # Looking them up gives a row even to someone who only rolled.
        if not label or evening.number <= self._unknown_until[label]:
            return
        # A label that is its own highlight's words has only a best, and no sum.
        if self._words.get(label) != label:
            tallies[label] += evening.tallies[scored]
        # No tally of 0 is kept, so a best that is below 0 may not be the best.
        if label in self._words and evening.best[scored][0] > 0:
            self._best[label].append(_Best(*evening.best[scored], who))

    def _who(self, scored: Scored) -> Who:
        """Whose tally this is now. A copy of an NPC that was cleared away has only the tally's name."""
        _, _, name, holder = scored
        sheet = self._table.sheet_of(holder_of(self._table, name, holder))
        return Who(sheet.name, sheet.holder) if name and sheet.named and sheet.met else Who(name)

    def since(self, label: str) -> str:
        """The words to follow a label that does not count from the first evening."""
        until = self._unknown_until[label]
        return f" since evening {until + 1:d}" if until else ""

    def highlights(self, of: Who | None = None) -> Iterator[str]:
        """A row for each best roll, `of` one character or of anyone.

        The first roll to reach the best has it, in the name of everyone who did so on its slip.
        """
        for label, words in self._words.items():
            rolls = [each for each in self._best[label] if of in (None, each.who)]
            if rolls:
                best = min(rolls, key=lambda each: (-each.amount, each.slip))
                sharers = (
                    roll.who.name for roll in rolls if roll.amount == best.amount and roll.slip == best.slip
                )
                names = "" if of else escaped(" & ".join(sharers))
                roll = f"{names} <b>{best.amount:,}</b> {link_to(best.slip)}"
                yield f'<p class="row">{escaped(words + self.since(label))} <span>{roll}</span></p>\n'

    def in_numbers(self) -> Iterator[str]:
        """A table of the tallies, and then the best rolls.

        Every evening has its rows and columns in the same order, with the shortest labels first.
        """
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
    """A game's heading, which is needed only if several have been played."""
    return f"<h4>{escaped(catalogue.TITLES[game])}</h4>\n" if len(totals.games) > 1 else ""


def of_campaign(totals: Totals) -> Iterator[str]:
    """Each game's best rolls over all the evenings."""
    games = []
    evenings = [*totals.evenings.values()]
    for game in totals.games_played():
        if highlights := "".join(Story(totals, game, evenings).highlights()):
            games.append(_heading(totals, game) + highlights)
    if games:
        yield f'<div class="sheet bests"><h3>Best of the campaign</h3>\n{"".join(games)}</div>\n'


def of_evening(totals: Totals, evening: Evening) -> Iterator[str]:
    """An evening's tallies in each game, and its counts of rolls and repairs."""
    played = {game for game, *_ in evening.scored}
    for game in catalogue.TITLES:
        if game in played:
            yield _heading(totals, game)
            yield from Story(totals, game, [evening]).in_numbers()
    counted = [name for name in COUNTED if evening.counts[name]]
    counts = (f"<span>{COUNTED[name]} {evening.counts[name]:,}</span>" for name in counted)
    yield f'<p class="note counts">{" ".join(counts) or "No dice were rolled."}</p>\n'
