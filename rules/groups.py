"""The kinds of value that a sheet can hold. Each owns its limits, its adding, its parsing and its words.

A game's groups drive the sheet page, the table file and its editor, and what a repair says that it has done.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import count
from typing import Any, ClassVar, Generic, TypeVar, cast

from rules import reading
from rules.edits import Add, Address, Edit, Set
from rules.inputs import Input, Inputs
from rules.reading import MAX_NAME, MAX_PHRASE, Unreadable
from rules.steps import Procedure

V = TypeVar("V")

MAX_IN_GROUP = 40
MAX_PHRASES = 99
MAX_SCORE_NAME = 12
_LIKENESS = 0.72  # A name this like a known one, by difflib's ratio, is taken for a misspelling.

ANY_NAME = (Input("Name", longest=MAX_NAME),)


@dataclass(frozen=True)
class Group(Generic[V]):
    """Named values of one type, under this `key` on the sheet and in the table file."""

    single: ClassVar[bool] = False  # The group has one value, whose name is empty.
    for_table: ClassVar[bool] = False  # The table's own sheet may have the group.
    for_characters: ClassVar[bool] = True
    in_every_game: ClassVar[bool] = False  # Its values are of use whichever game is on.
    is_list: ClassVar[bool] = False
    secret: ClassVar[bool] = False  # Only the GM may see the group, whoever's sheet it is on.
    # A value that is removed and made again has a new identity, so no edit of the old value can reach it.
    come_and_go: ClassVar[bool] = True

    key: str
    _: KW_ONLY
    by_hand: bool = True  # The sheet page and the table file can change it. Otherwise only play does.
    harm: bool = False  # Play causes these values in the open, so an NPC's are neither secret nor copied.

    @property
    def singular(self) -> str:
        return self.key.removesuffix("s")

    def load(self, stored: Any) -> V:
        """Turn a value's stored JSON into its type."""
        return cast(V, stored)

    def blank_of(self, name: str) -> V | None:
        """What a name has until a value is set."""
        return None

    def is_nothing(self, name: str, value: V) -> bool:
        """Whether having this value is the same as having none."""
        return False

    def for_a_copy(self, name: str, value: V) -> V | None:
        """What another NPC of the same kind starts with. With None, they start without it."""
        return None if self.harm else value

    def setting(self, at: Address, old: V, new: V, *, shown: bool) -> list[Edit]:
        """The edits that change an existing value from `old` to `new`."""
        return [Set(at, new, None, shown)]

    def adding(self, at: Address, name: str, amount: int, *, is_new: bool, shown: bool) -> Edit:
        """The edit that adds an amount to a value. `is_new` says that the sheet lacks the value so far."""
        raise TypeError(f"{self.key} cannot be added to")

    def parse_name(self, key: str, all_keys: Collection[str]) -> str:
        """The name that a key of the table file means. Raises `Unreadable` if it will not do."""
        return reading.words(key, MAX_NAME)

    def parse(self, name: str, given: object) -> V:
        """The value that a table file means. Raises `Unreadable` if it will not do."""
        raise NotImplementedError

    def inputs(self) -> Inputs:
        """The fields in which to type what `parse_name` and `parse` accept."""
        if self.single:
            return Inputs({"": Input(self.key.capitalize(), longest=MAX_PHRASE)})
        return Inputs({}, ANY_NAME, (Input("Value", longest=MAX_PHRASE),))

    def spelt(self, value: V) -> Any:
        """The value as a table file has it."""
        return value

    def words(self, value: V) -> str:
        return str(value)

    def contrast(self, name: str, spelt: Sequence[Any]) -> list[str]:
        """A few words for each version of a value in a conflict: the base's, the box's and the file's.

        Each version comes as a file would spell it, or as None if that side lacks the value.
        """
        blank = self.blank_of(name)
        nothing = "none" if blank is None else str(blank)
        return [nothing if each is None else str(each) for each in spelt]

    def subject(self, name: str, value: V) -> str:
        """What the paper calls a value."""
        return name or self.key.capitalize()

    def old_and_new(self, name: str, old: V | None, new: V | None) -> str:
        """What the paper says of a change. It is empty if there is nothing to say."""
        values = (self.blank_of(name) if each is None else each for each in (old, new))
        was, now = ("none" if each is None else self.words(each) for each in values)
        latest = old if new is None else new
        if was == now or latest is None:
            return ""
        return f"{self.subject(name, latest)} {was} -> {now}"

    def seen_of_a_secret(self, old: V | None, new: V | None) -> str:
        """What the paper may say of a change to a secret value. It is empty if the table saw none of it."""
        return ""


