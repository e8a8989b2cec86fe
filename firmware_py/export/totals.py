"""What the campaign's HTML document adds up."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import islice

from firmware_py import old_formats
from firmware_py.export.span import Span
from firmware_py.record.entry import Entry, Kind, whole
from firmware_py.record.history import MOST_PLAYS
from firmware_py.record.outcomes import Outcome
from firmware_py.record.snapshot import Snapshot, counted_as
from firmware_py.runner.drafts import FUDGE_AS_D6
from rules import catalogue
from rules.table import Table

Scored = tuple[str, str, str, str | None]  # A game, a tally's label, a name and its holder.


@dataclass
class Evening:
    """One evening's figures."""

    number: int
    entries: int = 0
    date: str = ""
    has_play: bool = False
    counts: Counter[str] = field(default_factory=Counter)
    # Everyone who rolled is here, in order and with an empty label.
    rollers: dict[Scored, None] = field(default_factory=dict)
    tallies: Counter[Scored] = field(default_factory=Counter)
    # The most that one play added to each tally, and that play's slip.
    best: dict[Scored, tuple[int, int]] = field(default_factory=dict)
    # Some plays kept only certain labels' tallies. Each pair is such a play's game, if known, and its labels.
    limits: set[tuple[str, frozenset[str]]] = field(default_factory=set)

    def add(self, play: Outcome) -> None:
        self.has_play = self.has_play or not _is_aside(play)
        for name, holder in play.rollers:
            self.rollers[play.game, "", name, holder] = None
        if play.incidental:
            return
        if play.tallied is not None and not _is_aside(play):
            self.limits.add((play.game, play.tallied))
        for label, name, amount, holder in play.tallies:
            scored = (play.game, label, name, holder)
            self.tallies[scored] += amount
            if scored not in self.best or amount > self.best[scored][0]:
                self.best[scored] = amount, play.slip

    @property
    def scored(self) -> tuple[Scored, ...]:
        """Everyone who rolled, and then every tally."""
        return (*self.rollers, *self.tallies)

    def knows(self, game: str, label: str) -> bool:
        """Whether the evening's tallies of this label leave out none of its plays."""
        return all(label in labels for its_game, labels in self.limits if its_game in (game, ""))


def _is_aside(play: Outcome) -> bool:
    """Whether a play is only a look at a sheet, or the summary that ends an evening."""
    if play.tallies or play.game not in catalogue.TITLES:
        return False
    actions = (catalogue.action(play.game, play.action), catalogue.closing(play.game))
    return any(each.aside for each in actions if each and each.id == play.action)


class Totals:
    """The figures of a span. Give `fold` each entry from the record's first, and then call `finish`.

    `snapshot` and `games` cover everything up to the span's end. The rest is of the span alone.
    """

    def __init__(self, span: Span) -> None:
        self._span = span
        # Adding up the sheets is slow, and the box has done nearly all of that already.
        kept = Snapshot.load(span.reader.note("snapshot"))
        self.snapshot = kept if kept.n <= span.last else Snapshot()
        self.plays = old_formats.OutcomesOfAnyFormat(span.reader, span.first)
        self.games = self.plays.games
        self.evenings: dict[int, Evening] = {}
        self.closing: Entry = {}
        # Faces are counted by source and sides. A voided play's dice were still rolled, so they count here.
        self.faces: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)

    def fold(self, entry: Entry) -> None:
        entry = whole(entry)
        if entry["n"] > self.snapshot.n:
            self.snapshot.fold(entry)
        self.plays.fold(entry)
        if entry["n"] >= self._span.first:
            self._count(entry)
            self._settle(keep=MOST_PLAYS)

    def finish(self) -> None:
        self._settle(keep=0)
        old_formats.bring_up_to_date(self.snapshot, self._span.reader)

    def table(self, game: str) -> Table:
        return catalogue.table(game, self.snapshot.history.sheets)

    def games_played(self) -> list[str]:
        """The games, in the catalogue's order."""
        return [game for game in catalogue.TITLES if game in self.games]

    def played(self) -> list[Evening]:
        """The evenings that had play, or else the first. Merely switching on opens an evening with none."""
        evenings = [*self.evenings.values()]
        played = [each for each in evenings if each.has_play or each.counts["Rolls"] or each.counts["Voids"]]
        return played or evenings[:1]

    def grouped_evenings(self) -> list[list[Evening]]:
        """Each played evening with the idle ones that follow it. The first also has those before it."""
        groups: list[list[Evening]] = [[]]
        starts = {each.number for each in self.played()[1:]}
        for evening in self.evenings.values():
            if evening.number in starts:
                groups.append([])
            groups[-1].append(evening)
        return groups

    def _count(self, entry: Entry) -> None:
        evening = self.evenings.get(entry["evening"])
        if evening is None:
            evening = self.evenings[entry["evening"]] = Evening(entry["evening"])
        evening.entries += 1
        # The box may have been on for a save on an earlier day, or have learnt the date late.
        date = entry["data"].get("date")
        if date and not (evening.date and evening.counts["Rolls"]):
            evening.date = date
        for name in counted_as(entry):
            evening.counts[name] += 1
        match entry["kind"]:
            case Kind.THROW:
                self._count_faces(entry)
            case Kind.CLOSING:
                self.closing = entry
            case Kind.MISSING:
                evening.counts[Kind.MISSING] += 1

    def _count_faces(self, throw: Entry) -> None:
        """Count a throw's faces. Real Fudge dice are stored as d6, and may share a throw with true d6."""
        if throw["faces"] and throw["sides"] not in range(2, 257):
            raise ValueError("no such die")
        faces = iter(throw["faces"])
        for hand in throw["data"]["hands"]:
            for face in islice(faces, hand["count"]):
                if FUDGE_AS_D6 in hand["label"]:
                    self.faces["fudge", 3][(face + 1) // 2] += 1
                else:
                    self.faces[throw.get("typed", "box"), throw["sides"]][face] += 1

    def _settle(self, keep: int) -> None:
        """Add up and forget the plays that are past repair, which are all but the latest `keep`.

        That is why a long record needs no more memory than a short one.
        """
        outcomes = self.plays.outcomes
        while len(outcomes) > keep:
            play = outcomes.pop(next(iter(outcomes)))
            self.evenings[play.evening].add(play)
