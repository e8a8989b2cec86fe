"""A form as it is being typed: where the cursor is, what each key makes of it, and whether to believe it.

A rule yields a form as some fields and tabs that end in `Ready` (see `rules/steps.py`). A later field may
depend on an earlier value, so no list of fields is kept here. The state keeps the typed values, in `draft`,
and `build` runs the rule on them to get the form as it now stands. In that form each field has a slot, which
holds its typed value or else its default. A state never changes: each key gives a new one.

The `cursor` is the index of the slot that digits go into, and is one past the last slot at the form's end.
Digits gather in `typed` until no further one could belong to the field, and the cursor then moves on by
itself. So in a field that takes 0 to 30, a 4 moves on at once, and a 2 waits for a second digit.

The screen has room for only one of these at a time:

- the `row` of numbers that the cursor is in;
- the list of answers to the field at the cursor (`listing`);
- the review of the whole form, at its end (`reviewing`).

ROLL accepts the defaults, but nothing may be used unseen. So ROLL first moves the cursor to the `next_stop`,
which is a field with no value or a screen that shows the defaults, and confirms only when there is none.

Since the cursor moves by itself, one digit too many puts the later digits in the wrong fields. The state
notes the signs of that, and ROLL asks before it confirms a form that has a `doubt`.

The cursor has two other ways to move. While it is `correcting`, it stays on the one field in question.
From the review of a form that opened full, a seat's digit sends it `visiting` that seat's row, and back.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from firmware_py.runner.replay import Form, Slot, Values
from rules.steps import Digit, Field, Listed, Number, Onward, Tab, Who


class Refused(Exception):
    """A digit fits nowhere. The message says why, in words for the screen."""


def is_secret(field: Field) -> bool:
    return isinstance(field, Number) and field.secret


def is_listed(field: Field) -> bool:
    """Whether the field is answered from a list, of options or of seats."""
    return isinstance(field, Listed | Who)


def is_signed(field: Field) -> bool:
    """Whether GIVE before the field's digits makes it minus."""
    return field.allowed[0] < 0 and not (isinstance(field, Number) and field.minus_last)


def _is_full(field: Field, typed: str) -> bool:
    """Whether no further digit could belong to the field."""
    if isinstance(field, Listed) and not field.unlisted:
        # A number that also starts a longer one may have a 0 in front.
        padded = (f"0{value}" for value in range(1, 10) if {value, value * 10} <= field.options.keys())
        return not any(key.startswith(typed) and key != typed for key in (*map(str, field.options), *padded))
    if not isinstance(field, Number):
        return True
    largest = max(-field.allowed[0], field.allowed[-1])
    if len(typed.lstrip("-")) >= len(str(largest)):
        return True
    # A secret never ends early, since that would show the table something of its size.
    return abs(int(typed)) * 10 > largest and not field.secret


def _why_refused(field: Field, value: int) -> str:
    if isinstance(field.allowed, range) and isinstance(field, Number | Digit):
        return f"Type {field.allowed[0]} to {field.allowed[-1]}"
    return "Not that number" if is_secret(field) else f"{value} is not on offer"