class Gear(Group[V]):
    """Named things that have several parts, such as weapons. The group has its own form for them."""

    def enter(self, name: str, was: V | None) -> Procedure[V]:
        """Ask at the panel for every part of a thing except its name. A new thing's `name` is empty."""
        raise NotImplementedError

    def old_and_new(self, name: str, old: V | None, new: V | None) -> str:
        if old is None and new is not None:
            return f"{name} is {self.words(new)}"
        return super().old_and_new(name, old, new)


@dataclass(frozen=True)
class Scores(Group[int]):
    """Whole numbers. A name in `blank` always has a value, which is that one until another is set."""

    come_and_go = False

    names: tuple[str, ...]
    allowed: range = range(100)
    house: bool = False  # A table may add short names of its own.
    several: bool = False  # A name may come more than once, as "name: words".
    blank: Mapping[str, int] = field(default_factory=dict)
    limits: Mapping[str, range] = field(default_factory=dict)  # These names have a range of their own.
    always: tuple[str, ...] = ()  # The sheet page lists these even while they are blank.
    titles: Mapping[str, str] = field(default_factory=dict)  # The sheet page lists these names so instead.
    running_totals: bool = False  # The scores only add up other changes, which a repair reports instead.
    unit: str = ""  # The unit follows a score in a list, where the name alone would mislead.
    remark: Callable[[str, int], str] = lambda name, score: ""  # A few words on what a score means.

    @property
    def takes_labels(self) -> bool:
        return self.several or not self.names

    @property
    def _longest_name(self) -> int:
        return MAX_SCORE_NAME if self.house and self.names else MAX_NAME

    def range_of(self, name: str) -> range:
        return self.limits.get(name, self.allowed)

    def blank_of(self, name: str) -> int | None:
        return self.blank.get(name)

    def is_nothing(self, name: str, value: int) -> bool:
        return self.harm and value == self.blank_of(name)

    def setting(self, at: Address, old: int, new: int, *, shown: bool) -> list[Edit]:
        # With a label, the edit makes one of the game's own scores even if whatever first made it is voided.
        label = "" if at.item in self.names else None
        return [Set(at, new, label, shown)]

    def adding(self, at: Address, name: str, amount: int, *, is_new: bool, shown: bool) -> Edit:
        allowed = self.range_of(name)
        lowest, highest = allowed[0], allowed[-1]
        blank = self.blank_of(name)
        if self.harm:
            return Add(at, amount, lowest, highest, blank, "", shown)
        if is_new:
            score = (blank or 0) + amount
            return Set(at, max(lowest, min(highest, score)), name, shown)
        return Add(at, amount, lowest, highest)

    def parse_name(self, key: str, all_keys: Collection[str]) -> str:
        known = {name.lower(): name for name in self.names}
        stem, _, detail = key.partition(":") if self.several else (key, "", "")
        stem = reading.words(stem, self._longest_name).lower()
        if not self.house:
            reading.refuse_unknown(stem, known)
        elif stem not in known:
            _refuse_misspelling(stem, [each for each in known if each not in all_keys])
        label = f": {reading.words(detail, MAX_NAME)}" if detail.strip() else ""
        return known.get(stem, stem.capitalize()) + label

    def parse(self, name: str, given: object) -> int:
        allowed = self.range_of(name)
        return reading.whole_number(given, allowed[0], allowed[-1])

    def inputs(self) -> Inputs:
        fixed = {name: self._input_of(name) for name in self.names}
        naming: list[Input] = []
        if self.house:
            naming.append(Input("Name", longest=self._longest_name))
        elif self.several:
            naming.append(Input("Kind", choices=tuple((name, name) for name in self.names)))
        if self.several:
            naming.append(Input("Label", longest=MAX_NAME, optional=self.house))
        score = Input("Score", numbers=self.allowed)
        hint = f"In {self.unit}." if self.unit else ""
        return Inputs(fixed, tuple(naming), (score,), hint=hint, likeness=_LIKENESS)

    def _input_of(self, name: str) -> Input:
        return Input(self.titles.get(name, name), str(self.blank.get(name, "")), self.range_of(name))


