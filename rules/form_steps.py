"""The steps that make up a form, which is a run of fields and tabs that ends in `Ready`.

The whole form is run at every key, with defaults for what is not typed yet, so a later field may depend on
an earlier one. A game imports these steps from `rules.steps`, along with all the others.
"""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from rules.words import Lines

Label = str | tuple[str, str]  # A line of a list is some words, or a name and a value.


class Button(StrEnum):
    GIVE = "GIVE"
    PUSH = "PUSH"
    ROLL = "ROLL"  # ROLL confirms a form, so no tab of a form may use it.


class Fix(Enum):
    """How a field may be corrected after the roll."""

    NUMBER = auto()  # The dice stand.
    FROM_SHEET = (
        auto()
    )  # The default is from the seat's sheet, so if it was kept it follows a corrected seat.
    DICE = auto()  # Dice are added or set aside.
    SEAT = auto()


@dataclass(frozen=True)
class _Field:
    """One number of a form.

    A field with no default must be typed, unless it is `optional`: then its answer is None. A value that is
    allowed but not `usual` may be a slip of the fingers, so the box asks before it goes on.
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
    ask: str = ""  # The question that the screen puts while this field is being typed.
    legend: str = ""  # A hint for typing the field the first time. A correction leaves it out.
    shows: Lines = ()  # These lines stay in view from here to the end of the row.
    # A value that is listed here is shown as this label and text, in place of its number.
    words: Mapping[int, tuple[str, str]] = field(default_factory=dict)

    def shown(self, value: int) -> tuple[str, str]:
        """The label and the text that stand for a value."""
        return self.words.get(value, (self.label, str(value)))


@dataclass(frozen=True)
class Number(_Field):
    """A number of any length, which ends once no further digit could fit. A row has several side by side."""

    allowed: Sequence[int] = range(10)  # In rising order. GIVE types a minus, if any is below 0.
    _: KW_ONLY
    buttons: tuple[tuple[Button, str, int], ...] = ()  # Each is a button, its tab and the value it types.
    secret: bool = False  # The screen does not show its value.
    bonus: bool = False  # The field counts as 0, and looks empty, until it is typed.
    minus_last: bool = False  # The minus is typed after the digits, so GIVE is free for a tab until then.

    def shown(self, value: int) -> tuple[str, str]:
        is_signed = self.allowed[0] < 0
        plus = "+" if is_signed and value > 0 else ""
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
    # Words for the corner, such as "round 2". With them, it is the default seat's turn, and ROLL picks it.
    due: str = ""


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
    """A button that changes how the next field is typed. It works at that field, even in a correction."""


class Branch(_Tab):
    """A button that opens another part of the form. It works at the next field, or else at the form's end."""


class Recruit(Branch):
    """A branch that adds someone to a roller's side, so it also works all through that roller's row."""


@dataclass(frozen=True)
class Toggle(_Tab):
    """A button that qualifies the field before it.

    It works in that field, and also at the form's end if that field is the last.
    """

    fix: Fix | None = None


@dataclass(frozen=True)
class Onward:
    """PUSH ends the field before it, which could otherwise take more digits. The label says what is next."""

    label: str
    button = Button.PUSH


Tab = Mode | Branch | Toggle | Onward


class Recall(NamedTuple):
    """Fills the rest of a form with these values, each of which may be typed over.

    Once a field or tab named in `unless` is used, the form starts afresh. The answer is False if it has.
    """

    values: Mapping[str, int | None]
    unless: Collection[str]


@dataclass(frozen=True)
class Ready:
    """The end of a form, where ROLL confirms it. The answer is all its values, by name.

    The `prompt` stands under the fields, and the `notes` join it once every field has a value. At the end,
    any `review` replaces the fields. A `filled` form opens there, as something to confirm or edit.

    ROLL confirms only a screen that shows every value that was not typed. From any other screen, ROLL first
    leads to such a screen. Set `always` if the review must be seen, because it has numbers that no field has.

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
