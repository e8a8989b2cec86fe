"""The steps that a procedure yields.

Each rule is written as a generator, a procedure, that a player could check against the book. It yields a
step and gets back the answer. The same table, answers and dice must always give the same steps, because
the box runs it again from the top to go back, to correct a number and to resume.

A question's `name` is stored with its answer. If the names no longer line up, the procedure cannot resume.
"""

from collections.abc import Callable, Collection, Container, Generator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple, TypeVar

from rules.edits import Edit
from rules.words import Dice, Lines

MOST_SIDES = 256  # Each face is drawn from one byte.
MOST_ADDED = 200  # Once a hand has added this many dice, it adds no more.

Label = str | tuple[str, str]  # A line of a list is some words, or a name and a value.


class Button(StrEnum):
    GIVE = "GIVE"
    PUSH = "PUSH"
    ROLL = "ROLL"  # In a form it confirms, so no tab of a form may use it.


class Fix(Enum):
    """How a field may be corrected after the roll."""

    NUMBER = auto()  # The dice stand.
    FROM_SHEET = auto()  # Its default is the seat's own, so it also follows a corrected seat unless changed.
    DICE = auto()  # Dice are added or set aside.
    SEAT = auto()


@dataclass(frozen=True)
class _Field:
    """One number of a form. A form is a run of fields and tabs that ends in `Ready`.

    The whole form is run at every key, with defaults for what is not typed yet, so a later field may
    depend on an earlier one. A field with no default must be typed, unless it is `optional`: then its
    answer is None.

    A value that is allowed but not `usual` may be a slip of the fingers, so the box asks before it goes on.
    """

    name: str
    label: str
    default: int | None
    _: KW_ONLY
    usual: Container[int] | None = None  # With None, all that is allowed is usual.
    optional: bool = False
    fix: Fix | None = None
    new_row: bool = False
    caption: str = ""  # The last caption in a row is that row's title.
    ask: str = ""
    legend: str = ""  # This helps with typing it the first time, so a correction leaves it out.
    shows: Lines = ()  # These stay in view from here to the end of the row.
    # A value that is listed here is shown as this label and text, in place of its number.
    words: Mapping[int, tuple[str, str]] = field(default_factory=dict)

    def shown(self, value: int) -> tuple[str, str]:
        """The label and the text that stand for a value."""
        return self.words.get(value, (self.label, str(value)))


@dataclass(frozen=True)
class Number(_Field):
    """It is full once no further digit could fit. Numbers are shown side by side, a row at a time."""

    allowed: Sequence[int] = range(10)  # These are in rising order. GIVE types a minus, if any is below 0.
    _: KW_ONLY
    buttons: tuple[tuple[Button, str, int], ...] = ()  # Each is a button, its tab and the value it types.
    secret: bool = False  # The screen does not show its value.
    bonus: bool = False  # It counts as 0, and looks empty, until it is typed.
    minus_last: bool = False  # GIVE makes it minus after its digits, and so is free for a tab until then.

    def shown(self, value: int) -> tuple[str, str]:
        plus = "+" if self.allowed[0] < 0 < value else ""
        return self.words.get(value, (self.label, f"{plus}{value}"))


@dataclass(frozen=True)
class Digit(_Field):
    """A number of one key, with 0 for 10, so that it never swallows the next digit."""

    allowed: Sequence[int] = range(1, 11)


@dataclass(frozen=True)
class Listed(_Field):
    """One of some `options`, which have a screen to themselves. The `unlisted` numbers may be typed too."""

    options: Mapping[int, Label]
    unlisted: Collection[int] = ()

    @property
    def allowed(self) -> Sequence[int]:
        return sorted({*self.options, *self.unlisted})

    def shown(self, value: int) -> tuple[str, str]:
        option = self.words.get(value) or self.options.get(value, str(value))
        return (self.label, option) if isinstance(option, str) else option


@dataclass(frozen=True)
class Who(_Field):
    """A seat. The box lists who sits where, with any `notes` beside their names."""

    allowed: Sequence[int]
    _: KW_ONLY
    fix: Fix | None = Fix.SEAT
    anyone: bool = True  # Someone who has no seat may be picked, and then takes one.
    notes: Mapping[int, str] = field(default_factory=dict)
    listed: Sequence[int] = ()  # If given, only these seats are listed, in this order.
    due: str = ""  # It is the default seat's turn, so ROLL answers with it. These words go in the corner.


Field = Number | Digit | Listed | Who


@dataclass(frozen=True)
class _Tab:
    """A button of a form. The answer is the index of its state.

    Each press moves to the next state, and `labels` says what a press would do in each. Where the label is
    empty, the button does nothing.
    """

    name: str
    button: Button
    labels: tuple[str, ...]
    default: int = 0


class Mode(_Tab):
    """Changes how the field that follows is typed. It works at that field, even in a correction."""


