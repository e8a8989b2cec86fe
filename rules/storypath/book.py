"""The rules of Storypath: pools, Enhancement, Complications, and the four kinds of action."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

DIE = 10
TARGET, DIVINE_TARGET = 8, 7
MIN_DIFFICULTY = 1
HELP_LIMIT = 3  # One helper gives no more Enhancement than this.
USUAL_ENHANCEMENT = 3  # More than this in all is rare, but allowed.


@dataclass(frozen=True)
class Pool:
    seat: int
    name: str
    size: int
    target: int = TARGET
    again: bool = True  # Each 10 adds a die. Otherwise, as in Storypath Ultra, it counts double.
    enhancement: int = 0
    complications: tuple[int, ...] = ()
    helpers: tuple["Pool", ...] = ()

    @property
    def seats(self) -> list[int]:
        return [self.seat, *(helper.seat for helper in self.helpers)]

    def enhanced_by(self, more: int) -> "Pool":
        return replace(self, enhancement=self.enhancement + more)

    def total(self, rolled: int) -> int:
        """Enhancement adds nothing to a roll with no success."""
        return rolled + self.enhancement if rolled else 0


class Roll(NamedTuple):
    pool: Pool
    faces: tuple[int, ...]

    @property
    def rolled(self) -> int:
        """The successes on the dice alone."""
        doubled = 0 if self.pool.again else self.faces.count(DIE)
        return sum(face >= self.pool.target for face in self.faces) + doubled

    @property
    def successes(self) -> int:
        return self.pool.total(self.rolled)

    @property
    def botched(self) -> bool:
        """No success and a 1. Storypath Ultra has no botch."""
        return self.pool.again and not self.rolled and 1 in self.faces


def help_given(rolled: int) -> int:
    """In teamwork, a helper's rolled successes become Enhancement."""
    return min(rolled, HELP_LIMIT)


class Spare(NamedTuple):
    """The successes left after the Difficulty, and the levels of the Complications that stand, by number."""

    left: int
    standing: Mapping[int, int]

    @property
    def affordable(self) -> tuple[int, ...]:
        """A Complication is bought off in full or not at all."""
        return tuple(number for number, level in self.standing.items() if level <= self.left)

    def after_buying(self, bought: int) -> "Spare":
        rest = {number: level for number, level in self.standing.items() if number != bought}
        return Spare(self.left - self.standing[bought], rest)

    @property
    def suffered(self) -> list[int]:
        return list(self.standing.values())


NOTHING_SPARE = Spare(0, {})  # No Complication applies to a failure.


def _spare(pool: Pool, left: int) -> Spare:
    return Spare(left, dict(enumerate(pool.complications, 1)))


def challenge(roll: Roll, difficulty: int) -> Spare | None:
    """Meeting the Difficulty succeeds. None is a failure, which earns a Consolation."""
    return _spare(roll.pool, roll.successes - difficulty) if roll.successes >= difficulty else None


def opposition(successes: int) -> int:
    """The Difficulty that an opponent's successes set. So a tied clash goes to the attacker."""
    return max(MIN_DIFFICULTY, successes)


def race(first: Roll, second: Roll) -> tuple[int | None, Spare]:
    """The place of the higher total, which pays the lower as its Difficulty. Equal totals draw."""
    if first.successes == second.successes:
        return None, NOTHING_SPARE
    place, winner, loser = (0, first, second) if first.successes > second.successes else (1, second, first)
    return place, _spare(winner.pool, winner.successes - opposition(loser.successes))


class Task(NamedTuple):
    """One half of a mixed action. Its Enhancement pays only for its own Difficulty."""

    size: int
    difficulty: int
    enhancement: int

    @property
    def cost(self) -> int:
        return max(0, self.difficulty - self.enhancement)


def mixed_size(tasks: Sequence[Task]) -> int:
    """The smaller pool is rolled, once."""
    return min(task.size for task in tasks)


def needed_for(tasks: Sequence[Task]) -> int:
    """One rolled success unlocks the Enhancements."""
    return max(1, sum(task.cost for task in tasks))


def mixed(roll: Roll, tasks: Sequence[Task]) -> list[list[bool]]:
    """Which tasks succeed. With enough for either but not both, there are two answers to choose from."""
    met = [roll.rolled >= needed_for([task]) for task in tasks]
    return [[True, False], [False, True]] if all(met) and roll.rolled < needed_for(tasks) else [met]


def spare_from_mixed(roll: Roll, tasks: Sequence[Task], met: Sequence[bool]) -> Spare:
    spent = sum(task.cost for task, done in zip(tasks, met, strict=True) if done)
    return _spare(roll.pool, roll.rolled - spent) if any(met) else NOTHING_SPARE


class Kind(StrEnum):
    """What the drawback of an Enhancement does."""

    COMPLICATION = "Complication"
    DIFFICULTY = "Difficulty"
    ANTAGONIST = "Antagonist"


class Drawback(NamedTuple):
    owner: str
    kind: Kind
    level: int

    def bears_on(self, roller: str, *, is_player: bool) -> bool:
        """It makes its owner's later action harder, or else gives an antagonist Enhancement."""
        own = roller == self.owner
        return own if self.kind is Kind.DIFFICULTY else not own and not is_player


def levels(drawbacks: Sequence[Drawback]) -> int:
    return sum(drawback.level for drawback in drawbacks)
