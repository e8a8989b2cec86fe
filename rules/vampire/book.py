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
    """The successes of a roll: its `hits`, which include the 10s, and two more for each pair of 10s."""
    return hits + tens // 2 * 2


def wins(successes: int, difficulty: int) -> bool:
    return successes >= max(1, difficulty)


# The Storyteller may offer a win at a cost in index of a plain failure.
Result = Literal["win", "critical", "messy", "win at a cost", "failure", "total failure", "bestial"]


class Roll(NamedTuple):
    pool: Pool
    plain: tuple[int, ...]
    hungry: tuple[int, ...]  # The faces of the Hunger dice.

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
    """Whether a Rouse check passes. It is one die, or the better of two."""
    return max(faces) in HITS


def rouse(hunger: int, checks: Sequence[Sequence[int]]) -> tuple[int, bool]:
    """Hunger after each failed check has raised it, and whether a frenzy test is due as it cannot rise."""
    raised = hunger + sum(not passes(faces) for faces in checks)
    return min(raised, MAX_HUNGER), raised > MAX_HUNGER


class Track(StrEnum):
    HEALTH = "Health"
    WILLPOWER = "Willpower"


class Harm(NamedTuple):
    track: Track
    aggravated: bool

    def halved(self, amount: int) -> int:
        """The points that an amount of damage marks. Superficial damage is halved, rounding up."""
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
        """Whether every box is Aggravated. For Health, that is a vampire's torpor or a mortal's death."""
        return self.aggravated >= self.boxes

    @property
    def fitted(self) -> "Tracker":
        """The tracker with as many of its marks as there are boxes for, the worst first."""
        aggravated = min(self.aggravated, self.boxes)
        return Tracker(self.boxes, min(self.superficial, self.boxes - aggravated), aggravated)

    def marked(self, points: int, *, aggravated: bool) -> "Tracker":
        """The tracker after damage. Empty boxes fill first, and then Superficial boxes turn Aggravated."""
        filling = min(points, self.empty)
        if aggravated:
            filled = self._replace(aggravated=self.aggravated + filling)
        else:
            filled = self._replace(superficial=self.superficial + filling)
        turned = min(points - filling, filled.superficial)
        return Tracker(self.boxes, filled.superficial - turned, filled.aggravated + turned)


def can_reroll(roll: Roll, willpower: Tracker) -> bool:
    """Whether there is a die that is not a Hunger die, and Willpower that can still be marked."""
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
        """The index of the side with more successes. Unless both attack, the first wins a tie above 0."""
        first, second = (roll.successes for roll in self.rolls)
        if first == second:
            return 0 if len(self.weapons) < 2 and first else None
        return 0 if first > second else 1

    def result(self, index: int) -> Result:
        """One side's result against the other's successes. A side that loses a tie has failed."""
        other = 1 - index
        difficulty = self.rolls[other].successes
        if self.winner == other:
            difficulty += 1
        return self.rolls[index].result(difficulty)

    def blow_at(self, target: int) -> Blow | None:
        """The blow that falls on the side at this index. A two-sided tie is a margin of 1 for both."""
        hitter = 1 - target
        attack, defence = self.rolls[hitter].successes, self.rolls[target].successes
        if hitter >= len(self.weapons) or not wins(attack, defence):
            return None
        least_margin = 1 if len(self.weapons) == 2 else 0
        return Blow(max(attack - defence, least_margin), self.weapons[hitter])

    def taken(self, index: int) -> int:
        """The points of damage that a side takes."""
        blow = self.blow_at(index)
        return blow.points if blow else 0


def dice_lost(earlier_opponents: int, size: int) -> int:
    """The dice that a defender loses: one for each earlier opponent this round, but never their last."""
    return min(earlier_opponents, size - 1)
