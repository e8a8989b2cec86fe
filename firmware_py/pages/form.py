"""Typing a form's numbers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

from firmware_py.pages.form_view import FormView, row_around
from firmware_py.pages.page import MENU, Go, back_hint, go
from firmware_py.pages.turning import TurningPage
from firmware_py.runner.replay import Form, Slot, Values
from firmware_py.screen.frame import screen_count, turning_button
from firmware_py.screen.view import Hint, Title, View
from hw.keys import Key
from rules.steps import Field, Switch
from rules.words import Text

_FIRST_DIGITS = (1, 2, 3)

# Given what is typed, the cursor and its seat field, it gives a way to make an NPC for it, if there is one.
Newcomer = Callable[[Values, int, Field], Go | None]


def _keys(field: Field) -> list[str]:
    """The ways to type a list's numbers. One that also starts a longer number may have a 0 in front."""
    starters = (value for value in range(1, 10) if value in field.allowed and value * 10 in field.allowed)
    return [*map(str, field.allowed), *(f"0{value}" for value in starters)]


def _one_digit(field: Field) -> bool:
    """Whether it is a number that someone may well try to type with two."""
    return field.zero_is_ten and isinstance(field.allowed, range)


class FormPage(TurningPage):
    """`build` gives the form as it looks with some values typed, and `names` says who sits where.

    `only` pins the cursor, for a correction, and `fate` then says what some values would do to the dice. The
    form that is the `home` screen points to the menu.

    A digit that fits nowhere means that the ones before it may have gone into the wrong fields. So after one,
    ROLL first shows what the form holds and asks whether that is right.
    """

    def __init__(
        self,
        build: Callable[[Values], Form],
        submit: Callable[[Values], None],
        back: Go | None,
        *,
        values: Values | None = None,
        only: int | None = None,
        fate: Callable[[Values], str] | None = None,
        names: Mapping[int, str] | None = None,
        home: bool = False,
        cursor: int | None = None,
        newcomer: Newcomer | None = None,
    ) -> None:
        self._build, self._submit, self._back, self._only = build, submit, back, only
        self._names, self._home, self._fate = names or {}, home, fate
        self._first_values = values or {}
        self._begin(self._first_values)
        self._newcomer = newcomer
        if cursor is not None:
            self._cursor = cursor
        elif only is None and (values or self._form.ready.filled):
            self._cursor = sum(slot.value is not None for slot in self._form.slots)

    def _begin(self, values: Values) -> None:
        self._draft = dict(values)
        self._form = self._build(self._draft)
        self._cursor = self._only or 0
        self._typed = ""  # This is in the field at the cursor, while it is not yet full.
        self._corrected = False  # The pinned field has been filled once.
        self._refusal = ""  # This says why the last key was refused.
        self._doubted = False
        self._asking = False
        self._padded: int | None = None  # This field began with a 0, straight after what may have been a 10.

    @property
    def slot(self) -> Slot | None:
        """The field at the cursor."""
        slots = self._form.slots
        return slots[self._cursor] if self._cursor < len(slots) else None

    def _switches_at(self, place: int) -> list[Switch]:
        slots = self._form.slots
        switches = slots[place].switches if place < len(slots) else self._form.last_switches
        labelled = [switch for switch in switches if switch.labels[self._form.values[switch.name] or 0]]
        return [switch for switch in labelled if switch.correctable or self._only is None]

    @property
    def _switches(self) -> list[Switch]:
        """Those that work at the cursor."""
        following = self._switches_at(self._cursor + 1) if self.slot else []
        own = (each for each in self._switches_at(self._cursor) if not (each.moves_on or each.only_early))
        early = (each for each in following if each.early and (self._filled or not self._ends_field(each)))
        return [*own, *early]

    def _ends_field(self, early: Switch) -> bool:
        return bool(self._typed) or early.moves_on or early.accepts

    def take(self, key: Key) -> bool:
        if self._asking:
            return self._answer_doubt(key)
        refused, self._refusal = bool(self._refusal), ""
        if key is Key.ROLL:
            self._doubted |= refused and self._filled
            return self._confirm()
        if key is Key.BACK:
            return self._step_back()
        return self._type(key) if key.isdigit() else self._button(key)

    def _rebuild(self) -> bool:
        self._form = self._build(self._draft)
        return True

    def _type(self, digit: str) -> bool:
        if self.slot is None:
            self._doubted, self._refusal = True, "Too many digits"
            return False
        field = self.slot.field
        typed = self._typed + digit
        value = 10 if field.zero_is_ten and digit == "0" else int(typed)
        largest = max(map(abs, field.bounds))
        # A field is full once no further digit could leave it in range, but that must not betray a secret.
        early = abs(value) * 10 > largest and not field.secret
        if field.options and not field.secret and all(each in field.options for each in field.allowed):
            early = not any(key.startswith(typed) and key != typed for key in _keys(field))
        full = field.zero_is_ten or len(typed.lstrip("-")) >= len(str(largest)) or early
        if full and value not in field.allowed:
            return self._refuse(field, value)
        self._doubted |= self._corrected and not (field.seat or field.options)
        self._doubted |= self._padded is not None and self._cursor > self._padded
        if typed == "0" and not full and self._cursor - 2 in self._split_tens:
            self._padded = self._cursor
        self._fill(field, value, "" if full else typed)
        return True

    @property
    def _split_tens(self) -> list[int]:
        """Where a 1 and a 0 went into two fields. That may be right, so it takes another oddity to ask."""
        return [
            place
            for place, pair in enumerate(pairwise(slot.field for slot in self._form.slots))
            if _one_digit(pair[0]) and [self._draft.get(field.name) for field in pair] == [1, 0]
        ]

    def _refuse(self, field: Field, value: int) -> bool:
        self._refusal = "Not that number" if field.secret else f"{value} is not on offer"
        if isinstance(field.allowed, range) and not (field.seat or field.options):
            self._refusal = f"Type {field.bounds[0]} to {field.bounds[1]}"
        # A 1 in a field that takes one digit may have been meant as the start of 10, and so on.
        self._doubted |= any(
            _one_digit(slot.field) and slot.value in _FIRST_DIGITS
            for slot in self._form.slots[: self._cursor]
        )
        return False

    def _fill(self, field: Field, value: int, typed: str = "") -> None:
        self._draft[field.name], self._typed = value, typed
        if not typed and self._only is None:
            self._cursor += 1
        elif not typed:
            self._corrected = True
        self._rebuild()

    def _button(self, key: Key) -> bool:
        for switch in self._switches:
            if switch.button.value == key.value:
                return self._throw(switch)
        if self.slot is None:
            return False
        field = self.slot.field
        for button, _, value in field.buttons:
            if button.value == key.value:
                self._fill(field, value)
                return True
        if field.signed:
            self._forget_typed()
            self._typed = "-" if key is Key.GIVE else ""
            return self._rebuild()
        return go(self._new_npc.get(key))

    @property
    def _new_npc(self) -> dict[str, Go]:
        """At a seat field, the first button that has nothing else to do."""
        if not (self._newcomer and self.slot and self.slot.field.seat):
            return {}
        make = self._newcomer(self._draft, self._cursor, self.slot.field)
        free = [key for key in ("GIVE", "PUSH") if all(key != switch.button for switch in self._switches)]
        return {free[0]: make} if make and free else {}

    def _throw(self, switch: Switch) -> bool:
        if switch in self._switches_at(self._cursor):
            self._doubted |= bool(self._typed) and self._padded == self._cursor
            self._forget_typed()
        elif self._ends_field(switch):
            self._typed = ""
            self._cursor += self._only is None
        if not switch.moves_on:
            self._draft[switch.name] = ((self._form.values[switch.name] or 0) + 1) % len(switch.labels)
        return self._rebuild()

    def _forget_typed(self) -> None:
        if self.slot and self._typed and self._only is None:
            self._draft.pop(self.slot.field.name, None)
        self._typed, self._corrected = "", False

    def _step_back(self) -> bool:
        if self._only is not None:
            return go(self._back)
        self._doubted, self._padded = False, None  # Whoever goes back is reading the screen.
        if self._typed:
            self._forget_typed()
        elif thrown := [switch for switch in self._switches_at(self._cursor) if switch.name in self._draft]:
            del self._draft[thrown[-1].name]
        elif self._cursor:
            self._cursor -= 1
            names = list(self._form.values)
            earlier = names[: names.index(self._form.slots[self._cursor].field.name)]
            self._draft = {name: self._draft[name] for name in earlier if name in self._draft}
        else:
            return go(self._back)
        return self._rebuild()

    @property
    def _filled(self) -> bool:
        """Whether the field at the cursor can be left as it is shown."""
        if self._typed == "-" or (self._typed and self.slot and self.slot.value != int(self._typed)):
            return False
        return self._form.missing != self._cursor

    @property
    def _next_stop(self) -> int | None:
        """ROLL goes first to a field that has no value, or to a row that has not been shown."""
        form = self._form
        next_row = row_around(form.slots, self._cursor).stop
        unseen = next_row < len(form.slots) and form.slots[next_row].value is not None
        stops = [] if form.missing is None else [form.missing]
        stops += [next_row] if unseen and not form.ready.filled and self._only is None else []
        return min(stops, default=None)

    @property
    def _in_doubt(self) -> bool:
        """A stray digit after a form that was typed in full may also have opened a row of its own."""
        if self._doubted or self._refusal:
            return True
        if self._only is not None or self._typed or not (self._cursor and self.slot):
            return False
        start = row_around(self._form.slots, self._cursor).start
        opener = self._form.slots[start].field
        typed = all(slot.field.name in self._draft for slot in self._form.slots[: self._cursor])
        unfinished = typed and 0 < start < self._cursor and opener.optional and not self.slot.field.optional
        return unfinished and (self._cursor == start + 1 or bool(self._split_tens))

    def _confirm(self) -> bool:
        """Take the rest as shown."""
        if not self._filled:
            return False
        if (stop := self._next_stop) is not None:
            self._cursor, self._typed, self._corrected = stop, "", False
        elif self._in_doubt:
            self._asking = True
        else:
            self._submit(self._form.values)
        return True

    def _answer_doubt(self, key: Key) -> bool:
        """ROLL does nothing here, so that pressing it again without looking cannot roll."""
        if key is Key.PUSH:
            self._asking = self._doubted = False
            self._submit(self._form.values)
        elif key is Key.GIVE:
            self._begin({} if self._only is None else self._first_values)
        elif key is Key.BACK:
            self._asking = False
        else:
            return False
        return True

    @property
    def _confirmation(self) -> str:
        return self._form.ready.confirm if self._only is None else "Correct it"

    def whole_view(self) -> View:
        form = self._form
        if not self._fate or form.missing is not None:
            return self._view_of(form)
        # Odds would suggest that the dice are to be thrown again. Their fate is not worth a second screen.
        bare = replace(form.ready, chance="", prompt=(), notes=())
        view = self._view_of(form._replace(ready=replace(bare, prompt=(Text(self._fate(form.values)),))))
        return view if screen_count(view) == 1 else self._view_of(form._replace(ready=bare))

    def _view_of(self, form: Form) -> View:
        correcting = self._only is not None
        looks = FormView(form, self._cursor, self._typed, self._names, self._home, correcting)
        if self._asking:
            yes = f"Yes, {self._confirmation[:1].lower()}{self._confirmation[1:]}"
            parts = (Title("", "Is this what you meant?"), Text(looks.understood()))
            return View(parts, (("GIVE", "Retype"), ("PUSH", yes), ("*", "back"), ("#", "")), steady=True)
        title, *rest = looks.parts()
        view = View((Title("", self._refusal) if self._refusal else title, *rest), self._hints(looks), True)
        if self._new_npc and screen_count(view) > 1 and turning_button(view) is None:
            # Reaching the rest of a long form matters more than the short cut.
            return view._replace(hints=tuple(hint for hint in view.hints if hint[0] not in self._new_npc))
        return view

    def _hints(self, looks: FormView) -> tuple[Hint, ...]:
        tabs = dict.fromkeys(self._new_npc, "New NPC")
        if self.slot and self.slot.field.signed:
            tabs = {"GIVE": "Minus", "PUSH": "Plus"}
        if self.slot:
            tabs |= {button: label for button, label, _ in self.slot.field.buttons}
        for switch in reversed(self._switches):
            tabs[switch.button] = switch.labels[self._form.values[switch.name] or 0]
        if self._filled:
            again = self._form.ready.again if looks.hides_numbers and self._only is None else ""
            tabs["ROLL"] = "Check" if self._in_doubt else again or self._confirmation
            if self._next_stop is not None:
                tabs["ROLL"] = "Next"
        back = back_hint(self._step_back if self._cursor or self._typed else self._back)
        return (*([("0-9", "")] if self.slot else []), *back, (MENU[0], ""), *tabs.items())
