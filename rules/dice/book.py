"""A roll is terms such as 4d6kh3, which are added or taken away, and a modifier, all perhaps scaled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from rules.steps import Hand

MOST_DICE = 40  # The limit is on a roll's own dice, before any are added.
SIDES = range(2, 101)
FUDGE_SIDES = 6
LARGEST_NUMBER = 9999
D66 = 66  # A d66 is thrown as two d6, for the tens and then the units.
_D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Adding(StrEnum):
    """What a top face does."""

    NOTHING = ""
    APART = "!"  # It adds a die, which is kept or dropped by itself.
    INTO = "!!"  # It adds a die, whose face goes into the die that caused it.


class Selection(NamedTuple):
    """Keep or drop the `number` highest or lowest dice."""

    drops: bool
    highest: bool
    number: int


class Target(NamedTuple):
    """What a total must reach, or what a die must reach to be counted. Equalling it is always enough."""

    number: int
    under: bool = False

    def met_by(self, value: int) -> bool:
        return value <= self.number if self.under else value >= self.number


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
    counting: Target | None = None
    rival: bool = False  # The term is in braces with others, and counts only if it is among the best.

    @property
    def faces(self) -> Sequence[int]:
        return _D66_FACES if self.sides == D66 else range(1, self.sides + 1)

    @property
    def thrown(self) -> tuple[int, int]:
        """How many dice are thrown for it at first, and their sides."""
        return (2 * self.count, 6) if self.sides == D66 else (self.count, self.sides)

    def value(self, face: int) -> int:
        """What a face is worth. On a Fudge die, 1 and 2 are minus, 3 and 4 blank, and 5 and 6 plus."""
        return (face - 1) // 2 - 1 if self.fudge else face

    def replaces(self, face: int) -> bool:
        return self.replace_up_to is not None and self.value(face) <= self.replace_up_to

    def kept(self, dice: int) -> int:
        """How many are kept, out of this many."""
        if self.selection is None:
            return dice
        return dice - self.selection.number if self.selection.drops else self.selection.number

    @property
    def keeps_highest(self) -> bool:
        return self.selection is None or self.selection.highest != self.selection.drops

    def score(self, value: int) -> int:
        """What a kept die gives to the term."""
        return int(self.counting.met_by(value)) if self.counting else value

    @property
    def high_faces_help(self) -> bool:
        """Whether higher faces raise the total. Taking the term away, or counting low faces, reverses it."""
        counts_low = self.counting is not None and self.counting.under
        return (self.sign > 0) != counts_low


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...]
    modifier: int = 0
    times: int = 1
    divisor: int = 1
    best: Selection | None = None  # So many of its rival terms count.

    @property
    def adds_dice(self) -> bool:
        return any(term.adding for term in self.terms)

    def scaled(self, amount: int) -> int:
        return amount * self.times // self.divisor

    def least_sum(self, total: int) -> int:
        """The least that the dice and the modifier must come to, for this total or more."""
        return -(-total * self.divisor // self.times)


def tilted(roll: Roll, *, upwards: bool) -> Roll:
    """Advantage or disadvantage: the first term has one more die, and keeps as many as before.

    If it already keeps dice from the other end, the two cancel out, and it has one spare die fewer.
    """
    term, *others = roll.terms
    keeps_highest = upwards == term.high_faces_help
    kept = term.kept(term.count)
    if kept < term.count and term.keeps_highest != keeps_highest:
        count = term.count - 1
        keeps_highest = term.keeps_highest
    else:
        count = term.count + 1
    # A fixed number to keep would leave out the dice that a top face adds.
    drops = term.selection.drops if term.selection else term.adding is Adding.APART
    if drops:
        selection = Selection(drops, not keeps_highest, count - kept)
    else:
        selection = Selection(drops, keeps_highest, kept)
    first = replace(term, count=count, selection=selection if count > kept else None)
    return replace(roll, terms=(first, *others))


def doubled(roll: Roll) -> Roll:
    """Twice the dice and the same modifier, as for a critical hit."""
    terms = []
    for term in roll.terms:
        selection = term.selection
        if selection:
            selection = selection._replace(number=2 * selection.number)
        terms.append(replace(term, count=2 * term.count, selection=selection))
    return replace(roll, terms=tuple(terms))


def deciding_d20(roll: Roll) -> Term | None:
    """The one d20 of an attack, whose 20 always hits and whose 1 always misses."""
    d20s = [term for term in roll.terms if term.sides == 20]
    if len(d20s) != 1:
        return None
    [term] = d20s
    is_plain = term.sign > 0 and not (term.counting or term.adding or term.rival)
    return term if is_plain and term.kept(term.count) == 1 else None


def outdone(roll: Roll, subtotals: Sequence[int]) -> list[int]:
    """The indexes of the rival terms that do not count. Of equal ones, the first counts."""
    if roll.best is None:
        return []
    rivals = (index for index, term in enumerate(roll.terms) if term.rival)
    best_first = sorted(rivals, key=subtotals.__getitem__, reverse=roll.best.highest)
    return best_first[roll.best.number :]


class Attack(NamedTuple):
    """What an attack is aimed at, and what it does on a hit."""

    foe: int
    armour: str  # The name of the foe's counter that is the target. It is empty if none is.
    is_armour_secret: bool
    damage: Roll | None
    off: str  # The damage comes off this counter.


class Result(NamedTuple):
    """The words for a run of totals. They are a secret until they are drawn."""

    low: int
    high: int
    totals: str  # The totals as they are written, such as 7-9.
    words: str


class Attempt(NamedTuple):
    """Somebody's roll. `title` is a saved roll's name, and its `results` are in order."""

    seat: int
    name: str
    roll: Roll
    target: Target | None = None
    results: tuple[Result, ...] = ()
    title: str = ""
    edge: str = ""  # "advantage" or "disadvantage", if `roll` is `as_asked` tilted that way.
    as_asked: Roll | None = None
    attack: Attack | None = None


class Die(NamedTuple):
    """A die as it is kept or dropped. With `!!`, or as a d66, it is made of several faces."""

    face_indexes: tuple[int, ...]  # Where its faces are among the term's, in the order thrown.
    value: int


class Reading(NamedTuple):
    """One term, once its dice are down."""

    term: Term
    faces: tuple[int, ...]
    # For each of the term's own dice, the index of its face and then of each face that it led to.
    chains: Sequence[Sequence[int]]
    kept: Sequence[Die]
    dropped: Sequence[Die]

    @property
    def subtotal(self) -> int:
        """What the kept dice come to, without the term's sign."""
        return sum(self.term.score(die.value) for die in self.kept)