class Branch(_Tab):
    """Opens another part of the form. It works at the field that follows, or else at the form's end."""


class Recruit(Branch):
    """A branch that adds someone to a roller's side, so it also works all through that roller's row."""


@dataclass(frozen=True)
class Toggle(_Tab):
    """Qualifies the field before it. It works in that field, and at the form's end if that is the last."""

    fix: Fix | None = None


@dataclass(frozen=True)
class Onward:
    """PUSH ends the field before it, which could otherwise take more digits. The label says what is next."""

    label: str
    button = Button.PUSH


Tab = Mode | Branch | Toggle | Onward


@dataclass(frozen=True)
class Recall:
    """The rest of a form holds these values until any one of them is typed, and then starts afresh.

    The answer is whether it still holds them.
    """

    values: Mapping[str, int | None]


@dataclass(frozen=True)
class Ready:
    """The end of a form, where ROLL confirms it. The answer is all its values, by name.

    The `prompt` stands under the fields, and the `notes` join it once every field has a value. At the end,
    any `review` replaces the fields. A `filled` form opens there, as something to confirm or edit.

    ROLL confirms only a screen that shows every value that was not typed, and otherwise leads to one. If the
    review has numbers that no field has, ask for it `always`.

    ROLL's tab says `confirm`, so a form that throws no dice must say what it does instead. While a list hides
    the numbers of a roll that can be made again, the tab says `again`.
    """

    title: str
    chance: str = ""
    prompt: Lines = ()
    notes: Lines = ()
    review: Lines = ()
    always: bool = False
    filled: bool = False
    confirm: str = "Roll"
    again: str = ""


class Decision(NamedTuple):
    yes: bool
    reason: int | None = None


@dataclass(frozen=True)
class Choice:
    """GIVE for no or PUSH for yes. A digit before PUSH names one of `reasons`. The answer is a `Decision`.

    The `seat` answers, or the whole table if that is None. `no` and `yes` are the words on the two tabs.
    `reason_ask` heads the list of reasons, which replaces `shows`, so it should say what is at stake.
    """

    name: str
    seat: int | None
    shows: Lines
    no: str = "GIVE"
    yes: str = "PUSH"
    reasons: tuple[str, ...] = ()
    reason_ask: str = ""


@dataclass(frozen=True)
class Pick:
    """A numbered list. The answer is an index.

    `shows` stands above the options. Options that already have numbers keep them as their `keys`, and `leave`
    is what the screen calls `*`. Each of `tabs` is a button, its label and the answer that it gives, which is
    below 0 if it is no option. The option that ROLL would pick is lit.
    """

    name: str
    title: str
    options: tuple[Label, ...]
    keys: tuple[int, ...] = ()
    shows: Lines = ()
    leave: str = "back"
    corner: str = ""
    tabs: tuple[tuple[Button, str, int], ...] = ()


@dataclass(frozen=True)
class Spell:
    """A few words, typed as on a phone. None of those that are `taken` will do.

    If they may be left out, `unnamed` is ROLL's tab for that, and the answer is then empty.
    """

    name: str
    ask: str
    start: str = ""
    unnamed: str = ""
    taken: tuple[str, ...] = ()


@dataclass(frozen=True)
class FollowUp:
    """Something that a result offers to do as part of its own play, such as to deal its damage.

    The record stores its `name`, and never its button. It is left off the screen unless it is `still_due` at
    the table as that is now, where other plays may have done it since.

    Where several have one button, it opens a list that is headed `ask`. Each has its `line` there, under the
    key of its `seat`.
    """

    name: str
    button: Button
    label: str
    still_due: Callable[[Any], bool] = field(default=lambda table: True, compare=False)
    ask: str = "Which?"
    seat: int | None = None
    line: tuple[str, str] | None = None
    # A correction may take it off offer even after its dice were thrown. They are then set aside.
    may_fall_away: bool = False

    def of(self, which: object, seat: int, name: str, note: str = "") -> "FollowUp":
        """One character's, among several of this kind."""
        return replace(self, name=f"{self.name} {which}", seat=seat, line=(name, note))


@dataclass(frozen=True)
class Offer:
    """The procedure is over, unless one of these is picked on its result. The answer is that one's name."""

    follow_ups: tuple[FollowUp, ...]
    if_left: str = ""  # This says briefly what becomes of the offer if the next roll is typed instead.
    name = "offer"


@dataclass(frozen=True)
class Sequel:
    """The result has a button that starts a new play of the action with this id.

    `typed` is already in the action's first form, and `given` is for its `Given` step. Neither may hold
    what this play came to, since a repair could change that.
    """

    button: Button
    label: str
    action: str
    typed: Mapping[str, int | None] = field(default_factory=dict)
    given: Any = None


