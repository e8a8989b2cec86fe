"""The steps that a procedure yields.

Each rule is written as a generator, a procedure, that a player could check against the book. It yields a
step and gets back the answer. The same table, answers and dice must always give the same steps, because
the box runs it again from the top to go back, to correct a number and to resume.

A question's `name` is stored with its answer. If the names no longer line up, the procedure cannot resume.

The steps of a form are defined in `rules.form_steps`. A game imports them from here, with all the others.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from rules.edits import Edit
from rules.form_steps import Branch as Branch
from rules.form_steps import Button as Button
from rules.form_steps import Digit as Digit
from rules.form_steps import Field as Field
from rules.form_steps import Fix as Fix
from rules.form_steps import Label as Label
from rules.form_steps import Listed as Listed
from rules.form_steps import Mode as Mode
from rules.form_steps import Number as Number
from rules.form_steps import Onward as Onward
from rules.form_steps import Ready as Ready
from rules.form_steps import Recall as Recall
from rules.form_steps import Recruit as Recruit
from rules.form_steps import Tab as Tab
from rules.form_steps import Toggle as Toggle
from rules.form_steps import Who as Who
from rules.hand import Hand as Hand
from rules.words import Lines

MOST_SIDES = 256  # Each face is drawn from one byte.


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
    is what the screen calls `*`. Each of `tabs` is a button, its label and the answer that it gives. That
    answer is below 0 if the button picks none of the options. The option that ROLL would pick is lit.
    """

    name: str
    title: str
    options: tuple[Label, ...]
    keys: tuple[int, ...] = ()
    shows: Lines = ()
    leave: str = "back"
    corner: str = ""
    tabs: tuple[tuple[Button, str, int], ...] = ()


class Spell(NamedTuple):
    """A few words, typed as on a phone. The answer is the words, which may not be among those `taken`.

    If the words may be left out, `unnamed` is ROLL's tab for that, and the answer is then empty.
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
    # A correction may withdraw this follow-up even after its dice were thrown. They are then set aside.
    may_fall_away: bool = False

    def of(self, which: object, seat: int, name: str, note: str = "") -> "FollowUp":
        """This follow-up for one character, as a line in a list. `which` makes its stored name unique."""
        return replace(self, name=f"{self.name} {which}", seat=seat, line=(name, note))


@dataclass(frozen=True)
class Offer:
    """Ends the procedure, unless a follow-up is picked on its result. The answer is that follow-up's name."""

    follow_ups: tuple[FollowUp, ...]
    if_left: str = ""  # A few words on what becomes of the offer if the next roll is typed instead.
    name = "offer"


@dataclass(frozen=True)
class Sequel:
    """A button on the result that starts a new play, of the action with this id.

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


class Bids(NamedTuple):
    """A round of sealed bids. The answer is all of them at once, in the bidders' order."""

    name: str
    bidders: tuple[tuple[int, str], ...]  # Each bidder is a seat and a name.
    title: str
    rule: str = ""  # What a bidder needs to know, in a short line or two.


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
    secret: str = ""  # The name of any secret that the fact gives away, which a void cannot hide again.


class Heading(NamedTuple):
    """Starts a slip with this title, for the entries that follow."""

    title: str


class Show(NamedTuple):
    """What the screen shows when the procedure is over."""

    lines: Lines


class Gist(NamedTuple):
    """The play in a few words, for the list of plays to repair. An empty part keeps its earlier words."""

    who: str = ""
    result: str = ""


class Serial(NamedTuple):
    """Takes the next number of a series, which is the answer. The play keeps it, and no void frees it."""

    series: str


class Withdraw(NamedTuple):
    """Drop edits that this play has made, as when a re-roll settles its damage afresh."""

    edits: Sequence[Edit]


_Asking = Field | Tab | Recall | Ready | Choice | Pick | Spell | Offer | Bids | Given
Step = _Asking | Throw | Serial | Fact | Heading | Show | Gist | Sequel | Edit | Withdraw

T = TypeVar("T")
Procedure = Generator[Step, Any, T]


def announce(kind: str, lines: Lines, **data: Any) -> Procedure[None]:
    """Record a fact, and show the same lines as the result."""
    yield Fact(kind, lines, data)
    yield Show(lines)