def hand_of(term: Term, seat: int = 0, label: str = "") -> Hand:
    again = term.sides if term.adding else None
    replaced = tuple(filter(term.replaces, term.faces))
    return Hand(seat, term.thrown[0], label, again=again, fudge=term.fudge, replaced=replaced)


def read(term: Term, faces: tuple[int, ...]) -> Reading:
    """Make a term's faces into dice, and sort those into the kept and the dropped."""
    chains = [[index] for index in range(term.count)]
    for index, cause in enumerate(hand_of(term).causes(faces), term.count):
        chains[cause].append(index)
    if term.adding is Adding.APART:
        by_die = [[index] for index in range(len(faces))]
    elif term.adding is Adding.INTO:
        by_die = chains
    else:  # A die that was thrown again has only its last face.
        by_die = [chain[-1:] for chain in chains]
    dice = [Die(tuple(indexes), sum(term.value(faces[index]) for index in indexes)) for indexes in by_die]
    if term.sides == D66:
        dice = [Die((tens, tens + 1), 10 * faces[tens] + faces[tens + 1]) for tens in range(0, len(faces), 2)]
    # The sort is stable, so of equal dice the one that came first is kept.
    best = sorted(dice, key=lambda die: die.value, reverse=term.keeps_highest)
    number = term.kept(len(dice))
    return Reading(term, faces, chains, sorted(best[:number]), sorted(best[number:]))


def settled(roll: Roll, readings: Sequence[Reading]) -> list[Reading]:
    """The readings once rival terms are compared. A term that is outdone drops all its dice."""
    compared = list(readings)
    for index in outdone(roll, [each.subtotal for each in readings]):
        loser = readings[index]
        compared[index] = loser._replace(kept=(), dropped=sorted((*loser.kept, *loser.dropped)))
    return compared


def total(roll: Roll, readings: Sequence[Reading]) -> int:
    return roll.scaled(roll.modifier + sum(reading.term.sign * reading.subtotal for reading in readings))


def natural(readings: Sequence[Reading]) -> int | None:
    """The 20 or 1 on a roll's only d20, or on the only one that it keeps."""
    d20s = [die.value for each in readings if each.term.sides == 20 for die in each.kept]
    if len(d20s) != 1:
        return None
    face = min(d20s[0], 20)  # With `!!`, a die that showed 20 has had more added into it.
    return face if face in (1, 20) else None


def succeeds(attempt: Attempt, readings: Sequence[Reading]) -> bool | None:
    """Whether a roll meets its target, or None if it has none. A natural 20 or 1 decides an attack."""
    if attempt.target is None:
        return None
    if attempt.attack and not attempt.target.under and deciding_d20(attempt.roll) and natural(readings):
        return natural(readings) == 20
    return attempt.target.met_by(total(attempt.roll, readings))


def top_faces(reading: Reading) -> int:
    """How many dice of a keep-highest pool show their top face, whether or not they are kept."""
    term = reading.term
    pool = (*reading.kept, *reading.dropped) if term.selection and term.keeps_highest else ()
    return sum(die.value >= term.sides for die in pool)
