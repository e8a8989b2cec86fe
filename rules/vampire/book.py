"""The rules of Vampire: tests, Hunger, Willpower, conflicts, and damage."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

DIE = 10
HITS = range(6, DIE + 1)
MAX_HUNGER = 5
REROLLS = 3  # One Willpower re-rolls up to this many dice.


class Pool(NamedTuple):
    seat: int
    name: str
    size: int
    hunger: int
    impaired: tuple[str, ...] = ()  # These trackers are full. The roller takes off any dice for that.

    @property
    def hunger_dice(self) -> int:
        return min(self.hunger, self.size)


def count_successes(hits: int, tens: int) -> int:
    """`hits` includes the 10s. Each pair of them is worth two more."""
    return hits + tens // 2 * 2


def wins(successes: int, difficulty: int) -> bool:
    return successes >= max(1, difficulty)


# The Storyteller may offer a win at a cost in place of a plain failure.
Result = Literal["win", "critical", "messy", "win at a cost", "failure", "total failure", "bestial"]


class Roll(NamedTuple):
    pool: Pool
    plain: tuple[int, ...]
    hungry: tuple[int, ...]

    @property
    def faces(self) -> tuple[int, ...]:
        return self.plain + self.hungry

    @property
    def hits(self) -> int:
        return sum(face in HITS for face in self.faces)

    @property
    def successes(self) -> int:
        return count_successes(self.hits, self.faces.count(DIE))

    def result(self, difficulty: int) -> Result:
        if wins(self.successes, difficulty):
            if self.faces.count(DIE) < 2:
                return "win"
            return "messy" if DIE in self.hungry else "critical"
        if 1 in self.hungry:
            return "bestial"
        return "failure" if self.successes else "total failure"

    def rerollable(self, picked: Sequence[int]) -> list[int]:
        """The faces that Willpower may re-roll beside those picked. It never re-rolls a Hunger die."""
        return sorted(Counter(self.plain) - Counter(picked)) if len(picked) < REROLLS else []

    def rerolled(self, picked: Sequence[int], faces: tuple[int, ...]) -> "Roll":
        kept = list(self.plain)
        for face in picked:
            kept.remove(face)
        return self._replace(plain=(*kept, *faces))


def passes(faces: Sequence[int]) -> bool:
    """A Rouse check is one die, or the better of two."""
    return max(faces) in HITS


def rouse(hunger: int, checks: Sequence[Sequence[int]]) -> tuple[int, bool]:
    """Each failed check raises Hunger. Returns it, and whether a frenzy test is due as it cannot rise."""
    raised = hunger + sum(not passes(faces) for faces in checks)
    return min(raised, MAX_HUNGER), raised > MAX_HUNGER


class Track(StrEnum):
    HEALTH = "Health"
    WILLPOWER = "Willpower"


class Harm(NamedTuple):
    track: Track
    aggravated: bool

    def halved(self, amount: int) -> int:
        """Superficial damage is halved, rounding up."""
        return amount if self.aggravated else (amount + 1) // 2


REROLL_HARM = Harm(Track.WILLPOWER, aggravated=False)  # A re-roll marks one box of this.


class Tracker(NamedTuple):
    boxes: int
    superficial: int = 0
    aggravated: int = 0

    @property
    def empty(self) -> int:
        return self.boxes - self.superficial - self.aggravated

    @property
    def impaired(self) -> bool:
        return not self.empty

    @property
    def all_aggravated(self) -> bool:
        """Of Health, this is torpor for a vampire and death for a mortal."""
        return self.aggravated >= self.boxes

    @property
    def fitted(self) -> "Tracker":
        """As many of the marks as there are boxes for, the worst first."""
        aggravated = min(self.aggravated, self.boxes)
        return Tracker(self.boxes, min(self.superficial, self.boxes - aggravated), aggravated)

    def marked(self, points: int, *, aggravated: bool) -> "Tracker":
        """Empty boxes fill first. Each further point turns a Superficial box Aggravated."""
        filling = min(points, self.empty)
        superficial = self.superficial + (0 if aggravated else filling)
        turned = min(points - filling, superficial)
        return Tracker(self.boxes, superficial - turned, self.aggravated + turned + filling * aggravated)


def can_reroll(roll: Roll, willpower: Tracker) -> bool:
    """It takes a die that is not a Hunger die, and Willpower that can still be marked."""
    return bool(roll.plain) and not willpower.all_aggravated


class Weapon(NamedTuple):
    rating: int
    harm: Harm


class Blow(NamedTuple):
    margin: int
    weapon: Weapon

    @property
    def points(self) -> int:
        return self.weapon.harm.halved(self.margin + self.weapon.rating)


class Conflict(NamedTuple):
    """Two rolls, and a weapon for each side that can deal damage: neither, the attacker, or both."""

    rolls: Sequence[Roll]
    weapons: Sequence[Weapon]

    @property
    def winner(self) -> int | None:
        """The place of the side with more successes. Unless both attack, the first wins a tie above 0."""
        first, second = (roll.successes for roll in self.rolls)
        if first == second:
            return 0 if len(self.weapons) < 2 and first else None
        return int(second > first)

    def result(self, place: int) -> Result:
        """The other side's successes are the Difficulty, but a side that loses a tie has failed."""
        lost = self.winner == 1 - place
        return self.rolls[place].result(self.rolls[1 - place].successes + lost)

    def blow(self, place: int) -> Blow | None:
        """What a side deals: its margin, plus its weapon. A two-sided tie is a margin of 1 for both."""
        own, other = self.rolls[place].successes, self.rolls[1 - place].successes
        if place >= len(self.weapons) or not wins(own, other):
            return None
        return Blow(max(own - other, 1 if len(self.weapons) == 2 else 0), self.weapons[place])

    def taken(self, place: int) -> int:
        return blow.points if (blow := self.blow(1 - place)) else 0


def dice_lost(earlier_opponents: int, size: int) -> int:
    """Each opponent after the first costs a defender one more die, but one die always stays."""
    return min(earlier_opponents, size - 1)
