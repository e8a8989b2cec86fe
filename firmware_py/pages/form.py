"""The page that takes a form's numbers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from firmware_py.pages.form_state import FormState, Refused
from firmware_py.pages.form_view import FormView
from firmware_py.pages.page import Go, Page, go
from firmware_py.runner.replay import Values, form_of
from firmware_py.screen.frame import more_button, screen_count
from firmware_py.screen.view import Title, View
from hw.keys import Key
from rules.steps import Procedure, Who
from rules.table import Table
from rules.words import Text


class FormPage(Page):
    """`table` says who sits where, and at a seat `others` leads to those who have none.

    If what was typed is in doubt, or can be read in two ways, ROLL first shows it and asks.
    """

    def __init__(
        self,
        state: FormState,
        submit: Callable[[Values], object],
        back: Go | None,
        table: Table | None = None,
        others: Callable[[FormState], None] | None = None,
    ) -> None:
        self._submit, self._back, self._table, self._others = submit, back, table or Table({}), others
        self.state, self._blank = state, state if state.pinned else FormState(state.build, {})
        self._other: FormState | None = None  # This is the form if the same keys are read another way.
        self._ran_on = False  # Digits have followed the one at which the two readings parted.
        self._refusal = ""  # This says why the last key was refused.
        self._asking = False

    def press(self, key: Key) -> bool:
        if self._asking:
            return self._answer_check(key)
        refused, self._refusal = bool(self._refusal), ""
        if key is Key.ROLL:
            if refused and self.state.filled:
                self.state = replace(self.state, stray=True)
            return self._confirm()
        if key.isdigit():
            return self._type(key)
        state = self.state.stepped_back() if key is Key.BACK else self.state.with_button(key)
        if state is None:
            return go(self._back if key is Key.BACK else self._to_others.get(key))
        self.state = state
        self._other = self._other.with_button(key) if self._other and key is not Key.BACK else None
        return True

    def _type(self, digit: str) -> bool:
        other, self._other = self._other, None
        self._ran_on = other is not None
        with suppress(Refused):
            self._other = (other or self.state).read_otherwise(digit) or (other and other.with_digit(digit))
        try:
            self.state = self.state.with_digit(digit)
        except Refused as refusal:
            self.state, self._refusal, self._other = self.state.with_stray_digit(), str(refusal), None
        return not self._refusal

    @property
    def _readings(self) -> list[FormState]:
        state, other = self.state, self._other
        if not (other and self._ran_on) or state.ends_cleanly or state.doubt:
            return [state]
        return [state, other] if other.filled and other.next_stop is None and not other.doubt else [state]

    @property
    def _in_doubt(self) -> bool:
        return bool(self._refusal or self.state.doubt) or len(self._readings) > 1

    @property
    def _to_others(self) -> dict[str, Go]:
        """At a seat, the first button that has nothing else to do."""
        state, slot = self.state, self.state.slot
        if not (self._others and slot and isinstance(slot.field, Who) and slot.field.anyone):
            return {}
        free = [key for key in ("GIVE", "PUSH") if all(key != switch.button for switch in state.switches)]
        return dict.fromkeys(free[:1], partial(self._others, state))

    def _confirm(self) -> bool:
        """Take the rest as shown."""
        state = self.state
        if not state.filled:
            return False
        if state.next_stop is not None:
            self.state, self._other = replace(state, cursor=state.next_stop, typed=""), None
        elif self._in_doubt:
            self._asking = True
        else:
            self._submit(state.form.values)
        return True

    def _answer_check(self, key: Key) -> bool:
        """ROLL does nothing here, so that pressing it again without looking cannot roll."""
        readings = self._readings
        picks = {Key.PUSH: readings[0], **dict(zip("12", readings, strict=True) if readings[1:] else ())}
        if key not in (*picks, Key.GIVE, Key.BACK):
            return False
        self._asking = False
        if key in picks:
            self._submit(picks[key].form.values)
        elif key is Key.GIVE:
            self.state, self._other = self._blank, None
        return True

    def view(self) -> View:
        if self._asking:
            return self._check_view()
        looks = FormView(self.state, self._table, self.home)
        title, *rest = looks.parts()
        back = self._back or self.state.cursor or self.state.typed
        hints = {"*": "back" if back else "", **looks.tabs(in_doubt=self._in_doubt)}
        parts = (Title("", self._refusal) if self._refusal else title, *rest)
        bare = tuple(part for part in parts if not isinstance(part, Text))
        wider, fewer = hints | dict.fromkeys(self._to_others, "NPC, new"), hints | {"PUSH": ""}
        # If no button is left to lead to a second screen, the sentences go, the short cut, and PUSH's tab.
        views = [View(each, tabs, steady=True) for tabs in (wider, hints, fewer) for each in (parts, bare)]
        return next((view for view in views if screen_count(view) == 1 or more_button(view)), views[-1])

    def _check_view(self) -> View:
        first, *others = (FormView(each, self._table).understood() for each in self._readings)
        keys = {"GIVE": "Retype", "*": "back"}
        if others:
            ways = (Text(f"{n}: {each.replace(', ', ',  ')}") for n, each in enumerate((first, *others), 1))
            hints = {**keys, "PUSH": "The first", "1-2": "pick"}
            return View((Title("", "Which did you mean?"), *ways), hints, steady=True)
        confirm = self.state.form.ready.confirm
        parts = (Title("", "Is this what you meant?"), Text(first), Text(self.state.doubt, small=True))
        return View(parts, {**keys, "PUSH": f"Yes, {confirm[:1].lower()}{confirm[1:]}"}, steady=True)


def form_page(procedure: Callable[[], Procedure[None]], back: Go | None, table: Table | None = None) -> Page:
    """For a form that is no part of a play. Once it is confirmed, the procedure goes on past its `Ready`."""

    def submit(values: Values) -> None:
        form_of(running := procedure(), values)
        next(running, None)

    return FormPage(FormState(lambda draft: form_of(procedure(), draft), {}), submit, back, table)
