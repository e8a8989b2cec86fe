"""What a run of keys makes of a form, and whether that is to be believed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from firmware_py.runner.replay import Form, Slot, Values
from rules.steps import Digit, Field, Listed, Number, Onward, Tab, Who


class Refused(Exception):
    """A digit fits nowhere. Its words say why."""


def is_secret(field: Field) -> bool:
    return isinstance(field, Number) and field.secret


def is_listed(field: Field) -> bool:
    return isinstance(field, Listed | Who)


def is_signed(field: Field) -> bool:
    """Whether GIVE before its digits makes it minus."""
    return field.allowed[0] < 0 and not (isinstance(field, Number) and field.minus_last)


def _is_full(field: Field, typed: str) -> bool:
    """Whether no further digit could belong to it."""
    if isinstance(field, Listed) and not field.unlisted:
        # A number that also starts a longer one may have a 0 in front.
        padded = (f"0{value}" for value in range(1, 10) if {value, value * 10} <= field.options.keys())
        return not any(key.startswith(typed) and key != typed for key in (*map(str, field.options), *padded))
    if not isinstance(field, Number):
        return True
    largest = max(-field.allowed[0], field.allowed[-1])
    early = abs(int(typed)) * 10 > largest and not field.secret  # That would betray something of a secret.
    return early or len(typed.lstrip("-")) >= len(str(largest))


@dataclass(frozen=True)
class FormState:
    """`build` gives the form as it looks with some values typed. Each key gives a new `FormState`.

    A `pinned` cursor stays on the one field that is being corrected.
    """

    build: Callable[[Values], Form]
    draft: Values
    cursor: int = 0
    pinned: bool = False
    typed: str = ""  # This is in the field at the cursor, while it is not yet full.
    touched: frozenset[str] = frozenset()  # These fields have been typed in.
    stray: bool = False  # A digit fitted nowhere, so those before it may be in the wrong fields.
    visiting: bool = False  # The cursor came from the review to change one row, and goes back there after it.

    @classmethod
    def opened(cls, build: Callable[[Values], Form], values: Values) -> "FormState":
        """The cursor stands after whatever is there already."""
        state = cls(build, values)
        ready = state.form.ready  # A roll that can be made `again` still starts at its seat.
        if not (held := values or (ready.filled and not ready.again and state.form.values)):
            return state
        return state.moved_to([*(held.get(slot.field.name) for slot in state.form.slots), None].index(None))

    @cached_property
    def form(self) -> Form:
        return self.build(self.draft)

    @property
    def slot(self) -> Slot | None:
        """The field at the cursor."""
        return self.form.slots[self.cursor] if self.cursor < len(self.form.slots) else None

    @cached_property
    def row(self) -> range:
        """The fields that share a row with the cursor."""
        starts = [0, *(place for place, slot in enumerate(self.form.slots) if slot.field.new_row)]
        end = next((place for place in starts if place > self.cursor), len(self.form.slots))
        return range(max(place for place in starts if place <= self.cursor), end)

    @property
    def filled(self) -> bool:
        """Whether the field at the cursor can be left as it is shown."""
        if self.typed == "-" or (self.typed and self.slot and self.slot.value != int(self.typed)):
            return False
        return self.form.missing != self.cursor

    def is_blank(self, slot: Slot) -> bool:
        """Whether it holds nothing, as a bonus does until it is typed."""
        is_bonus = isinstance(slot.field, Number) and slot.field.bonus
        return slot.value is None or (is_bonus and not slot.value and slot.field.name not in self.draft)

    @cached_property
    def _not_typed(self) -> set[int]:
        """The places of the values that the form has supplied, which must be seen before they are used."""
        slots = enumerate(self.form.slots)
        return {at for at, slot in slots if slot.field.name not in self.draft and not self.is_blank(slot)}

    @cached_property
    def _end(self) -> int:
        """A last row that is optional and empty is no part of the form, until it is begun."""
        slots = self.form.slots
        return len(slots) - bool(slots and slots[-1].value is None and slots[-1].field.new_row)

    @cached_property
    def reviewing(self) -> bool:
        """Whether the whole form is on the screen, in place of one row."""
        if self.pinned or self.form.missing is not None or self.cursor < self._end:
            return False
        return bool(self.form.ready.review or self._not_typed.difference(self.row))

    @property
    def listing(self) -> Slot | None:
        """The field whose list of answers has the screen."""
        return self.slot if self.slot and is_listed(self.slot.field) and not self.reviewing else None

    @property
    def whose_turn(self) -> int | None:
        """The seat that ROLL answers with, if the cursor is at a fight's order."""
        slot = self.listing
        is_order = slot and isinstance(slot.field, Who) and slot.field.due and not self.pinned
        return slot.value if slot and is_order else None

    @property
    def _in_view(self) -> set[int]:
        """A list shows whose it is, and lights its own answer, which is not enough of a roll made again."""
        if not self.listing:
            return set(self.row)
        owner = [at for at in self.row[:1] if self.form.slots[at].is_seat and at < self.cursor]
        return {*owner} if self.form.ready.again else {*owner, self.cursor}

    @property
    def _list_to_answer(self) -> int | None:
        """A correction may bring up a list that the form did not have, and its lit line is only a guess."""
        later = (at for at in sorted(self._not_typed) if at > self.cursor)
        return next((at for at in later if isinstance(self.form.slots[at].field, Listed)), None)

    @cached_property
    def next_stop(self) -> int | None:
        """ROLL goes first to a field that has no value, or to whatever it would otherwise use unseen."""
        if self.pinned:
            return self._list_to_answer if self.form.missing is None else self.form.missing
        if self.reviewing:
            return None
        if self.whose_turn is not None:
            return self.cursor + 1
        form, next_row = self.form, self.row.stop
        if form.ready.again and form.missing is None and self._not_typed.difference(self.row):
            return self._end  # A roll that is made again is seen all at once.
        if self.visiting and form.missing is None:
            return self._end
        stops = [] if form.missing is None else [form.missing]
        if next_row < len(form.slots) and form.slots[next_row].value is not None:
            stops.append(next_row)
        if form.ready.always or self._not_typed - self._in_view:
            stops.append(self._end)
        if stops and self.listing:  # The numbers that this list hides come before anything further on.
            stops += [at for at in range(self.cursor, next_row) if not is_listed(form.slots[at].field)]
        return min(stops, default=None)

    @property
    def doubt(self) -> str:
        """Why the form may not hold what was meant. It is empty if there is no reason to think so."""
        slots = self.form.slots
        for field, value, *_ in slots:
            typed = field.name in self.touched and field.name in self.draft
            if typed and field.usual is not None and value is not None and value not in field.usual:
                return "{} {} is unusual.".format(*field.shown(value))
        if self.stray:
            return "A digit did not fit."
        if self.slot and self.cursor > 1 and not (self.slot.field.optional or self.typed or self.pinned):
            last = slots[self.cursor - 1].field
            in_full = all(slot.field.name in self.draft for slot in slots[: self.cursor])
            if last.optional and last.new_row and in_full:
                return "The last digit added a seat."
        return ""

    def tabs_at(self, place: int) -> tuple[Tab, ...]:
        """Those that come just before this field, or before the form's end."""
        slots = self.form.slots
        return slots[place].tabs if place < len(slots) else self.form.last_tabs

    def carried_over(self, fresh: "FormState", seat: int) -> "FormState":
        """With this seat as its answer, in the form as it is now that the seats have changed.

        A newcomer may change which fields there are, so the one at the cursor is found again by name.
        """
        now, name = replace(self, build=fresh.build), self.form.slots[self.cursor].field.name
        for place, slot in enumerate(now.form.slots):
            if slot.field.name == name and seat in slot.field.allowed:
                return now.moved_to(place).with_value(slot.field, seat)
        return fresh

    def moved_to(self, cursor: int) -> "FormState":
        return replace(self, cursor=self.cursor if self.pinned else cursor, typed="")

    def with_value(self, field: Field, value: int) -> "FormState":
        """The field at the cursor is full."""
        after = self._holding(field, value).moved_to(self.cursor + 1)
        has_left_row = after.slot is not None and after.slot.field.new_row
        if self.visiting and has_left_row and after.form.missing is None:
            return after.moved_to(after._end)
        return after

    def _row_of_seat(self, seat: int) -> int | None:
        """On the review of a form that opened full, the place of this seat's first number."""
        if self.reviewing and self.form.ready.filled and self.form.ready.review:
            for place, slot in enumerate(self.form.slots[:-1]):
                if slot.is_seat and slot.value == seat and not self.form.slots[place + 1].field.new_row:
                    return place + 1
        return None

    def _holding(self, field: Field, value: int) -> "FormState":
        return replace(self, draft={**self.draft, field.name: value}, touched=self.touched | {field.name})

    def with_digit(self, digit: str) -> "FormState":
        if (place := self._row_of_seat(int(digit))) is not None:
            return replace(self.moved_to(place), visiting=True)
        if self.slot is None:
            raise Refused("Too many digits")
        field, typed = self.slot.field, self.typed + digit
        value = 10 if isinstance(field, Digit) and digit == "0" else int(typed)
        # In a correction, a digit after a whole number starts it again.
        again = self.pinned and field.name in self.touched and not self.typed
        now = replace(self, stray=True) if again and isinstance(field, Number | Digit) else self
        if not _is_full(field, typed):
            return replace(now._holding(field, value), typed=typed)
        if typed == "00" and value in field.allowed:  # No slip makes this, so it is meant however unusual.
            return replace(now.with_value(field, value), touched=now.touched - {field.name})
        if value in field.allowed:
            return now.with_value(field, value)
        if isinstance(field.allowed, range) and isinstance(field, Number | Digit):
            raise Refused(f"Type {field.allowed[0]} to {field.allowed[-1]}")
        raise Refused("Not that number" if is_secret(field) else f"{value} is not on offer")

    def with_stray_digit(self) -> "FormState":
        """One was refused or thrown away, so a number of one key before it may have been typed with two."""
        before = (slot.field for slot in self.form.slots[: self.cursor])
        suspect = self.slot is None or any(isinstance(field, Digit) for field in before)
        return replace(self, stray=self.stray or suspect)

    def untyped(self) -> "FormState":
        """Without whatever is half typed."""
        if self.pinned:
            return replace(self, typed="", touched=frozenset())
        return self.without(self.slot.field.name) if self.slot and self.typed else self

    def without(self, name: str) -> "FormState":
        return replace(self, draft={key: value for key, value in self.draft.items() if key != name}, typed="")

    def stepped_back(self) -> "FormState | None":
        """Whoever goes back is reading the screen, so a stray digit is forgiven."""
        if self.pinned:
            return None
        now = replace(self, stray=False)
        if self.typed:
            return now.untyped()
        named = (tab.name for tab in self.tabs_at(self.cursor) if not isinstance(tab, Onward))
        if pressed := [name for name in named if name in self.draft]:
            return now.without(pressed[-1])
        if not self.cursor:
            return None
        if self.visiting and not self.reviewing and self.form.missing is None:
            return now.moved_to(self._end)
        names = list(self.form.values)
        earlier = names[: names.index(self.form.slots[self.cursor - 1].field.name)]
        kept = {name: self.draft[name] for name in earlier if name in self.draft}
        return replace(now, draft=kept, cursor=self.cursor - 1)
