"""The rules of Storypath: pools, Enhancement, Complications, and the four kinds of action."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

DIE = 10
TARGET, DIVINE_TARGET = 8, 7
MIN_DIFFICULTY = 1
HELP_LIMIT = 3  # One helper gives no more Enhancement than this.
USUAL_ENHANCEMENT = 3  # More than this in all is rare, but allowed.


class Complication(NamedTuple):
    level: int
    task: int | None = None  # In a mixed action it is on task 1 or 2. With None it is on the whole action.


@dataclass(frozen=True)
class Pool:
    seat: int
    name: str
    size: int
    target: int = TARGET
    again: bool = True  # Each 10 adds a die. Otherwise, as in Storypath Ultra, it counts double.
    enhancement: int = 0
    complications: tuple[Complication, ...] = ()
    helpers: tuple["Pool", ...] = ()

    @property
    def seats(self) -> list[int]:
        return [self.seat, *(helper.seat for helper in self.helpers)]

    def enhanced_by(self, more: int) -> "Pool":
        return replace(self, enhancement=self.enhancement + more)

    def total(self, rolled: int) -> int:
        """The rolled successes and the Enhancement, which adds nothing to a roll with no success."""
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
        """Whether there is a 1 and no success. Storypath Ultra has no botch."""
        return self.pool.again and not self.rolled and 1 in self.faces


def help_given(rolled: int) -> int:
    """The Enhancement that a helper's rolled successes give."""
    return min(rolled, HELP_LIMIT)


@dataclass(frozen=True)
class Spare:
    """What a success has left for its Complications once the Difficulty is paid, and which it has bought."""

    successes: int
    standing: Mapping[int, Complication]  # These are not bought off. Each keeps its number.
    enhancement: Mapping[int, int] = field(default_factory=dict)  # What each mixed task has spare, by number.
    bought: tuple[Complication, ...] = ()

    @property
    def left(self) -> int:
        """The successes that are still unspent. A task's spare Enhancement is always used before them.

        It goes first to the task's own Complications, and then to any that are on the whole action.
        """
        paid = unused = 0
        for task, enhancement in self.enhancement.items():
            own = sum(each.level for each in self.bought if each.task == task)
            paid += max(0, own - enhancement)
            unused += max(0, enhancement - own)
        shared = sum(each.level for each in self.bought if each.task is None)
        paid += max(0, shared - unused)
        return self.successes - paid

    @property
    def affordable(self) -> dict[int, int]:
        """The successes that each Complication would cost, for those that can be bought off in full."""
        costs = {number: self.left - self.after_buying(number).left for number in self.standing}
        return {number: cost for number, cost in costs.items() if cost <= self.left}

    def after_buying(self, number: int) -> "Spare":
        standing = dict(self.standing)
        complication = standing.pop(number)
        return replace(self, standing=standing, bought=(*self.bought, complication))

    @property
    def suffered(self) -> list[Complication]:
        return list(self.standing.values())


NOTHING_SPARE = Spare(0, {})  # No Complication applies to a failure.


def _numbered(pool: Pool) -> dict[int, Complication]:
    return dict(enumerate(pool.complications, 1))


def challenge(roll: Roll, difficulty: int) -> Spare | None:
    """What is spare after meeting the Difficulty. None is a failure, which earns a Consolation."""
    if roll.successes < difficulty:
        return None
    return Spare(roll.successes - difficulty, _numbered(roll.pool))


def opposition(successes: int) -> int:
    """The Difficulty that an opponent's successes set. So a tied clash goes to the attacker."""
    return max(MIN_DIFFICULTY, successes)


def race(first: Roll, second: Roll) -> tuple[int | None, Spare]:
    """The winner's index, or None for a draw, and what is spare after paying the lower total."""
    if first.successes == second.successes:
        return None, NOTHING_SPARE
    index = 0 if first.successes > second.successes else 1
    winner, loser = (first, second) if index == 0 else (second, first)
    return index, Spare(winner.successes - opposition(loser.successes), _numbered(winner.pool))


def consoled(racers: Sequence[Roll]) -> list[Roll]:
    """Those who earn a Consolation in a race. The lower total sets the Difficulty, so only 0 misses it."""
    return [roll for roll in racers if not roll.successes]


class Task(NamedTuple):
    """One half of a mixed action. Its Enhancement pays only for its own Difficulty and Complications."""

    size: int
    difficulty: int
    enhancement: int

    @property
    def cost(self) -> int:
        """The rolled successes that the task takes."""
        return max(0, self.difficulty - self.enhancement)

    @property
    def spare_enhancement(self) -> int:
        return max(0, self.enhancement - self.difficulty)


def mixed_size(tasks: Sequence[Task]) -> int:
    """The dice of a mixed action, which rolls the smaller pool once."""
    return min(task.size for task in tasks)


def needed_for(tasks: Sequence[Task]) -> int:
    """The rolled successes that these tasks need. It is at least the one that unlocks the Enhancements."""
    return max(1, sum(task.cost for task in tasks))


def mixed(roll: Roll, tasks: Sequence[Task]) -> list[list[bool]]:
    """Which tasks succeed. With enough for either but not both, there are two outcomes to choose from."""
    met = [roll.rolled >= needed_for([task]) for task in tasks]
    if all(met) and roll.rolled < needed_for(tasks):
        return [[True, False], [False, True]]
    return [met]


def spare_from_mixed(roll: Roll, tasks: Sequence[Task], met: Sequence[bool]) -> Spare:
    """What is spare after the tasks that are met. One that fails loses its Enhancement and Complications."""
    done = {number: task for number, task in enumerate(tasks, 1) if met[number - 1]}
    if not done:
        return NOTHING_SPARE
    spent = sum(task.cost for task in done.values())
    standing = {number: each for number, each in _numbered(roll.pool).items() if each.task in (None, *done)}
    enhancement = {number: task.spare_enhancement for number, task in done.items()}
    return Spare(roll.rolled - spent, standing, enhancement)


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
        """Whether it may go on this roll. More Difficulty is for its owner, and Enhancement for a foe."""
        if self.kind is Kind.DIFFICULTY:
            return roller == self.owner
        return roller != self.owner and not is_player


def levels(drawbacks: Sequence[Drawback]) -> int:
    return sum(drawback.level for drawback in drawbacks)
