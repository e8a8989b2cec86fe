"""Typing a form's numbers."""

from collections.abc import Callable

from firmware_py.pages.page import MENU, Go, Page, back_hint, go
from firmware_py.runner.replay import Form, Slot, Values
from firmware_py.screen.view import Cell, Cells, Hint, Part, View
from hw.keys import Key
from rules.steps import Switch
from rules.words import Row, Text

_LONGEST_TITLE = 10  # a longer one leaves no room for the row's caption


class FormPage(Page):
    """`build` gives the form as it looks with some values typed. `only` pins the cursor, for a correction."""

    def __init__(
        self,
        build: Callable[[Values], Form],
        submit: Callable[[Values], None],
        back: Go | None,
        *,
        values: Values | None = None,
        only: int | None = None,
    ) -> None:
        self._build, self._submit, self._back, self._only = build, submit, back, only
        self._draft = dict(values or {})
        self._form = build(self._draft)
        self._typed = ""  # in the field at the cursor, while it is not yet full
        self._cursor = only or 0
        if only is None and (values or self._form.ready.filled):
            self._cursor = sum(slot.value is not None for slot in self._form.slots)

    @property
    def slot(self) -> Slot | None:
        """The field at the cursor."""
        slots = self._form.slots
        return slots[self._cursor] if self._cursor < len(slots) else None

    @property
    def _switches(self) -> list[Switch]:
        switches = self.slot.switches if self.slot else self._form.last_switches
        return [switch for switch in switches if switch.correctable or self._only is None]

    def _row(self, place: int) -> range:
        """The fields that share the screen with this one."""
        slots = self._form.slots
        starts = [i for i, slot in enumerate(slots) if i == 0 or slot.field.new_row]
        return range(
            max((i for i in starts if i <= place), default=0),
            min((i for i in starts if i > place), default=len(slots)),
        )

    def press(self, key: Key) -> bool:
        if key is Key.ROLL:
            return self._confirm()
        if key is Key.BACK:
            return self._step_back()
        return self._type(key) if key.isdigit() else self._switch(key)

    def _rebuild(self) -> bool:
        self._form = self._build(self._draft)
        return True

    def _type(self, digit: str) -> bool:
        if self.slot is None:
            return False
        field = self.slot.field
        typed = self._typed + digit
        value = 10 if field.zero_is_ten and digit == "0" else int(typed)
        largest = max(map(abs, field.bounds))
        # A field is full once no further digit could leave it in range, but that must not betray a secret.
        early = abs(value) * 10 > largest and not field.secret
        full = field.zero_is_ten or len(typed.lstrip("-")) >= len(str(largest)) or early
        if full and value not in field.allowed:
            return False
        self._draft[field.name] = value
        self._typed = "" if full else typed
        self._cursor += full and self._only is None
        return self._rebuild()

    def _switch(self, key: Key) -> bool:
        for switch in self._switches:
            if switch.button.value == key.value:
                self._forget_typed()
                self._draft[switch.name] = ((self._form.values[switch.name] or 0) + 1) % len(switch.labels)
                return self._rebuild()
        if self.slot and self.slot.field.signed:
            self._forget_typed()
            self._typed = "-" if key is Key.GIVE else ""
            return self._rebuild()
        return False

    def _forget_typed(self) -> None:
        if self.slot and self._typed and self._only is None:
            self._draft.pop(self.slot.field.name, None)
        self._typed = ""

    def _step_back(self) -> bool:
        if self._only is not None:
            return go(self._back)
        if self._typed:
            self._forget_typed()
        elif thrown := [switch for switch in self._switches if switch.name in self._draft]:
            del self._draft[thrown[-1].name]
        elif self._cursor:
            self._cursor -= 1
            names = list(self._form.values)
            earlier = names[: names.index(self._form.slots[self._cursor].field.name)]
            self._draft = {name: self._draft[name] for name in earlier if name in self._draft}
        else:
            return go(self._back)
        return self._rebuild()

    def _confirm(self) -> bool:
        """Take the rest as shown. What is not shown yet, or has no value, is asked for first."""
        form = self._form
        if self._typed == "-" or (self._typed and self.slot and self.slot.value != int(self._typed)):
            return False
        if form.missing == self._cursor:
            return False
        next_row = self._row(self._cursor).stop
        unseen = next_row < len(form.slots) and form.slots[next_row].value is not None
        stops = [] if form.missing is None else [form.missing]
        stops += [next_row] if unseen and not form.ready.filled and self._only is None else []
        if stops:
            self._cursor, self._typed = min(stops), ""
        else:
            self._submit(form.values)
        return True

    def view(self) -> View:
        form, slot, ready = self._form, self.slot, self._form.ready
        whole = form.missing is None
        if whole and ready.review and (slot is None or (slot.value is None and slot.field.new_row)):
            return View((Row(ready.title.upper(), ready.chance), *ready.review), self._hints(), steady=True)
        row = self._row(self._cursor)
        captions = [each.field.caption for each in form.slots[row.start : row.stop] if each.known]
        caption = next(filter(None, reversed(captions)), "")
        title = ("Correct" if self._only is not None else ready.title).upper()
        if caption:
            title = f"{title} {caption}" if len(title) <= _LONGEST_TITLE else caption
        parts: list[Part] = [Row(title, ready.chance if whole else "")]
        if row:
            parts.append(Cells(tuple(map(self._cell, row)), self._cursor - row.start))
        if slot and slot.field.legend:
            parts.append(Text(slot.field.legend, small=True))
        else:
            parts += ready.prompt + (ready.notes if whole else ())
        return View(tuple(parts), self._hints(), steady=True)

    def _cell(self, place: int) -> Cell:
        field, value, _, known = self._form.slots[place]
        label, text = field.shown(value) if value is not None and known else (field.label, "")
        if place == self._cursor and self._typed:
            label, text = field.label, self._typed
        text = "?" if field.secret else text
        return Cell(label, field.short if label == field.label else label[:7], text)

    def _hints(self) -> tuple[Hint, ...]:
        hints: list[Hint] = [("0-9", "")] if self.slot else []
        hints += [
            ("ROLL", ""),
            *back_hint(self._step_back if self._cursor or self._typed else self._back),
            MENU,
        ]
        hints += [
            (switch.button, switch.labels[self._form.values[switch.name] or 0]) for switch in self._switches
        ]
        if self.slot and self.slot.field.signed:
            hints += [("GIVE", "minus"), ("PUSH", "plus")]
        return tuple(hints)
