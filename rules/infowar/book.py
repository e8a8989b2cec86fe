"""The rules of InfoWar: a roll on the ladder, unopposed or opposed."""

from collections.abc import Sequence
from typing import NamedTuple

DIE = 6
DICE = 4
TERRIBLE, ENHANCED = -3, 4  # No trait is below Terrible, since a Non-Existent skill cannot roll.
CRITICAL = 4  # This many degrees, either way, are critical.
USUAL_MODIFIERS = range(-3, 4)  # Any other is for extreme cases, as is a Difficulty of Enhanced or more.


def shift(face: int) -> int:
    """How far a die moves the level: 1 and 2 are a step down, 3 and 4 are blank, and 5 and 6 a step up."""
    return (face - 1) // 2 - 1


class Attempt(NamedTuple):
    seat: int
    name: str
    trait: int
    modifier: int
    difficulty: int
    trait_name: str = ""


class Result(NamedTuple):
    attempt: Attempt
    steps: int  # The sum of the dice's shifts.

    @property
    def level(self) -> int:
        return self.attempt.trait + self.attempt.modifier + self.steps

    @property
    def degree(self) -> int:
        return self.level - self.attempt.difficulty

    @property
    def success(self) -> bool:
        return self.degree >= 0

    @property
    def critical(self) -> bool:
        return abs(self.degree) >= CRITICAL


def winner(results: Sequence[Result]) -> int | None:
    """The index of the higher level among those who succeeded. Two successes at one level are a stand-off."""
    standing = [index for index, result in enumerate(results) if result.success]
    if len(standing) == 2 and results[0].level == results[1].level:
        return None
    return max(standing, key=lambda index: results[index].level, default=None)


def relative_degree(results: Sequence[Result], index: int) -> int:
    """How far the level at this index is above the other side's."""
    return results[index].level - results[1 - index].level
