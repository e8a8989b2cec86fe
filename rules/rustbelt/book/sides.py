"""Who rolls, what they rolled, and how it came out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

DIE = 10


@dataclass(frozen=True)
class Roller:
    seat: int
    name: str
    attribute: int
    advantage: int
    attribute_name: str = ""

    @property
    def dice(self) -> int:
        return 1 + self.advantage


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
    def performance(self) -> int:
        return sum(max(faces) + roller.attribute for roller, faces in zip(self.team, self.faces, strict=True))

    @property
    def name(self) -> str:
        return team_name(self.team)

    @property
    def seat(self) -> int:
        return self.team[0].seat


class Cause(Enum):
    PUSH = auto()
    DEADLOCK = auto()
    EXTRA = auto()
    DOWN_PAYMENT = auto()


@dataclass(frozen=True)
class Outcome:
    goal: bool
    paid: tuple[tuple[Cause, int], ...] = ()  # each part of the Price, and what it was for
    bids: tuple[int, int] | None = None  # the winning total of a Deadlock, and the next

    @property
    def price(self) -> int:
        return sum(amount for _, amount in self.paid)

    def then(self, later: "Outcome") -> "Outcome":
        """The last word on the Goal stands, and the Prices add up."""
        return Outcome(later.goal, self.paid + later.paid, later.bids)


def won_by(cause: Cause, price: int) -> Outcome:
    return Outcome(goal=True, paid=((cause, price),) if price else ())


WON = Outcome(goal=True)
LOST = Outcome(goal=False)
Outcomes = dict[Side, Outcome]


def ranked(sides: Sequence[Side]) -> list[Side]:
    """Best first. Ties go by seat, so the order of entry never matters."""
    return sorted(sides, key=lambda side: (-side.performance, side.seat))