@dataclass(frozen=True)
class FormState:
    """One moment in the typing of a form."""

    build: Callable[[Values], Form]
    draft: Values  # The typed values, and the settings of the tabs that were pressed, by name.
    cursor: int = 0
    correcting: bool = False
    typed: str = ""  # The digits, and any minus, in the field at the cursor while it is not yet full.
    touched: frozenset[str] = frozenset()  # The fields that were typed in here, and so may hold a mistake.
    stray: bool = False  # A digit fitted nowhere, so those before it may be in the wrong fields.
    visiting: bool = False

    @classmethod
    def opened(cls, build: Callable[[Values], Form], values: Values) -> "FormState":
        """A form that opens with these values, and with the cursor at the first field that is empty."""
        state = cls(build, values)
        form = state.form
        # A roll that can be made `again` is full too, but still starts at its seat.
        if not values and form.ready.filled and not form.ready.again:
            values = form.values
        if not values:
            return state
        empty = (index for index, slot in enumerate(form.slots) if values.get(slot.field.name) is None)
        return state.moved_to(next(empty, len(form.slots)))

    # Where the cursor is.

    @cached_property
    def form(self) -> Form:
        return self.build(self.draft)

    @property
    def slot(self) -> Slot | None:
        """The slot at the cursor, or None at the form's end."""
        return self.form.slots[self.cursor] if self.cursor < len(self.form.slots) else None

    @cached_property
    def field(self) -> Field | None:
        """The field at the cursor, or None at the form's end."""
        return self.slot.field if self.slot else None

    @cached_property
    def row(self) -> range:
        """The indexes of the slots that share a row with the cursor."""
        starts = [0, *(index for index, slot in enumerate(self.form.slots) if slot.field.new_row)]
        end = next((start for start in starts if start > self.cursor), len(self.form.slots))
        return range(max(start for start in starts if start <= self.cursor), end)

    @cached_property
    def _end(self) -> int:
        """Where the cursor stands at the review. That is before a last row that has not been begun."""
        slots = self.form.slots
        if slots and slots[-1].value is None and slots[-1].field.new_row:
            return len(slots) - 1
        return len(slots)

    def tabs_at(self, index: int) -> tuple[Tab, ...]:
        """The tabs that come just before this slot, or before the form's end."""
        slots = self.form.slots
        return slots[index].tabs if index < len(slots) else self.form.last_tabs

    @property
    def takes_anyone(self) -> bool:
        """Whether the cursor is at a seat for which someone who has no seat may be picked."""
        return isinstance(self.field, Who) and self.field.anyone

    @property
    def filled(self) -> bool:
        """Whether the field at the cursor can be left as it is shown."""
        if self.typed == "-":
            return False
        # The form does not take a half-typed number that is not allowed, so the slot then differs from it.
        if self.typed and self.slot and self.slot.value != int(self.typed):
            return False
        return self.form.missing != self.cursor

    @cached_property
    def complete(self) -> bool:
        """Whether every field that needs a value has one."""
        return self.form.missing is None

    # What the screen shows.

    def is_blank(self, slot: Slot) -> bool:
        """Whether the slot looks empty: it has no value, or is a bonus of 0 that nobody typed."""
        is_bonus = isinstance(slot.field, Number) and slot.field.bonus
        return slot.value is None or (is_bonus and not slot.value and slot.field.name not in self.draft)

    @cached_property
    def _not_typed(self) -> set[int]:
        """The indexes of the slots that hold a default, which must be seen before it is used."""
        return {
            index
            for index, slot in enumerate(self.form.slots)
            if slot.field.name not in self.draft and not self.is_blank(slot)
        }

    @property
    def _has_defaults_in_other_rows(self) -> bool:
        return bool(self._not_typed.difference(self.row))

    @cached_property
    def reviewing(self) -> bool:
        """Whether the whole form is on the screen, and not just one row."""
        if self.correcting or not self.complete or self.cursor < self._end:
            return False
        return bool(self.form.ready.review) or self._has_defaults_in_other_rows

    @property
    def listing(self) -> Slot | None:
        """The slot whose list of answers has the screen, if one has."""
        return self.slot if self.field and is_listed(self.field) and not self.reviewing else None

    @property
    def whose_turn(self) -> int | None:
        """The seat that ROLL answers with, if the screen lists a fight's order of turns."""
        slot = self.listing
        if slot and isinstance(slot.field, Who) and slot.field.due and not self.correcting:
            return slot.value
        return None

    @property
    def _in_view(self) -> set[int]:
        """The indexes of the slots whose values count as seen on this screen."""
        if not self.listing:
            return set(self.row)
        in_view = set()
        first = self.row.start
        if first < self.cursor and self.form.slots[first].is_seat:  # A list's title says whose it is.
            in_view.add(first)
        if not self.form.ready.again:  # A lit line is too little to show of a roll that is made again.
            in_view.add(self.cursor)
        return in_view

    # What ROLL does.

    @cached_property
    def next_stop(self) -> int | None:
        """Where ROLL moves the cursor to. With None, ROLL confirms the form."""
        if self.correcting:
            return self._list_to_answer() if self.complete else self.form.missing
        if self.reviewing:
            return None
        if self.whose_turn is not None:
            return self.cursor + 1
        # A roll that is made again is seen all at once, and not a row at a time.
        repeats_unseen = self.form.ready.again and self._has_defaults_in_other_rows
        if self.complete and (repeats_unseen or self.visiting):
            return self._end
        return min(self._stops(), default=None)

    def _list_to_answer(self) -> int | None:
        """The index of any list that a correction has added to the form. Its default is only a guess."""
        later = (index for index in sorted(self._not_typed) if index > self.cursor)
        return next((index for index in later if isinstance(self.form.slots[index].field, Listed)), None)

    def _stops(self) -> list[int]:
        """The indexes that ROLL must not pass: an empty field, the next row, and the review."""
        form, next_row = self.form, self.row.stop
        stops = [] if form.missing is None else [form.missing]
        if next_row < len(form.slots) and form.slots[next_row].value is not None:
            stops.append(next_row)
        if form.ready.always or self._not_typed - self._in_view:
            stops.append(self._end)
        if stops and self.listing:  # The numbers that this list hides come before anything further on.
            rest_of_row = range(self.cursor, next_row)
            stops += [index for index in rest_of_row if not is_listed(form.slots[index].field)]
        return stops

    @property
    def doubt(self) -> str:
        """Why the form may not hold what was meant. It is empty if there is no reason to think so."""
        for field, value, *_ in self.form.slots:
            was_typed = field.name in self.touched and field.name in self.draft
            if was_typed and field.usual is not None and value is not None and value not in field.usual:
                return "{} {} is unusual.".format(*field.shown(value))
        if self.stray:
            return "A digit did not fit."
        return "The last digit added a seat." if self._has_only_begun_a_row() else ""

    def _has_only_begun_a_row(self) -> bool:
        """Whether the form was typed in full, and then one more digit began an optional row."""
        if not self.field or self.field.optional or self.typed or self.correcting or self.cursor < 2:
            return False
        before = [slot.field for slot in self.form.slots[: self.cursor]]
        return before[-1].optional and before[-1].new_row and all(each.name in self.draft for each in before)

    # What the other keys make of the state.

    def moved_to(self, cursor: int) -> "FormState":
        """The state with its field ended and the cursor moved. In a correction the cursor stays."""
        return replace(self, cursor=self.cursor if self.correcting else cursor, typed="")

    def _holding(self, field: Field, value: int) -> "FormState":
        return replace(self, draft={**self.draft, field.name: value}, touched=self.touched | {field.name})

    def with_value(self, field: Field, value: int) -> "FormState":
        """The state with the field at the cursor full, and the cursor moved on."""
        after = self._holding(field, value).moved_to(self.cursor + 1)
        has_left_row = after.field and after.field.new_row
        if self.visiting and has_left_row and after.complete:
            return after.moved_to(after._end)
        return after

    def with_digit(self, digit: str) -> "FormState":
        """The state after a digit is pressed. Raises Refused if the digit fits nowhere."""
        row_to_visit = self._first_number_of(int(digit))
        if row_to_visit is not None:
            return replace(self.moved_to(row_to_visit), visiting=True)
        field = self.field
        if field is None:
            raise Refused("Too many digits")
        typed = self.typed + digit
        value = 10 if isinstance(field, Digit) and digit == "0" else int(typed)
        # In a correction, a digit after a whole number starts it again, and so may be one digit too many.
        starts_again = self.correcting and field.name in self.touched and not self.typed
        state = replace(self, stray=True) if starts_again and isinstance(field, Number | Digit) else self
        if not _is_full(field, typed):
            return replace(state._holding(field, value), typed=typed)
        if value not in field.allowed:
            raise Refused(_why_refused(field, value))
        after = state.with_value(field, value)
        if typed == "00":  # Nobody types this by mistake, so it is not doubted however unusual it is.
            return replace(after, touched=state.touched - {field.name})
        return after

    def _first_number_of(self, seat: int) -> int | None:
        """The index of this seat's first number, if the review of a form that opened full is up."""
        if self.reviewing and self.form.ready.filled and self.form.ready.review:
            for index, slot in enumerate(self.form.slots[:-1]):
                if slot.is_seat and slot.value == seat and not self.form.slots[index + 1].field.new_row:
                    return index + 1
        return None

    def with_stray_digit(self) -> "FormState":
        """The state after a digit was refused or thrown away.

        That casts doubt on the form only if the digit came after its end, or after a field of one key, into
        which somebody may have typed 10 with two.
        """
        before = (slot.field for slot in self.form.slots[: self.cursor])
        suspect = self.slot is None or any(isinstance(field, Digit) for field in before)
        return replace(self, stray=self.stray or suspect)

    def untyped(self) -> "FormState":
        """The state without whatever is half typed."""
        if self.correcting:
            return replace(self, typed="", touched=frozenset())
        return self._without(self.field.name) if self.field and self.typed else self

    def _without(self, dropped: str) -> "FormState":
        kept = {name: value for name, value in self.draft.items() if name != dropped}
        return replace(self, draft=kept, typed="")

    def stepped_back(self) -> "FormState | None":
        """The state after `*`, or None if `*` leaves the form.

        It undoes what is half typed, or else the last tab that was pressed here, or else the field before.
        """
        if self.correcting:
            return None
        state = replace(self, stray=False)  # Whoever goes back is reading the screen.
        if self.typed:
            return state.untyped()
        tab_names = (tab.name for tab in self.tabs_at(self.cursor) if not isinstance(tab, Onward))
        if pressed := [name for name in tab_names if name in self.draft]:
            return state._without(pressed[-1])
        if self.cursor == 0:
            return None
        if self.visiting and not self.reviewing and self.complete:
            return state.moved_to(self._end)
        names = list(self.form.values)
        earlier = names[: names.index(self.form.slots[self.cursor - 1].field.name)]
        kept = {name: self.draft[name] for name in earlier if name in self.draft}
        return replace(state, draft=kept, cursor=self.cursor - 1)

    def carried_over(self, fresh: "FormState", seat: int) -> "FormState":
        """The state with this seat as its answer, in the `fresh` form that a change of seats has given.

        A newcomer may change which fields there are, so the field at the cursor is found again by its name.
        If it has gone, or will not take the seat, the form starts afresh.
        """
        state = replace(self, build=fresh.build)
        name = self.form.slots[self.cursor].field.name
        for index, slot in enumerate(state.form.slots):
            if slot.field.name == name and seat in slot.field.allowed:
                return state.moved_to(index).with_value(slot.field, seat)
        return fresh