@dataclass(frozen=True)
class Given:
    """An action's first step. The answer is what it was started with, which from a menu is None."""

    name = "given"


@dataclass(frozen=True)
class Bids:
    """A round of sealed bids. The answer is all of them at once, in the bidders' order."""

    name: str
    bidders: tuple[tuple[int, str], ...]  # Each bidder is a seat and a name.
    title: str
    rule: str = ""  # This tells a bidder what they need to know, in a short line or two.


@dataclass(frozen=True)
class Hand:
    """One roller's dice."""

    seat: int
    count: int
    label: str
    hits: Collection[int] | None = ()  # These faces count. With None, the best die alone does.
    again: int | None = None  # Each die that shows this face adds one more.
    apart: int = 0  # This many of the last dice are special, as Hunger dice are.
    kind: str = ""  # This is what the special dice are called.
    fudge: bool = False  # Real ones show minus, blank and plus.
    replaced: Collection[int] = ()  # Each of its own dice that shows one of these is thrown again, once.
    # This marks the dice in place of `hits`, where a face alone does not say what becomes of a die.
    drawn: Callable[[tuple[int, ...]], Dice] | None = field(default=None, compare=False)

    def needs(self, faces: Sequence[int]) -> int:
        """How many more dice there are to throw."""
        added = min(MOST_ADDED, sum(face == self.again for face in faces))
        return self.count + added + sum(face in self.replaced for face in faces[: self.count]) - len(faces)

    def causes(self, faces: Sequence[int]) -> list[int]:
        """For each face after its own dice, the place of the own die that led to it.

        The faces come die by die: all that the first die adds or is replaced by, then all for the second.
        While a face is still to come, the list has one more place, for that face.
        """
        causes: list[int] = []
        for die, face in enumerate(faces[: self.count]):
            follows = face in self.replaced or face == self.again
            while follows and len(causes) < MOST_ADDED:
                place = self.count + len(causes)
                causes.append(die)
                if place >= len(faces):
                    return causes
                follows = faces[place] == self.again
        return causes

    def dice(self, faces: tuple[int, ...], label: str = "") -> Dice:
        if self.drawn:
            return replace(self.drawn(faces), label=label)
        if self.hits is None:
            return Dice(faces, frozenset({faces.index(max(faces))}), label)
        return Dice(faces, frozenset(i for i, face in enumerate(faces) if face in self.hits), label)

    def split(self, faces: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The plain dice, and the special ones."""
        plain = len(faces) - self.apart
        return faces[:plain], faces[plain:]

    def rows(self, faces: tuple[int, ...]) -> tuple[Dice, ...]:
        """The special dice on a row of their own."""
        parts = zip(self.split(faces), ("", self.kind), strict=True)
        return tuple(
            replace(self.dice(part, kind), special=frozenset(range(len(part)) if kind else ()))
            for part, kind in parts
            if part
        )


@dataclass(frozen=True)
class Throw:
    """Dice thrown together. The box prints them. The answer is a tuple of faces for each hand."""

    sides: int
    hands: tuple[Hand, ...]

    def __post_init__(self) -> None:
        if not 2 <= self.sides <= MOST_SIDES:
            raise ValueError(f"a die has 2 to {MOST_SIDES} sides, not {self.sides}")


class Tally(NamedTuple):
    """An amount that the HTML export adds up by name."""

    label: str
    name: str
    amount: int


@dataclass(frozen=True)
class Fact:
    """Something that happened: an entry in the record, and lines on the slip."""

    kind: str
    lines: Lines
    data: Mapping[str, Any] = field(default_factory=dict)
    tallies: tuple[Tally, ...] = ()
    secret: str = ""  # This names what it gives away, since a void cannot hide that again.


@dataclass(frozen=True)
class Heading:
    """What follows goes on a slip with this title."""

    title: str


@dataclass(frozen=True)
class Show:
    """What the screen shows when the procedure is over."""

    lines: Lines


@dataclass(frozen=True)
class Gist:
    """The play in a few words, for the list of those that can be put right. An empty part changes nothing."""

    who: str = ""
    result: str = ""


@dataclass(frozen=True)
class Serial:
    """The answer is the next number of this series. It stays this play's, and no void frees it."""

    series: str


@dataclass(frozen=True)
class Withdraw:
    """Drop edits that this play has made, as when a re-roll settles its damage afresh."""

    edits: Sequence[Edit]


_Asking = Field | Tab | Recall | Ready | Choice | Pick | Spell | Offer | Bids | Given
Step = _Asking | Throw | Serial | Fact | Heading | Show | Gist | Sequel | Edit | Withdraw

T = TypeVar("T")
Procedure = Generator[Step, Any, T]


def announce(kind: str, lines: Lines, **data: Any) -> Procedure[None]:
    """A fact short enough to be the result on the screen too."""
    yield Fact(kind, lines, data)
    yield Show(lines)
