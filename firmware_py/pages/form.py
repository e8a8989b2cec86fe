"""The page that takes a form's numbers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from firmware_py.forms.buttons import Press, presses
from firmware_py.forms.state import FormState, Refused
from firmware_py.forms.view import FormView
from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.runner.replay import Values, form_of
from firmware_py.screen.view import Part, Title
from hw.keys import Key
from rules.steps import Procedure
from rules.table import Table
from rules.words import Text


class FormPage(Page):
    """Turns keys into a new `FormState`, and calls `submit` with the values when ROLL confirms them.

    If what was typed is in doubt, ROLL first leads to a check, which shows it and asks.

    `table` says who sits where. At a seat's field, GIVE calls `others`, to pick someone who has no seat.
    The keys `beside` the form are no part of it, and work only at its first field.
    """

    def __init__(
        self,
        state: FormState,
        submit: Callable[[Values], object],
        back: Go | None,
        table: Table | None = None,
        others: Callable[[FormState], None] | None = None,
        beside: Keys | None = None,
    ) -> None:
        self.state = state
        self.news: Title | None = None  # Until the next key, this is shown in place of the title.
        self._submit, self._back, self._others = submit, back, others
        self._table = table or Table({})
        self._beside = beside or {}
        self._blank = state if state.correcting else FormState(state.build, {})  # "Retype" starts from here.
        self._refusal = ""  # This says why the last key was refused.
        self._asking = False  # The check is up.

    def keys(self) -> Keys:
        if self._asking:
            return self._keys_of_the_check()
        state = self.state
        keys = digits(self._type)
        if self._others and state.takes_anyone:
            keys[Key.GIVE] = Item("NPCs", partial(self._others, state))
        if state.cursor == 0:
            keys.update(self._beside)
        for button, press in presses(state).items():
            keys[Key(button)] = Item(press.label, partial(self._press, press))
        if state.filled:
            keys[Key.ROLL] = Item(self._form_view.roll_tab(in_doubt=self._in_doubt), self._confirm)
        if earlier := state.stepped_back():
            return keys | going_back(partial(self._become, earlier))
        return keys | going_back(self._back)

    def _become(self, state: FormState) -> None:
        """Take a new state, and put away whatever the last key brought up."""
        self.state = state
        self.news = None
        self._refusal = ""
        self._asking = False

    def _press(self, press: Press) -> None:
        self._become(press.result())

    def _type(self, digit: str) -> bool:
        try:
            self._become(self.state.with_digit(digit))
        except Refused as refusal:
            self._become(self.state.with_stray_digit())
            self._refusal = str(refusal)
        return not self._refusal

    @property
    def _in_doubt(self) -> bool:
        return bool(self._refusal or self.state.doubt)

    def _confirm(self) -> None:
        """ROLL: go on to what has yet to be typed or seen, or else ask about a doubt, or else submit."""
        self._become(replace(self.state, stray=True) if self._refusal else self.state)
        stop = self.state.next_stop
        if stop is not None:
            self.state = replace(self.state, cursor=stop, typed="")
        elif self._in_doubt:
            self._asking = True
        else:
            self._submit(self.state.form.values)

    def _keys_of_the_check(self) -> Keys:
        """GIVE retypes and PUSH goes ahead. ROLL does nothing, so that a doubled ROLL cannot roll."""
        confirm = self.state.form.ready.confirm
        return {
            Key.GIVE: Item("Retype", partial(self._become, self._blank)),
            Key.PUSH: Item(f"Yes, {confirm[:1].lower()}{confirm[1:]}", self._insist),
            **going_back(partial(self._become, self.state)),
        }

    def _insist(self) -> None:
        self._asking = False
        self._submit(self.state.form.values)

    @property
    def _form_view(self) -> FormView:
        return FormView(self.state, self._table, self.home)

    def parts(self) -> tuple[Part, ...]:
        if self._asking:
            understood = Text("; ".join(self._form_view.rows_in_words()))
            return Title("", "Is this what you meant?"), understood, Text(self.state.doubt, small=True)
        title, *rest = self._form_view.parts()
        if self._refusal:
            title = Title("", self._refusal)
        elif self.news:
            # The title held a list's question, so that moves to the corner.
            asked = self.state.listing
            question = f"{asked.field.label}?" if asked and not asked.field.optional else ""
            title = self.news._replace(corner=question)
        return title, *rest


def form_page(procedure: Callable[[], Procedure[None]], back: Go | None, table: Table | None = None) -> Page:
    """The page for a form outside any play. Once it is confirmed, the procedure goes on past its `Ready`."""

    def submit(values: Values) -> None:
        running = procedure()
        form_of(running, values)
        next(running, None)

    return FormPage(FormState(lambda draft: form_of(procedure(), draft), {}), submit, back, table)
