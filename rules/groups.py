"""The kinds of thing that a sheet can hold. A game's groups drive the sheet page and the table file."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

MAX_IN_GROUP = 40
MAX_COUNT = 9999


@dataclass(frozen=True)
class Group:
    """Named values, under this `key` on the sheet and in the table file."""

    key: str

    @property
    def singular(self) -> str:
        return self.key.removesuffix("s")


@dataclass(frozen=True)
class Scores(Group):
    """Whole numbers. A name in `blank` always has a value, which is that one until another is set."""

    names: tuple[str, ...]
    allowed: range = range(100)
    house: bool = False  # A table may add short names of its own.
    several: bool = False  # A name may come more than once, as "name: words".
    blank: Mapping[str, int] = field(default_factory=dict)
    limits: Mapping[str, range] = field(default_factory=dict)  # These names have a range of their own.
    harm: bool = False  # Play brings these about in the open, so an NPC's are neither secret nor copied.
    running_totals: bool = False  # These only add up other changes, so a repair tells those instead.
    unit: str = ""  # This follows a score in a list, where its name alone would mislead.
    remark: Callable[[str, int], str] = lambda name, score: ""  # This says what a score means.

    @property
    def takes_labels(self) -> bool:
        return self.several or not self.names

    def range_of(self, name: str) -> range:
        return self.limits.get(name, self.allowed)


@dataclass(frozen=True)
class Labelled(Scores):
    """Numbers that come and go, each under any label. One that reaches 0 is gone."""

    unlabelled: str = ""  # One with no label is called this, with a number if that is taken.

    @property
    def singular(self) -> str:
        return self.unlabelled

    def free_name(self, taken: Collection[str]) -> str:
        names = (f"{self.unlabelled} {number}" if number > 1 else self.unlabelled for number in count(1))
        return next(name for name in names if name not in taken)


@dataclass(frozen=True)
class Counters(Group):
    """Numbers under any names, each a `Count`. The table may have them too."""


@dataclass(frozen=True)
class Words(Group):
    """A single text, whose name is empty."""


@dataclass(frozen=True)
class Phrases(Group):
    """One of the GM's secret lists. It is a single value of the table's, whose name is empty."""


@dataclass(frozen=True)
class Texts(Group):
    """Named texts. The table may have them too."""

    check: Callable[[Any], object]  # It raises ValueError, with the cause, for a text that will not do.


COUNTERS = Counters("counters")


class Count(NamedTuple):
    """A counter is stored as a number, or as a number and its maximum."""

    now: int
    most: int | None = None

    @classmethod
    def load(cls, stored: Any) -> "Count":
        return cls(stored) if isinstance(stored, int) else cls(*stored)

    def dump(self) -> int | list[int]:
        return self.now if self.most is None else [self.now, self.most]

    def plus(self, amount: int, limit: int = MAX_COUNT) -> "Count":
        """It stops at 0, and at its maximum."""
        most = max(self.now, limit if self.most is None else self.most)
        return self._replace(now=max(0, min(most, self.now + amount)))

    def __str__(self) -> str:
        return str(self.now) if self.most is None else f"{self.now}/{self.most}"
