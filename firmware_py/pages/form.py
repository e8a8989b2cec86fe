"""The page that takes a form's numbers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from firmware_py.pages.form_state import FormState, Refused, is_signed
from firmware_py.pages.form_view import FormView
from firmware_py.pages.page import Go, Page, go
from firmware_py.runner.replay import Form, Slot, Values
from firmware_py.screen.frame import more_button, screen_count
from firmware_py.screen.view import Hint, Title, View
from hw.keys import Key
from rules.steps import Number, Who
from rules.table import Table
from rules.words import Text


class FormPage(Page):
    """`build` gives the form as it looks with some values typed, and `table` says who sits where.

    `only` pins the cursor, for a correction, and `fate` then says what some values would do to the dice. The
    home screen names its `game`. At a seat, `others` leads to those who have none.

    If what was typed is in doubt, or can be read in two ways, ROLL first shows it and asks.
    """

    def __init__(
        self,
        build: Callable[[Values], Form],
        submit: Callable[[Values], object],
        back: Go | None,
        *,
        values: Values | None = None,
        only: int | None = None,
        fate: Callable[[Values], str] | None = None,
        table: Table | None = None,
        game: str = "",
        cursor: int | None = None,
        others: Callable[[FormState], None] | None = None,
    ) -> None:
        self._submit, self._back, self._others = submit, back, others
        self._table, self._game, self._fate = table or Table({}), game, fate
        state = FormState(build, values or {}, only or cursor or 0, pinned=only is not None)
        self._blank = state if state.pinned else FormState(build, {})
        if cursor is None and not state.pinned and (values or state.form.ready.filled):
            held = [(values or state.form.values).get(slot.field.name) for slot in state.form.slots]
            state = state.moved_to([*held, None].index(None))
        self._state = state
        self._other: FormState | None = None  # This is the form if the same keys are read another way.
        self._refusal = ""  # This says why the last key was refused.
        self._ran_on = False  # Digits have followed the one at which the two readings parted.
        self._asking = False

    @property
    def slot(self) -> Slot | None:
        return self._state.slot

    def carry_on(self, state: FormState, seat: int) -> None:
        """Go on from where another page for this form had got to, with this seat as its answer."""
        self._state = replace(state, build=self._state.build).with_digit(str(seat))

    def press(self, key: Key) -> bool:
        if self._asking:
            return self._answer_check(key)
        refused, self._refusal = bool(self._refusal), ""
        if key is Key.ROLL:
            if refused and self._state.filled:
                self._state = replace(self._state, stray=True)
            return self._confirm()
        if key.isdigit():
            return self._type(key)
        state = self._state.stepped_back() if key is Key.BACK else self._state.with_button(key)
        if state is None:
            return go(self._back if key is Key.BACK else self._to_others.get(key))
        self._state = state
        self._other = self._other.with_button(key) if self._other and key is not Key.BACK else None
        return True

    def _type(self, digit: str) -> bool:
        other, self._other = self._other, None
        self._ran_on = other is not None
        with suppress(Refused):
            self._other = (other or self._state).read_otherwise(digit) or (other and other.with_digit(digit))
        try:
            self._state = self._state.with_digit(digit)
        except Refused as refusal:
            self._state, self._refusal, self._other = self._state.with_stray_digit(), str(refusal), None
        return not self._refusal

    @property
    def _readings(self) -> list[FormState]:
        state, other = self._state, self._other
        if not (other and self._ran_on) or state.ends_cleanly or state.doubt:
            return [state]
        return [state, other] if other.filled and other.next_stop is None and not other.doubt else [state]

    @property
    def _in_doubt(self) -> bool:
        return bool(self._refusal or self._state.doubt) or len(self._readings) > 1

    @property
    def _to_others(self) -> dict[str, Go]:
        """At a seat, the first button that has nothing else to do."""
        state, field = self._state, self.slot.field if self.slot else None
        if not (self._others and isinstance(field, Who) and field.anyone):
            return {}
        free = [key for key in ("GIVE", "PUSH") if all(key != switch.button for switch in state.switches)]
        return dict.fromkeys(free[:1], partial(self._others, state))

    def _confirm(self) -> bool:
        """Take the rest as shown."""
        state = self._state
        if not state.filled:
            return False
        if state.next_stop is not None:
            self._state, self._other = replace(state, cursor=state.next_stop, typed=""), None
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
            self._state, self._other = self._blank, None
        return True

    @property
    def _confirmation(self) -> str:
        return "Correct it" if self._state.pinned else self._state.form.ready.confirm

    def _looks(self, state: FormState, form: Form | None = None) -> FormView:
        return FormView(form or state.form, state.cursor, state.typed, self._table, self._game, state.pinned)

    def view(self) -> View:
        form = self._state.form
        if self._asking:
            return self._check_view()
        if not self._fate or form.missing is not None:
            return self._view_of(form)
        # Odds would suggest that the dice are to be thrown again. Their fate is not worth a second screen.
        bare = replace(form.ready, chance="", prompt=(), notes=())
        view = self._view_of(form._replace(ready=replace(bare, prompt=(Text(self._fate(form.values)),))))
        return view if screen_count(view) == 1 else self._view_of(form._replace(ready=bare))

    def _check_view(self) -> View:
        first, *others = (self._looks(each).understood() for each in self._readings)
        keys = (("GIVE", "Retype"), ("*", "back"), ("#", ""))
        if others:
            both = (Title("", "Which did you mean?"), Text(f"1: {first}"), Text(f"2: {others[0]}"))
            return View(both, (*keys, ("PUSH", "The first"), ("1-2", "pick")), steady=True)
        yes = f"Yes, {self._confirmation[:1].lower()}{self._confirmation[1:]}"
        parts = (Title("", "Is this what you meant?"), Text(first), Text(self._state.doubt, small=True))
        return View(parts, (*keys, ("PUSH", yes)), steady=True)

    def _view_of(self, form: Form) -> View:
        looks = self._looks(self._state, form)
        title, *rest = looks.parts()
        view = View((Title("", self._refusal) if self._refusal else title, *rest), self._hints(looks), True)
        if self._to_others and screen_count(view) > 1 and more_button(view) is None:
            # Reaching the rest of a long form matters more than the short cut.
            return view._replace(hints=tuple(hint for hint in view.hints if hint[0] not in self._to_others))
        return view

    def _hints(self, looks: FormView) -> tuple[Hint, ...]:
        state, field = self._state, self.slot.field if self.slot else None
        tabs = dict.fromkeys(self._to_others, "Others")
        if field and is_signed(field):
            tabs = {"GIVE": "Minus", "PUSH": "Plus"}
        if isinstance(field, Number):
            tabs |= {button: label for button, label, _ in field.buttons}
        for switch in reversed(state.switches):
            tabs[switch.button] = state.label(switch)
        if state.filled:
            again = state.form.ready.again if looks.hides_numbers and not state.pinned else ""
            tabs["ROLL"] = "Check" if self._in_doubt else again or self._confirmation
            if state.next_stop is not None:
                tabs["ROLL"] = "Next"
        can_go_back = self._back or state.cursor or state.typed
        back: tuple[Hint, ...] = (("*", "back"),) if can_go_back else ()
        return (*([("0-9", "")] if field else []), *back, ("#", ""), *tabs.items())