def _refuse_misspelling(name: str, lacking: list[str]) -> None:
    """Raise `Unreadable` for a name so like one that the character lacks that it is hardly a house rule."""
    from difflib import get_close_matches

    if close := get_close_matches(name, lacking, n=1, cutoff=_LIKENESS):
        cause = f'{{}} looks like a misspelling of "{close[0]}". If it is not, give "{close[0]}" a score too'
        raise Unreadable(cause, name)


@dataclass(frozen=True)
class Labelled(Scores):
    """Numbers that come and go, each under any label. One that reaches 0 is gone."""

    come_and_go = True

    unlabelled: str = ""  # The name for a value with no label. A number follows it if it is taken.

    @property
    def singular(self) -> str:
        return self.unlabelled

    def free_name(self, taken: Collection[str]) -> str:
        names = (f"{self.unlabelled} {number}" if number > 1 else self.unlabelled for number in count(1))
        return next(name for name in names if name not in taken)

    def is_nothing(self, name: str, value: int) -> bool:
        return value == 0

    def adding(self, at: Address, name: str, amount: int, *, is_new: bool, shown: bool) -> Edit:
        return Add(at, amount, 0, self.allowed[-1], 0, name if is_new else None, shown)

    def parse_name(self, key: str, all_keys: Collection[str]) -> str:
        return reading.words(key, MAX_NAME)

    def inputs(self) -> Inputs:
        return super().inputs()._replace(naming=ANY_NAME)


class Words(Group[str]):
    """A single text."""

    single = True
    come_and_go = False

    def is_nothing(self, name: str, value: str) -> bool:
        return not value

    def setting(self, at: Address, old: str, new: str, *, shown: bool) -> list[Edit]:
        return [Set(at, new, "", shown)]

    def parse(self, name: str, given: object) -> str:
        return "" if given == "" else reading.words(given, MAX_PHRASE)


class Phrases(Group[list[str]]):
    """One of the GM's secret lists."""

    single = is_list = for_table = secret = True
    for_characters = come_and_go = False

    def is_nothing(self, name: str, value: list[str]) -> bool:
        return not value

    def parse(self, name: str, given: object) -> list[str]:
        if not isinstance(given, list) or len(given) > MAX_PHRASES:
            raise Unreadable(f"expected a list in [ ] of up to {MAX_PHRASES} phrases")
        phrases = []
        for number, phrase in enumerate(given, 1):
            try:
                phrases.append(reading.words(phrase, MAX_PHRASE))
            except Unreadable as error:
                raise Unreadable(f"in phrase {number}, {error.cause}", error.value, error.more) from error
        return phrases

    def inputs(self) -> Inputs:
        phrases = Input(self.key.capitalize(), longest=MAX_PHRASE, lines=MAX_PHRASES)
        return Inputs({"": phrases}, hint="One phrase to a line. Each is a secret until it is drawn.")

    def words(self, value: list[str]) -> str:
        return ", ".join(value)

    def contrast(self, name: str, spelt: Sequence[Any]) -> list[str]:
        """Each list's length, and its phrases, leaving out those that the box and the file both have."""
        lists = [each or [] for each in spelt]
        shared = set(lists[-1]).intersection(*lists[1:])
        summaries = []
        for phrases in lists:
            unshared = [each for each in phrases if each not in shared]
            summaries.append(f"{len(phrases)}: {self.words(unshared)}".rstrip(": "))
        return summaries


@dataclass(frozen=True)
class Things(Group[V]):
    """Values that only play makes and ends, such as Effects. Each has its identity for a name.

    `typed` turns one's stored JSON into its type. `describe` gives its name and its value for the paper.
    Without `describe`, a repair does not mention it.
    """

    typed: Callable[[Any], V]
    describe: Callable[[V], tuple[str, str]] | None = None
    by_hand: bool = field(default=False, kw_only=True)
    harm: bool = field(default=True, kw_only=True)

    def load(self, stored: Any) -> V:
        return self.typed(stored)

    def words(self, value: V) -> str:
        return self.describe(value)[1] if self.describe else ""

    def subject(self, name: str, value: V) -> str:
        return self.describe(value)[0] if self.describe else ""

    def old_and_new(self, name: str, old: V | None, new: V | None) -> str:
        return super().old_and_new(name, old, new) if self.describe else ""
