"""Who rolls, what they rolled, and how it came out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

DIE = 10


@dataclass(frozen=True)
class Roller:
    seat: int
    name: str
    attribute: int
    advantage: int
    attribute_name: str = ""
    influences: tuple[int, ...] = ()  # These and the Injuries change no roll. The table is reminded of them.
    injuries: tuple[int, ...] = ()
    effect: int = 0  # The number of an Effect that they use in place of dice. Its value is their `attribute`.

    @property
    def dice(self) -> int:
        return 0 if self.effect else 1 + self.advantage


Team = tuple[Roller, ...]


def team_name(team: Team) -> str:
    return " & ".join(roller.name for roller in team)


@dataclass(frozen=True)
class Side:
    """A team that has rolled. It decides as one, and its first member speaks for it."""

    team: Team
    faces: tuple[tuple[int, ...], ...]
    alone: bool = False  # No other side rolled with it.

    @property
    def best_dice(self) -> tuple[int, ...]:
        return tuple(max(faces) for faces in self.faces if faces)

    @property
    def performance(self) -> int:
        return sum(self.best_dice) + sum(roller.attribute for roller in self.team)

    @property
    def members(self) -> list["Side"]:
        """Each roller as a side of one."""
        return [Side((roller,), (faces,)) for roller, faces in zip(self.team, self.faces, strict=True)]

    @property
    def name(self) -> str:
        return team_name(self.team)

    @property
    def seat(self) -> int:
        return self.team[0].seat


@dataclass(frozen=True)
class Attempt:
    """A side against a Challenge. In magic the Rust may add to either, and some Price may be paid down."""

    side: Side
    challenge: int
    helper: Side | None = None
    hinderer: Side | None = None
    paid_down: int = 0

    @property
    def performance(self) -> int:
        return self.side.performance + (self.helper.performance if self.helper else 0)

    @property
    def target(self) -> int:
        return self.challenge + (self.hinderer.performance if self.hinderer else 0)

    @property
    def shortfall(self) -> int:
        return self.target - self.performance


class Cause(Enum):
    PUSH = auto()
    DEADLOCK = auto()
    EXTRA = auto()
    DOWN_PAYMENT = auto()


class Payment(NamedTuple):
    """A part of a Price, with the numbers that add up to it."""

    cause: Cause
    terms: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    goal: bool
    paid: tuple[Payment, ...] = ()

    @property
    def price(self) -> int:
        return sum(sum(payment.terms) for payment in self.paid)

    def then(self, later: "Outcome") -> "Outcome":
        """This outcome followed by a later one, which decides the Goal. The Prices add up."""
        return Outcome(later.goal, self.paid + later.paid)


def won_by(cause: Cause, *terms: int) -> Outcome:
    """The Goal, at a Price that is the sum of the terms."""
    return Outcome(goal=True, paid=(Payment(cause, terms),) if any(terms) else ())


WON = Outcome(goal=True)
LOST = Outcome(goal=False)
Outcomes = dict[Side, Outcome]


def ranked(sides: Sequence[Side]) -> list[Side]:
    """The sides with the best Performance first. Ties go by seat, so the order of typing never matters."""
    return sorted(sides, key=lambda side: (-side.performance, side.seat))
