"""A roll is terms such as 4d6kh3, which are added or taken away, and a modifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.steps import Hand

MOST_DICE = 40  # This counts a roll's own dice, before any are added.
SIDES = range(2, 101)
FUDGE_SIDES = 6
LARGEST_MODIFIER = 9999


class Adding(StrEnum):
    """What a top face does."""

    NOTHING = ""
    APART = "!"  # It adds a die, which is kept or dropped by itself.
    INTO = "!!"  # It adds a die, whose face goes into the die that caused it.


class Keeping(StrEnum):
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"

    @property
    def drops(self) -> bool:
        return self in (Keeping.DROP_HIGHEST, Keeping.DROP_LOWEST)

    @property
    def leaves_highest(self) -> bool:
        return self in (Keeping.KEEP_HIGHEST, Keeping.DROP_LOWEST)


class Selection(NamedTuple):
    keeping: Keeping
    number: int


@dataclass(frozen=True)
class Term:
    """Dice of one kind. They are replaced or added to first, then kept, and then summed or counted."""

    count: int
    sides: int
    fudge: bool = False
    sign: int = 1
    adding: Adding = Adding.NOTHING
    replace_up_to: int | None = None
    selection: Selection | None = None
    count_from: int | None = None

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    def value(self, face: int) -> int:
        """On a Fudge die, 1 and 2 are minus, 3 and 4 are blank, and 5 and 6 are plus."""
        return (face - 1) // 2 - 1 if self.fudge else face

    def replaces(self, face: int) -> bool:
        return self.replace_up_to is not None and self.value(face) <= self.replace_up_to

    def kept(self, dice: int) -> int:
        """How many are kept, out of this many."""
        if self.selection is None:
            return dice
        keeping, number = self.selection
        return dice - number if keeping.drops else number

    @property
    def keeps_highest(self) -> bool:
        return self.selection is None or self.selection.keeping.leaves_highest

    def score(self, value: int) -> int:
        """What a kept die gives to the term."""
        return value if self.count_from is None else int(value >= self.count_from)


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...]
    modifier: int = 0

    @property
    def adds_dice(self) -> bool:
        return any(term.adding for term in self.terms)


class Attempt(NamedTuple):
    """Somebody's roll. `title` is a saved roll's name."""

    seat: int
    name: str
    roll: Roll
    title: str = ""
    target: int | None = None


class Die(NamedTuple):
    """A die as it is kept or dropped. With `!!` it is made of several faces."""

    places: tuple[int, ...]  # These are the places of its faces, in the order thrown.
    value: int


class Reading(NamedTuple):
    """One term, once its dice are down."""

    term: Term
    faces: tuple[int, ...]
    runs: tuple[tuple[int, ...], ...]  # Each has the place of one own die, and then those that it led to.
    kept: tuple[Die, ...]
    dropped: tuple[Die, ...]

    @property
    def scoring(self) -> tuple[Die, ...]:
        """The kept dice, less any that fall short of a count."""
        return tuple(die for die in self.kept if self.term.count_from is None or self.term.score(die.value))

    @property
    def subtotal(self) -> int:
        """Without the term's sign."""
        return sum(self.term.score(die.value) for die in self.kept)


def hand_of(term: Term, seat: int = 0, label: str = "") -> Hand:
    again = term.sides if term.adding else None
    replaced = tuple(filter(term.replaces, term.faces))
    return Hand(seat, term.count, label, again=again, fudge=term.fudge, replaced=replaced)


def read(term: Term, faces: tuple[int, ...]) -> Reading:
    runs = [[place] for place in range(term.count)]
    for place, cause in enumerate(hand_of(term).causes(faces), term.count):
        runs[cause].append(place)
    if term.adding is Adding.APART:
        groups = [[place] for place in range(len(faces))]
    elif term.adding is Adding.INTO:
        groups = runs
    else:
        groups = [run[-1:] for run in runs]
    dice = [Die(tuple(group), sum(term.value(faces[place]) for place in group)) for group in groups]
    # The sort is stable, so of equal dice the one that came first is kept.
    best = sorted(dice, key=lambda die: die.value, reverse=term.keeps_highest)
    chosen = set(best[: term.kept(len(dice))])
    kept = tuple(die for die in dice if die in chosen)
    return Reading(
        term, faces, tuple(map(tuple, runs)), kept, tuple(die for die in dice if die not in chosen)
    )


def total(roll: Roll, readings: Sequence[Reading]) -> int:
    return roll.modifier + sum(reading.term.sign * reading.subtotal for reading in readings)
